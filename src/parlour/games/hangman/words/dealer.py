"""The order in which words are dealt."""

import heapq
from collections.abc import Sequence
from zlib import crc32

from parlour.core.rng import Rng

_PRIME = 2**61 - 1


class Dealer:
    """Deals a list of distinct words in passes, each word once a pass.

    A word's rank in a pass is a hash of the seed and the word, so that adding or dropping a word
    leaves the order of the others alone.
    """

    def __init__(self, words: Sequence[str], seed: str) -> None:
        self._words = words
        self._seed = seed
        self._pass = 0
        self._front: list[str] = []  # the first words of that pass; few games need a long list sorted

    def word_after(self, count: int) -> str:
        """Return the word that follows `count` others, for a game that remembers only their number."""
        number, index = divmod(count, len(self._words))
        return self._order(number, index + 1)[index]

    def deal(self, dealt: Sequence[str]) -> str:
        """Return the word after those dealt. It repeats none of this pass, even if the list was edited."""
        number, index = divmod(len(dealt), len(self._words))
        # A new pass does not open with the word that closed the last.
        used = set(dealt[-max(index, 1) :])
        order = self._order(number, len(used) + 1)
        return next((word for word in order if word not in used), order[0])

    def _order(self, number: int, least: int) -> list[str]:
        """Return at least the first `least` words of the pass `number`, or all of them."""
        if number != self._pass or len(self._front) < min(least, len(self._words)):
            rng = Rng(self._seed, f"words {number}")
            factor, offset = rng.below(_PRIME), rng.below(_PRIME)

            def rank(word: str) -> int:
                # A checksum, scattered by the seed, is several times quicker than a hash from hashlib.
                return (crc32(word.encode()) * factor + offset) % _PRIME

            ahead = 4 * least + 32  # so that a long game goes through the list only a few times
            self._pass = number
            self._front = heapq.nsmallest(ahead, self._words, key=rank)
        return self._front
