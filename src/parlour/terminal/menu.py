"""Menus: a list to choose from by its keys, the arrows or the mouse."""

from collections.abc import Sequence

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.keymap import ENTER, HELP, LEAVE, HelpLine, KeyMap
from parlour.core.pages import BACK, Entry, Help, Menu
from parlour.core.text import clip, width
from parlour.terminal.dialogs import LOGO_ROWS, SMALL_LOGO_ROWS, draw_logo, fits

_WIDTH = 66
_SMALLEST = Size(6, 40)
_DETAIL_COLUMN = 10  # added to the label's width, for the border, the bar, the key and the gaps
_BELOW_THE_BAR = 1  # rows that stay in view
_LEAST_ROWS = 4  # for the entries, below a long sheet
_TRIMMINGS = 5  # rows for the title, the two borders, the footer and the keys
BINDINGS = {
    "up": ("Up", "k"),
    "down": ("Down", "j"),
    "previous": ("Left", "h"),
    "next": ("Right", "l"),
    "choose": (*ENTER, "Space"),
    "help": HELP,
    "redraw": ("^L",),
    BACK: LEAVE,
}
_KEYS = KeyMap(
    {**BINDINGS, "page-up": ("PgUp", "<"), "page-down": ("PgDn", ">")},
    (
        HelpLine(("up", "down"), "move the bar"),
        HelpLine(("previous", "next"), "change the setting between the angle brackets"),
        HelpLine(("choose",), "choose; so does a click, or the key shown beside an entry"),
        HelpLine(("page-up", "page-down"), "turn the pages of a long text or table above the entries"),
        HelpLine(("help",), "this help"),
        HelpLine((BACK,), "go back, or leave"),
    ),
)


class Bar:
    """The mark on one line of a list. It stays with its line when the list changes around it."""

    def __init__(self) -> None:
        self.name = ""
        self.sheet_page = 0  # of what stands above the list, where that is too long for the screen
        self._index = 0

    def index_in(self, names: Sequence[str]) -> int:
        if self.name in names:
            self._index = names.index(self.name)
        elif names:
            self._index = min(self._index, len(names) - 1)
            self.name = names[self._index]
        return self._index

    def move(self, names: Sequence[str], action: str) -> None:
        """Move the bar up or down, and round from one end to the other."""
        step = 1 if action == "down" else -1
        self.name = names[(self.index_in(names) + step) % len(names)]


def help_for(menu: Menu) -> Help:
    return Help("Menus", menu.title, _KEYS.help())


def press(menu: Menu, bar: Bar, key: str) -> str:
    for entry in menu.entries:
        if key.lower() == entry.key:
            bar.name = entry.action
            return entry.action
    action = _KEYS.action(key)
    if action in ("page-up", "page-down"):
        bar.sheet_page += 1 if action == "page-down" else -1
    if action in ("help", "redraw", BACK):
        return action
    if not menu.entries:
        return ""
    names = [entry.action for entry in menu.entries]
    selected = menu.entries[bar.index_in(names)]
    if action == "choose":
        return selected.action
    if action in ("previous", "next") and selected.setting:
        return f"{action} {selected.action}"
    if action in ("up", "down"):
        bar.move(names, action)
    return ""


def draw(frame: Frame, menu: Menu, bar: Bar) -> None:
    if not fits(frame, _SMALLEST):
        return
    entries = menu.entries
    selected = entries[bar.index_in([entry.action for entry in entries])] if entries else None
    rows = _rows(entries)
    sheet = _sheet(frame, menu, bar, frame.size.rows - min(len(rows), _LEAST_ROWS) - _TRIMMINGS)
    title_row = _logo_rows(frame, menu, frame.size.rows - len(sheet) - len(rows) - _TRIMMINGS)
    room = frame.size.rows - title_row - len(sheet) - _TRIMMINGS
    # A list that is too long scrolls only as far as it must, since what waits for a person is at its top.
    first = max(0, min(rows.index(selected or "") - room + _BELOW_THE_BAR + 1, len(rows) - room))
    hidden_above, hidden_below = first > 0, first + room < len(rows)
    rows = rows[first : first + room]
    air = 1 if room > len(rows) else 0  # a blank row below the title
    indent = max((width(entry.label) for entry in entries), default=0)
    longest = max(map(_detail_columns, entries), default=0)
    sheet_cols = max((width(line) + 2 for line, _ in sheet), default=0)
    cols = min(max(_WIDTH, indent + _DETAIL_COLUMN + longest + 4, sheet_cols), frame.size.cols)

    frame.focus(Size(title_row + air + len(sheet) + len(rows) + _TRIMMINGS, cols))
    if title_row:
        draw_logo(frame, menu.logo, small=title_row == SMALL_LOGO_ROWS)
    frame.centre(title_row, (menu.title, "faint" if menu.logo else "accent bold"))
    for y, (line, style) in enumerate(sheet, title_row + 1 + air):
        frame.put(y, 1, line, style)
    top = title_row + 1 + air + len(sheet)
    frame.box(top, 0, Size(len(rows) + 2, cols))
    if not entries:
        frame.centre(top + 1, (menu.empty, "faint"))
    for y, entry in enumerate(rows, top + 1):
        if isinstance(entry, Entry):
            _draw_entry(frame, y, entry, entry is selected, indent)
        else:
            frame.put(y, indent + _DETAIL_COLUMN, entry, "good")
    if hidden_above:
        frame.right(top, cols - 2, (" ↑ more ", "faint"))
    if hidden_below:
        frame.right(top + len(rows) + 1, cols - 2, (" ↓ more ", "faint"))
    frame.centre(frame.page.rows - 2, (menu.footer, "good"))
    keys = [("Enter", "choose"), ("?", "help"), ("q", menu.leave)]
    if cols >= 50:
        keys.insert(0, ("arrows", "move"))
    frame.centre(frame.page.rows - 1, *legend(*keys))
    if menu.link:
        frame.buttons = []  # while there is something to click, the terminal cannot select text


def _sheet(frame: Frame, menu: Menu, bar: Bar, rows: int) -> list[Piece]:
    """The lines above the entries: all of them, or the page that has been turned to."""
    if not (menu.text or menu.link or menu.tables) or rows < 2:
        return []
    from parlour.terminal.sheet import lines_of  # the title menu has none

    lines = lines_of(menu, Size(rows, frame.size.cols - 2), frame.ascii_only)
    if len(lines) <= rows:
        return lines
    pages = [lines[first : first + rows - 1] for first in range(0, len(lines), rows - 1)]
    bar.sheet_page %= len(pages)
    return [*pages[bar.sheet_page], (f"Page {bar.sheet_page + 1} of {len(pages)}: PgUp, PgDn", "accent")]


def _logo_rows(frame: Frame, menu: Menu, spare: int) -> int:
    if menu.logo and spare >= LOGO_ROWS:
        return LOGO_ROWS
    if menu.logo and spare >= SMALL_LOGO_ROWS and not frame.ascii_only:
        return SMALL_LOGO_ROWS
    return 0


def _rows(entries: Sequence[Entry]) -> list[Entry | str]:
    """List a menu's rows: each is an entry, or the text of its second line, or "" for a blank row."""
    rows: list[Entry | str] = []
    for entry in entries:
        if entry.gap and rows:
            rows.append("")
        rows.append(entry)
        if entry.more:
            rows.append(entry.more)
    return rows or [""]


def _detail_columns(entry: Entry) -> int:
    setting = width(f"‹ {entry.setting} ›") if entry.setting else 0
    return max(width(entry.detail) + setting, width(entry.more))


def _draw_entry(frame: Frame, y: int, entry: Entry, selected: bool, indent: int) -> None:
    cols = frame.page.cols
    name = f"  {entry.label.lower()}" if entry.card else entry.label  # it belongs to the row above
    label = f" {name}{' ' * (indent - width(name))} "
    x = frame.write(y, 2, [("▸" if selected else " ", "you bold"), (f" {entry.key:1} ", "accent bold")])
    if selected:
        frame.point(y, x + 1)  # for screen readers
    x = frame.put(y, x, label, "you bold reverse" if selected else ("" if entry.card else "bold")) + 2
    end = cols - 3
    if entry.setting:
        end -= width(entry.setting) + 4
        arrows = "accent bold" if selected else "faint"
        frame.write(y, end, [("‹ ", arrows), (entry.setting, "prize"), (" ›", arrows)])
        frame.button(y, end - 1, 3, f"previous {entry.action}")
        frame.button(y, cols - 5, 3, f"next {entry.action}")
    room = end - x - 1
    detail = entry.detail if width(entry.detail) <= room else f"{clip(entry.detail, room - 3)}..."
    frame.put(y, x, clip(detail, room), "" if selected else "faint")
    frame.button(y, 1, cols - 2, entry.action)
