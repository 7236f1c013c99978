"""Samples from the depth-first search: which moves worked in each position that it solved on its way.

Small positions are solved exactly. In larger ones the network prunes the moves, so what it knows spreads
from the end of the game backwards.
"""

import random
from contextlib import suppress

from parlour.games.dots.engine.board import LONG, UNKNOWN, YES, Stopped
from parlour.games.dots.engine.chains import after, expense, tangle
from parlour.games.dots.engine.search import EXACT, MOST_PRUNED
from tools.dots_training.model import Sample

_SMALLEST, LARGEST_EXACT, LARGEST = 11, 16, 36  # positions to search, by `_size`
_SEARCHED_SHARE = 0.25  # of a game's positions; neighbours would teach much the same
_SACRIFICE_SHARE = 0.06  # of the moves in the random games
_MOST_NODES = 6_000  # for one search. What it has finished by then is still learnt from.
_SAMPLE_DEPTH = 8  # chains below the searched position, down to which samples are taken


def proof_samples(search, empty, largest, value_weight):
    """Those from one random game on an empty board, with no search larger than `largest`."""
    for chains in _random_game(empty):
        if len(chains) < _SMALLEST:
            break
        if random.random() < _SEARCHED_SHARE and len(chains) <= MOST_PRUNED and _size(chains) <= largest:
            _solve(search, chains)
    for features, outcomes in search.samples:
        worked = [outcome == YES for outcome in outcomes]
        known = [outcome != UNKNOWN for outcome in outcomes]
        yield Sample(features, worked, known, any(worked), value_weight)
    search.samples.clear()


def _random_game(chains):
    """The positions of a game in which both sides mostly give away as little as they can."""
    while chains:
        yield chains
        short = [chain for chain in chains if chain.boxes < LONG]
        if short and random.random() < _SACRIFICE_SHARE:
            opened = random.choice(short)
        else:
            safe = [chain for chain in short if not chain.boxes]
            opened = random.choice(safe) if safe else min(chains, key=expense)
        chains = after(chains, opened)[1]


def _size(chains):
    """A measure of the work of a search: a chain that meets no other counts as a half."""
    return (tangle(chains) + len(chains)) // 2


def _solve(search, chains):
    """Search a position for a close result, and then for the next one on the other side of the answer."""
    size = _size(chains)
    # The larger the position, the fewer moves there is time to try.
    min_rating = EXACT if size <= LARGEST_EXACT else -max(2, 4.5 - (size - LARGEST_EXACT) // 3 / 2)
    search.samples_from = max(len(chains) - _SAMPLE_DEPTH, 8)
    limit = search.nodes + _MOST_NODES
    target = random.randint(-3, 2)
    with suppress(Stopped):
        reached = search.reaches(chains, target, lambda: search.nodes > limit, min_rating)
        target += 2 if reached else -2
        search.reaches(chains, target, lambda: search.nodes > limit, min_rating)
