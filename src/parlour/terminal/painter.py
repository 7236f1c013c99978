"""Frames onto a curses window, a changed line at a time."""

import curses
import os
from contextlib import suppress

from parlour.core.frame import Frame, Size, Span
from parlour.core.text import width
from parlour.terminal.look import EIGHT_COLOURS, THEMES, to_ascii

_MODIFIERS = {"bold": curses.A_BOLD, "reverse": curses.A_REVERSE, "underline": curses.A_UNDERLINE}


class Painter:
    def __init__(self, window: "curses.window", theme: str) -> None:
        self._window = window
        self._shown = Frame(Size(0, 0))
        self._cursor: bool | None = None
        self.set_theme(theme)

    def set_theme(self, theme: str) -> None:
        self._words = _MODIFIERS | _start_colours(theme)  # the attribute of each word of a style
        self._attributes: dict[str, int] = {}  # by style

    def paint(self, frame: Frame, afresh: bool) -> None:
        if afresh or frame.size != self._shown.size:
            self._window.clear()
            self._shown = Frame(frame.size)
        for y, (line, before) in enumerate(zip(frame.lines, self._shown.lines, strict=True)):
            if line == before:
                continue
            if _differ_only_on_top(line, before):
                self._write(y, line[-1:], frame.ascii_only)
            else:
                self._window.move(y, 0)
                self._window.clrtoeol()
                self._write(y, line, frame.ascii_only)
        self._shown = frame
        self.show_cursor(frame.cursor is not None)
        self._window.move(*frame.cursor or (0, 0))
        self._window.refresh()

    def show_cursor(self, shown: bool) -> None:
        if shown != self._cursor:
            self._cursor = shown
            with suppress(curses.error):  # a vt100 cannot hide it
                curses.curs_set(shown)

    def _write(self, y: int, spans: list[Span], ascii_only: bool) -> None:
        for x, text, style in spans:
            if style not in self._attributes:
                self._attributes[style] = sum(self._words.get(word, 0) for word in style.split())
            shown = to_ascii(text) if ascii_only else text
            try:  # noqa: SIM105 (this is the hottest loop, and `suppress` is slow)
                self._window.addstr(y, x, shown, self._attributes[style])
            except curses.error:
                pass  # curses writes the bottom right cell and then complains


def _start_colours(theme: str) -> dict[str, int]:
    """Set up a theme's colours in curses, and return the attribute of each tone."""
    if theme == "mono" or os.environ.get("NO_COLOR") or not curses.has_colors():
        return {}
    curses.start_color()
    background = curses.COLOR_BLACK
    with suppress(curses.error):
        curses.use_default_colors()
        background = -1
    colours = THEMES[theme] if curses.COLORS == 256 else _eight_colours()
    for pair, colour in enumerate(colours.values(), 1):
        curses.init_pair(pair, colour, background)
    curses.init_pair(len(colours) + 1, curses.COLOR_BLACK, curses.COLOR_WHITE)  # as a QR code must be
    return {tone: curses.color_pair(pair) for pair, tone in enumerate([*colours, "print"], 1)}


def _eight_colours() -> dict[str, int]:
    """Return the tones' colours of the basic eight, found by name since Windows swaps red and blue."""
    names = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
    return {tone: getattr(curses, f"COLOR_{names[number]}") for tone, number in EIGHT_COLOURS.items()}


def _differ_only_on_top(line: list[Span], before: list[Span]) -> bool:
    """Whether the last span alone has changed, and covers what it replaces, as a counter does."""
    if not (line and before) or line[:-1] != before[:-1]:
        return False
    col, text, _ = line[-1]
    old_col, old_text, _ = before[-1]
    return col == old_col and width(text) == width(old_text)
