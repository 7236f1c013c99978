"""The field of robots as plain data, for a front end that draws it by itself."""

from collections.abc import Iterable

from parlour.core.screen import BoardData
from parlour.core.text import plural
from parlour.games.robots.keys import ACTIONS
from parlour.games.robots.picture import charges_text
from parlour.games.robots.rules import Cell, RobotsView

_NEAREST = 3  # robots whose positions are told in words


class RobotsBoard(BoardData):
    rows: int
    cols: int
    player: Cell
    robots: list[Cell]
    heaps: list[Cell]
    crashes: list[Cell]
    safe: dict[str, Cell]  # by the action that leads there
    level: int
    charges: int
    free: bool  # a teleport would be safe
    eaten: bool
    cleared: bool
    hint: str  # the action that a hint points out


def describe(view: RobotsView, safe_from: RobotsView, status: str, hint: str) -> RobotsBoard:
    """Describe the field. Safe cells come from `safe_from`: for an eaten player, the view a move ago."""
    steps = safe_from.safe_moves() if view.robots else []
    safe = {ACTIONS[step]: cell for step in steps if (cell := safe_from.target(step))}
    return {
        "game": "robots",
        "about": "",
        "status": status,
        "hint": hint,
        "actions": [],
        "rows": view.rows,
        "cols": view.cols,
        "player": view.player,
        "robots": sorted(view.robots),
        "heaps": sorted(view.heaps),
        "crashes": sorted(view.crashes),
        "safe": safe,
        "level": view.level,
        "charges": view.charges,
        "free": view.teleport_is_free(),
        "eaten": view.eaten,
        "cleared": not view.robots,
        "facts": [
            ("Score", view.score),
            ("Charges", charges_text(view)),
            ("Level", view.level),
            ("Robots", len(view.robots)),
        ],
        "news": _news(view, safe),
    }


def _news(view: RobotsView, safe: Iterable[str]) -> str:
    if view.eaten:
        return "You are eaten."
    if not view.robots:
        return f"Level {view.level} is cleared."
    y, x = view.player
    nearest = sorted(view.robots, key=lambda cell: (max(abs(cell[0] - y), abs(cell[1] - x)), cell))[:_NEAREST]
    bearings = "; ".join(_bearing(view.player, robot) for robot in nearest)
    ways = ", ".join(safe) or "nothing"
    robots = plural(len(view.robots), "robot")
    return f"Row {y + 1}, column {x + 1}. {robots}, the nearest {bearings}. Safe: {ways}."


def _bearing(player: Cell, robot: Cell) -> str:
    dy, dx = robot[0] - player[0], robot[1] - player[1]
    ways = ((-dy, "up"), (dy, "down"), (-dx, "left"), (dx, "right"))
    return " ".join(f"{steps} {way}" for steps, way in ways if steps > 0)
