"""Someone at a terminal who sends seeded random keys, clicks, pastes and resizes."""

import os
import random
import select
import subprocess
import termios

from tests.tmux import environment, until

STEPS = 400
_KEYS = [
    *(bytes([code]) for code in range(128) if code not in b"\x03\x1a/"),  # with no /, a save stays at home
    *(b"\x1b[" + tail for tail in (b"A", b"B", b"C", b"D", b"H", b"F", b"5~", b"6~", b"11~", b"1;5C")),
    *[b"\r", b" ", b"\x1b[B", b"\t"] * 6,
    *("é".encode(), "日".encode(), b"\x1b[200~q\rqt\x1b[201~", "\u0301".encode(), b"\xff"),
]
_SIZES = [(24, 80), (24, 80), (24, 80), (60, 200), (1, 1), (2, 200), (60, 2), (12, 62), (23, 79)]


class Monkey:
    """It never presses ^C or ^Z. Whenever the command ends, it starts it again."""

    def __init__(self, home, command, first_keys, seed):
        self.home, self.command, self.first_keys = home, command, first_keys
        self.rng = random.Random(f"{seed}{first_keys}{os.environ.get('MONKEY_SEED', '')}")
        self.errors = home / f"errors of {seed}"
        self.endings = []  # each run's status, and what it wrote to standard error
        self._start()

    def step(self):
        if self.process.poll() is not None:
            self.stop()
            self._start()
        chance = self.rng.random()
        if chance < 0.05:
            termios.tcsetwinsize(self.pty, self.rng.choice(_SIZES))
        elif chance < 0.2:
            os.write(self.pty, b"\x1b[<0;%d;%dM" % (self.rng.randint(0, 90), self.rng.randint(0, 26)))
        else:
            os.write(self.pty, self.rng.choice(_KEYS))
        self._read(0.002)

    def stop(self):
        def has_stopped():
            self._read(0.01)
            return self.process.poll() is not None

        self.process.terminate()
        until(has_stopped, "it to stop")
        os.close(self.pty)
        self.endings.append((self.process.returncode, self.errors.read_text()))

    def _start(self):
        self.pty, tty = os.openpty()
        termios.tcsetwinsize(self.pty, (24, 80))
        modes = termios.tcgetattr(tty)
        modes[3] &= ~termios.ISIG  # before and after the game has the terminal, ^\ would kill it
        termios.tcsetattr(tty, termios.TCSANOW, modes)
        with open(self.errors, "w") as errors:
            self.process = subprocess.Popen(
                ["setsid", "--ctty", *self.command],
                stdin=tty,
                stdout=tty,
                stderr=errors,
                env={**environment(self.home), "TERM": "xterm-256color"},
                cwd=self.home,
            )
        os.close(tty)
        until(lambda: self._read(0.01))
        os.write(self.pty, self.first_keys)

    def _read(self, wait):
        output = b""
        try:
            while select.select([self.pty], [], [], wait)[0] and len(output) < 50_000:
                output += os.read(self.pty, 65536)
        except OSError:
            pass
        return output
