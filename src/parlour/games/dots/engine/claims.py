"""Which positions the processes of a team are searching, so that each can keep out of the others' way.

It is the simplified form of ABDADA. A claim changes only the order of moves, so one that is lost or stale
costs time and nothing else.
"""

import mmap

from parlour.games.dots.engine.board import UNBOUNDED
from parlour.games.dots.engine.transpositions import TranspositionTable

_SLOTS = 4099  # a prime, since the lowest bits of a key are far from random


class Overtaken(Exception):
    """Another process has answered a position that this one is still searching."""

    def __init__(self, shape: int, bound: int) -> None:
        self.shape = shape
        self.bound = bound


class Claims:
    """A position is known here by the key of its shape. The claims are shared with later forks."""

    def __init__(self, table: TranspositionTable) -> None:
        self._table = table
        self._slots = memoryview(mmap.mmap(-1, 8 * _SLOTS)).cast("Q")
        self._own: list[tuple[int, int]] = []  # each with its target, from the root down

    def has(self, shape: int) -> bool:
        return self._slots[shape % _SLOTS] == shape

    def add(self, shape: int, target: int) -> None:
        self._slots[shape % _SLOTS] = shape
        self._own.append((shape, target))

    def drop_last(self) -> None:
        shape, _ = self._own.pop()
        self._slots[shape % _SLOTS] = 0

    def check(self) -> None:
        """Raise Overtaken for the largest position of our own that the table now answers, if there is one."""
        for shape, target in self._own:
            bound = self._table.bound(shape, target)
            if bound != UNBOUNDED:
                raise Overtaken(shape, bound)
