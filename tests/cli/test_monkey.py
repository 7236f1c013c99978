"""Seeded random keys, clicks and resizes on every screen: no crash and no hang."""

import os
import random
import select
import subprocess
import termios
from pathlib import Path

import pytest

from tests.tmux import environment, until

KEYS = [
    *(bytes([code]) for code in range(128) if code not in b"\x03\x1a"),  # not ^C or ^Z
    *(b"\x1b[" + tail for tail in (b"A", b"B", b"C", b"D", b"H", b"F", b"5~", b"6~", b"11~", b"1;5C")),
    *[b"\r", b" ", b"\x1b[B", b"\t"] * 6,
    *("é".encode(), "日".encode(), b"\x1b[200~q\rqt\x1b[201~", "\u0301".encode(), b"\xff"),
]
SIZES = [(24, 80), (24, 80), (24, 80), (60, 200), (1, 1), (2, 200), (60, 2), (12, 62), (23, 79)]
RECORD = Path(__file__).parents[1] / "records/worm-switches.jsonl"
SCREENS = [
    ("parlour", b""),
    ("parlour", b"s"),
    ("parlour", b"m"),
    ("parlour daily", b""),
    ("hangman s", b""),
    ("robots", b""),
    ("thew", b""),
    ("dots", b""),
    ("dots 3 3 3", b""),
    ("dots --hotseat", b""),
    ("parlour", b"o"),
    ("parlour", b"o2"),
    ("parlour", b"t1x"),
    ("parlour", b"tm"),
    ("dots 3 3 --practice", b""),
    (f"parlour review {RECORD.with_name('dots-opening.jsonl')}", b""),
    (f"parlour replay {RECORD}", b""),
]


def read_all(pty, wait):
    output = b""
    try:
        while select.select([pty], [], [], wait)[0] and len(output) < 50_000:
            output += os.read(pty, 65536)
    except OSError:
        pass
    return output


@pytest.mark.parametrize(("command", "first"), SCREENS, ids=lambda value: str(value)[:16])
def test_monkey(tmp_path, command, first):
    rng = random.Random(f"{command[:14]}{first}{os.environ.get('MONKEY_SEED', '')}")
    env = {**environment(tmp_path), "TERM": "xterm-256color"}
    steps = 0
    while steps < 400:
        pty, tty = os.openpty()
        termios.tcsetwinsize(pty, (24, 80))
        modes = termios.tcgetattr(tty)
        modes[3] &= ~termios.ISIG  # before and after the game has the terminal, ^\ would kill it
        termios.tcsetattr(tty, termios.TCSANOW, modes)
        with open(tmp_path / "errors", "w") as errors:
            process = subprocess.Popen(
                ["setsid", "--ctty", *command.split()],
                stdin=tty,
                stdout=tty,
                stderr=errors,
                env=env,
                cwd=tmp_path,
            )
        os.close(tty)
        until(lambda: read_all(pty, 0.01))  # noqa: B023
        os.write(pty, first)
        while steps < 400 and process.poll() is None:
            steps += 1
            chance = rng.random()
            if chance < 0.05:
                termios.tcsetwinsize(pty, rng.choice(SIZES))
            elif chance < 0.2:
                os.write(pty, b"\x1b[<0;%d;%dM" % (rng.randint(0, 90), rng.randint(0, 26)))
            elif (key := rng.choice(KEYS)) != b"/":  # a save stays in the test's own folder
                os.write(pty, key)
            read_all(pty, 0.002)
        process.terminate()
        until(lambda: read_all(pty, 0.01) is not None and process.poll() is not None, "it to stop")  # noqa: B023
        os.close(pty)
        said = (tmp_path / "errors").read_text()
        assert "Traceback" not in said
        # A game that is begun just after a shrinking is rightly refused.
        assert process.returncode in (0, 143, -15) or "the terminal is too small" in said, said
