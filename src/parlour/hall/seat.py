"""One visitor's session: a process on a pty, and the bytes between it and the SSH channel.

Output is read from the pty only while the channel has room, so a client that stops reading stalls its own
process and costs no more memory. Nothing that the client sends is run, or reaches the environment unchecked.
"""

import asyncio
import logging
import os
import re
import shlex
import subprocess
import termios
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from parlour.core.frame import Size
from parlour.hall.hall import Hall

LARGEST = Size(200, 500)
_INPUT_RATE, _INPUT_BURST = 1000, 8000  # bytes a second, and at once
_RESIZE_COST = 20  # in bytes of input
_LONGEST_COMMAND = 300
_GRACE = 5  # seconds for a process to restore the terminal and go
_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,39}")
_log = logging.getLogger("parlour.hall")


class Refusal(Exception):
    """What to tell a visitor who gets no seat."""


class Seat(asyncssh.SSHServerSession[bytes]):
    def __init__(self, hall: Hall, address: str, identify: Callable[[], str]) -> None:
        self.address = address
        self.open = True
        self._hall, self._identify = hall, identify
        self._loop = asyncio.get_running_loop()
        self._process: subprocess.Popen[bytes] | None = None
        self._pty: int | None = None
        self._dismissal = ""
        self._allowance, self._heard = float(_INPUT_BURST), time.monotonic()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # so that a refusal can be put in words

    def session_started(self) -> None:
        try:
            self._name = self._identify()
            words = self._command()
            term = self._terminal(needed=words[:1] != ["scores"])
            if full := self._hall.why_full(self.address):
                raise Refusal(full)
            self._start(words, term)
        except Refusal as refusal:
            _log.info("refused %s: %s", self.address, refusal)
            self._leave(str(refusal), 1)
        except OSError as error:
            _log.error("cannot seat %s: %s", self.address, error)
            self._leave("The hall cannot seat you just now. Please try again in a while.", 1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._pty is not None and self._may_send(len(data)):
            with suppress(OSError):  # a process that is too busy to read loses keys
                os.write(self._pty, data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._pty is not None and self._may_send(_RESIZE_COST):
            termios.tcsetwinsize(self._pty, (min(height, LARGEST.rows), min(width, LARGEST.cols)))

    def eof_received(self) -> bool:
        return True  # there is still a screen to send

    def pause_writing(self) -> None:
        if self._pty is not None:
            self._loop.remove_reader(self._pty)

    def resume_writing(self) -> None:
        if self._pty is not None:
            self._loop.add_reader(self._pty, self._relay)

    def connection_lost(self, exc: Exception | None) -> None:
        self.open = False
        self._hang_up()

    def dismiss_if_idle(self) -> None:
        if time.monotonic() > self._heard + self._hall.limits.idle:
            self.dismiss(f"You were idle for {self._hall.limits.idle} seconds. Come back any time.")

    def dismiss(self, reason: str) -> None:
        """Ask the process to go, which keeps its game, and then tell the visitor why."""
        if self._process and not self._dismissal:
            self._dismissal = reason
            self._process.terminate()
            self._loop.call_later(_GRACE, self._hang_up)

    def _command(self) -> list[str]:
        text = self._channel.get_command() or ""
        with suppress(ValueError):
            words = shlex.split(text) if len(text) <= _LONGEST_COMMAND and text.isprintable() else [""]
            if not words or words[0] in self._hall.commands:
                return words
        raise Refusal(f"This is a games hall. Give no command, or one of: {', '.join(self._hall.commands)}.")

    def _terminal(self, needed: bool) -> str:
        term = self._channel.get_terminal_type()
        cols, rows, _, _ = self._channel.get_terminal_size()
        if term is None and needed:
            raise Refusal("Playing needs a terminal. Try ssh -t.")
        if term and not _TERM.fullmatch(term):
            raise Refusal("Your TERM is not the name of a terminal. Try TERM=xterm.")
        if not LARGEST.holds(Size(rows, cols)):
            raise Refusal(f"Your terminal is too large. The most is {LARGEST}.")
        return term or ""

    def _start(self, words: list[str], term: str) -> None:
        hall, asked = self._hall, self._channel.get_environment()
        # The one thing that a visitor's environment decides.
        locale = asked.get("LC_ALL") or asked.get("LC_CTYPE") or asked.get("LANG") or "UTF-8"
        pty, tty = os.openpty()
        try:
            modes = termios.tcgetattr(tty)
            modes[0] = modes[3] = 0  # keys typed before the game is up are no signals, and are not echoed
            if self._channel.get_terminal_type() is None:
                modes[1] = 0  # for a pipe, lines end as they were printed
            termios.tcsetattr(tty, termios.TCSANOW, modes)
            termios.tcsetwinsize(tty, self._channel.get_terminal_size()[1::-1])
            self._process = subprocess.Popen(
                [*hall.program, str(hall.folder), self._name, *words],
                stdin=tty, stdout=tty, stderr=tty, cwd=hall.folder, start_new_session=True,
                env=hall.environment(term, ascii_only="utf" not in locale.lower()),
            )  # fmt: skip
        except OSError:
            os.close(pty)
            raise
        finally:
            os.close(tty)
        os.set_blocking(pty, False)
        self._pty = pty
        hall.seats.add(self)
        self.resume_writing()
        _log.info("%s came from %s", self._name, self.address)

    def _may_send(self, cost: int) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._heard) * _INPUT_RATE, _INPUT_BURST) - cost
        self._heard = now
        if self._allowance < 0:
            self.dismiss(f"That was too much input. The limit is {_INPUT_RATE} bytes a second.")
        return not self._dismissal

    def _relay(self) -> None:
        assert self._pty is not None
        try:
            self._channel.write(os.read(self._pty, 65536))
        except BlockingIOError:
            pass
        except OSError:  # the process has gone, or the channel has
            self._hang_up()

    def _hang_up(self) -> None:
        if self._pty is not None:
            self._loop.remove_reader(self._pty)
            os.close(self._pty)
            self._pty = None
            self._reaper = self._loop.create_task(self._reap())

    async def _reap(self) -> None:
        assert self._process is not None
        deadline = time.monotonic() + 6 * _GRACE  # it may be waiting its turn at the score store
        while (status := self._process.poll()) is None:
            if time.monotonic() > deadline:
                self._process.kill()
            await asyncio.sleep(0.05)
        self._hall.tidy_after(self._name, self._process.pid)
        self._hall.seats.discard(self)
        _log.info("%s left with status %d. %s", self._name, status, self._dismissal)
        self._leave(self._dismissal, 1 if self._dismissal or status < 0 else status)

    def _leave(self, message: str, status: int) -> None:
        self.open = False
        with suppress(OSError):
            if message:
                self._channel.write_stderr(f"{message}\r\n".encode())
            self._channel.exit(status)
