"""One SSH session: a pty for the visitor's process, and the bytes between it and the channel.

Output is read from the pty only while the channel has room, so a client that stops reading stalls its own
process and costs no more memory. Nothing that the client sends is run, or reaches the environment unchecked.
"""

import asyncio
import os
import re
import shlex
import signal
import termios
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from parlour.core.frame import Size
from parlour.games import NAMES, PROGRAMS
from parlour.hall.hall import CANNOT_ADMIT, Hall
from parlour.hall.slot import Caller, Refusal, Slot

LARGEST = Size(200, 500)
_ENTRY = "parlour.cli.ssh_visitor:at_a_terminal"
_PRINTING = ("scores", "turns")  # commands that need no terminal, and leave the name's seat alone
_COMMANDS = tuple(dict.fromkeys([*NAMES, *PROGRAMS, "daily", *_PRINTING]))
_RESIZE_COST = 20  # in bytes of input
_LONGEST_COMMAND = 300
_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,39}")
_INPUT_MODES, _OUTPUT_MODES, _LOCAL_MODES = 0, 1, 3  # places in termios' list
# The loop holds its tasks only weakly, and nothing holds a session whose connection has dropped.
_attending: set[asyncio.Task[None]] = set()


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        hall: Hall,
        caller: Callable[[], Caller],
        log_refusal: Callable[[object], None],
        after_output: Callable[[], None],
    ) -> None:
        self.open = True
        self._hall = hall
        self._caller = caller
        self._log_refusal = log_refusal
        self._after_output = after_output
        self._loop = asyncio.get_running_loop()
        self._slot: Slot | None = None
        self._pty: int | None = None

    @property
    def admitted(self) -> bool:
        return self._slot in self._hall.slots

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # so that a refusal can be put in words

    def subsystem_requested(self, subsystem: str) -> bool:
        self._log_refusal("a subsystem, such as SFTP")
        return False

    def session_started(self) -> None:
        try:
            self._take_slot()
        except Refusal as refusal:
            self._log_refusal(refusal)
            self._leave(str(refusal), 1)
        except OSError as error:  # no pty is left
            self._log_refusal(error)
            self._leave(CANNOT_ADMIT, 1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._slot and self._pty is not None and self._slot.may_send(len(data)):
            with suppress(OSError):  # a process that is too busy to read loses keys
                os.write(self._pty, data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._slot and self._pty is not None and self._slot.may_send(_RESIZE_COST):
            termios.tcsetwinsize(self._pty, (min(height, LARGEST.rows), min(width, LARGEST.cols)))
            if self._slot.process:  # the pty is not its controlling terminal, so the kernel does not tell it
                self._slot.process.signal(signal.SIGWINCH)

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
        if self._slot and self.admitted:
            self._slot.hang_up()
        # The pty stays open, and its output is thrown away, so that the process can end in good order.
        self.resume_writing()

    def _take_slot(self) -> None:
        words = self._command()
        only_prints = bool(words) and words[0] in _PRINTING
        environment = self._environment(needs_terminal=not only_prints)
        pty, tty = os.openpty()
        try:
            self._prepare(tty)
            self._slot = self._hall.admit(self._caller(), takes_over=not only_prints)
        except BaseException:
            os.close(pty)
            os.close(tty)
            raise
        os.set_blocking(pty, False)
        self._pty = pty
        self.resume_writing()
        task = self._loop.create_task(self._attend(self._slot, words, environment, tty))
        _attending.add(task)
        task.add_done_callback(_attending.discard)

    async def _attend(self, slot: Slot, words: list[str], environment: dict[str, str], tty: int) -> None:
        status = await self._hall.run(slot, _ENTRY, words, environment, [tty, tty, tty])
        os.close(tty)
        while self._relay():  # its last words
            pass
        self._close_pty()
        self._leave(slot.dismissal, status)

    def _command(self) -> list[str]:
        text = self._channel.get_command() or ""
        if len(text) <= _LONGEST_COMMAND and text.isprintable():
            with suppress(ValueError):  # a quotation is left open
                words = shlex.split(text)
                if not words or words[0] in _COMMANDS:
                    return words
        raise Refusal(f"This is a games hall. Give no command, or one of: {', '.join(_COMMANDS)}.")

    def _environment(self, needs_terminal: bool) -> dict[str, str]:
        """The process's variables. Of the visitor's only TERM counts, and whether the locale is UTF-8."""
        term = self._channel.get_terminal_type()
        if term is None and needs_terminal:
            raise Refusal("Playing needs a terminal. Try ssh -t.")
        if term and not _TERM.fullmatch(term):
            raise Refusal("Your TERM is not the name of a terminal. Try TERM=xterm.")
        asked = self._channel.get_environment()
        locale = asked.get("LC_ALL") or asked.get("LC_CTYPE") or asked.get("LANG") or "UTF-8"
        return {"TERM": term or "", "LC_ALL": "C.UTF-8" if "utf" in locale.lower() else "C"}

    def _prepare(self, tty: int) -> None:
        cols, rows, _, _ = self._channel.get_terminal_size()
        if not LARGEST.holds(Size(rows, cols)):
            raise Refusal(f"Your terminal is too large. The most is {LARGEST}.")
        termios.tcsetwinsize(tty, (rows, cols))
        modes = termios.tcgetattr(tty)
        # Keys typed before the game is up are no signals, and are not echoed.
        modes[_INPUT_MODES] = modes[_LOCAL_MODES] = 0
        if self._channel.get_terminal_type() is None:
            modes[_OUTPUT_MODES] = 0  # for a pipe, lines end as they were printed
        termios.tcsetattr(tty, termios.TCSANOW, modes)

    def _relay(self) -> bool:
        """Pass the process's output on to the channel, and say whether there was any."""
        if self._pty is None:
            return False
        try:
            self._channel.write(os.read(self._pty, 65536))
        except OSError:  # nothing is waiting, or the channel is closing
            return False
        self._after_output()
        return True

    def _close_pty(self) -> None:
        if self._pty is not None:
            self._loop.remove_reader(self._pty)
            os.close(self._pty)
            self._pty = None

    def _leave(self, message: str, status: int) -> None:
        self.open = False
        with suppress(OSError):
            if message:
                self._channel.write_stderr(f"{message}\r\n".encode())
            self._channel.exit(status)
