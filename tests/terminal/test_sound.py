import os
import subprocess
import sys
import threading
import time
from array import array
from itertools import pairwise

import miniaudio
import pytest

from parlour.terminal.sound import RATE, Speaker, samples

TUNE = [(440.0, 0.05), (0.0, 0.02), (660.0, 0.05)]


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def sound_thread_runs():
    return any(thread.name == "sound" for thread in threading.enumerate())


class Listener:
    """A speaker on miniaudio's null back end, with all that its device has been given."""

    def __init__(self, monkeypatch):
        self.heard, self.rings, self.device = b"", [], None
        start = miniaudio.PlaybackDevice.start

        def overhear(device, stream):
            self.device = device
            relay = self._relay(stream)
            next(relay)
            start(device, relay)

        monkeypatch.setattr(miniaudio.PlaybackDevice, "start", overhear)
        self.speaker = Speaker(lambda: self.rings.append(1), remote=False, backends=["NULL"])
        wait_for(lambda: self.speaker.has_device)

    def _relay(self, stream):
        chunk = b""
        while True:
            chunk = stream.send((yield chunk))
            self.heard += chunk


@pytest.fixture
def listener(monkeypatch):
    listener = Listener(monkeypatch)
    yield listener
    listener.speaker.close()


def test_a_note_has_its_pitch_and_length_and_no_click():
    wave = array("h", samples((440.0, 0.5)))
    assert len(wave) == RATE // 2
    assert sum(a < 0 <= b for a, b in pairwise(wave)) == pytest.approx(220, abs=1)
    assert max(wave) > 2000
    assert abs(wave[0]) + abs(wave[-1]) < 50
    assert not any(samples((0.0, 0.1)))


def test_the_device_plays_each_tune_and_stops_between_them(listener):
    sound = b"".join(map(samples, TUNE))
    for times in (1, 2):
        listener.speaker.play(TUNE, bell=True)
        wait_for(lambda times=times: listener.heard.count(sound) == times)
        wait_for(lambda: not listener.device.running)
    assert not listener.rings


def test_a_new_tune_cuts_the_last_one_short(listener):
    listener.speaker.play([(220.0, 5.0)], bell=False)
    wait_for(lambda: listener.heard)
    listener.speaker.play(TUNE, bell=False)
    wait_for(lambda: b"".join(map(samples, TUNE)) in listener.heard)
    assert samples((220.0, 5.0)) not in listener.heard


def test_the_bell_takes_over_from_a_device_that_fails(listener, monkeypatch):
    def unplugged(device, stream):
        raise miniaudio.MiniaudioError("failed to start audio device")

    monkeypatch.setattr(miniaudio.PlaybackDevice, "start", unplugged)
    listener.speaker.play(TUNE, bell=True)
    wait_for(lambda: not sound_thread_runs())
    listener.speaker.play(TUNE, bell=True)
    assert listener.rings == [1]


def test_a_remote_player_gets_the_bell_where_it_is_asked_for():
    rings = []
    speaker = Speaker(lambda: rings.append(1), remote=True, backends=["NULL"])
    assert not sound_thread_runs()
    speaker.play(TUNE, bell=False)
    speaker.play(TUNE, bell=True)
    speaker.close()
    assert rings == [1]


def test_the_null_back_end_is_no_device_and_complaints_stay_off_the_terminal(monkeypatch, capfd):
    asked, rings = [], []

    def no_card(backends, **settings):
        asked.extend(backends)
        os.write(2, b"ALSA lib: cannot find card '0'\n")
        raise miniaudio.MiniaudioError("failed to init device")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", no_card)
    speaker = Speaker(lambda: rings.append(1), remote=False)
    wait_for(lambda: not sound_thread_runs())
    speaker.play(TUNE, bell=True)
    speaker.close()
    speaker.close()
    os.write(2, b"last words")
    assert asked and miniaudio.Backend.NULL not in asked
    assert rings == [1]
    assert capfd.readouterr().err == "last words"


def test_a_hung_sound_server_holds_up_neither_play_nor_close(monkeypatch):
    release, rings = threading.Event(), []

    def hang(**settings):
        release.wait()
        raise miniaudio.MiniaudioError("timed out")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", hang)
    speaker = Speaker(lambda: rings.append(1), remote=False)
    speaker.play(TUNE, bell=True)
    speaker.close()
    assert rings == [1] and sound_thread_runs()
    release.set()
    wait_for(lambda: not sound_thread_runs())


def test_sound_does_without_numpy_and_a_program_that_leaves_in_mid_tune_leaves_in_silence():
    program = """
import sys, time
from parlour.terminal.sound import Speaker
speaker = Speaker(print, remote=False, backends=["NULL"])
while not speaker.has_device:
    time.sleep(0.005)
assert "numpy" not in sys.modules
speaker.play([(440, 1)], bell=True)
speaker.close()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
