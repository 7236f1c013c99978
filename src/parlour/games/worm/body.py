"""The picture of the worm's body. A step changes only its two ends, so it costs the same at any length."""

from collections import deque
from collections.abc import Iterator, Sequence

from parlour.games.worm.rules import REVERSE, Cell, WormView

# A piece of the body, by the two sides on which it joins its neighbours, in either order.
_JOINTS = {"hl": "━━", "jk": "┃ ", "jl": "┏━", "hj": "┓ ", "kl": "┗━", "hk": "┛ "}
_JOINTS |= {sides[::-1]: joint for sides, joint in _JOINTS.items()}
_EMPTY = "  "


class Body:
    """Draws the worm's body by updating the last picture. The head's own column is left to the screen."""

    def __init__(self) -> None:
        self._cells: deque[Cell] = deque()
        self._steps = 0
        self._pieces: list[list[str]] = []  # by row and column
        self._rows: dict[int, tuple[int, str]] = {}  # by row: its first column and its text

    def rows(self, view: WormView) -> Iterator[tuple[int, int, str]]:
        """Return the row, first column and text of each row of the body, with two columns to a cell."""
        for y in self._follow(view):
            text = "".join(self._pieces[y]).rstrip()
            self._rows[y] = len(text) - len(text.lstrip()), text.lstrip()
        return ((y, x, text) for y, (x, text) in self._rows.items() if text)

    def _follow(self, view: WormView) -> set[int]:
        """Bring the picture up to date with a view, and return the rows that have changed."""
        body, cells = view.body, self._cells
        if not cells:
            return self._draw_afresh(view)
        if view.steps == self._steps and (body[0], body[-1], len(body)) == (cells[0], cells[-1], len(cells)):
            return set()
        follows_on = body[1] == cells[0] if len(body) > 1 else len(cells) == 1
        if view.steps == self._steps + 1 and follows_on:
            return self._step(view)
        return self._draw_afresh(view)

    def _draw_afresh(self, view: WormView) -> set[int]:
        self._cells, self._steps = deque(view.body), view.steps
        self._pieces = [[_EMPTY] * view.cols for _ in range(view.rows)]
        self._rows = {}
        body = list(view.body)  # a deque is slow to reach into
        return {self._draw_piece(body, index) for index in range(len(body))}

    def _step(self, view: WormView) -> set[int]:
        body, changed = view.body, set()
        self._steps = view.steps
        self._cells.appendleft(body[0])
        if len(self._cells) > len(body):
            y, x = self._cells.pop()
            self._pieces[y][x] = _EMPTY
            changed.add(y)
        tip = len(body) - 1
        head, neck = 0, min(1, tip)
        return changed | {self._draw_piece(body, index) for index in {head, neck, tip}}

    def _draw_piece(self, body: Sequence[Cell], index: int) -> int:
        """Draw one cell of the body, and return its row."""
        y, x = body[index]
        self._pieces[y][x] = _piece(body, index)
        return y


def _piece(body: Sequence[Cell], index: int) -> str:
    cell = body[index]
    behind = _side(cell, body[index + 1]) if index + 1 < len(body) else ""
    if index == 0:  # the head is one column wide, which leaves a gap to its right
        return " ━" if behind == "l" else _EMPTY
    ahead = _side(cell, body[index - 1])
    # The tip of the tail is drawn as if it went straight on.
    return _JOINTS[ahead + (behind or REVERSE[ahead])]


def _side(cell: Cell, neighbour: Cell) -> str:
    """Return the direction from a cell to its neighbour. A long way back is one step across the edge."""
    dy, dx = neighbour[0] - cell[0], neighbour[1] - cell[1]
    if dy:
        return "j" if dy == 1 or dy < -1 else "k"
    return "l" if dx == 1 or dx < -1 else "h"
