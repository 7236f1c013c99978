"""The inputs of the neural network: a position as small numbers, each of which picks a row of weights.

They tell only of chains and junctions, and not of places on the board, so one network serves every size.
"""

from functools import cache
from itertools import combinations_with_replacement, permutations

from parlour.games.dots.engine.board import FIRST_JUNCTION, LONG, RIM
from parlour.games.dots.engine.stack import ENDS, MOST_CHAINS, Stack, zeros

_FARTHEST_TARGET = 20  # those beyond it, either way, look alike
_LONGEST = 15  # so do longer chains
_ARM_KINDS = 8  # of 0, 1, 2 or more boxes, leading to the rim or to a junction
_LOOPED = 5  # in place of what `_alongside` gives, which is less
# network.pxd repeats these sizes.
END_KINDS = 451  # no junction, or any three or four kinds of arm
CHAIN_KINDS = (_LONGEST + 1) * (_LOOPED + 1)
CONTEXTS = 2 * (2 * _FARTHEST_TARGET + 1)


class Features:
    def __init__(self) -> None:
        self.parity = 0  # of the moves that can be made before a long chain must be opened
        self.context = 0  # the parity and the target, as one number
        # For each chain, counted from 0.
        self.start_kind = zeros(MOST_CHAINS)
        self.end_kind = zeros(MOST_CHAINS)
        self.chain_kind = zeros(MOST_CHAINS)
        self._kind_of_arms = _end_kinds()
        # For each junction, its arms as the digits of a number, and how many of them are long.
        self._arms = zeros(ENDS)
        self._long_arms = zeros(ENDS)

    def as_list(self, stack: Stack, first: int, last: int, target: int) -> list[int]:
        """For training: the context, and then the three kinds of each chain."""
        self.extract(stack, first, last, target)
        numbers = [self.context]
        for index in range(last - first):
            numbers += [self.start_kind[index], self.end_kind[index], self.chain_kind[index]]
        return numbers

    def extract(self, stack: Stack, first: int, last: int, target: int) -> None:
        """Set the public fields to the features of a position."""
        for chain in range(first, last):
            self._arms[stack.start[chain]] = self._long_arms[stack.start[chain]] = 0
            self._arms[stack.end[chain]] = self._long_arms[stack.end[chain]] = 0
        # Who gets control hangs on whether the moves before the long chains are odd or even, which a network
        # cannot count. If no new long chain forms, each short chain is a move, less one for each junction.
        spare_moves = 0
        for chain in range(first, last):
            boxes = stack.boxes[chain]
            if boxes < LONG:
                spare_moves += 1
            spare_moves += self._add_arm(stack.start[chain], stack.end[chain], boxes)
            spare_moves += self._add_arm(stack.end[chain], stack.start[chain], boxes)
        self.parity = spare_moves & 1
        clamped = max(-_FARTHEST_TARGET, min(target, _FARTHEST_TARGET))
        self.context = self.parity * (2 * _FARTHEST_TARGET + 1) + _FARTHEST_TARGET + clamped
        for chain in range(first, last):
            self.start_kind[chain - first] = self._kind_of_arms[self._arms[stack.start[chain]]]
            self.end_kind[chain - first] = self._kind_of_arms[self._arms[stack.end[chain]]]
            length = min(stack.boxes[chain], _LONGEST)
            self.chain_kind[chain - first] = length * (_LOOPED + 1) + _alongside(stack, first, last, chain)

    def _add_arm(self, end: int, far_end: int, boxes: int) -> int:
        """Note an arm of a junction, and give the change that it makes to the count of spare moves."""
        if end < FIRST_JUNCTION:
            return 0
        change = 0 if self._arms[end] else -1  # the junction itself counts once, at its first arm
        digit = 2 * min(boxes, LONG) + (1 if far_end == RIM else 2)  # from 1 to _ARM_KINDS
        self._arms[end] = self._arms[end] * (_ARM_KINDS + 1) + digit
        if boxes >= LONG:
            self._long_arms[end] += 1
            if self._long_arms[end] == 2:  # this junction will never join two short chains into one
                change += 1
        return change


def _alongside(stack: Stack, first: int, last: int, chain: int) -> int:
    """How near a chain is to a loop: 1 to 4, by the length of another between the same two junctions."""
    start = stack.start[chain]
    end = stack.end[chain]
    if start == RIM or end == RIM:
        return 0
    if start == end:
        return _LOOPED
    for other in range(first, last):
        if stack.start[other] + stack.end[other] != start + end:  # the quickest way to rule most out
            continue
        if other != chain and (stack.start[other] == start or stack.start[other] == end):
            return 1 + min(stack.boxes[other], LONG)
    return 0


@cache
def _end_kinds() -> list[int]:
    """The kind of junction for each number that `_add_arm` can make, whatever the order of the arms."""
    base = _ARM_KINDS + 1
    digits = range(1, base)
    junctions = [*combinations_with_replacement(digits, 3), *combinations_with_replacement(digits, 4)]
    kinds = [0] * base**4
    for kind, arms in enumerate(junctions, start=1):
        for order in permutations(arms):
            kinds[int("".join(map(str, order)), base)] = kind
    return kinds
