"""The scores screen: one table, below tabs for the games and for that game's tables."""

from collections.abc import Sequence

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.keymap import HelpLine, KeyMap
from parlour.core.pages import BACK, HIGHER, LOWER, PAST_GAMES, Help, Scoreboard
from parlour.core.text import width
from parlour.terminal.dialogs import fits
from parlour.terminal.menu import BINDINGS, Bar
from parlour.terminal.tables import table_lines

_SMALLEST = Size(8, 60)
_TRIMMINGS = 4  # rows for the two lines of tabs, the heading and the keys
_KEYS = KeyMap(
    {
        **BINDINGS,
        "game": ("Tab",),
        PAST_GAMES: ("p",),
        "earlier": ("[",),
        "later": ("]",),
        HIGHER: ("PgUp", "<"),
        LOWER: ("PgDn", ">"),
    },
    (
        HelpLine(("previous", "next"), "the table before, or the next"),
        HelpLine(("game",), "the next game"),
        HelpLine(("earlier", "later"), "in a daily's table: the day before, or the next"),
        HelpLine((HIGHER, LOWER), "in a long table: the page above, or below"),
        HelpLine(("up", "down"), "move the bar"),
        HelpLine(("choose",), "replay that game; so does a click"),
        HelpLine((PAST_GAMES,), "your own past games, if you have come from the title menu"),
        HelpLine(("help",), "this help"),
        HelpLine((BACK,), "go back"),
    ),
)
HELP_PAGE = Help(
    "Scores", "The tables of each game, then its daily challenge, and then its players.", _KEYS.help()
)


def _row_actions(page: Scoreboard) -> list[str]:
    return [f"row {index}" for index in range(len(page.table.rows))]


def _is_long(page: Scoreboard) -> bool:
    return page.page > 1 or page.table.has_more


def press(page: Scoreboard, bar: Bar, key: str) -> str:
    action, rows = _KEYS.action(key), _row_actions(page)
    if action in ("previous", "next", "help", "redraw", BACK):
        return action
    if action == PAST_GAMES and page.has_past_games:
        return action
    if action in ("earlier", "later") and page.dated:
        return action
    if action in (HIGHER, LOWER) and _is_long(page):
        return action if (page.page > 1 if action == HIGHER else page.table.has_more) else ""
    if action in (HIGHER, LOWER) and page.dated:
        return "earlier" if action == HIGHER else "later"
    if action == "game":
        return f"game {(page.game + 1) % len(page.games)}"
    if rows and action in ("up", "down"):
        bar.move(rows, action)
    if rows and action == "choose" and page.replays:
        return rows[bar.index_in(rows)]
    return ""


def draw(frame: Frame, page: Scoreboard, bar: Bar) -> None:
    if not fits(frame, _SMALLEST):
        return
    frame.focus(Size(min(frame.size.rows, 24), min(frame.size.cols, 78)))
    _draw_tabs(frame, 0, page.games, page.game, "game", "accent")
    _draw_tabs(frame, 1, page.tabs, page.tab, "tab", "you")
    heading, *rows = table_lines(page.table, frame.ascii_only)
    actions = _row_actions(page)
    barred = bar.index_in(actions)
    room = frame.page.rows - _TRIMMINGS
    top = 3 if room > len(rows) else 2
    if room >= len(rows) + 2:
        frame.box(2, 0, Size(frame.page.rows - 3, frame.page.cols))
    if rows:
        frame.centre(top, (f"  {heading}  ", "faint underline"))
    else:
        frame.centre(4, ("No scores yet", "faint"))
    first = max(barred - room + 1, 0)
    for y, index in enumerate(range(first, min(first + room, len(rows))), top + 1):
        frame.centre(y, (f"▸ {rows[index]}  ", "you bold") if index == barred else (f"  {rows[index]}  ", ""))
        if page.replays:
            frame.button(y, 0, frame.page.cols, actions[index])
    keys = [("Left Right", "table"), ("Tab", "game")]
    if page.dated:
        keys.append(("[ ]", "day"))
    if _is_long(page):
        keys[0] = ("< >", f"page {page.page}")
    if page.replays and rows:
        keys.append(("Enter", "replay"))
    frame.centre(frame.page.rows - 1, *legend(*keys, ("?", "help"), ("q", "back")))
    if page.has_past_games:
        frame.right(0, frame.page.cols, *legend(("p", "your games")))
        frame.button(0, frame.page.cols - len("p your games"), len("p your games"), PAST_GAMES)


def _draw_tabs(frame: Frame, y: int, titles: Sequence[str], chosen: int, verb: str, tone: str) -> None:
    gap = " " if sum(width(title) + 4 for title in titles) <= frame.page.cols else ""
    pieces: list[Piece] = [(f"{gap} {title} {gap}", "faint") for title in titles]
    pieces[chosen] = f"{gap}[{titles[chosen]}]{gap}", f"{tone} bold"
    x = frame.centre(y, *pieces) - sum(width(text) for text, _ in pieces)
    for number, (text, _) in enumerate(pieces):
        frame.button(y, x, width(text), f"{verb} {number}")
        x += width(text)
