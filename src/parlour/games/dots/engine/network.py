"""A small neural network that rates the moves of a position, and the position itself, for a target margin.

Both searches use it, and tools/train_dots.py trains it. It works in three steps:

1. Each chain gets an embedding: a row of weights for its own kind, plus one for the kind of each end.
2. The sum of the embeddings, the target and the parity of the spare moves feed one hidden layer.
3. The hidden layer gives a query, and a chain's rating is the dot product of that and its embedding.

A rating is the log-odds that opening the chain reaches the target: 0 is an even chance, and -3 about 1 in 20.
The odds of the position are the sum of its moves' odds, times a correction from the hidden layer.
"""

import json
from functools import cache
from importlib.resources import files

from parlour.games.dots.engine.features import Features
from parlour.games.dots.engine.stack import MOST_CHAINS, Stack, floats

# network.pxd repeats these sizes, and so do the loops here, so that the C compiler can unroll them.
EMBEDDING_SIZE = 32
HIDDEN_SIZE = 64
_MOST_RATING = 30  # either way, so that its odds fit a float, and no move is weighed down to nothing

Weights = dict[str, list[list[float]]]  # matrices, by the names in Network.__init__


@cache
def load_weights() -> Weights:
    """The trained weights that come with Parlour."""
    return dict(json.loads((files("parlour.games.dots.engine") / "network.txt").read_text()))


class Network:
    def __init__(self, weights: Weights) -> None:
        self._of_end = weights["of_end"]
        self._of_chain = weights["of_chain"]
        self._of_context = weights["of_context"]
        # These three hold their rows twice: for an even number of spare moves, and then for an odd one.
        self._to_hidden = weights["to_hidden"]
        self._to_query = _by_hidden_unit(weights["to_query"])
        self._to_value = weights["to_value"]
        # The rest is about the position last evaluated, whose chains are counted from 0.
        self._features = Features()
        self._embeddings = [floats(EMBEDDING_SIZE) for _ in range(MOST_CHAINS)]
        self._total = floats(EMBEDDING_SIZE)
        self._hidden = floats(HIDDEN_SIZE)
        self._query = floats(EMBEDDING_SIZE)

    def evaluate(self, stack: Stack, first: int, last: int, target: int) -> None:
        """Run the network on a position, so that `rating` can be asked about its chains."""
        self._features.extract(stack, first, last, target)
        self._embed_chains(last - first)
        self._find_hidden()
        self._find_query()

    def rating(self, index: int) -> float:
        rating = 0.0
        for unit in range(32):
            rating += self._query[unit] * self._embeddings[index][unit]
        return max(-_MOST_RATING, min(rating, _MOST_RATING))

    def value_offset(self) -> float:
        """What to add to the log-sum-exp of the ratings, for the log-odds of the position itself."""
        offset = 0.0
        for unit in range(64):
            offset += self._hidden[unit] * self._to_value[self._features.parity][unit]
        return offset

    # Rows are given names before the loops that use them, which makes plain Python twice as fast.

    def _embed_chains(self, count: int) -> None:
        total = self._total
        for unit in range(32):
            total[unit] = 0
        for index in range(count):
            start = self._of_end[self._features.start_kind[index]]
            end = self._of_end[self._features.end_kind[index]]
            kind = self._of_chain[self._features.chain_kind[index]]
            embedding = self._embeddings[index]
            for unit in range(32):
                amount = start[unit] + end[unit] + kind[unit]
                embedding[unit] = amount = amount if amount > 0 else 0.0
                total[unit] += amount

    def _find_hidden(self) -> None:
        total = self._total
        for unit in range(64):
            weights = self._to_hidden[self._features.parity * 64 + unit]
            amount = self._of_context[self._features.context][unit]
            for source in range(32):
                amount += total[source] * weights[source]
            self._hidden[unit] = amount if amount > 0 else 0.0

    def _find_query(self) -> None:
        query = self._query
        for unit in range(32):
            query[unit] = 0
        for source in range(64):
            amount = self._hidden[source]
            if amount:  # three in four are zero
                weights = self._to_query[self._features.parity * 64 + source]
                for unit in range(32):
                    query[unit] += amount * weights[unit]


def _by_hidden_unit(to_query: list[list[float]]) -> list[list[float]]:
    """Transpose the matrix of each parity."""
    even, odd = to_query[:EMBEDDING_SIZE], to_query[EMBEDDING_SIZE:]
    return [list(row) for matrix in (even, odd) for row in zip(*matrix, strict=True)]
