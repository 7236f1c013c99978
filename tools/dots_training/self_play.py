"""Samples from games of the tree search against itself. They teach the positions too large to solve."""

import random
from typing import NamedTuple

from parlour.games.dots.engine.board import LONG
from parlour.games.dots.engine.chains import after, count_boxes
from tools.dots_training.model import Sample

_SMALLEST = 16  # chains; a game ends below this
_STARTS = (30, 75)  # the range of chains that a random opening leaves
_SIMULATIONS = 160  # for a move, after one look at each
_RANDOM_SHARE = 0.08  # of the moves
_LAMBDA = 0.7  # how much of the chance to learn comes from later in the game, as in TD(lambda)
_DECIDED = 0.93  # beyond this chance, the target is often moved to make the game close again
_MOVED_SHARE = 0.6
_TRUSTED_VISITS = 16  # a move's chance has less weight in the loss with fewer than these
_VALUE_WEIGHT = 2


class _Turn(NamedTuple):
    sample: Sample
    best: int  # the index of the move
    # Whether the next turn's chance is this player's (1) or the opponent's (-1). 0 if it tells nothing.
    sign: int


def game_samples(tree, search, empty):
    """Those of one game on an empty board, each with a chance that takes in what was found later."""
    turns = list(_play(tree, search, _random_opening(empty, random.randint(*_STARTS))))
    later = None
    for sample, best, sign in reversed(turns):
        chance = sample.chance
        if later is not None and sign and 0 < chance < 1:
            chance += _LAMBDA * ((later if sign > 0 else 1 - later) - chance)
        sample.move_chances[best] = later = chance
        yield sample._replace(chance=chance)


def _random_opening(chains, size):
    """Draw safe lines until only so many chains are left."""
    while len(chains) > size and (safe := [chain for chain in chains if not chain.boxes]):
        chains = after(chains, random.choice(safe))[1]
    return chains


def _play(tree, search, chains):
    """The turns of a game."""
    target = random.randint(-2, 3)
    while len(chains) >= _SMALLEST:
        target += (target + count_boxes(chains)) % 2
        _, moves = tree.run(chains, target, _SIMULATIONS, _never)
        best = max(range(len(chains)), key=lambda index: moves[index].rank())
        chance = moves[best].chance
        chances = [move.chance for move in moves]
        weights = [_weight(move) for move in moves]
        sample = Sample(search.features(chains, target), chances, weights, chance, _VALUE_WEIGHT)

        played = best
        if random.random() < _RANDOM_SHARE:
            [played] = random.choices(range(len(chains)), [each + 0.01 for each in chances])
        chains, target, sign = _after(tree, chains, chains[played], target)
        if played != best:
            sign = 0
        elif max(chance, 1 - chance) > _DECIDED and random.random() < _MOVED_SHARE:
            target += 2 * sign if chance > 0.5 else -2 * sign
            sign = 0
        yield _Turn(sample, best, sign)


def _weight(move):
    return 1 if move.chance in (0, 1) else min(1, move.visits / _TRUSTED_VISITS) ** 0.5


def _after(tree, chains, opened, target):
    """The chains after a move, the target of whoever must then move, and 1 if that is the same player."""
    given, rest = after(chains, opened)
    if_taken = 2 - target - given
    if given >= LONG and rest:
        if_declined = target + given - 2 * opened.spare()
        if tree.run(rest, if_declined, 0, _never)[0] < 1 - tree.run(rest, if_taken, 0, _never)[0]:
            return rest, if_declined, 1
    return rest, if_taken, -1


def _never():
    return False
