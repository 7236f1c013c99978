"""The search: can the mover reach a given margin over the open boxes?

A move opens a chain, and the opponent takes its boxes and moves on. Of a long chain the opponent may instead
leave the last two boxes (four of a loop), so that the opener takes them and has to move again.

The answer is yes if one move works, and no if all fail. With a limited `doubt`, moves that the intuition
rates below `-doubt` are taken to fail untried. That answer is only a good guess, but it comes far sooner.

A margin is odd or even as the number of open boxes is, and so is every target here. To fall short of a
target is therefore to reach at most `target - 2`.
"""

import math
from collections.abc import Callable

from parlour.games.dots.engine.board import (
    FIRST_JUNCTION,
    LONG,
    NO,
    RIM,
    UNBOUNDED,
    UNKNOWN,
    YES,
    Chain,
    Stopped,
)
from parlour.games.dots.engine.estimate import count_boxes
from parlour.games.dots.engine.intuition import Intuition
from parlour.games.dots.engine.stack import MOST_CHAINS, ROOM, Stack, zeros
from parlour.games.dots.engine.transpositions import Transpositions

EXACT = math.inf  # as a doubt: every move is tried
MOST_GUESSED = 63  # chains; as many as a key can count, which `_table_key` relies on
COMPILED = not __file__.endswith(".py")

_POLL_EVERY = 256  # positions; about a tenth of a millisecond, compiled
# With fewer chains than these, to ask the intuition costs more than it saves. In a proof it only orders the
# moves, and in plain Python it takes as long as ten positions do.
_RATED_IN_GUESSES = 8
_RATED_IN_PROOFS = 12 if COMPILED else 18
_SHAPE_FROM = 13  # chains; with fewer, a shape's key costs more than it saves
_NO_MOVE = -1

# Moves are tried in the order of their promise. That of a move still to be tried is positive.
_FAILED, _PASSED_OVER = 0, -1
# The next figures add up to a promise. They were tuned for the fewest positions searched.
_UNTRIED = 1_000_000
_PER_JOIN = 1100  # a move that joins two chains leaves a smaller position
_INNER = 400  # for lying away from the rim
_PER_BOX_GIVEN = -800
_PER_RATING = 850  # which takes the place of the two above
# A habit is how well opening the same chain has done lately, in other positions. Each try moves it 1/64 of
# the way to one of these two.
_WORKS, _FAILS = 3072, -1024
_HABITS = 8192  # search.pxd repeats this size

Lesson = tuple[list[int], list[int]]  # the intuition's inputs, and YES, NO or UNKNOWN for each move


class Search:
    def __init__(self, table: Transpositions, intuition: Intuition) -> None:
        self.nodes = 0  # the positions searched so far
        # For training the intuition: each position solved with at least so many chains leaves a lesson.
        self.lessons_from = MOST_CHAINS + 1
        self.lessons: list[Lesson] = []
        self._table = table
        self._intuition = intuition
        self._stack = Stack()
        # For each chain on the stack, as a move.
        self._keys_after = zeros(ROOM)
        self._promise = [0.0 for _ in range(ROOM)]
        self._habits = zeros(_HABITS)

    def reaches(
        self, chains: list[Chain], target: int, stopped: Callable[[], bool], doubt: float = EXACT
    ) -> bool:
        """Whether the mover's margin is at least the target.

        `stopped` is asked before the first position that the table does not answer, and often after. Being
        plain Python, it also lets other threads run.
        """
        if doubt != EXACT and len(chains) > MOST_GUESSED:
            raise ValueError("too many chains to guess")
        boxes = self._load(chains)
        self._stopped = stopped
        self._next_poll = self.nodes
        self._doubt = doubt
        # Guesses share the table with proofs, under keys of their own for each doubt. The mask leaves alone
        # the bits that count the chains.
        self._key_mask = 0 if doubt == EXACT else (hash((doubt,)) % 2**58) << 6
        self._rated_from = _RATED_IN_PROOFS if doubt == EXACT else _RATED_IN_GUESSES
        return self._reaches(0, len(chains), boxes, target + (target + boxes) % 2)

    def ratings(self, chains: list[Chain], target: int) -> list[float]:
        """What the intuition thinks of opening each chain."""
        boxes = self._load(chains)
        self._intuition.consider(self._stack, 0, len(chains), target + (target + boxes) % 2)
        return [self._intuition.rating(index) for index in range(len(chains))]

    def _load(self, chains: list[Chain]) -> int:
        """Put a position on the stack, and count its boxes."""
        if len(chains) > MOST_CHAINS:
            raise ValueError("too many chains to search")
        self._stack.load(chains)
        return count_boxes(chains)

    def _reaches(self, first: int, last: int, boxes: int, target: int) -> bool:
        if target <= -boxes:
            return True
        if target > boxes:
            return False
        key = self._stack.key(first, last)
        answer = self._table.answer(self._table_key(key), target)
        if answer != UNKNOWN:
            return answer == YES
        paired = self._stack.without_a_pair(first, last)
        if paired:
            reached = self._reaches(last, self._stack.top, boxes - paired, target)
        elif last - first >= _SHAPE_FROM:
            reached = self._reaches_by_shape(first, last, key, boxes, target)
        else:
            reached = self._working_move(first, last, key, boxes, target) != _NO_MOVE
        self._record(key, target, reached)
        return reached

    def _reaches_by_shape(self, first: int, last: int, key: int, boxes: int, target: int) -> bool:
        """The position is not in the table, but a mirror image of it may be."""
        shape = self._stack.shape_key(first, last)
        answer = self._table.answer(self._table_key(shape), target)
        if answer != UNKNOWN:
            return answer == YES
        reached = self._working_move(first, last, key, boxes, target) != _NO_MOVE
        self._record(shape, target, reached)
        return reached

    def _working_move(self, first: int, last: int, key: int, boxes: int, target: int) -> int:
        """A chain whose opening reaches the target, or _NO_MOVE."""
        if self.nodes == self._next_poll:
            self._next_poll += _POLL_EVERY
            if self._stopped():
                raise Stopped
        self.nodes += 1
        move = self._known_to_work(first, last, key, target)
        if move != _NO_MOVE:
            return move
        self._weigh_moves(first, last, target)
        move = self._most_promising(first, last)
        while move != _NO_MOVE and not self._works(first, last, move, boxes, target):
            self._learn(move, target, _FAILS)
            self._promise[move] = _FAILED
            move = self._most_promising(first, last)
        if move != _NO_MOVE:
            self._learn(move, target, _WORKS)
        if last - first >= self.lessons_from:
            self._leave_lesson(first, last, move, target)
        return move

    def _works(self, first: int, last: int, opened: int, boxes: int, target: int) -> bool:
        given = self._stack.open(first, last, opened)
        top = self._stack.top
        if self._reaches(last, top, boxes - given, _to_thwart(target, given)):
            return False
        if given < LONG:
            return True
        # The opponent may also decline. The mover then takes the spare boxes, and starts the rest.
        spare = self._stack.spare(opened)
        gain = spare - (given - spare)
        return self._reaches(last, top, boxes - given, target - gain)

    def _known_to_work(self, first: int, last: int, key: int, target: int) -> int:
        """A move that the table already shows to work, or _NO_MOVE. Marks those that it shows to fail."""
        stack = self._stack
        stack.survey(first, last)
        for chain in range(first, last):
            self._promise[chain] = _UNTRIED
            self._keys_after[chain] = 0
            if stack.boxes[chain] < LONG:  # the table cannot settle a long one in one look
                self._keys_after[chain] = self._table_key(stack.key_after(key, chain))
        for chain in range(first, last):  # in a loop of their own, the waits for memory overlap
            self._table.fetch(self._keys_after[chain])
        for chain in range(first, last):
            if stack.boxes[chain] < LONG:
                thwarted = self._table.answer(self._keys_after[chain], _to_thwart(target, stack.boxes[chain]))
                if thwarted == NO:
                    return chain
                if thwarted == YES:
                    self._promise[chain] = _FAILED
        return _NO_MOVE

    def _weigh_moves(self, first: int, last: int, target: int) -> None:
        """Give a promise to each move that is still to be tried."""
        stack = self._stack
        rated = last - first >= self._rated_from
        if rated:
            self._intuition.consider(stack, first, last, target)
        for chain in range(first, last):
            if self._promise[chain] == _FAILED:
                continue
            if self._is_needless(first, last, chain, target):
                self._promise[chain] = _PASSED_OVER
                continue
            promise: float = _UNTRIED + self._habits[self._habit(chain, target)]
            if stack.arms[stack.start[chain]] == 3:
                promise += _PER_JOIN
            if stack.arms[stack.end[chain]] == 3:
                promise += _PER_JOIN
            if rated:
                rating = self._intuition.rating(chain - first)
                if rating < -self._doubt:
                    promise = _PASSED_OVER
                else:
                    promise += _PER_RATING * rating
            else:
                promise += _PER_BOX_GIVEN * min(stack.boxes[chain], 2)
                if stack.start[chain] != RIM and stack.end[chain] != RIM:
                    promise += _INNER
            self._promise[chain] = promise

    def _is_needless(self, first: int, last: int, chain: int, target: int) -> bool:
        """Whether a move is sure to fail, or to do no better than another."""
        stack = self._stack
        boxes = stack.boxes[chain]
        # The taker of a long chain chooses who starts the rest. The two choices average out to this margin.
        if boxes >= LONG and stack.spare(chain) - boxes < target:
            return True
        end = stack.end[chain]
        if end >= FIRST_JUNCTION or stack.start[chain] != end:
            return False
        # Among loops, or among long or short chains from rim to rim, the shortest is the one to open.
        shortest_of_kind = LONG if boxes >= LONG else 0
        for other in range(first, last):
            if (
                stack.start[other] == stack.end[other] == end
                and shortest_of_kind <= stack.boxes[other] < boxes
            ):
                return True
        return False

    def _most_promising(self, first: int, last: int) -> int:
        best = _NO_MOVE
        most: float = _FAILED
        for chain in range(first, last):
            if self._promise[chain] > most:
                best = chain
                most = self._promise[chain]
        return best

    def _learn(self, chain: int, target: int, result: int) -> None:
        habit = self._habit(chain, target)
        self._habits[habit] += (result - self._habits[habit]) >> 6

    def _habit(self, chain: int, target: int) -> int:
        """Where a chain's habit is kept. The player who is ahead and the one behind each have their own."""
        place = self._stack.keys[chain] >> 6
        if target > 0:
            place += 1
        return place & (_HABITS - 1)

    def _record(self, key: int, target: int, reached: bool) -> None:
        if reached:
            self._table.record(self._table_key(key), target, UNBOUNDED)
        else:
            self._table.record(self._table_key(key), -UNBOUNDED, target - 2)

    def _table_key(self, key: int) -> int:
        """Small positions are always solved exactly, so guesses and proofs share their entries."""
        chains = key & 63  # the lowest 6 bits count them
        return key if chains < _RATED_IN_GUESSES else key ^ self._key_mask

    def _leave_lesson(self, first: int, last: int, working: int, target: int) -> None:
        outcomes = [NO if self._promise[chain] == _FAILED else UNKNOWN for chain in range(first, last)]
        if working != _NO_MOVE:
            outcomes[working - first] = YES
        self.lessons.append((self._intuition.inputs(self._stack, first, last, target), outcomes))


def _to_thwart(target: int, given: int) -> int:
    """The margin that the opponent needs from the rest, after taking the boxes given, to deny the target."""
    return 2 - target - given
