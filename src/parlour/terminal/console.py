"""The keys of a Windows console, which sends no sequences and has no `select`. PDCurses reads it for us."""

import curses
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from parlour.terminal import keys

_POLL_INTERVAL = 0.01  # seconds
# By the names that PDCurses gives their codes. A1 to C3 are the keypad's, by row and column.
_NAMES = {
    "Up": "KEY_UP KEY_A2",
    "Down": "KEY_DOWN KEY_C2",
    "Left": "KEY_LEFT KEY_B1",
    "Right": "KEY_RIGHT KEY_B3",
    "Home": "KEY_HOME KEY_A1",
    "End": "KEY_END KEY_C1",
    "PgUp": "KEY_PPAGE KEY_A3",
    "PgDn": "KEY_NPAGE KEY_C3",
    "F1": "KEY_F(1)",
    "Enter": "PADENTER",
    "5": "KEY_B2",
    "+": "PADPLUS",
    "-": "PADMINUS",
    "Shift+Up": "KEY_SUP",
    "Shift+Down": "KEY_SDOWN",
    "Shift+Left": "KEY_SLEFT",
    "Shift+Right": "KEY_SRIGHT",
    "Shift+Home": "KEY_SHOME",
    "Shift+End": "KEY_SEND",
    "Shift+PgUp": "KEY_SPREVIOUS",
    "Shift+PgDn": "KEY_SNEXT",
    "Ctrl+Up": "CTL_UP CTL_PAD8",
    "Ctrl+Down": "CTL_DOWN CTL_PAD2",
    "Ctrl+Left": "CTL_LEFT CTL_PAD4",
    "Ctrl+Right": "CTL_RIGHT CTL_PAD6",
    "Ctrl+Home": "CTL_HOME CTL_PAD7",
    "Ctrl+End": "CTL_END CTL_PAD1",
    "Ctrl+PgUp": "CTL_PGUP CTL_PAD9",
    "Ctrl+PgDn": "CTL_PGDN CTL_PAD3",
}
_KEYS = {theirs.encode(): ours for ours, names in _NAMES.items() for theirs in names.split()}


class Console:
    def __init__(self, window: curses.window, is_resized: Callable[[], bool]) -> None:
        self._window = window
        self._is_resized = is_resized
        self._woken = threading.Event()
        window.keypad(True)
        window.nodelay(True)

    def wake(self) -> None:
        self._woken.set()

    def report_mouse(self, wanted: bool) -> None:
        curses.mouseinterval(0)  # a press is told at once, with no wait for a double click
        curses.mousemask(curses.BUTTON1_PRESSED if wanted else 0)

    def read(self, timeout: float | None) -> list[keys.Key]:
        """Return a list of the next key. It is empty after the timeout, a `wake` or a change of size."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            with suppress(curses.error):  # no key is waiting
                return self._name(self._window.get_wch())
            left = deadline - time.monotonic()
            if left <= 0 or self._is_resized():
                return []
            if self._woken.wait(min(left, _POLL_INTERVAL)):
                self._woken.clear()
                return []

    def _name(self, key: str | int) -> list[keys.Key]:
        if key == "\b":
            return ["Backspace"]
        if isinstance(key, str):
            return keys.decode(key.encode(errors="ignore"), final=True)[0]
        if key == curses.KEY_MOUSE:
            _, col, row, _, _ = curses.getmouse()
            return [keys.Click(row, col)]
        if key == curses.KEY_RESIZE:
            curses.resize_term(0, 0)  # until this is called, PDCurses reports no further change
        name = _KEYS.get(curses.keyname(key))
        return [name] if name else []
