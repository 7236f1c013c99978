"""The worm's field as plain data, for a front end that draws it by itself."""

from parlour.core.screen import BoardData
from parlour.games.worm.rules import Cell, WormView, step_seconds


class WormBoard(BoardData):
    rows: int
    cols: int
    classic: bool
    body: list[Cell]  # the head first
    food: Cell | None
    number: int
    heading: str  # the action that leads straight on
    steps: int
    interval: float  # seconds between steps
    paused: bool
    waiting: bool  # for its first direction
    tone: str


def describe(view: WormView, heading: str, tone: str) -> WormBoard:
    states = {
        "Paused": view.paused,
        "Locked": view.locked,
        "Ready": view.waiting,
    }
    number = f"The {view.number} is at {_in_words(view.food)}." if view.food else ""
    # The head's position would change at every step, so it is told only while the worm stands still.
    head = f"The head is at {_in_words(view.body[0])}." if any(states.values()) else ""
    return {
        "game": "worm",
        "about": "classic rules" if view.classic else "open edges",
        "actions": [],
        "rows": view.rows,
        "cols": view.cols,
        "classic": view.classic,
        "body": list(view.body),
        "food": view.food,
        "number": view.number,
        "heading": heading,
        "steps": view.steps,
        "interval": step_seconds(view.level),
        "paused": view.paused,
        "waiting": view.waiting,
        "tone": tone,
        "facts": [("Score", view.score), ("Level", view.level), ("To eat", view.to_eat)],
        "status": next((state for state, holds in states.items() if holds), ""),
        "news": f"Score {view.score}. {number} {head}",
    }


def _in_words(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
