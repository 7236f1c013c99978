"""The line between two players. A message is a kind, a space and some text, on one line of UTF-8.

Nothing that arrives is trusted. Length and rate are bounded here, and moves then go through our own rules.
"""

import queue
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from parlour.core.errors import ParlourError

_LONGEST = 1024  # bytes in a message
_MOST_WAITING = 64
_MOST_TALK, _TALK_SECONDS = 50, 10


class Link:
    """The first message is a hello, and every later one a move or something said."""

    def __init__(self, connection: socket.socket, name: str, wake: Callable[[], None]) -> None:
        self.name = name
        self._socket, self._wake = connection, wake
        self._arrived: queue.Queue[tuple[str, str] | ParlourError] = queue.Queue(_MOST_WAITING)
        connection.setblocking(True)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: str, text: str) -> None:
        try:
            self._socket.sendall(f"{kind} {text}\n".encode(), socket.MSG_DONTWAIT)
        except OSError:  # gone, or no longer reading: either way the listener now reports it
            self._hang_up()

    def receive(self) -> tuple[str, str] | None:
        try:
            message = self._arrived.get_nowait()
        except queue.Empty:
            return None
        if isinstance(message, ParlourError):
            raise message
        return message

    def close(self) -> None:
        self._hang_up()
        self._socket.close()

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _listen(self) -> None:
        why = "has left"
        with suppress(OSError):
            why = self._read_messages()
        self._hang_up()
        self._deliver(ParlourError(f"{self.name} {why}"))

    def _read_messages(self) -> str:
        """Return why there are no more."""
        expected: tuple[str, ...] = ("hello",)
        talk: deque[float] = deque(maxlen=_MOST_TALK)
        with self._socket.makefile("rb") as lines:
            while line := lines.readline(_LONGEST):
                kind, _, text = line.decode(errors="replace").removesuffix("\n").partition(" ")
                if kind not in expected or not line.endswith(b"\n"):
                    return "sent something that is not Parlour's"
                if kind == "say":
                    talk.append(time.monotonic())
                    if len(talk) == _MOST_TALK and talk[-1] - talk[0] < _TALK_SECONDS:
                        return "sent a flood of talk"
                self._deliver((kind, text))
                expected = ("move", "say")
        return "has left"

    def _deliver(self, message: tuple[str, str] | ParlourError) -> None:
        self._arrived.put(message)
        self._wake()
