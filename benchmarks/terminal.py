"""Start-up, key to screen, idle CPU and memory, beside bsdgames and release 1.1.0.

python -m benchmarks.terminal
"""

import os
import re
import select
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.release import RELEASE_1_1, release_programs
from parlour.core.frame import Frame, Size
from parlour.core.rules import Setup
from parlour.core.screen import Remarks
from parlour.games.robots.game import GAME
from tests.tmux import BIN, environment

RUNS = 40
# What a first frame needs of others' code. It ends without tidying up, as a frame comes before that.
LIBRARIES = "import os, re, typing, pathlib, signal, select, curses, hashlib, platformdirs; os._exit(0)"
BSD_ROBOTS = ["/usr/games/robots"]
# Each command, and text that is in its first frame.
STARTS = {
    "parlour": b"quit",
    "robots": b"teleport",
    "thew": b"quit",
    "hangman": b"quit",
    "dots 5 9 3": b"quit",
}


@contextmanager
def running(command, sign, **variables):
    """The program's pid and pty, and the seconds until it showed the sign. Each has a new, empty home."""
    pty, tty = os.openpty()
    termios.tcsetwinsize(pty, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        env = {**environment(Path(home)), "TERM": "xterm-256color", **variables}
        began, seen = time.perf_counter(), b""
        process = subprocess.Popen(
            command, stdin=tty, stdout=tty, stderr=tty, env=env, start_new_session=True
        )
        while sign not in seen:
            seen += os.read(pty, 65536)
        if not sign:
            process.wait()
        yield process.pid, pty, time.perf_counter() - began
        process.kill()
        process.wait()
    os.close(pty)
    os.close(tty)


def last_output(pty, quiet):
    """When the last byte came, before this many seconds of quiet."""
    last = None
    while select.select([pty], [], [], quiet)[0]:
        os.read(pty, 65536)
        last = time.perf_counter()
    return last


def in_both_versions(starts):
    """Commands and their signs, by their labels."""
    versions = {"": BIN, " (1.1.0)": release_programs(RELEASE_1_1)}
    return {
        line + suffix: (f"{programs}/{line}".split(), sign)
        for line, sign in starts.items()
        for suffix, programs in versions.items()
    }


def start_up():
    commands = {
        "python -c pass": ([sys.executable, "-c", "pass"], b""),
        "the libraries, with none of Parlour": ([sys.executable, "-c", LIBRARIES], b""),
        "BSD robots": (BSD_ROBOTS, b"Score"),
        **in_both_versions(STARTS),
    }
    times = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, (command, sign) in commands.items():
            with running(command, sign) as (_, _, seconds):
                times[name].append(seconds)
    report("first frame", times)


def key_to_screen():
    commands = {"BSD robots": (BSD_ROBOTS, b"Score"), **in_both_versions({"robots": b"teleport"})}
    times = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, (command, sign) in commands.items():
            with running(command, sign) as (_, pty, _):
                last_output(pty, 0.1)
                for _ in range(5):
                    began = time.perf_counter()
                    os.write(pty, b".")  # stand still while ten robots step
                    if last := last_output(pty, 0.02):
                        times[name].append(last - began)
    report("key to screen", times)


def report(what, times):
    """Medians, and their ratios to the first."""
    medians = {name: median(seconds) for name, seconds in times.items()}
    first = next(iter(medians.values()))
    for name, seconds in medians.items():
        print(f"{what}, {name}: {seconds * 1000:.2f} ms, {seconds / first:.2f}x")


def crowded_turn():
    times = []
    for seed in range(200):
        rules = GAME.rules(Setup("robots", 1, str(seed), ("you",), {"rows": 21, "cols": 78}))
        while len(rules.view(None).robots) < 500:
            rules._next_level()
        screen, began = GAME.screen({}, GAME.keys), time.perf_counter()
        rules.play("you", "t")
        screen.draw(rules.view("you"), Remarks(), Frame(Size(24, 80)))
        times.append(time.perf_counter() - began)
    print(f"a teleport among 500 robots, played and drawn: {median(times) * 1000:.2f} ms")


def at_rest():
    """Both versions can find NumPy, which the sound library loads if it may."""
    with_numpy = str(Path(find_spec("numpy").origin).parents[1])
    for line, (command, sign) in in_both_versions(STARTS).items():
        with running(command, sign, PYTHONPATH=with_numpy) as (pid, pty, _):
            last_output(pty, 1)
            busy = [cpu_nanoseconds(pid), time.sleep(3), cpu_nanoseconds(pid)]
            resident = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
            millis = (busy[2] - busy[0]) / 1e6
            print(f"waiting, {line}: {millis:.2f} ms of CPU in 3 s, {resident / 1024:.1f} MB resident")


def cpu_nanoseconds(pid):
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))


if __name__ == "__main__":
    start_up()
    key_to_screen()
    crowded_turn()
    at_rest()
