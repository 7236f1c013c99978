"""The field of robots as bitboards, on which all the robots step at once.

A cell is a bit's number, and a set of cells is one big integer. The rows lie end to end with a wall
between them and a row of wall above and below, so no step wraps round an edge.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from parlour.games.robots.rules import STEPS, Cell, RobotsView


class Position(NamedTuple):
    player: int  # a cell
    robots: int  # a set of cells
    heaps: int


def _below(cell: int) -> int:
    """Return the set of all cells with a lower number than this one."""
    return (1 << cell) - 1


class Field:
    def __init__(self, rows: int, cols: int) -> None:
        self._stride = stride = cols + 1
        self.area = (rows + 2) * stride + 1
        everywhere = _below(self.area)
        row = _below(stride)
        column = self._cells((y, -1) for y in range(-1, rows + 1))
        inside = self._cells((y, 0) for y in range(rows)) * (row >> 1)
        self._walls = everywhere ^ inside
        # For each row and each column: the cells before it, on it and after it.
        self._rows = [
            (_below(start), row << start, everywhere & ~_below(start + stride))
            for start in range(0, self.area, stride)
        ]
        # Multiplying one column by some cells of a row gives all those columns.
        self._columns = [
            (column * _below(x), column << x, column * (row & ~_below(x + 1))) for x in range(stride)
        ]
        self._corner = stride + 1  # from a cell back to the first of the nine around it
        self._nine = self.reach(1 << self._corner)
        self._steps = cache(self._steps_past)

    def position(self, view: RobotsView) -> Position:
        return Position(self._cell(view.player), self._cells(view.robots), self._cells(view.heaps))

    def reach(self, cells: int) -> int:
        """Return these cells and their neighbours."""
        cells |= cells << 1 | cells >> 1
        return cells | cells << self._stride | cells >> self._stride

    def around(self, cell: int) -> int:
        return self._nine << (cell - self._corner)

    def safe_steps(self, player: int, robots: int, heaps: int) -> list[tuple[str, int]]:
        """List each step that the player survives, with what it adds to the number of their cell."""
        barred = self.reach(robots) | heaps | self._walls
        # Only the nine cells around the player matter, and there are few enough patterns of those to cache.
        return self._steps((barred >> (player - self._corner)) & self._nine)

    def chase(self, player: int, robots: int, heaps: int) -> tuple[int, int]:
        """Return the robots and the heaps after a turn, for a player who is out of reach."""
        stride = self._stride
        # First sideways. Robots that meet now are in one row, so they stay together.
        before, level, after = self._columns[player % stride]
        before, level, after = (robots & before) << 1, robots & level, (robots & after) >> 1
        moved = before | after
        met = (before & after) | (level & moved)
        robots = moved | level

        # Then up or down, towards the player's row.
        before, level, after = self._rows[player // stride]
        if met:
            heaps |= ((met & before) << stride) | (met & level) | ((met & after) >> stride)
        before, level, after = (robots & before) << stride, robots & level, (robots & after) >> stride
        moved = before | after
        heaps |= (before & after) | (level & moved)
        # This is `& ~heaps`, which is slower on big integers.
        return (moved | level | heaps) ^ heaps, heaps

    def _steps_past(self, barred: int) -> list[tuple[str, int]]:
        offsets = {step: dy * self._stride + dx for step, (dy, dx) in STEPS.items()}
        return [
            (step, offset) for step, offset in offsets.items() if not barred & (1 << (self._corner + offset))
        ]

    def _cell(self, cell: Cell) -> int:
        return (cell[0] + 1) * self._stride + cell[1] + 1

    def _cells(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._cell(cell) for cell in cells)
