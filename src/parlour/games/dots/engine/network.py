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
        self._to_query = weights["to_query"]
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
        return rating

    def value_offset(self) -> float:
        """What to add to the log-sum-exp of the ratings, for the log-odds of the position itself."""
        offset = 0.0
        for unit in range(64):
            offset += self._hidden[unit] * self._to_value[self._features.parity][unit]
        return offset

    def _embed_chains(self, count: int) -> None:
        for unit in range(32):
            self._total[unit] = 0
        for index in range(count):
            start = self._features.start_kind[index]
            end = self._features.end_kind[index]
            kind = self._features.chain_kind[index]
            for unit in range(32):
                amount = self._of_end[start][unit] + self._of_end[end][unit] + self._of_chain[kind][unit]
                amount = _relu(amount)
                self._embeddings[index][unit] = amount
                self._total[unit] += amount

    def _find_hidden(self) -> None:
        context = self._features.context
        first_row = self._features.parity * 64
        for unit in range(64):
            amount = self._of_context[context][unit]
            for source in range(32):
                amount += self._total[source] * self._to_hidden[first_row + unit][source]
            self._hidden[unit] = _relu(amount)

    def _find_query(self) -> None:
        first_row = self._features.parity * 32
        for unit in range(32):
            amount = 0.0
            for source in range(64):
                amount += self._hidden[source] * self._to_query[first_row + unit][source]
            self._query[unit] = amount


def _relu(amount: float) -> float:
    return amount if amount > 0 else 0
