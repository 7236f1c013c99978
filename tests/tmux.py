"""Real terminals for whole-program tests: a private tmux server, and a shell in each of its windows."""

import itertools
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

BIN = Path(sys.executable).parent
EXTRA_VARIABLES = {}  # for every program that a test starts
PROMPT = "ready>"


def until(condition, what="the condition", seconds=20):
    """Wait for a condition, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


def environment(home):
    """A user's surroundings, with everything of theirs in one folder."""
    (home / "scores").mkdir(parents=True, exist_ok=True)
    return {
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "PARLOUR_SCORES": str(home / "scores"),
        **EXTRA_VARIABLES,
    }


def _kill_sessions(leaders):
    """Whether anything in them was still alive."""
    alive = False
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session, *_ = (path / "stat").read_text().rpartition(")")[2].split()
            if session in leaders and state != "Z":
                alive = True
                os.kill(int(path.name), signal.SIGKILL)
    return alive


class Tmux:
    def __init__(self, home):
        self.home = home
        self._numbers = itertools.count()
        self._server = f"parlour-{os.urandom(6).hex()}"

    def __call__(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._server, *map(str, words)]
        done = subprocess.run(command, env=environment(self.home), capture_output=True, text=True, check=True)
        return done.stdout

    def open(self, command, rows=24, cols=80):
        pane = Pane(self, f"pane{next(self._numbers)}")
        shell = ["env", f"PS1={PROMPT} ", "TERM=tmux-256color", "HISTFILE=", "bash", "--norc"]
        self("new-session", "-d", "-s", pane.name, "-x", cols, "-y", rows, "-c", self.home, *shell)
        pane.expect(PROMPT)
        pane.run(command)
        return pane

    def close(self):
        """Wait for what ran here to end, so that it holds no address that the next test needs."""
        with suppress(subprocess.CalledProcessError):  # no pane was opened
            shells = self("list-panes", "-a", "-F", "#{pane_pid}").split()
            self("kill-server")
            until(lambda: not _kill_sessions(shells), "the programs to end")


class Pane:
    def __init__(self, tmux, name):
        self.tmux, self.name = tmux, name

    def run(self, command):
        self.press("C-l")
        self.type(f"{command}; echo status=$?\r")

    def press(self, *keys):
        self.tmux("send-keys", "-t", self.name, *keys)

    def type(self, text):
        self.send(text.encode())

    def send(self, data):
        self.press("-H", *(f"{byte:x}" for byte in data))

    def click(self, row, col):
        self.type(f"\x1b[<0;{col + 1};{row + 1}M\x1b[<0;{col + 1};{row + 1}m")

    def resize(self, rows, cols):
        self.tmux("resize-window", "-t", self.name, "-x", cols, "-y", rows)

    def text(self, *flags):
        return self.tmux("capture-pane", "-p", "-t", self.name, *flags)

    def show(self, variable):
        return self.tmux("display-message", "-p", "-t", self.name, f"#{{{variable}}}").strip()

    def wait(self, condition, what="the screen", seconds=20):
        """Wait until the screen's text meets a condition, and return that text."""

        def look():
            text = self.text()
            return condition(text) and text

        return until(look, lambda: f"{what} on\n{self.text()}", seconds)

    def expect(self, *texts, seconds=20):
        return self.wait(lambda screen: all(text in screen for text in texts), texts, seconds)

    def find(self, text):
        """The row and column of some text."""
        lines = self.expect(text).split("\n")
        return next((row, line.index(text)) for row, line in enumerate(lines) if text in line)

    def program(self):
        """The process that the shell is running."""
        shell = self.show("pane_pid")
        return int(Path(f"/proc/{shell}/task/{shell}/children").read_text().split()[0])
