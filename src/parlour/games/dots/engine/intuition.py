"""A small neural network that tells at a glance how likely each move is to reach a target.

It sees only chains and junctions, so one network serves every size of board. tools/train_dots.py teaches it
from the search's own results. It works in three steps:

1. Each chain gets a list of traits: a row of weights for its own kind, plus one for the kind of each end.
2. The sum of all the traits, the target and the parity of the spare moves give an impression of the whole.
3. The impression says which traits are wanted in a move, and each chain is rated by how far it has them.

A rating is the logarithm of the odds: 0 is an even chance, and -3 about one in twenty.
"""

import json
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement, permutations

from parlour.games.dots.engine.board import FIRST_JUNCTION, LONG, RIM
from parlour.games.dots.engine.stack import ENDS, MOST_CHAINS, Stack, zeros

# intuition.pxd repeats these sizes.
TRAITS = 32
IMPRESSIONS = 64
_FARTHEST_TARGET = 20  # those beyond it, either way, look alike
_LONGEST = 15  # so do longer chains
_ARM_KINDS = 8  # of 0, 1, 2 or more boxes, leading to the rim or to a junction
_LOOPED = 5  # in place of what `_alongside` gives, which is less
END_KINDS = 451  # no junction, or any three or four kinds of arm
CHAIN_KINDS = (_LONGEST + 1) * (_LOOPED + 1)
TARGET_KINDS = 2 * _FARTHEST_TARGET + 1

Weights = dict[str, list[list[float]]]  # rows of numbers, by the names in Intuition.__init__


@cache
def learnt_weights() -> Weights:
    return dict(json.loads((files("parlour.games.dots.engine") / "intuition.txt").read_text()))


class Intuition:
    def __init__(self, weights: Weights) -> None:
        self._of_end = weights["of_end"]
        self._of_chain = weights["of_chain"]
        # These three hold their rows twice: for an even number of spare moves, and then for an odd one.
        self._of_target = weights["of_target"]
        self._of_trait = weights["of_trait"]
        self._of_impression = weights["of_impression"]
        self._kind_of_arms = _end_kinds()
        # For each junction, its arms as the digits of a number, and how many of them are long.
        self._arms = zeros(ENDS)
        self._long_arms = zeros(ENDS)
        # The rest is about the position last seen, whose chains are counted from 0.
        self._parity = 0
        self._start_kind = zeros(MOST_CHAINS)
        self._end_kind = zeros(MOST_CHAINS)
        self._chain_kind = zeros(MOST_CHAINS)
        self._traits = [_blank(TRAITS) for _ in range(MOST_CHAINS)]
        self._total = _blank(TRAITS)
        self._impression = _blank(IMPRESSIONS)
        self._wanted = _blank(TRAITS)

    def consider(self, stack: Stack, first: int, last: int, target: int) -> None:
        """Take in a position, so that `rating` can be asked about its chains."""
        self._describe(stack, first, last)
        self._find_traits(last - first)
        self._form_impression(_target_kind(target))
        self._find_wanted()

    def rating(self, index: int) -> float:
        rating = 0.0
        for trait in range(32):
            rating += self._wanted[trait] * self._traits[index][trait]
        return rating

    def inputs(self, stack: Stack, first: int, last: int, target: int) -> list[int]:
        """What the network is told, for training: the parity, the target, and three kinds for each chain."""
        self._describe(stack, first, last)
        inputs = [self._parity, _target_kind(target)]
        for index in range(last - first):
            inputs += [self._start_kind[index], self._end_kind[index], self._chain_kind[index]]
        return inputs

    # The three steps. They give TRAITS and IMPRESSIONS as 32 and 64, so that the C compiler can unroll loops.

    def _find_traits(self, count: int) -> None:
        for trait in range(32):
            self._total[trait] = 0
        for index in range(count):
            start = self._start_kind[index]
            end = self._end_kind[index]
            kind = self._chain_kind[index]
            for trait in range(32):
                amount = self._of_end[start][trait] + self._of_end[end][trait] + self._of_chain[kind][trait]
                amount = _positive(amount)
                self._traits[index][trait] = amount
                self._total[trait] += amount

    def _form_impression(self, target: int) -> None:
        target_row = self._parity * (2 * _FARTHEST_TARGET + 1) + target
        for part in range(64):
            row = self._parity * 64 + part
            amount = self._of_target[target_row][part]
            for trait in range(32):
                amount += self._total[trait] * self._of_trait[row][trait]
            self._impression[part] = _positive(amount)

    def _find_wanted(self) -> None:
        for trait in range(32):
            row = self._parity * 32 + trait
            amount = 0.0
            for part in range(64):
                amount += self._impression[part] * self._of_impression[row][part]
            self._wanted[trait] = amount

    # What the network is told

    def _describe(self, stack: Stack, first: int, last: int) -> None:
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
        self._parity = spare_moves & 1
        for chain in range(first, last):
            self._start_kind[chain - first] = self._kind_of_arms[self._arms[stack.start[chain]]]
            self._end_kind[chain - first] = self._kind_of_arms[self._arms[stack.end[chain]]]
            length = min(stack.boxes[chain], _LONGEST)
            self._chain_kind[chain - first] = length * (_LOOPED + 1) + _alongside(stack, first, last, chain)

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
        same_way = stack.start[other] == start and stack.end[other] == end
        other_way = stack.start[other] == end and stack.end[other] == start
        if (same_way or other_way) and other != chain:
            return 1 + min(stack.boxes[other], LONG)
    return 0


def _target_kind(target: int) -> int:
    return _FARTHEST_TARGET + max(-_FARTHEST_TARGET, min(target, _FARTHEST_TARGET))


def _positive(amount: float) -> float:
    return amount if amount > 0 else 0


def _blank(count: int) -> list[float]:
    return [0.0] * count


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
