"""What control will be worth, and which safe lines raise or lower that.

A playout draws safe lines at random until none is left, gives away the short chains, and then sees how many
boxes the long ones bring to the player in control. It does not matter who drew a line or when, so one playout
counts towards every line that it drew.
"""

from collections.abc import Callable

from parlour.games.dots.engine.board import LONG, UNBOUNDED, Chain
from parlour.games.dots.engine.stack import MOST_CHAINS, Stack, zeros

# Chance comes from a linear congruential generator with Knuth's constants, whose high bits are the good ones.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_WORD = 2**64 - 1


class Playouts:
    def __init__(self) -> None:
        self._stack = Stack()
        self._order = zeros(MOST_CHAINS)
        self._drawn = zeros(MOST_CHAINS)  # the chains that this playout has drawn as safe lines
        self._given = zeros(MOST_CHAINS)  # the boxes of each long chain, in the order of opening
        self._spare = zeros(MOST_CHAINS)

    def worths(self, chains: list[Chain], seed: int, most: int, stopped: Callable[[], bool]) -> list[float]:
        """For each chain, the mean worth of control in the playouts that drew it, less that of them all."""
        if len(chains) > MOST_CHAINS:
            raise ValueError("too many chains to play out")
        count = len(chains)
        self._stack.load(chains)
        self._chance = seed
        totals = zeros(count)
        draws = zeros(count)
        total = played = 0
        while played < most and not stopped():
            self._stack.repeat(0, count)
            drawn = self._draw_safe_lines(count)
            worth = self._worth_of_control(count)
            for index in range(drawn):
                totals[self._drawn[index]] += worth
                draws[self._drawn[index]] += 1
            total += worth
            played += 1
        return [totals[each] / draws[each] - total / played if draws[each] else 0 for each in range(count)]

    def _draw_safe_lines(self, count: int) -> int:
        """The position is at `0:count`, and the copy to play in above it. Gives the number of lines drawn."""
        stack = self._stack
        for chain in range(count):  # shuffle
            place = self._below(chain + 1)
            self._order[chain] = self._order[place]
            self._order[place] = chain
        drawn = 0
        for index in range(count):
            line = self._order[index]
            if stack.boxes[line]:
                continue
            # It is still safe if it is still there, and has not become part of a longer chain.
            for chain in range(count, stack.top):
                if stack.keys[chain] == stack.keys[line]:
                    stack.cut(count, chain)
                    self._drawn[drawn] = line
                    drawn += 1
                    break
        return drawn

    def _worth_of_control(self, first: int) -> int:
        """Play out `first:top` as `estimate` does, but count only the long chains."""
        stack = self._stack
        opened = 0
        while stack.top > first:
            chain = self._cheapest(first)
            self._spare[opened] = stack.spare(chain)
            self._given[opened] = stack.cut(first, chain)
            if self._given[opened] >= LONG:
                opened += 1
        worth = 0
        for index in range(opened - 1, -1, -1):
            taken = self._given[index] - worth  # which passes control to the other player
            declined = self._given[index] - 2 * self._spare[index] + worth
            worth = max(taken, declined)
        return worth

    def _cheapest(self, first: int) -> int:
        stack = self._stack
        cheapest = first
        least = UNBOUNDED
        for chain in range(first, stack.top):
            expense = stack.boxes[chain]
            if expense >= LONG:
                expense += LONG - stack.spare(chain)
            if expense < least:
                cheapest = chain
                least = expense
        return cheapest

    def _below(self, limit: int) -> int:
        self._chance = (self._chance * _MULTIPLIER + _INCREMENT) & _WORD
        return (self._chance >> 32) % limit
