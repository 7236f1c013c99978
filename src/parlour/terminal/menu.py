"""Menus: a list to choose from by its keys, the arrows or the mouse."""

from collections.abc import Callable
from typing import NamedTuple

from parlour.core import font
from parlour.core.frame import Frame, Size, legend
from parlour.core.screen import ENTER, Binding
from parlour.core.text import clip, width
from parlour.terminal.dialogs import draw_help, fits
from parlour.terminal.driver import Terminal

_WIDTH = 66
_NARROWEST = 40
_RAINBOW = ("foe", "prize", "good", "you", "accent")
_BINDINGS = (
    Binding("", ("Up", "Down", "k", "j"), "move the bar"),
    Binding("", ("Left", "Right", "h", "l"), "change the setting between the angle brackets"),
    Binding("", (*ENTER, "Space"), "choose; so does a click, or the key shown beside an entry"),
    Binding("", ("?", "F1"), "this help"),
    Binding("", ("q", "Esc"), "go back, or leave"),
)


class Entry(NamedTuple):
    key: str  # chooses it at once; may be empty
    label: str
    detail: str = ""
    setting: str = ""  # a value that Left and Right change
    gap: bool = False  # stands apart from the one before


class Choice(NamedTuple):
    entry: Entry
    place: int
    change: int  # -1 or 1 to change the entry's setting; 0 to choose it


def draw_logo(frame: Frame, y: int, word: str) -> None:
    """A word in five rows of big letters, each in its own colour."""
    widths = [len(font.banner(letter)[0]) + 2 for letter in word]
    dot = "██" if sum(widths) - 2 <= frame.size.cols else "█"
    letters = [font.banner(letter, dot) for letter in word]
    for row in range(5):
        pieces = [(rows[row] + " " * len(dot), _RAINBOW[n % len(_RAINBOW)]) for n, rows in enumerate(letters)]
        frame.centre(y + row, (" " * len(dot), ""), *pieces)


class Menu:
    """Remembers where its bar is from one choice to the next."""

    def __init__(
        self, terminal: Terminal, title: str, logo: str = "", leave: str = "back", empty: str = ""
    ) -> None:
        self.note = ""  # shown until the next key
        self.footer: Callable[[], str] = lambda: ""
        self.refresh: float | None = None  # seconds, for entries that change by themselves
        self._empty = empty  # said when there are no entries
        self._terminal, self._title, self._logo, self._leave = terminal, title, logo, leave
        self._bar = 0

    def choose(self, list_entries: Callable[[], list[Entry]]) -> Choice | None:
        """None if the player goes back."""
        helping = False
        entries: list[Entry] = []
        while True:
            barred = entries[self._bar].label if entries else None
            entries = list_entries()
            # If the list has changed, the bar follows its entry.
            places = [place for place, entry in enumerate(entries) if entry.label == barred]
            if places and self._bar not in places:
                self._bar = places[0]
            self._bar = max(min(self._bar, len(entries) - 1), 0)
            frame = self._terminal.frame()
            if helping:
                draw_help(frame, "Menus", self._title, _BINDINGS)
            elif fits(frame, Size(6, _NARROWEST)):
                self._draw(frame, entries)
            self._terminal.paint(frame)
            key = self._terminal.key(self.refresh)
            if not key:
                continue
            self.note = ""
            if helping or key in ("?", "F1"):
                helping = not helping
            elif key in ("q", "Q", "Esc"):
                return None
            elif key == "^L":
                self._terminal.redraw()
            elif entries and (choice := self._press(key, entries)):
                self._bar = choice.place
                return choice

    def _press(self, key: str, entries: list[Entry]) -> Choice | None:
        if key.startswith("click "):
            place, change = map(int, key.split()[1:])
            return Choice(entries[place], place, change)
        for place, entry in enumerate(entries):
            if key == entry.key:
                return Choice(entry, place, 0)
        if key in (*ENTER, "Space"):
            return Choice(entries[self._bar], self._bar, 0)
        if key in ("Left", "h", "Right", "l") and entries[self._bar].setting:
            return Choice(entries[self._bar], self._bar, 1 if key in ("Right", "l") else -1)
        if key in ("Up", "k", "Down", "j"):
            self._bar = (self._bar + (1 if key in ("Down", "j") else -1)) % len(entries)
        return None

    def _draw(self, frame: Frame, entries: list[Entry]) -> None:
        rows: list[int | None] = []  # the place of each row's entry
        for place, entry in enumerate(entries):
            rows += [None, place] if entry.gap and place else [place]
        rows = rows or [None]
        logo = 6 if self._logo and frame.size.rows >= len(rows) + 11 else 0
        room = frame.size.rows - logo - 5
        first = max(0, min(rows.index(self._bar) - room // 2, len(rows) - room)) if entries else 0
        rows = rows[first : first + room]
        air = frame.size.rows >= logo + len(rows) + 6
        indent = max((width(entry.label) for entry in entries), default=0)
        longest = max((width(entry.detail) for entry in entries), default=0)
        cols = min(max(_WIDTH, indent + longest + 14), frame.size.cols)
        frame.focus(Size(logo + len(rows) + 5 + air, cols))
        if logo:
            draw_logo(frame, 0, self._logo)
        frame.centre(logo, (self._title, "faint" if self._logo else "accent bold"))
        top = logo + 1 + air
        frame.box(top, 0, Size(len(rows) + 2, cols))
        if not entries:
            frame.centre(top + 1, (self._empty, "faint"))
        for y, index in enumerate(rows, top + 1):
            if index is not None:
                self._draw_entry(frame, y, index, entries[index], indent)
        bottom = frame.page.rows - 1
        frame.centre(bottom - 1, (self.note, "prize bold") if self.note else (self.footer(), "good"))
        keys = ("arrows", "move"), ("Enter", "choose"), ("?", "help"), ("q", self._leave)
        frame.centre(bottom, *legend(*keys[cols < 50 :]))

    def _draw_entry(self, frame: Frame, y: int, place: int, entry: Entry, indent: int) -> None:
        cols = frame.page.cols
        barred = place == self._bar
        label = f" {entry.label}{' ' * (indent - width(entry.label))} "
        x = frame.write(y, 2, [("▸" if barred else " ", "you bold"), (f" {entry.key:1} ", "accent bold")])
        x = frame.put(y, x, label, "you bold reverse" if barred else "bold") + 2
        end = cols - 3
        if entry.setting:
            end -= width(entry.setting) + 4
            arrows = "accent bold" if barred else "faint"
            frame.write(y, end, [("‹ ", arrows), (entry.setting, "prize"), (" ›", arrows)])
            frame.button(y, end - 1, 3, f"click {place} -1")
            frame.button(y, cols - 5, 3, f"click {place} 1")
        frame.put(y, x, clip(entry.detail, end - x - 1), "" if barred else "faint")
        frame.button(y, 1, cols - 2, f"click {place} 0")
