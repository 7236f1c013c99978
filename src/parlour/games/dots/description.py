"""The board of dots as plain data, for a front end that draws it by itself."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypedDict

from parlour.core.rules import Options
from parlour.core.screen import BoardData, Chart, Remarks
from parlour.core.text import plural
from parlour.games.dots.coach import facts
from parlour.games.dots.picture import is_you, tone_of
from parlour.games.dots.rules import DotsView, Line, all_lines, move_for


class DotsPlayer(TypedDict):
    name: str
    initial: str
    score: int
    tone: str
    you: bool


class DotsGraph(TypedDict):
    """How the first player stood in each position of a game."""

    points: list[tuple[int | None, float | None]]  # the margin if it is proved, or else the estimated chance
    current: int


class DotsBoard(BoardData):
    rows: int
    cols: int
    players: list[DotsPlayer]
    turn: int | None
    cursor: str  # the move that the cursor points at, or "" if it is hidden
    lines: list[tuple[str, str, str]]  # move, name and state
    boxes: list[tuple[int, int, int]]  # row, column and seat
    chains: list[tuple[int, int, str, bool]]  # row, column, label and whether it is long
    coordinates: list[str]  # the names of the rows and columns of dots, if they are shown
    margins: Mapping[str, int]  # by move
    graph: DotsGraph | None


class Showing(NamedTuple):
    """What the screen adds to a position."""

    about: str
    status: str
    cursor: str
    over: bool
    chains: bool
    coordinates: tuple[str, ...]
    erases: bool


def describe(view: DotsView, remarks: Remarks, options: Options, showing: Showing) -> DotsBoard:
    players: list[DotsPlayer] = [
        {
            "name": name,
            "initial": view.initials[seat],
            "score": view.scores[seat],
            "tone": tone_of(view, seat),
            "you": is_you(view, seat, options),
        }
        for seat, name in enumerate(view.players)
    ]
    chains = [
        (*box, chain.label, len(chain.boxes) >= facts.LONG)
        for chain in (facts.chains(view) if showing.chains else [])
        for box in sorted(chain.boxes)
    ]
    lines = _lines(view.rows, view.cols)
    states = _states(view)
    may_draw = view.seat == view.turn and not showing.over
    to_draw = [move for line, (move, _) in lines.items() if showing.erases or line not in states]
    return {
        "game": "dots",
        "about": showing.about,
        "status": showing.status,
        "cursor": showing.cursor,
        "rows": view.rows,
        "cols": view.cols,
        "players": players,
        "turn": None if showing.over else view.turn,
        "lines": [(move, name, states.get(line, "")) for line, (move, name) in lines.items()],
        "boxes": [(row, col, seat) for (row, col), seat in view.boxes.items()],
        "chains": chains,
        "coordinates": list(showing.coordinates[: max(view.rows, view.cols) + 1]),
        "margins": remarks.margins,
        "graph": _graph(remarks.chart) if remarks.chart else None,
        "facts": [],
        "news": _news(view),
        "actions": [f"draw {move}" for move in to_draw] if may_draw else [],
    }


def _graph(chart: Chart) -> DotsGraph:
    points = [(margin, chart.estimates.get(index)) for index, margin in enumerate(chart.margins)]
    return {"points": points, "current": chart.current}


@lru_cache(maxsize=4)
def _lines(rows: int, cols: int) -> dict[Line, tuple[str, str]]:
    """Map each line of a board to its move and its name."""
    return {line: (move_for(line), _name(line, rows, cols)) for line in all_lines(rows, cols)}


def _name(line: Line, rows: int, cols: int) -> str:
    """Name a line as a side of a box, counting rows and columns from 1."""
    kind, row, col = line
    if row == rows:
        return f"bottom of row {row}, column {col + 1}"
    if col == cols:
        return f"right of row {row + 1}, column {col}"
    return f"{'top' if kind == 'h' else 'left'} of row {row + 1}, column {col + 1}"


def _states(view: DotsView) -> dict[Line, str]:
    """Map each drawn line to its state. Each player's latest turn stands out in their tone."""
    states = dict.fromkeys(view.drawn, "drawn")
    for seat, turn in enumerate(view.last_turns):
        states |= dict.fromkeys(turn, f"drawn {tone_of(view, seat)}")
    return states


def _news(view: DotsView) -> str:
    seat = view.turn if view.again else 1 - view.turn
    if not view.last_turns[seat]:
        return ""
    line = view.last_turns[seat][-1]
    closed = sum(box in view.boxes for box in view.beside(line))
    taking = f", and took {plural(closed, 'box', 'boxes')}" if closed else ""
    name = _name(line, view.rows, view.cols)
    return f"{view.players[seat]} drew the {name}{taking}. {view.scores[0]} to {view.scores[1]}."
