"""The network of engine/network.py in NumPy: for many positions at once, and with its gradients."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from parlour.games.dots.engine.features import CHAIN_KINDS, CONTEXTS, END_KINDS
from parlour.games.dots.engine.network import EMBEDDING_SIZE, HIDDEN_SIZE

_TARGETS = CONTEXTS // 2  # for each parity
_TOTAL_SCALE = 0.25  # keeps the sum of many chains' embeddings near the size of the other numbers


class Sample(NamedTuple):
    """What to learn of a position. In a batch, each field is an array with a row for each sample."""

    features: list[int]  # as `Features.as_list` gives them
    move_chances: list[float]
    move_weights: list[float]  # in the loss; 0 for a move of which nothing is known
    chance: float
    weight: float


class Batcher:
    """Sorts samples into batches with the same number of chains and the same parity."""

    def __init__(self, size):
        self._size = size
        self._piles = defaultdict(list)

    def batches(self, samples):
        """Those that these samples fill. The rest of the samples wait for the next call."""
        for sample in samples:
            pile = self._piles[len(sample.features), sample.features[0] // _TARGETS]
            pile.append(sample)
            if len(pile) == self._size:
                features, *labels = zip(*pile, strict=True)
                yield Sample(np.array(features, np.int16), *(np.array(each, np.float32) for each in labels))
                pile.clear()


class Model:
    def __init__(self):
        normal = np.random.default_rng(1).normal
        # To begin with, half of the hidden units grow with the target and half shrink.
        slopes = np.outer(np.arange(_TARGETS) - _TARGETS // 2, [0.15, -0.15] * (HIDDEN_SIZE // 2))
        weights = {"kinds": normal(0, 0.05, (END_KINDS + CHAIN_KINDS, EMBEDDING_SIZE))}
        for parity in 0, 1:
            weights["target", parity] = slopes
            weights["hidden", parity] = normal(0, 0.12, (EMBEDDING_SIZE, HIDDEN_SIZE))
            weights["query", parity] = normal(0, 0.12, (HIDDEN_SIZE, EMBEDDING_SIZE))
            weights["value", parity] = np.zeros(HIDDEN_SIZE)
        self._weights = {name: each.astype(np.float32) for name, each in weights.items()}
        self._means = defaultdict(float)
        self._squares = defaultdict(float)

    def learn(self, batches, rate):
        """Take one step on several batches. Gives the mean squared error of a move's chance."""
        gradients = defaultdict(float)
        errors = [self._add_gradients(batch, gradients) for batch in batches]
        for name, gradient in gradients.items():  # by Adam's rule
            self._means[name] = 0.9 * self._means[name] + 0.1 * gradient
            self._squares[name] = 0.99 * self._squares[name] + 0.01 * gradient**2 + 1e-10
            self._weights[name] -= rate * self._means[name] / (np.sqrt(self._squares[name]) + 0.003)
        return np.mean(errors)

    def export(self):
        """The weights as the engine takes them."""
        weights = self._weights
        matrices = {
            "of_end": weights["kinds"][:END_KINDS],
            "of_chain": weights["kinds"][END_KINDS:],
            "of_context": np.vstack([weights["target", 0], weights["target", 1]]),
            "to_hidden": np.vstack([weights["hidden", 0].T, weights["hidden", 1].T]) * _TOTAL_SCALE,
            "to_query": np.vstack([weights["query", 0].T, weights["query", 1].T]),
            "to_value": np.vstack([weights["value", 0], weights["value", 1]]),
        }
        return {name: matrix.astype(float).round(3).tolist() for name, matrix in matrices.items()}

    def _add_gradients(self, batch, gradients):
        weights = self._weights
        size, chains = batch.move_chances.shape
        parity = int(batch.features[0, 0]) // _TARGETS
        targets = _summing(batch.features[:, :1] % _TARGETS, _TARGETS)
        # One table holds the kinds of end, and then the kinds of chain.
        rows = batch.features[:, 1:].reshape(-1, 3) + np.array([0, 0, END_KINDS], np.int32)
        kinds = _summing(rows, END_KINDS + CHAIN_KINDS)

        embeddings = np.maximum(kinds @ weights["kinds"], 0).reshape(size, chains, EMBEDDING_SIZE)
        total = np.full(chains, _TOTAL_SCALE, np.float32) @ embeddings
        hidden = np.maximum(total @ weights["hidden", parity] + targets @ weights["target", parity], 0)
        query = hidden @ weights["query", parity]
        ratings = (embeddings @ query[:, :, None])[:, :, 0]
        odds = np.exp(ratings.clip(-30, 30))
        all_odds = odds.sum(axis=1)
        chance = expit(np.log(all_odds) + hidden @ weights["value", parity])

        # The same steps backwards. A name `by_x` is the gradient of the cross-entropy by x.
        move_errors = odds / (1 + odds) - batch.move_chances
        by_value = batch.weight * (chance - batch.chance)
        by_ratings = batch.move_weights * move_errors + (by_value / all_odds)[:, None] * odds
        by_query = (by_ratings[:, None, :] @ embeddings)[:, 0]
        by_hidden = by_query @ weights["query", parity].T + np.outer(by_value, weights["value", parity])
        by_hidden *= hidden > 0
        by_total = by_hidden @ weights["hidden", parity].T
        # A chain's embedding acts twice: in its own rating, and in the total.
        shares = np.stack([by_ratings, np.full_like(by_ratings, _TOTAL_SCALE)], axis=2)
        by_embeddings = shares @ np.stack([query, by_total], axis=1)
        by_embeddings *= embeddings > 0
        gradients["value", parity] += by_value @ hidden
        gradients["query", parity] += hidden.T @ by_query
        gradients["hidden", parity] += total.T @ by_hidden
        gradients["target", parity] += targets.T @ by_hidden
        gradients["kinds"] += kinds.T @ by_embeddings.reshape(-1, EMBEDDING_SIZE)
        return np.vdot(batch.move_weights, move_errors**2) / (batch.move_weights.sum() + 1)


def _summing(rows, among):
    """The sparse matrix that, for each list of rows, adds up those rows of a table."""
    starts = np.arange(0, rows.size + 1, rows.shape[1], np.int32)
    return csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (len(rows), among))
