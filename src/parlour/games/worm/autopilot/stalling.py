"""Staying alive with a body that a person has laid, until there is a route to safety."""

from parlour.core.rng import Rng
from parlour.games.worm.rules import REVERSE, STEPS, Cell, WormView

_MOST_CELLS = 2000  # so much room is as good as a way out


def stall(view: WormView, rng: Rng) -> str:
    """Choose a step that leaves a way out, if there is one, and otherwise the most room."""
    # The step from now at which each cell of the body may be entered.
    opens = {cell: view.growth + i for i, cell in enumerate(reversed(view.body), 1)}
    prospects = {}
    for step in STEPS:
        cell = view.target(step)
        if cell and opens.get(cell, 0) <= 1 and (len(view.body) == 1 or step != REVERSE[view.heading]):
            # Chance changes the shape from one lap to the next.
            prospects[step] = _room(view, cell, opens), cell != view.food, rng.below(100)
    return max(prospects, key=prospects.__getitem__, default=view.heading)


def _room(view: WormView, start: Cell, opens: dict[Cell, int]) -> int:
    """Count the cells that lie open after a step. Reaching the body once it has moved counts as the most."""
    meal = 0  # the steps by which eating holds the tail back
    if start == view.food:
        meal = 1 if view.classic else view.number
    seen, front, steps = {start}, [start], 1
    while front and len(seen) < _MOST_CELLS:
        if any(cell in opens for cell in front):
            return _MOST_CELLS
        steps += 1
        front = list(
            {
                near
                for cell in front
                for near in _around(view, cell)
                if near not in seen
                and near != view.food
                and (near not in opens or opens[near] + meal <= steps)
            }
        )
        seen.update(front)
    return min(len(seen), _MOST_CELLS)


def _around(view: WormView, cell: Cell) -> list[Cell]:
    cells = [(cell[0] + dy, cell[1] + dx) for dy, dx in STEPS.values()]
    if view.classic:
        return [(y, x) for y, x in cells if 0 <= y < view.rows and 0 <= x < view.cols]
    return [(y % view.rows, x % view.cols) for y, x in cells]
