"""The exact search, depth first: can the mover reach a given margin over the open boxes?

A move opens a chain, and the opponent takes its boxes and moves on. Of a long chain the opponent may instead
leave the last two boxes (four of a loop), so that the opener takes them and has to move again.

The answer is yes if one move works, and no if all fail. For training the network there is also a pruned
search, in which moves rated below `min_rating` are taken to fail untried. Its answer is only a good guess.

Within, it is fail-soft: each answer is a bound on the margin. One that reaches the target is a lower bound,
and one that misses it an upper bound. Either may lie well beyond the target, and so answer later questions.

A margin is odd or even as the number of open boxes is, and so is every target and bound here. To miss a
target is therefore to reach at most `target - 2`.
"""

import math
from collections.abc import Callable

from parlour.games.dots.engine.board import (
    FAILED,
    FIRST_JUNCTION,
    LONG,
    NO,
    NO_MOVE,
    PASSED_OVER,
    PUT_OFF,
    UNBOUNDED,
    UNKNOWN,
    UNTRIED,
    YES,
    Chain,
    Stopped,
)
from parlour.games.dots.engine.chains import count_boxes
from parlour.games.dots.engine.claims import Claims, Overtaken
from parlour.games.dots.engine.features import Features
from parlour.games.dots.engine.network import Network
from parlour.games.dots.engine.ordering import MoveOrder
from parlour.games.dots.engine.stack import MOST_CHAINS, Stack
from parlour.games.dots.engine.transpositions import TranspositionTable

EXACT = -math.inf  # as a `min_rating`: every move is tried
MOST_PRUNED = 63  # chains; as many as a key can count, which `_table_key` relies on
COMPILED = not __file__.endswith(".py")

_POLL_EVERY = 256 if COMPILED else 32  # positions; under a millisecond, compiled
# With fewer chains than these, to ask the network costs more than it saves. In a proof it only orders the
# moves, and in plain Python it takes as long as ten positions do.
_RATED_WHEN_PRUNING = 8
_RATED_IN_PROOFS = 14 if COMPILED else 18
_SHAPE_FROM = 13  # chains; with fewer, a shape's key costs more than it saves
_LOOK_AHEAD_FROM = 24  # chains; likewise for looking at the replies to order the moves
_CLAIMED_FROM = 24  # chains; likewise for telling a team what is being searched

Sample = tuple[list[int], list[int]]  # the network's inputs, and YES, NO or UNKNOWN for each move


class Search:
    def __init__(self, table: TranspositionTable, network: Network) -> None:
        self.nodes = 0  # the positions searched so far
        # For training the network: each position solved with at least so many chains leaves a sample.
        self.samples_from = MOST_CHAINS + 1
        self.samples: list[Sample] = []
        self.table = table
        self._features = Features()
        self._stack = Stack()
        self._order = MoveOrder(self._stack, table, network)
        self._has_team = False

    def work_with(self, claims: Claims) -> None:
        """From now on, share out the moves of large positions with the others who have these claims."""
        self._claims = claims
        self._has_team = True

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
        self._is_pruning = min_rating != EXACT
        # Pruned searches share the table with proofs, under keys of their own for each `min_rating`. The mask
        # leaves alone the bits that count the chains.
        self._key_mask = 0 if min_rating == EXACT else (hash((min_rating,)) & (2**58 - 1)) * 64
        target += (target + boxes) & 1
        return self._bound(0, len(chains), boxes, target) >= target

    def solve(self, stack: Stack, first: int, last: int, boxes: int, target: int) -> bool:
        """Like `reaches`, for a position on another stack, which is too small to need stopping."""
        self._stack.top = 0
        for chain in range(first, last):
            self._stack.push(stack.start[chain], stack.end[chain], stack.boxes[chain])
        self._next_poll = -1
        self._is_pruning = False
        self._key_mask = 0
        return self._bound(0, last - first, boxes, target) >= target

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

    def _bound(self, first: int, last: int, boxes: int, target: int) -> int:
        if target <= -boxes:
            return -boxes
        if target > boxes:
            return boxes
        key = self._stack.key(first, last)
        bound = self.table.bound(self._table_key(key), target)
        if bound != UNBOUNDED:
            return bound
        paired = self._stack.without_a_pair(first, last)
        if paired:
            bound = self._bound(last, self._stack.top, boxes - paired, target)
        elif last - first >= _SHAPE_FROM:
            bound = self._bound_by_shape(first, last, key, boxes, target)
        else:
            bound = self._try_moves(first, last, key, boxes, target)
        self._record(key, target, bound)
        return bound

    def _bound_by_shape(self, first: int, last: int, key: int, boxes: int, target: int) -> int:
        """The position is not in the table, but a mirror image of it may be."""
        shape = self._stack.shape_key(first, last)
        bound = self.table.bound(self._table_key(shape), target)
        if bound != UNBOUNDED:
            return bound
        if self._has_team and last - first >= _CLAIMED_FROM:
            bound = self._claim_and_try_moves(first, last, key, shape, boxes, target)
        else:
            bound = self._try_moves(first, last, key, boxes, target)
        self._record(shape, target, bound)
        return bound

    def _claim_and_try_moves(
        self, first: int, last: int, key: int, shape: int, boxes: int, target: int
    ) -> int:
        self._claims.add(shape, target)
        try:
            return self._try_moves(first, last, key, boxes, target)
        except Overtaken as answer:
            if answer.shape != shape:
                raise
            return answer.bound
        finally:
            self._claims.drop_last()

    def _try_moves(self, first: int, last: int, key: int, boxes: int, target: int) -> int:
        """The bound of the first move that works, or else the highest of them all."""
        if self.nodes == self._next_poll:
            self._next_poll += _POLL_EVERY
            if self._stopped():
                raise Stopped
            if self._has_team:
                self._claims.check()
        self.nodes += 1
        bound = self._look_up_moves(first, last, key, target)
        if bound >= target:
            return bound
        bound = max(bound, self._pass_over_needless(first, last, target))
        if self._is_pruning:  # nothing is known of the moves that will be pruned
            bound = target - 2
            self._order_and_prune(first, last, target)
        else:
            self._order.weigh(first, last, target, last - first >= _RATED_IN_PROOFS)
            if last - first >= _LOOK_AHEAD_FROM:
                self._order.look_ahead(first, last, target)
        move = NO_MOVE
        shares_out = False  # a whole team tries the first move, since that may well be the only one needed
        while bound < target:
            move = self._order.best_untried(first, last)
            if move == NO_MOVE:
                break
            if shares_out and self._order.priority[move] != PUT_OFF and self._is_claimed(first, last, move):
                self._order.priority[move] = PUT_OFF
                continue
            bound = max(bound, self._try_move(first, last, move, boxes, target))
            self._order.tried(move, target, bound >= target)
            shares_out = self._has_team and last - first >= _CLAIMED_FROM
        if last - first >= self.samples_from:
            self._leave_sample(first, last, move, target)
        return bound

    def _is_claimed(self, first: int, last: int, opened: int) -> bool:
        self._stack.open(first, last, opened)
        return self._claims.has(self._stack.shape_key(last, self._stack.top))

    def _try_move(self, first: int, last: int, opened: int, boxes: int, target: int) -> int:
        given = self._stack.open(first, last, opened)
        top = self._stack.top
        if_taken = -given - self._bound(last, top, boxes - given, _to_thwart(target, given))
        if if_taken < target or given < LONG:
            return if_taken
        # The opponent may also decline. The mover then takes the spare boxes, and starts the rest.
        spare = self._stack.spare(opened)
        gain = spare - (given - spare)
        return min(if_taken, gain + self._bound(last, top, boxes - given, target - gain))

    def _look_up_moves(self, first: int, last: int, key: int, target: int) -> int:
        """Like `_try_moves`, from the table alone. Marks each move as FAILED or UNTRIED, unless one works."""
        stack = self._stack
        stack.survey(first, last, key)
        for chain in range(first, last):  # in a loop of their own, the waits for memory overlap
            self.table.prefetch(self._table_key(stack.keys_after[chain]))
        highest = -UNBOUNDED
        for chain in range(first, last):
            self._order.priority[chain] = UNTRIED
            given = stack.boxes[chain]
            if given >= LONG:  # the table cannot settle it in one look
                continue
            rest = self.table.bound(self._table_key(stack.keys_after[chain]), _to_thwart(target, given))
            if rest != UNBOUNDED:
                highest = max(highest, -given - rest)
                if highest >= target:
                    break
                self._order.priority[chain] = FAILED
        return highest

    def _pass_over_needless(self, first: int, last: int, target: int) -> int:
        """Mark the moves that are sure to fail, or to do no better than another. Gives their upper bound."""
        stack = self._stack
        highest = -UNBOUNDED
        for chain in range(first, last):
            # The taker of a long chain chooses who starts the rest. The two choices average out to this.
            most = stack.spare(chain) - stack.boxes[chain] if stack.boxes[chain] >= LONG else UNBOUNDED
            if most < target:
                highest = max(highest, most - ((most + target) & 1))
                self._order.priority[chain] = PASSED_OVER
            elif self._order.priority[chain] == UNTRIED and self._has_shorter_like(first, last, chain):
                self._order.priority[chain] = PASSED_OVER
        return highest

    def _has_shorter_like(self, first: int, last: int, chain: int) -> bool:
        """Among loops, or among long or short chains from rim to rim, the shortest is the one to open."""
        stack = self._stack
        end = stack.end[chain]
        if end >= FIRST_JUNCTION or stack.start[chain] != end:
            return False
        boxes = stack.boxes[chain]
        shortest_of_kind = LONG if boxes >= LONG else 0
        for other in range(first, last):
            if (
                stack.start[other] == stack.end[other] == end
                and shortest_of_kind <= stack.boxes[other] < boxes
            ):
                return True
        return False

    def _order_and_prune(self, first: int, last: int, target: int) -> None:
        rated = last - first >= _RATED_WHEN_PRUNING
        self._order.weigh(first, last, target, rated)
        for chain in range(first, last):
            if (
                rated
                and self._order.priority[chain] > FAILED
                and self._order.ratings[chain] < self._min_rating
            ):
                self._order.priority[chain] = PASSED_OVER

    def _record(self, key: int, target: int, bound: int) -> None:
        if bound >= target:
            self.table.record(self._table_key(key), bound, UNBOUNDED)
        else:
            self.table.record(self._table_key(key), -UNBOUNDED, bound)

    def _table_key(self, key: int) -> int:
        """Small positions are always solved exactly, so pruned searches and proofs share their entries."""
        chains = key & 63  # the lowest 6 bits count them
        return key if chains < _RATED_WHEN_PRUNING else key ^ self._key_mask

    def _leave_sample(self, first: int, last: int, working: int, target: int) -> None:
        outcomes = [NO if self._order.priority[chain] == FAILED else UNKNOWN for chain in range(first, last)]
        if working != NO_MOVE:
            outcomes[working - first] = YES
        self.samples.append((self._features.as_list(self._stack, first, last, target), outcomes))


def _to_thwart(target: int, given: int) -> int:
    """The margin that the opponent needs from the rest, after taking the boxes given, to deny the target."""
    return 2 - target - given
