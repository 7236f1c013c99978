"""What control will be worth and who is likely to get it, after each safe line.

A playout draws safe lines at random until none is left, and gives away the short chains. The count of those
moves tells who gets control, and the long chains tell what that brings. It does not matter who drew a line or
when, so one playout counts towards every line that it drew.
"""

from collections.abc import Callable
from typing import NamedTuple

from parlour.games.dots.engine.board import LONG, UNBOUNDED, Chain
from parlour.games.dots.engine.stack import MOST_CHAINS, Stack, zeros

# Chance comes from a linear congruential generator with Knuth's constants, whose high bits are the good ones.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_WORD = 2**64 - 1


class Prospect(NamedTuple):
    """The means of the playouts that drew a line."""

    worth: float = 0  # of control, in boxes
    chance: float = 0  # that the mover gets it


class Playouts:
    def __init__(self) -> None:
        self._stack = Stack()
        self._order = zeros(MOST_CHAINS)
        self._drawn = zeros(MOST_CHAINS + 1)  # the chains that this playout has drawn as safe lines
        self._given = zeros(MOST_CHAINS)  # the boxes of each long chain, in the order of opening
        self._spare = zeros(MOST_CHAINS)
        self._sacrifices = 0  # the short chains that this playout gave away before the first long one

    def prospects(
        self, chains: list[Chain], seed: int, most: int, stopped: Callable[[], bool]
    ) -> list[Prospect]:
        """One for each chain. One that no playout drew gets the means of them all."""
        if len(chains) > MOST_CHAINS:
            raise ValueError("too many chains to play out")
        count = len(chains)
        self._stack.load(chains)
        self._chance = seed
        # Totals for each chain, and after them for all the playouts.
        worths = zeros(count + 1)
        wins = zeros(count + 1)
        draws = zeros(count + 1)
        while not draws[count] or (draws[count] < most and not stopped()):
            self._stack.repeat(0, count)
            drawn = self._draw_safe_lines(count)
            worth = self._worth_of_control(count)
            won = (drawn + self._sacrifices) % 2  # the mover made the last move before the long chains
            self._drawn[drawn] = count
            for index in range(drawn + 1):
                worths[self._drawn[index]] += worth
                wins[self._drawn[index]] += won
                draws[self._drawn[index]] += 1
        rows = [chain if draws[chain] else count for chain in range(count)]
        return [Prospect(worths[row] / draws[row], wins[row] / draws[row]) for row in rows]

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
        self._sacrifices = 0
        while stack.top > first:
            chain = self._cheapest(first)
            self._spare[opened] = stack.spare(chain)
            self._given[opened] = stack.cut(first, chain)
            if self._given[opened] >= LONG:
                opened += 1
            elif not opened:
                self._sacrifices += 1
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
