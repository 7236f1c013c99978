"""The scores screen: every table of every game, and each player's history."""

from collections.abc import Callable, Sequence
from typing import Protocol

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.game import Board, Career, Game, Row
from parlour.core.screen import ENTER, Binding
from parlour.core.text import width
from parlour.terminal.dialogs import draw_help, fits
from parlour.terminal.driver import Terminal
from parlour.terminal.standings import career_lines, table_lines

_Page = tuple[Game, Board | None]  # without a board, the game's players
_BINDINGS = (
    Binding("", ("Left", "Right", "h", "l"), "the table before, or the next"),
    Binding("", ("Tab",), "the next game"),
    Binding("", ("Up", "Down", "k", "j"), "move the bar"),
    Binding("", ENTER, "replay that game; so does a click"),
    Binding("", ("?", "F1"), "this help"),
    Binding("", ("q", "Esc"), "go back"),
)


class Store(Protocol):
    def table(self, game: Game, board: Board) -> list[Row]: ...

    def careers(self, game: Game) -> list[Career]: ...


def show_scores(
    terminal: Terminal,
    store: Store,
    games: Sequence[Game],
    replay: Callable[[int], None],
    first: Board | None,
) -> None:
    pages: list[_Page] = [(game, board) for game in games for board in (*game.boards, None)]
    wanted = (board and (board == first if first else store.table(game, board)) for game, board in pages)
    at = next((place for place, yes in enumerate(wanted) if yes), 0)  # by default, the first with a score
    loaded, bar, helping = -1, 0, False
    while True:
        game, board = pages[at]
        frame = terminal.frame()
        if loaded != at:
            rows = store.table(game, board) if board else []
            lines = table_lines(game, rows) if board else career_lines(store.careers(game), frame.ascii_only)
            loaded, bar = at, 0
        if helping:
            draw_help(frame, "Scores", "The tables of each game, and then its players.", _BINDINGS)
        elif fits(frame, Size(8, 60)):
            _draw(frame, pages, at, lines, bar)
        terminal.paint(frame)
        key = terminal.key()
        kind, _, number = key.partition(" ")
        if key in ("?", "F1") or (helping and key):
            helping = not helping
        elif key in ("q", "Q", "Esc"):
            return
        elif key == "^L":
            terminal.redraw()
        elif key in ("Left", "h", "Right", "l"):
            at = (at + (1 if key in ("Right", "l") else -1)) % len(pages)
        elif key == "Tab":
            at = (pages.index((game, None)) + 1) % len(pages)
        elif key in ("Up", "k", "Down", "j"):
            bar = (bar + (1 if key in ("Down", "j") else -1)) % max(len(lines) - 1, 1)
        elif kind == "page":
            at = int(number)
        elif rows and (key in ENTER or kind == "row"):
            bar = int(number or bar)
            replay(rows[bar].number)


def _draw(frame: Frame, pages: list[_Page], at: int, lines: list[str], bar: int) -> None:
    game, board = pages[at]
    frame.focus(Size(min(frame.size.rows, 24), min(frame.size.cols, 78)))
    games = {other.title: n for n, (other, _) in reversed(list(enumerate(pages)))}
    _draw_tabs(frame, 0, sorted((n, title) for title, n in games.items()), games[game.title], "accent")
    boards = [(n, its.title if its else "Players") for n, (other, its) in enumerate(pages) if other is game]
    _draw_tabs(frame, 1, boards, at, "you")
    heading, *rows = lines
    air = frame.page.rows >= len(rows) + 5
    room = frame.page.rows - 4
    first = max(bar - room + 1, 0)
    if frame.page.rows >= len(rows) + 6:
        frame.box(2, 0, Size(frame.page.rows - 3, frame.page.cols))
    if rows:
        frame.centre(2 + air, (f"  {heading}  ", "faint underline"))
    else:
        frame.centre(4, ("No scores yet", "faint"))
    for place, row in list(enumerate(rows))[first : first + room]:
        y = 3 + air + place - first
        frame.centre(y, (f"▸ {row}  ", "you bold") if place == bar else (f"  {row}  ", ""))
        frame.button(y, 0, frame.page.cols, f"row {place}")
    keys = [("Left Right", "table"), ("Tab", "game"), *([("Enter", "replay")] if board and rows else [])]
    frame.centre(frame.page.rows - 1, *legend(*keys, ("?", "help"), ("q", "back")))


def _draw_tabs(frame: Frame, y: int, tabs: list[tuple[int, str]], chosen: int, tone: str) -> None:
    pieces: list[Piece] = [
        (f" [{title}] ", f"{tone} bold") if page == chosen else (f"  {title}  ", "faint")
        for page, title in tabs
    ]
    x = frame.centre(y, *pieces) - sum(width(text) for text, _ in pieces)
    for (page, _), (text, _) in zip(tabs, pieces, strict=True):
        frame.button(y, x, width(text), f"page {page}")
        x += width(text)
