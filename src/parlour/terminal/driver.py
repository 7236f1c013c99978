"""The terminal itself: taking it and giving it back, its keys, and its signals. `painter` draws on it.

While nothing happens the process sleeps in one `select`. Signals and other threads wake it through a pipe.
The terminal is raw, since the games use control keys, so ^C and ^Z are carried out here.
On Windows the keys come from `console` instead.
"""

import os
import select
import signal
import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from parlour.core.errors import Interrupted, ParlourError
from parlour.core.frame import USUAL_SIZE, Frame, Size
from parlour.terminal import keys
from parlour.terminal.look import ascii_locale

try:
    import curses

    from parlour.terminal.painter import Painter
except ImportError:
    raise ParlourError("playing needs curses, which on Windows is the package windows-curses") from None

if TYPE_CHECKING:
    from parlour.terminal.console import Console

RESUMED = "Resumed"  # the key that follows a suspension
_POSIX = os.name == "posix"
_ESC_WAIT = 0.025  # seconds after which an Esc is a key, and not the start of a sequence
_REMOTE_ESC_WAIT = 0.15  # a network may split a sequence
_SEQUENCE_WAIT = 0.5  # seconds to wait for the rest of a sequence that has begun
_PASTE_WAIT = 3  # seconds to wait for the rest of a paste, which must never be taken for keys
_MOST_AT_ONCE = 4096  # bytes in one read
_NOTICE_SECONDS = 10
_LARGEST = Size(500, 1000)


def _check_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise ParlourError("playing needs a terminal, and standard input or output is not one")
    if not _POSIX:
        return
    name = os.environ.get("TERM") or "xterm"
    for candidate in (name, "xterm"):  # a terminal that curses has never heard of is most likely an xterm
        os.environ["TERM"] = candidate
        try:
            curses.setupterm()
        except curses.error:
            continue
        if curses.tigetstr("cup"):
            return
        break
    raise ParlourError(f"this terminal (TERM={name}) cannot move its cursor; try TERM=xterm")


def _measured_size() -> Size:
    """Ask the system for the terminal's size. Raises OSError if there is no terminal."""
    cols, rows = os.get_terminal_size(1)
    return Size(min(rows or USUAL_SIZE.rows, _LARGEST.rows), min(cols or USUAL_SIZE.cols, _LARGEST.cols))


class Terminal:
    def __init__(self, theme: str = "auto", may_suspend: bool = True) -> None:
        self.size = USUAL_SIZE
        with suppress(OSError):
            self.size = _measured_size()
        self._open = False
        self._theme = theme
        self.may_suspend = may_suspend
        self._keys: deque[keys.Key] = deque()
        self._signals: deque[int] = deque()
        self.notice, self._notice_ends = "", 0.0
        self._mouse = self._marks_pastes = self._stale = False
        remote = "SSH_CONNECTION" in os.environ or not may_suspend
        self._esc_wait = _REMOTE_ESC_WAIT if remote else _ESC_WAIT
        self._tail_due_by = 0.0  # until then, the last Esc may yet prove to have begun a sequence
        self._wake_reader, self._wake_writer = os.pipe()
        self._console: Console | None = None

    def open(self) -> None:
        """Take the screen, unless that has been done."""
        if self._open:
            return
        _check_terminal()
        self._open = True
        self._ascii_only = ascii_locale() or os.environ.get("TERM", "").startswith("vt")
        if _POSIX:
            os.set_blocking(self._wake_writer, False)
            signal.set_wakeup_fd(self._wake_writer, warn_on_full_buffer=False)
            for number in (
                signal.SIGWINCH,
                signal.SIGTSTP,
                signal.SIGCONT,
                signal.SIGHUP,
                signal.SIGINT,
                signal.SIGQUIT,
                signal.SIGTERM,
            ):
                signal.signal(number, lambda number, _: self._signals.append(number))
        self._window = curses.initscr()
        # Until it has been resumed once, ncurses flushes after each move of the cursor and not once a frame.
        curses.endwin()
        self._window.refresh()
        curses.raw()
        curses.noecho()
        curses.nonl()  # keeps Enter and ^J apart
        if _POSIX:
            curses.typeahead(-1)
        else:
            from parlour.terminal.console import Console

            self._console = Console(self._window, self._is_resized)
        self._painter = Painter(self._window, self._theme)
        self._measure()

    def close(self) -> None:
        """Give the terminal back as it was. The next frame would take it again."""
        if not self._open:
            return
        with suppress(curses.error, OSError):  # after a hang-up there is nothing to restore
            self._report_mouse(False)
            self._mark_pastes(False)
        self._painter.show_cursor(True)
        with suppress(curses.error):
            curses.endwin()

    def frame(self) -> Frame:
        return Frame(self.size, self._ascii_only)

    def paint(self, frame: Frame) -> None:
        if self.notice:
            frame.focus(frame.size)
            frame.put(0, 0, f" {self.notice}".ljust(frame.size.cols), "accent bold reverse")
        stale, self._stale = self._stale, False
        self._painter.paint(frame, afresh=stale)
        self._report_mouse(bool(frame.buttons))
        self._mark_pastes(True)

    def redraw(self) -> None:
        """Make the next frame start from a clean screen."""
        self._stale = True

    def set_theme(self, theme: str) -> None:
        if theme != self._theme:
            self._theme = theme
            self._painter.set_theme(theme)
            self.redraw()

    def bell(self) -> None:
        curses.beep()

    def wake(self) -> None:
        """Make `key` return. Any thread may call this."""
        if self._console:
            self._console.wake()
        elif _POSIX:
            with suppress(BlockingIOError):
                os.write(self._wake_writer, b"\0")

    def announce(self, notice: str) -> None:
        """Show a line over whatever is on the screen, for a while. Any thread may call this."""
        self._notice_ends = time.monotonic() + _NOTICE_SECONDS
        self.notice = notice
        self._stale = True  # the sender may also have written to the terminal
        self.wake()

    @property
    def has_keys(self) -> bool:
        return bool(self._keys)

    def key(self, timeout: float | None = None) -> keys.Key:
        """Return the next key, or "" after the timeout or when the screen may need drawing again."""
        if not self._keys and not self._signals:
            if self.notice:
                left = max(self._notice_ends - time.monotonic(), 0)
                timeout = left if timeout is None else min(timeout, left)
            if self._console:
                self._read_console(self._console, timeout)
            else:
                self._read_keys(timeout)
        if self.notice and time.monotonic() >= self._notice_ends:
            self.notice = ""
        if self._signals:
            return self._take_signal(self._signals.popleft())
        key = self._keys.popleft() if self._keys else ""
        if key == "^C":
            raise Interrupted(signal.SIGINT)
        if key == "^Z":
            return self._suspend(0)
        return key

    def _read_console(self, console: "Console", timeout: float | None) -> None:
        self._keys.extend(console.read(timeout))
        if self._is_resized():  # Windows has no signal for it
            self._measure()

    def _is_resized(self) -> bool:
        return _measured_size() != self.size

    def _read_keys(self, timeout: float | None) -> None:
        burst = self._read(timeout, wakeable=True)
        if not burst or keys.is_alt_key(burst):
            return
        if time.monotonic() < self._tail_due_by and keys.is_tail(burst):
            burst = keys.ESC + burst
            self._esc_wait = _SEQUENCE_WAIT  # this connection is slow, and will split a sequence again
        self._tail_due_by = 0.0
        found, rest = keys.decode(burst)
        self._keys.extend(found)
        while rest and not self._is_told_to_stop():
            more = self._read(self._wait_after(rest), wakeable=False)
            if not more and keys.is_only_esc(rest):
                self._tail_due_by = time.monotonic() + _SEQUENCE_WAIT
            found, rest = keys.decode(rest + more, final=not more)
            self._keys.extend(found)

    def _is_told_to_stop(self) -> bool:
        return signal.SIGTERM in self._signals or signal.SIGINT in self._signals

    def _wait_after(self, unfinished: bytes) -> float:
        if keys.is_only_esc(unfinished):
            return self._esc_wait
        return _PASTE_WAIT if unfinished.startswith(keys.PASTE_BEGINS) else _SEQUENCE_WAIT

    def _read(self, timeout: float | None, wakeable: bool) -> bytes:
        ready = select.select([0, self._wake_reader] if wakeable else [0], [], [], timeout)[0]
        if self._wake_reader in ready:
            os.read(self._wake_reader, _MOST_AT_ONCE)
        if 0 not in ready:
            return b""
        with suppress(OSError):
            if data := os.read(0, _MOST_AT_ONCE):
                return data
        raise Interrupted(signal.SIGHUP)

    def _take_signal(self, number: int) -> str:
        if number == signal.SIGTSTP:
            return self._suspend(os.getpid())
        if number not in (signal.SIGWINCH, signal.SIGCONT):
            raise Interrupted(number)
        with suppress(curses.error):
            curses.reset_prog_mode()  # a shell may have had the terminal meanwhile
        self._measure()
        return RESUMED if number == signal.SIGCONT else ""

    def _suspend(self, pid: int) -> str:
        """Suspend the process `pid`, or with 0 the whole job, and return the key that follows."""
        if not (self.may_suspend and _POSIX):
            return ""
        self.close()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(pid, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._measure()
        return RESUMED

    def _measure(self) -> None:
        try:
            self.size = _measured_size()
        except OSError:
            raise Interrupted(signal.SIGHUP) from None
        if self.size != self._window.getmaxyx():
            curses.resize_term(*self.size)
        self._stale = True

    def _report_mouse(self, wanted: bool) -> None:
        """Turn mouse reports on or off. They stop the terminal's own selection, so only buttons get them."""
        if wanted == self._mouse:
            return
        self._mouse = wanted
        if self._console:
            self._console.report_mouse(wanted)
        elif curses.tigetstr("kmous"):
            os.write(1, b"\x1b[?1000h\x1b[?1006h" if wanted else b"\x1b[?1006l\x1b[?1000l")

    def _mark_pastes(self, wanted: bool) -> None:
        """Turn bracketed paste on or off. A terminal that lacks the mode ignores it."""
        if wanted != self._marks_pastes and _POSIX:
            self._marks_pastes = wanted
            os.write(1, b"\x1b[?2004h" if wanted else b"\x1b[?2004l")
