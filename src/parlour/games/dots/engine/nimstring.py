"""The fight for control, on boards too large to search: who will have to open the first long chain?

Forget the score, and call it a loss to open a long chain. That game is Nimstring. A long chain is then never
touched, so it may be snapped in two, and the board falls into regions held together by short chains. Each
region has a nimber, and the mover loses the fight if their exclusive or is zero.
"""

from collections.abc import Callable

from parlour.games.dots.engine.board import RIM, Chain, Stopped
from parlour.games.dots.engine.stack import ENDS, ROOM, Stack, zeros
from parlour.games.dots.engine.transpositions import Transpositions

_LARGEST_REGION = 28  # in short chains; each one nearly doubles the work


class Nimstring:
    def __init__(self, table: Transpositions) -> None:
        self._table = table
        self._stack = Stack()
        self._nodes = 0
        self._leader = zeros(ENDS)  # a region is named after one of its junctions
        self._size = zeros(ENDS)
        self._region_of_start = zeros(ROOM)
        self._region_of_end = zeros(ROOM)
        self._pending = zeros(ROOM)  # each region, at one of its chains; elsewhere RIM

    def nimber(self, chains: list[Chain], stopped: Callable[[], bool]) -> int:
        """Raises Stopped if told to, and at once if a region is too large."""
        if stopped():
            raise Stopped
        self._stopped = stopped
        self._stack.load(chains)
        return self._of_position(0, len(chains))

    def _of_position(self, first: int, last: int) -> int:
        stack = self._stack
        self._find_regions(first, last)
        nimber = 0
        for chain in range(first, last):
            if self._pending[chain] != RIM:
                self._copy_region(first, last, self._pending[chain])
                nimber ^= self._of_region(last, stack.top)
            elif stack.boxes[chain] < 3 and stack.start[chain] == stack.end[chain]:
                nimber ^= 1  # from rim to rim: one spare move
        return nimber

    def _of_region(self, first: int, last: int) -> int:
        stack = self._stack
        key = stack.key(first, last) ^ 64  # not the key under which the search keeps these chains
        nimber = self._table.least(key)
        if nimber >= 0:
            return nimber
        self._nodes += 1
        if self._nodes & 15 == 0 and self._stopped():
            raise Stopped
        reachable = 0
        for chain in range(first, last):
            if stack.boxes[chain] < 3:
                stack.open(first, last, chain)
                reachable |= 1 << self._of_position(last, stack.top)
        nimber = 0
        while reachable >> nimber & 1:
            nimber += 1
        self._table.record(key, nimber, nimber)
        return nimber

    def _find_regions(self, first: int, last: int) -> None:
        stack = self._stack
        for chain in range(first, last):
            start, end = stack.start[chain], stack.end[chain]
            self._leader[start], self._leader[end] = start, end
            self._size[start] = self._size[end] = 0
        for chain in range(first, last):
            if stack.boxes[chain] < 3 and stack.start[chain] != RIM and stack.end[chain] != RIM:
                self._leader[self._region(stack.start[chain])] = self._region(stack.end[chain])
        for chain in range(first, last):
            self._region_of_start[chain] = self._region(stack.start[chain])
            self._region_of_end[chain] = self._region(stack.end[chain])
            self._pending[chain] = RIM
            region = max(self._region_of_start[chain], self._region_of_end[chain])
            if stack.boxes[chain] < 3 and region != RIM:
                self._size[region] += 1
                if self._size[region] == 1:
                    self._pending[chain] = region
                elif self._size[region] > _LARGEST_REGION:
                    raise Stopped

    def _region(self, junction: int) -> int:
        while self._leader[junction] != junction:
            junction = self._leader[junction]
        return junction

    def _copy_region(self, first: int, last: int, region: int) -> None:
        """Write a region at `last:top`, with each long chain snapped to a stub that runs to the rim."""
        stack = self._stack
        stack.top = last
        for chain in range(first, last):
            if stack.boxes[chain] >= 3:
                if self._region_of_start[chain] == region:
                    stack.push(stack.start[chain], RIM, 3)
                if self._region_of_end[chain] == region:
                    stack.push(stack.end[chain], RIM, 3)
            elif self._region_of_start[chain] == region or self._region_of_end[chain] == region:
                stack.push(stack.start[chain], stack.end[chain], stack.boxes[chain])
