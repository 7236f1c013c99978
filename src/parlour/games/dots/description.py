"""The board of dots as plain data, for a front end that draws it by itself."""

from typing import Any

from parlour.core.text import plural
from parlour.games.dots import facts
from parlour.games.dots.picture import tone_of
from parlour.games.dots.rules import DotsView, Line, all_lines, move_for


def describe(view: DotsView, over: bool, shows_chains: bool) -> dict[str, Any]:
    players = [
        {
            "name": name,
            "initial": view.initials[seat],
            "score": view.scores[seat],
            "tone": tone_of(view, seat),
        }
        for seat, name in enumerate(view.players)
    ]
    chains = [
        (*box, chain.label, len(chain.boxes) >= facts.LONG)
        for chain in (facts.chains(view) if shows_chains else [])
        for box in sorted(chain.boxes)
    ]
    open_lines = view.open_lines() if view.seat == view.turn and not over else []
    return {
        "game": "dots",
        "rows": view.rows,
        "cols": view.cols,
        "players": players,
        "turn": None if over else view.turn,
        "lines": [
            (move_for(line), _name(view, line), _state(view, line))
            for line in all_lines(view.rows, view.cols)
        ],
        "boxes": [(row, col, seat) for (row, col), seat in view.boxes.items()],
        "chains": chains,
        "facts": [],
        "news": _news(view),
        "actions": [f"draw {move_for(line)}" for line in open_lines],
    }


def _name(view: DotsView, line: Line) -> str:
    """As a side of a box, counting from 1."""
    kind, row, col = line
    if row == view.rows:
        return f"bottom of row {row}, column {col + 1}"
    if col == view.cols:
        return f"right of row {row + 1}, column {col}"
    return f"{'top' if kind == 'h' else 'left'} of row {row + 1}, column {col + 1}"


def _state(view: DotsView, line: Line) -> str:
    """Each player's latest turn stands out in their tone."""
    if line not in view.drawn:
        return ""
    tones = [tone_of(view, seat) for seat, turn in enumerate(view.last_turns) if line in turn]
    return " ".join(["drawn", *tones])


def _news(view: DotsView) -> str:
    seat = view.turn if view.again else 1 - view.turn
    if not view.last_turns[seat]:
        return ""
    line = view.last_turns[seat][-1]
    closed = sum(box in view.boxes for box in view.beside(line))
    taking = f", and took {plural(closed, 'box', 'boxes')}" if closed else ""
    return f"{view.players[seat]} drew the {_name(view, line)}{taking}. {view.scores[0]} to {view.scores[1]}."
