"""Move ordering: which move the exact search tries next. It changes no answer, only the time that one takes.

One move that works settles a position, so the move to try first is likely to work and quick to prove.
"""

import math

from parlour.games.dots.engine.board import FAILED, LONG, NO, NO_MOVE, RIM, UNKNOWN, UNTRIED, YES
from parlour.games.dots.engine.network import Network
from parlour.games.dots.engine.stack import STACK_SIZE, Stack, floats, zeros
from parlour.games.dots.engine.transpositions import TranspositionTable

# The next figures add up to a priority. They were tuned for the fewest positions searched.
_PER_JOIN = 1100  # a move that joins two chains leaves a smaller position
_INNER = 400  # for lying away from the rim
_PER_BOX_GIVEN = -800
_PER_RATING = 850  # which takes the place of the two above
# And these are for looking ahead, at the replies to a move.
_WINDOW = 3500  # a move so far below the best is not looked at
_HOPELESS = -2  # nor is any if all are rated lower, since then all will have to be tried
_LOOKED_AT = 200_000  # puts a move before those that were not
_KNOWN = 200_000  # and before the others, if the table has its answer
_PER_RATING_AHEAD = -550  # the replies now tell most of what the rating did
_PER_REFUTED_REPLY = 800
_PER_LOG_WORK = -6000
_WORK_PER_RATING = 1.35  # a factor in the work of refuting a reply, for each point of its rating
_WORK_PER_JOIN = 0.67
_LEAST_WORK = 0.001

_WORKS, _FAILS = 3072, -1024  # each try moves a history score 1/64 of the way to one of these
_HISTORY_SIZE = 8192  # ordering.pxd repeats this size


class History:
    """The history heuristic: a score for how well a move has done lately, in other positions.

    A move is known by its chain's key. It has a score for each aim, which is any small number.
    """

    def __init__(self) -> None:
        self._scores = zeros(_HISTORY_SIZE)

    def score(self, move: int, aim: int) -> int:
        return self._scores[_history_index(move, aim)]

    def update(self, move: int, aim: int, worked: bool) -> None:
        index = _history_index(move, aim)
        self._scores[index] += ((_WORKS if worked else _FAILS) - self._scores[index]) >> 6


class MoveOrder:
    def __init__(self, stack: Stack, table: TranspositionTable, network: Network) -> None:
        self._stack = stack
        self._table = table
        self._network = network
        self._history = History()
        # For each chain on the stack, as a move.
        self.priority = floats(STACK_SIZE)
        self.ratings = floats(STACK_SIZE)

    def weigh(self, first: int, last: int, target: int, rated: bool) -> None:
        """Give a priority to each move that is marked UNTRIED, by the network if `rated`.

        The position must be the last one that the stack surveyed.
        """
        stack = self._stack
        if rated:
            self._network.evaluate(stack, first, last, target)
        for chain in range(first, last):
            if self.priority[chain] != UNTRIED:
                continue
            # The player ahead and the one behind each have their own history.
            priority: float = UNTRIED + self._history.score(stack.keys[chain], target > 0)
            priority += _PER_JOIN * self._joins(chain)
            if rated:
                self.ratings[chain] = self._network.rating(chain - first)
                priority += _PER_RATING * self.ratings[chain]
            else:
                priority += _PER_BOX_GIVEN * min(stack.boxes[chain], 2)
                if stack.start[chain] != RIM and stack.end[chain] != RIM:
                    priority += _INNER
            self.priority[chain] = priority

    def best_untried(self, first: int, last: int) -> int:
        """The move to try next, or NO_MOVE."""
        best = NO_MOVE
        most: float = FAILED
        for chain in range(first, last):
            if self.priority[chain] > most:
                best = chain
                most = self.priority[chain]
        return best

    def tried(self, chain: int, target: int, worked: bool) -> None:
        self._history.update(self._stack.keys[chain], target > 0, worked)
        if not worked:
            self.priority[chain] = FAILED

    def look_ahead(self, first: int, last: int, target: int) -> None:
        """Weigh the likeliest of the rated moves again, by making each and seeing what is left to prove."""
        has_hope = False
        for chain in range(first, last):
            if self.priority[chain] > FAILED and self.ratings[chain] >= _HOPELESS:
                has_hope = True
        if not has_hope:
            return
        least = self.priority[self.best_untried(first, last)] - _WINDOW
        for chain in range(first, last):
            if self.priority[chain] >= least and self._stack.boxes[chain] < LONG:
                given = self._stack.open(first, last, chain)
                to_thwart = 2 - target - given  # what the opponent then needs
                ease = self._ease_of_refuting(last, self._stack.top, to_thwart)
                self.priority[chain] += _LOOKED_AT + _PER_RATING_AHEAD * self.ratings[chain] + ease

    def _ease_of_refuting(self, first: int, last: int, target: int) -> float:
        """How easily every reply should be shown to miss its target, as a part of a priority."""
        stack = self._stack
        if self._table.answer(stack.shape_key(first, last), target) != UNKNOWN:
            return _KNOWN
        stack.survey(first, last, stack.key(first, last))
        for reply in range(first, last):
            self._table.prefetch(stack.keys_after[reply])
        self._network.evaluate(stack, first, last, target)
        refuted = 0
        work = _LEAST_WORK
        for reply in range(first, last):
            if stack.boxes[reply] < LONG:
                thwarted = self._table.answer(stack.keys_after[reply], 2 - target - stack.boxes[reply])
                if thwarted == NO:
                    return _KNOWN
                if thwarted == YES:
                    refuted += 1
                else:
                    rating = self._network.rating(reply - first)
                    work += _WORK_PER_RATING**rating * _WORK_PER_JOIN ** self._joins(reply)
        return _PER_REFUTED_REPLY * refuted + _PER_LOG_WORK * math.log(work)

    def _joins(self, chain: int) -> int:
        """At how many of its ends the opening of a chain joins two others."""
        stack = self._stack
        return (stack.arms[stack.start[chain]] == 3) + (stack.arms[stack.end[chain]] == 3)


def _history_index(move: int, aim: int) -> int:
    return ((move >> 6) + aim) & (_HISTORY_SIZE - 1)
