"""The autopilot's rule of the road.

Rows run right and left by turns, and columns up and down, so a cell has two ways out and two ways in.
Each step enters a square of 2x2 cells, or the rim of the field. The rule: step into a square only if
it is empty, or if the cell's other way in, its door, is taken: the worm is then coming back the way it
left. A body laid by this rule is tidy. It is part of a round trip through every cell, and so can grow
until the field is full. docs/autopilot.md has the proof.

A cell is numbered row * cols + column, and a set of cells is an int with those bits set.
The rule never goes through an edge of the field, so it holds with or without walls.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour.games.worm.rules import STEPS

_CACHED_BITS = 20_000_000  # a set is as long as the field, so a large field remembers few exits


class Exit(NamedTuple):
    """A way out of a cell."""

    step: str
    to: int
    bit: int  # the same cell, as a set
    door: int
    square: int  # empty if the cell has no other exit
    ahead: int  # the cell past `to`
    outer: int  # the cell beside `to`, across from the door


class Streets:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.cells = rows, cols, rows * cols
        self.exits = lru_cache(_CACHED_BITS // self.cells)(self._exits)
        self._rim = self.bits(
            y * cols + x for y in range(rows) for x in range(cols) if y in (0, rows - 1) or x in (0, cols - 1)
        )

    def bits(self, cells: Iterable[int]) -> int:
        # Summing the bits would copy the whole set for each cell.
        digits, one = bytearray(b"0" * self.cells), ord("1")
        for cell in cells:
            digits[cell] = one
        return int(digits[::-1], 2)

    def distances(self, goal: int) -> list[int]:
        """Return the distance from each cell to the goal, if nothing is in the way."""
        row, column = divmod(goal, self.cols)
        across = [abs(x - column) for x in range(self.cols)]
        down = [abs(y - row) for y in range(self.rows)]
        return [dy + dx for dy in down for dx in across]

    def allowed(self, cell: int, taken: int) -> list[Exit]:
        """List the exits from a cell that keep the rule of the road."""
        return [
            way
            for way in self.exits(cell)
            if not taken & way.bit and (taken & way.door or not taken & way.square)
        ]

    def untidy(self, body: Sequence[int]) -> int:
        """Count the cells that a body, given tail first, must lose from its tail to be tidy."""
        lost, taken = 0, 1 << body[0]
        for i in range(1, len(body)):
            while lost < i and all(way.to != body[i] for way in self.allowed(body[i - 1], taken)):
                taken ^= 1 << body[lost]
                lost += 1
            taken |= 1 << body[i]
        return lost

    def tour(self, body: Sequence[int], food: int) -> Iterator[str]:
        """Yield steps that take a tidy body to the food as if its tail never moved. They cannot fail."""
        distance, cell, taken = self.distances(food), body[-1], self.bits(body)
        while cell != food:
            way = min(self.allowed(cell, taken), key=lambda way: distance[way.to])
            cell, taken = way.to, taken | way.bit
            yield way.step

    def _exits(self, cell: int) -> list[Exit]:
        y, x = divmod(cell, self.cols)
        along = "h" if y % 2 else "l"
        down = "j" if x % 2 else "k"
        exits = []
        for step, other in (along, down), (down, along):
            (dy, dx), (sy, sx) = STEPS[step], STEPS[other]
            row, column = y + dy, x + dx
            if bit := self._bit(row, column):
                door, ahead = self._bit(row + sy, column + sx), self._bit(row + dy, column + dx)
                if not door:
                    square = 0
                elif ahead:
                    square = ahead | self._bit(row + dy + sy, column + dx + sx)
                else:
                    square = self._rim
                outer = self._bit(row - sy, column - sx)
                exits.append(Exit(step, row * self.cols + column, bit, door, square, ahead, outer))
        return exits

    def _bit(self, y: int, x: int) -> int:
        return 1 << (y * self.cols + x) if 0 <= y < self.rows and 0 <= x < self.cols else 0
