"""What has been found out about positions, in a fixed amount of memory.

The lowest 6 bits of a key count the position's chains, and the others are as good as random. An entry is one
64-bit word. From the top it holds:

    36 bits of the key | the count of chains | the upper bound, 11 bits | the lower bound, 11 bits

The first two, `entry >> 22`, are the tag, which tells whose entry it is. A bound is stored as its distance
from UNBOUNDED, so that an empty entry, all zeros, says nothing. Entries lie in pairs, and a position may use
either of its pair.

Processes can share a table with no lock. A word is read and written whole, and holds true of its position on
any board, so a race can only lose an entry.
"""

import mmap
import sys
from contextlib import suppress

from parlour.games.dots.engine.board import NO, UNBOUNDED, UNKNOWN, YES

# To share takes a fork, and a processor that writes 64 bits at once.
CAN_SHARE = sys.platform != "win32" and sys.maxsize > 2**32

_COUNT = 63  # the bits of a key or a tag that count the chains
# Small positions are the commonest, and are quick to solve again. They keep to a corner of the table, which
# tends to be in the processor's cache: 2**11 entries for the smallest, and twice as many for each chain more.
_CORNER_BITS = 11
_CORNER_SHARE_BITS = 12  # or 1 entry in 2**12 if that is more: a large table is for a search that meets many


class TranspositionTable:
    def __init__(self, megabytes: int, shared: bool = False) -> None:
        """A table that is `shared` stays one table for all the processes that are forked afterwards."""
        bits = (max(megabytes, 1) * 2**20 // 8).bit_length() - 1  # rounded down to a power of two
        size = 8 * 2**bits
        memory = memoryview(mmap.mmap(-1, size)) if shared else zeroed_memory(size, large_pages=True)
        self._entries = memory.cast("Q")
        corner_bits = max(_CORNER_BITS, bits - _CORNER_SHARE_BITS)
        # For each count of chains, the mask that turns a key into the even place where its pair begins.
        self._masks: list[int] = [2 ** min(bits, corner_bits + count) - 2 for count in range(64)]
        self._fetched = 0

    def prefetch(self, key: int) -> None:
        """Bring an entry into the processor's cache. Many fetches in a row take little longer than one."""
        self._fetched = self._entries[self._index_of(key)]  # kept, or the compiler would drop the reading

    def bound(self, key: int, target: int) -> int:
        """A lower bound that reaches the target, an upper bound that misses it, or else UNBOUNDED."""
        entry = self._find(key)
        if _least(entry) >= target:
            return _least(entry)
        return _most(entry) if _most(entry) < target else UNBOUNDED

    def answer(self, key: int, target: int) -> int:
        """Whether the value is at least the target: YES, NO or UNKNOWN."""
        entry = self._find(key)
        if not entry:
            return UNKNOWN
        if _least(entry) >= target:
            return YES
        return NO if _most(entry) < target else UNKNOWN

    def record(self, key: int, least: int, most: int) -> None:
        """Add to what is known. Of a pair, the first keeps the larger position, and the second the latest."""
        known = self._find(key)
        least = max(least, _least(known))
        most = min(most, _most(known))
        index = self._index_of(key)
        tag = _tag(key)
        first = self._entries[index]
        first_tag = first >> 22
        if self._entries[index + 1] >> 22 == tag or tag & _COUNT < first_tag & _COUNT:
            index += 1
        elif first_tag != tag:
            self._entries[index + 1] = first
        self._entries[index] = (tag << 22) | ((UNBOUNDED - most) << 11) | (UNBOUNDED + least)

    def _find(self, key: int) -> int:
        index = self._index_of(key)
        tag = _tag(key)
        first = self._entries[index]
        second = self._entries[index + 1]
        entry = first if first >> 22 == tag else second
        return entry if entry >> 22 == tag else 0

    def _index_of(self, key: int) -> int:
        return (key >> 5) & self._masks[key & _COUNT]  # the mask also clears the last bit of the count


def _tag(key: int) -> int:
    return (key >> 28 << 6) | (key & _COUNT)


def _least(entry: int) -> int:
    distance = entry & 2047
    return distance - UNBOUNDED


def _most(entry: int) -> int:
    distance = (entry >> 11) & 2047
    return UNBOUNDED - distance


def zeroed_memory(size: int, large_pages: bool = False) -> memoryview:
    """Memory that the system hands over only as it is touched."""
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(mmap.mmap(-1, size))
    memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    if large_pages:
        with suppress(OSError):  # large pages are faster, but not every kernel has them
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory)
