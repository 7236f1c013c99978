"""Teach the dots engine its intuition, from nothing: python -m tools.train_dots [--minutes M]

It needs the compiled engine, and `pip install numpy scipy`. Each round searches positions from random games,
and then fits the network to which moves worked there. Small positions are solved exactly. Larger ones are
searched with the network of the round before, so what it knows spreads from the end of the game backwards.
"""

import argparse
import json
import random
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from parlour.games.dots.engine import intuition
from parlour.games.dots.engine.board import LONG, UNKNOWN, YES, Board, Stopped
from parlour.games.dots.engine.estimate import after, expense, tangle
from parlour.games.dots.engine.intuition import CHAIN_KINDS, END_KINDS, IMPRESSIONS, TARGET_KINDS, TRAITS
from parlour.games.dots.engine.search import EXACT, MOST_GUESSED, Search
from parlour.games.dots.engine.transpositions import Transpositions

_WEIGHTS = Path(intuition.__file__).with_name("intuition.txt")
_BOARDS = [(5, 5)] * 6 + [(4, 4), (3, 5), (4, 6), (6, 6), (5, 9), (7, 7)]

_ROUND_SECONDS = 6  # of searching
_SMALLEST, _LARGEST_EXACT, _LARGEST = 11, 16, 36  # positions to search, by `size_of`
_SEARCHED_SHARE = 0.25  # of a game's positions; neighbours would teach much the same
_SACRIFICE_SHARE = 0.06  # of the moves in the random games
_MOST_NODES = 6_000  # for one search. What it has finished by then is still learnt from.
_LESSON_DEPTH = 8  # chains below the searched position, down to which lessons are taken

_BATCH = 256  # lessons
_BATCHES_KEPT = 24_000
_REPEATS = 5  # batches learnt from, for each new one
_STEP = 5  # batches; several, so that no one size of position pulls the network its way
_FIRST_RATE = 0.012  # of learning; it falls to nothing by the end
_TOTAL_SCALE = 0.25  # keeps the sum of many chains' traits near the size of the other numbers


def random_game(empty):
    """The positions of a game in which both sides mostly give away as little as they can."""
    chains = empty
    while chains:
        yield chains
        short = [chain for chain in chains if chain.boxes < LONG]
        if short and random.random() < _SACRIFICE_SHARE:
            opened = random.choice(short)
        else:
            safe = [chain for chain in short if not chain.boxes]
            opened = random.choice(safe) if safe else min(chains, key=expense)
        chains = after(chains, opened)[1]


def size_of(chains):
    """A measure of the work of a search: a chain that meets no other counts as a half."""
    return (tangle(chains) + len(chains)) // 2


def study(search, chains):
    """Search a position for a close result, and then for the next one on the other side of the answer."""
    size = size_of(chains)
    # The larger the position, the fewer moves there is time to try.
    doubt = EXACT if size <= _LARGEST_EXACT else max(2, 4.5 - (size - _LARGEST_EXACT) // 3 / 2)
    search.lessons_from = max(len(chains) - _LESSON_DEPTH, 8)
    limit = search.nodes + _MOST_NODES
    target = random.randint(-3, 2)
    with suppress(Stopped):
        reached = search.reaches(chains, target, lambda: search.nodes > limit, doubt)
        target += 2 if reached else -2
        search.reaches(chains, target, lambda: search.nodes > limit, doubt)


def gather(network, progress, waiting):
    """A round's batches. Each is an array of lessons with the same number of chains and the same parity."""
    search = Search(Transpositions(32), intuition.Intuition(network.export()))
    empties = [Board(rows, cols, set()).chains() for rows, cols in _BOARDS]
    # Large positions wait until the network is fit to prune them.
    largest = min(_LARGEST_EXACT + 50 * progress, _LARGEST)
    deadline = time.process_time() + _ROUND_SECONDS
    while time.process_time() < deadline:
        for chains in random_game(random.choice(empties)):
            if len(chains) < _SMALLEST:
                break
            wanted = random.random() < _SEARCHED_SHARE and len(chains) <= MOST_GUESSED
            if wanted and size_of(chains) <= largest:
                study(search, chains)
        for inputs, outcomes in search.lessons:
            parity = inputs[0]
            pile = waiting[len(outcomes), parity]
            pile.append(np.array(inputs + outcomes, np.int16))
            if len(pile) == _BATCH:
                yield np.stack(pile)
                pile.clear()
        search.lessons.clear()


class Network:
    """The network of engine/intuition.py, for many positions at once, and with its gradients."""

    def __init__(self):
        normal = np.random.default_rng(1).normal
        # To begin with, half of the impressions grow with the target and half shrink.
        slopes = np.outer(np.arange(TARGET_KINDS) - TARGET_KINDS // 2, [0.15, -0.15] * (IMPRESSIONS // 2))
        weights = {"kinds": normal(0, 0.05, (END_KINDS + CHAIN_KINDS, TRAITS))}
        for parity in 0, 1:
            weights["target", parity] = slopes
            weights["trait", parity] = normal(0, 0.12, (TRAITS, IMPRESSIONS))
            weights["impression", parity] = normal(0, 0.12, (IMPRESSIONS, TRAITS))
        self._weights = {name: each.astype(np.float32) for name, each in weights.items()}
        self._means = defaultdict(float)
        self._squares = defaultdict(float)

    def learn(self, batches, rate):
        """Take one step on several batches, and give the mean loss for a move."""
        gradients = defaultdict(float)
        losses = [self._add_gradients(batch, gradients) for batch in batches]
        for name, gradient in gradients.items():  # by Adam's rule
            self._means[name] = 0.9 * self._means[name] + 0.1 * gradient
            self._squares[name] = 0.99 * self._squares[name] + 0.01 * gradient**2 + 1e-10
            self._weights[name] -= rate * self._means[name] / (np.sqrt(self._squares[name]) + 0.003)
        return np.mean(losses)

    def export(self):
        def plain(array):
            return array.astype(float).round(3).tolist()

        weights = self._weights
        return {
            "of_end": plain(weights["kinds"][:END_KINDS]),
            "of_chain": plain(weights["kinds"][END_KINDS:]),
            "of_target": plain(np.vstack([weights["target", 0], weights["target", 1]])),
            "of_trait": plain(np.vstack([weights["trait", 0].T, weights["trait", 1].T]) * _TOTAL_SCALE),
            "of_impression": plain(np.vstack([weights["impression", 0].T, weights["impression", 1].T])),
        }

    def _add_gradients(self, batch, gradients):
        weights = self._weights
        count = (batch.shape[1] - 2) // 4  # each chain has three kinds and an outcome
        parity = int(batch[0, 0])
        targets = _choosing(batch[:, 1:2], TARGET_KINDS)
        # One table holds the kinds of end, and then the kinds of chain.
        rows = batch[:, 2:-count].reshape(-1, 3) + np.array([0, 0, END_KINDS])
        kinds = _choosing(rows, END_KINDS + CHAIN_KINDS)
        outcomes = batch[:, -count:]

        traits = np.maximum(kinds @ weights["kinds"], 0).reshape(len(batch), count, TRAITS)
        total = np.full(count, _TOTAL_SCALE, np.float32) @ traits
        impression = np.maximum(total @ weights["trait", parity] + targets @ weights["target", parity], 0)
        wanted = impression @ weights["impression", parity]
        chances = expit((traits @ wanted[:, :, None])[:, :, 0])

        # The same steps backwards. Only moves whose outcome is known count.
        tried = outcomes != UNKNOWN
        errors = np.where(tried, chances - (outcomes == YES), 0)
        by_wanted = (errors[:, None, :] @ traits)[:, 0]
        by_impression = (by_wanted @ weights["impression", parity].T) * (impression > 0)
        by_total = by_impression @ weights["trait", parity].T
        # A chain's traits act twice: in its own rating, and in the total.
        shares = np.stack([errors, np.full_like(errors, _TOTAL_SCALE)], axis=2)
        by_traits = shares @ np.stack([wanted, by_total], axis=1)
        by_traits *= traits > 0
        gradients["impression", parity] += impression.T @ by_wanted
        gradients["trait", parity] += total.T @ by_impression
        gradients["target", parity] += targets.T @ by_impression
        gradients["kinds"] += kinds.T @ by_traits.reshape(-1, TRAITS)
        return -np.log(1.000001 - abs(errors[tried])).mean()


def _choosing(rows, among):
    """The sparse matrix that, for each list of rows, adds up those rows of a table."""
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    return csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (len(rows), among))


def train(minutes):
    random.seed(1)
    network = Network()
    kept = deque(maxlen=_BATCHES_KEPT)
    waiting = defaultdict(list)
    while (progress := time.process_time() / 60 / minutes) < 1:
        fresh = list(gather(network, progress, waiting))
        kept.extend(fresh)
        steps = len(fresh) * _REPEATS // _STEP
        losses = [
            network.learn(random.choices(kept, k=_STEP), _FIRST_RATE * (1 - progress)) for _ in range(steps)
        ]
        _WEIGHTS.write_text(json.dumps(network.export(), separators=(",", ":")).replace("],", "],\n") + "\n")
        print(f"{progress:.0%}: {len(fresh) * _BATCH} new lessons, loss {np.mean(losses):.3f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=14, help="of processor time")
    train(parser.parse_args().minutes)
