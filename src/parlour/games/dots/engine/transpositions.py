"""What has been proved about positions, in a fixed amount of memory.

The low 6 bits of a key count the position's chains. An entry is one 64-bit word: from the top, 36 bits of the
key, that count, and 11 bits for each bound on the value. A bound is stored as its distance from UNBOUNDED,
so that zeros prove nothing.
"""

import mmap
from contextlib import suppress

from parlour.games.dots.engine.board import UNBOUNDED


class Transpositions:
    def __init__(self, megabytes: int) -> None:
        bits = (max(megabytes, 1) << 17).bit_length() - 1
        words = 1 << bits
        # The system hands over mapped memory only as it is touched.
        if hasattr(mmap, "MADV_HUGEPAGE"):
            memory = mmap.mmap(-1, 8 * words, mmap.MAP_PRIVATE)
            with suppress(OSError):  # large pages are faster, but not every kernel has them
                memory.madvise(mmap.MADV_HUGEPAGE)
        else:
            memory = mmap.mmap(-1, 8 * words)
        self._entries = memoryview(memory).cast("Q")
        # Small positions are the commonest, and are quick to solve again. They keep to a corner of the table
        # that fits in the processor's cache.
        self._pairs = [(1 << min(bits, max(15, 10 + size))) - 2 for size in range(64)]
        self._fetched = 0

    def fetch(self, key: int) -> None:
        """Bring an entry into the processor's cache. Many fetches in a row take little longer than one."""
        self._fetched ^= self._entries[self._place(key)]

    def least(self, key: int) -> int:
        bound = self._find(key) & 2047
        return bound - UNBOUNDED

    def most(self, key: int) -> int:
        bound = self._find(key) >> 11 & 2047
        return UNBOUNDED - bound

    def record(self, key: int, least: int, most: int) -> None:
        """Of each pair of places, the first keeps the larger position and the second takes the latest."""
        least, most = max(least, self.least(key)), min(most, self.most(key))
        place = self._place(key)
        kept = self._entries[place]
        if self._entries[place + 1] >> 22 == _tag(key) or key & 63 < kept >> 22 & 63:
            place += 1
        elif kept >> 22 != _tag(key):
            self._entries[place + 1] = kept
        self._entries[place] = _tag(key) << 22 | UNBOUNDED - most << 11 | UNBOUNDED + least

    def _find(self, key: int) -> int:
        place, tag = self._place(key), _tag(key)
        first, second = self._entries[place], self._entries[place + 1]
        return first * (first >> 22 == tag) | second * (second >> 22 == tag)

    def _place(self, key: int) -> int:
        return key >> 5 & self._pairs[key & 63]


def _tag(key: int) -> int:
    return key >> 28 << 6 | key & 63
