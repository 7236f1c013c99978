"""The exact search: can the mover reach a given margin?

A move opens a chain, and the opponent takes its boxes and moves on. Of a long chain the opponent may instead
leave the last two boxes (four of a loop), so that the opener takes them and has to move again.
"""

from collections.abc import Callable

from parlour.games.dots.engine.board import LOOP, RIM, UNBOUNDED, Chain, Stopped
from parlour.games.dots.engine.stack import ROOM, Stack, zeros
from parlour.games.dots.engine.transpositions import Transpositions

MOST_CHAINS = 128  # so that every line of play fits on the stack
_HABITS = 8192  # search.pxd repeats this size
_CERTAIN = 4096  # the habit of a move that has always worked


class Search:
    def __init__(self, table: Transpositions) -> None:
        self.nodes = 0
        self._table = table
        self._stack = Stack()
        self._keys_after = zeros(ROOM)
        self._promise = zeros(ROOM)  # of each chain as a move; 0 if it is not worth trying
        self._habits = zeros(_HABITS)  # how often opening each chain has worked lately

    def reaches(self, chains: list[Chain], target: int, stopped: Callable[[], bool]) -> bool:
        """Whether the mover's margin is at least the target.

        `stopped` is asked before the first node and every few hundred after. Being plain Python, it also
        lets other threads run.
        """
        if len(chains) > MOST_CHAINS:
            raise ValueError("too many chains to search")
        boxes = len({end for chain in chains for end in chain[:2]} - {RIM, LOOP})
        boxes += sum([chain.boxes for chain in chains])
        self._stopped = stopped
        self._next_poll = self.nodes
        self._stack.load(chains)
        # A margin is odd or even as the number of boxes is.
        return self._reaches(0, len(chains), boxes, target + (target + boxes & 1))

    def _reaches(self, first: int, last: int, boxes: int, target: int) -> bool:
        if target <= -boxes or target > boxes:
            return target <= -boxes
        key = self._stack.key(first, last)
        if self._table.least(key) >= target:
            return True
        if self._table.most(key) < target:
            return False
        if self.nodes == self._next_poll:
            self._next_poll += 256
            if self._stopped():
                raise Stopped
        self.nodes += 1
        if self._look_ahead(first, last, key, target) or self._try_moves(first, last, boxes, target):
            self._table.record(key, target, UNBOUNDED)
            return True
        self._table.record(key, -UNBOUNDED, target - 2)
        return False

    def _look_ahead(self, first: int, last: int, key: int, target: int) -> bool:
        """Whether the table already shows a move that reaches the target. If not, rate the moves."""
        stack, table = self._stack, self._table
        stack.survey(first, last)
        for chain in range(first, last):
            if stack.boxes[chain] < 3:
                self._keys_after[chain] = stack.key_after(key, chain)
                table.fetch(self._keys_after[chain])
        for chain in range(first, last):
            given = stack.boxes[chain]
            if given < 3 and table.most(self._keys_after[chain]) <= -target - given:
                return True
        for chain in range(first, last):
            self._promise[chain] = self._rate(first, last, chain, target)
        return False

    def _rate(self, first: int, last: int, chain: int, target: int) -> int:
        stack = self._stack
        start, end, given = stack.start[chain], stack.end[chain], stack.boxes[chain]
        if given >= 3 and self._spare(chain) - given < target:
            return 0
        if given < 3 and self._table.least(self._keys_after[chain]) > -target - given:
            return 0
        if start <= LOOP and end <= LOOP and self._has_cheaper(first, last, chain):
            return 0
        # Beside habit: prefer moves that leave fewer chains, lie away from the rim, and give little.
        joins = (stack.arms[start] == 3) + (stack.arms[end] == 3)
        inner = start != RIM and end != RIM
        merit = 700 * joins + 400 * inner - 800 * min(given, 2)
        return _CERTAIN + self._habits[self._habit(chain, target)] + merit

    def _try_moves(self, first: int, last: int, boxes: int, target: int) -> bool:
        while True:
            best = first
            for chain in range(first + 1, last):
                if self._promise[chain] > self._promise[best]:
                    best = chain
            if not self._promise[best]:
                return False
            self._promise[best] = 0
            worked = self._works(first, last, best, boxes, target)
            habit = self._habit(best, target)
            self._habits[habit] += (_CERTAIN * worked - _CERTAIN // 4 - self._habits[habit]) >> 6
            if worked:
                return True

    def _works(self, first: int, last: int, opened: int, boxes: int, target: int) -> bool:
        given = self._stack.open(first, last, opened)
        top = self._stack.top
        if self._reaches(last, top, boxes - given, 2 - target - given):
            return False
        return given < 3 or self._reaches(last, top, boxes - given, target + given - 2 * self._spare(opened))

    def _spare(self, chain: int) -> int:
        return 4 if self._stack.start[chain] == LOOP else 2

    def _has_cheaper(self, first: int, last: int, chain: int) -> bool:
        """Among loops, or among long or short chains from rim to rim, the shortest is the one to open."""
        stack = self._stack
        for other in range(first, last):
            if (
                stack.start[other] == stack.end[other] == stack.start[chain]
                and stack.boxes[other] < stack.boxes[chain]
                and (stack.boxes[other] < 3) == (stack.boxes[chain] < 3)
            ):
                return True
        return False

    def _habit(self, chain: int, target: int) -> int:
        return (self._stack.keys[chain] >> 6) + (target > 0) & _HABITS - 1
