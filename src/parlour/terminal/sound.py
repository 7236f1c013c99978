"""Tunes made in code and played on a thread of their own, with the terminal's bell to stand in."""

import math
import os
import sys
import threading
from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

Note = tuple[float, float]  # hertz (0 for a rest), seconds

RATE = 22050  # samples a second
_PERIOD = 0.02  # seconds of sound that the device asks for at a time
_TAIL = 0.25  # seconds for the device to play what it holds
_FADE = 0.005  # seconds; a note that starts or stops at once clicks
_LOUDNESS = 5000  # of 32767


@lru_cache(maxsize=64)
def samples(note: Note) -> bytes:
    """Make a note's 16-bit samples: the first harmonics of an arcade's square wave, dying away."""
    hertz, seconds = note
    wave = array("h")
    for count in range(round(seconds * RATE)):
        time = count / RATE
        turn = math.tau * hertz * time
        swell = min(1, time / _FADE, (seconds - time) / _FADE) * (1 - time / seconds / 2)
        wave.append(round(_LOUDNESS * swell * (math.sin(turn) + math.sin(3 * turn) / 3)))
    return wave.tobytes()


@contextmanager
def _without_numpy() -> Iterator[None]:
    """Hide NumPy from imports. miniaudio loads it if it can, for a kind of samples that we never give it."""
    if "numpy" in sys.modules:
        yield
        return
    sys.modules["numpy"] = None  # type: ignore[assignment]  # Python's way to make an import fail
    try:
        yield
    finally:
        del sys.modules["numpy"]


class Speaker:
    """Plays through the first of miniaudio's `backends` that works: by default, any but the null one.

    Audio libraries complain straight to descriptor 2, when they start and when they fall behind.
    So standard error is discarded from here until `close`, which must come before any last words.
    """

    def __init__(self, ring: Callable[[], None], remote: bool, backends: Sequence[str] = ()) -> None:
        self.has_device = False
        self._ring = ring
        self._tunes: SimpleQueue[Sequence[Note] | None] = SimpleQueue()
        self._sound = b""  # what is left of the tune
        self._thread: threading.Thread | None = None
        if not remote:
            self._stderr = os.dup(2)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
            self._thread = threading.Thread(target=self._run, args=(backends,), name="sound", daemon=True)
            self._thread.start()

    def play(self, notes: Sequence[Note], bell: bool) -> None:
        """Start a tune in place of the one that is playing. With no device, ring if `bell`."""
        if self.has_device:
            self._tunes.put(notes)
        elif bell:
            self._ring()

    def close(self) -> None:
        if self._thread:
            self._tunes.put(None)
            self._thread.join(timeout=1)  # a sound server that hangs must not hold up the exit
            self._thread = None
            os.dup2(self._stderr, 2)
            os.close(self._stderr)

    def _run(self, names: Sequence[str]) -> None:
        try:
            with _without_numpy():
                import miniaudio  # slow to load, hence here
        except ImportError:
            return
        names = names or [
            backend.name for backend in miniaudio.get_enabled_backends() if backend.name != "NULL"
        ]
        with (
            suppress(miniaudio.MiniaudioError),
            miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=round(_PERIOD * 1000),
                backends=[miniaudio.Backend[name] for name in names],
                app_name="Parlour",
            ) as device,
        ):
            self.has_device = True
            try:
                self._serve(device)
            finally:
                self.has_device = False

    def _serve(self, device: Any) -> None:
        """Play tunes until closed. The device stops between them, so that silence costs nothing."""
        idle_timeout = None
        while True:
            try:
                notes = self._tunes.get(timeout=idle_timeout)
            except Empty:
                device.stop()
                idle_timeout = None
                continue
            if notes is None:
                return
            self._sound = b"".join(map(samples, notes))
            idle_timeout = sum(seconds for _, seconds in notes) + _TAIL
            if not device.running:
                stream = self._stream()
                next(stream)
                device.start(stream)

    def _stream(self) -> Generator[bytes, int, None]:
        """Yield as many samples of the tune as the device asks for with each `send`."""
        size = 0
        while True:
            chunk, self._sound = self._sound[:size], self._sound[size:]
            size = 2 * (yield chunk.ljust(size, b"\0"))
