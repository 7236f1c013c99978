"""The exact search, depth first: can the mover reach a given margin over the open boxes?

A move opens a chain, and the opponent takes its boxes and moves on. Of a long chain the opponent may instead
leave the last two boxes (four of a loop), so that the opener takes them and has to move again.

The answer is yes if one move works, and no if all fail. For training the network there is also a pruned
search, in which moves rated below `min_rating` are taken to fail untried. Its answer is only a good guess.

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
from parlour.games.dots.engine.chains import count_boxes
from parlour.games.dots.engine.features import Features
from parlour.games.dots.engine.network import Network
from parlour.games.dots.engine.stack import MOST_CHAINS, STACK_SIZE, Stack, zeros
from parlour.games.dots.engine.transpositions import TranspositionTable

EXACT = -math.inf  # as a `min_rating`: every move is tried
MOST_PRUNED = 63  # chains; as many as a key can count, which `_table_key` relies on
COMPILED = not __file__.endswith(".py")

_POLL_EVERY = 256  # positions; about a tenth of a millisecond, compiled
# With fewer chains than these, to ask the network costs more than it saves. In a proof it only orders the
# moves, and in plain Python it takes as long as ten positions do.
_RATED_WHEN_PRUNING = 8
_RATED_IN_PROOFS = 12 if COMPILED else 18
_SHAPE_FROM = 13  # chains; with fewer, a shape's key costs more than it saves
_NO_MOVE = -1

# Moves are tried in the order of their priority. That of a move still to be tried is positive.
_FAILED, _PASSED_OVER = 0, -1
# The next figures add up to a priority. They were tuned for the fewest positions searched.
_UNTRIED = 1_000_000
_PER_JOIN = 1100  # a move that joins two chains leaves a smaller position
_INNER = 400  # for lying away from the rim
_PER_BOX_GIVEN = -800
_PER_RATING = 850  # which takes the place of the two above
# The history heuristic: a score for how well opening the same chain has done lately, in other positions.
# Each try moves it 1/64 of the way to one of these two.
_WORKS, _FAILS = 3072, -1024
_HISTORY_SIZE = 8192  # search.pxd repeats this size

Sample = tuple[list[int], list[int]]  # the network's inputs, and YES, NO or UNKNOWN for each move


class Search:
    def __init__(self, table: TranspositionTable, network: Network) -> None:
        self.nodes = 0  # the positions searched so far
        # For training the network: each position solved with at least so many chains leaves a sample.
        self.samples_from = MOST_CHAINS + 1
        self.samples: list[Sample] = []
        self.table = table
        self._network = network
        self._features = Features()
        self._stack = Stack()
        # For each chain on the stack, as a move.
        self._keys_after = zeros(STACK_SIZE)
        self._priority = [0.0 for _ in range(STACK_SIZE)]
        self._history = zeros(_HISTORY_SIZE)

    def reaches(
        self, chains: list[Chain], target: int, stopped: Callable[[], bool], min_rating: float = EXACT
    ) -> bool:
        """Whether the mover's margin is at least the target.

        `stopped` is asked before the first position that the table does not answer, and often after. Being
        plain Python, it also lets other threads run.
        """
        if min_rating != EXACT and len(chains) > MOST_PRUNED:
            raise ValueError("too many chains for a pruned search")
        boxes = self._load(chains)
        self._stopped = stopped
        self._next_poll = self.nodes
        self._min_rating = min_rating
        # Pruned searches share the table with proofs, under keys of their own for each `min_rating`. The mask
        # leaves alone the bits that count the chains.
        self._key_mask = 0 if min_rating == EXACT else (hash((min_rating,)) & (2**58 - 1)) * 64
        self._rated_from = _RATED_IN_PROOFS if min_rating == EXACT else _RATED_WHEN_PRUNING
        return self._reaches(0, len(chains), boxes, target + ((target + boxes) & 1))

    def solve(self, stack: Stack, first: int, last: int, boxes: int, target: int) -> bool:
        """Like `reaches`, for a position on another stack, which is too small to need stopping."""
        self._stack.top = 0
        for chain in range(first, last):
            self._stack.push(stack.start[chain], stack.end[chain], stack.boxes[chain])
        self._next_poll = -1
        self._min_rating = EXACT
        self._key_mask = 0
        self._rated_from = _RATED_IN_PROOFS
        return self._reaches(0, last - first, boxes, target)

    def features(self, chains: list[Chain], target: int) -> list[int]:
        """The network's inputs for a position, for training."""
        boxes = self._load(chains)
        return self._features.as_list(self._stack, 0, len(chains), target + ((target + boxes) & 1))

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
        answer = self.table.answer(self._table_key(key), target)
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
        answer = self.table.answer(self._table_key(shape), target)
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
        move = self._best_untried(first, last)
        while move != _NO_MOVE and not self._works(first, last, move, boxes, target):
            self._update_history(move, target, _FAILS)
            self._priority[move] = _FAILED
            move = self._best_untried(first, last)
        if move != _NO_MOVE:
            self._update_history(move, target, _WORKS)
        if last - first >= self.samples_from:
            self._leave_sample(first, last, move, target)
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
            self._priority[chain] = _UNTRIED
            self._keys_after[chain] = 0
            if stack.boxes[chain] < LONG:  # the table cannot settle a long one in one look
                self._keys_after[chain] = self._table_key(stack.key_after(key, chain))
        for chain in range(first, last):  # in a loop of their own, the waits for memory overlap
            self.table.prefetch(self._keys_after[chain])
        for chain in range(first, last):
            if stack.boxes[chain] < LONG:
                thwarted = self.table.answer(self._keys_after[chain], _to_thwart(target, stack.boxes[chain]))
                if thwarted == NO:
                    return chain
                if thwarted == YES:
                    self._priority[chain] = _FAILED
        return _NO_MOVE

    def _weigh_moves(self, first: int, last: int, target: int) -> None:
        """Give a priority to each move that is still to be tried."""
        stack = self._stack
        rated = last - first >= self._rated_from
        if rated:
            self._network.evaluate(stack, first, last, target)
        for chain in range(first, last):
            if self._priority[chain] == _FAILED:
                continue
            if self._is_needless(first, last, chain, target):
                self._priority[chain] = _PASSED_OVER
                continue
            priority: float = _UNTRIED + self._history[self._history_index(chain, target)]
            if stack.arms[stack.start[chain]] == 3:
                priority += _PER_JOIN
            if stack.arms[stack.end[chain]] == 3:
                priority += _PER_JOIN
            if rated:
                rating = self._network.rating(chain - first)
                if rating < self._min_rating:
                    priority = _PASSED_OVER
                else:
                    priority += _PER_RATING * rating
            else:
                priority += _PER_BOX_GIVEN * min(stack.boxes[chain], 2)
                if stack.start[chain] != RIM and stack.end[chain] != RIM:
                    priority += _INNER
            self._priority[chain] = priority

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

    def _best_untried(self, first: int, last: int) -> int:
        best = _NO_MOVE
        most: float = _FAILED
        for chain in range(first, last):
            if self._priority[chain] > most:
                best = chain
                most = self._priority[chain]
        return best

    def _update_history(self, chain: int, target: int, result: int) -> None:
        index = self._history_index(chain, target)
        self._history[index] += (result - self._history[index]) >> 6

    def _history_index(self, chain: int, target: int) -> int:
        """The place of a chain's history score. The player ahead and the one behind each have their own."""
        at = self._stack.keys[chain] >> 6
        if target > 0:
            at += 1
        return at & (_HISTORY_SIZE - 1)

    def _record(self, key: int, target: int, reached: bool) -> None:
        if reached:
            self.table.record(self._table_key(key), target, UNBOUNDED)
        else:
            self.table.record(self._table_key(key), -UNBOUNDED, target - 2)

    def _table_key(self, key: int) -> int:
        """Small positions are always solved exactly, so pruned searches and proofs share their entries."""
        chains = key & 63  # the lowest 6 bits count them
        return key if chains < _RATED_WHEN_PRUNING else key ^ self._key_mask

    def _leave_sample(self, first: int, last: int, working: int, target: int) -> None:
        outcomes = [NO if self._priority[chain] == _FAILED else UNKNOWN for chain in range(first, last)]
        if working != _NO_MOVE:
            outcomes[working - first] = YES
        self.samples.append((self._features.as_list(self._stack, first, last, target), outcomes))


def _to_thwart(target: int, given: int) -> int:
    """The margin that the opponent needs from the rest, after taking the boxes given, to deny the target."""
    return 2 - target - given
