"""Chance that is the same on every machine and Python version.

Records hold a seed and no outcomes, so these numbers can never change. `random` makes no such promise.
"""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A stream of numbers, each a hash of seed, label and counter. Labels keep streams apart."""

    def __init__(self, seed: str, label: str = "") -> None:
        from hashlib import blake2b  # it loads OpenSSL, which a menu can do without

        self._names = seed, label
        self._stream = blake2b(f"{seed}\0{label}\0".encode(errors="backslashreplace"), digest_size=8)
        self._count = 0

    def copy(self) -> "Rng":
        """Return a stream that goes on from here with the same numbers."""
        twin = object.__new__(Rng)
        twin._names, twin._stream, twin._count = self._names, self._stream, self._count
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return Rng, self._names, {"_count": self._count}  # pickle cannot store a hash that is under way

    def below(self, limit: int) -> int:
        """Draw a whole number from 0 to limit - 1."""
        if limit < 1:
            raise ValueError(f"below() needs a limit of 1 or more, not {limit}")
        digest = self._stream.copy()
        digest.update(b"%d" % self._count)
        self._count += 1
        return int.from_bytes(digest.digest()) % limit

    def choice(self, items: Sequence[T]) -> T:
        if len(items) == 0:
            raise IndexError("choice() cannot choose from an empty sequence")
        return items[self.below(len(items))]
