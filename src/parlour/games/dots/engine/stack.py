"""The positions along a line of play, each a run of chains in the same flat arrays.

A position is named by the range `first:last` of its chains. Its key is the sum of theirs, and the key of a
chain depends only on its ends and its length. So positions whose chains wind differently, or lie elsewhere
between the same ends, are one position.
"""

from hashlib import blake2b

from parlour.games.dots.engine.board import FIRST_JUNCTION, LOOP, Chain

# The sizes of the arrays, which the .pxd files repeat.
ROOM = 8384  # the most that a search or a nimber can need
ENDS = 602  # the rim, the mark of a loop and every box of the largest board

_WORD = 2**64 - 1
_SCRAMBLER = 0x9E3779B97F4A7C15
# The code of a chain adds up the names of its ends and a number for each box. No sum of codes fills a word.
_NAMES = [int.from_bytes(blake2b(b"%d" % end, digest_size=7).digest()) for end in range(ENDS)]
_BOX = 0x1F83D9ABFB41BD


def zeros(count: int) -> list[int]:
    """Compiled, a list from a function is copied into a C array, which `[0] * count` in place is not."""
    return [0] * count


class Stack:
    def __init__(self) -> None:
        self.start = zeros(ROOM)
        self.end = zeros(ROOM)
        self.boxes = zeros(ROOM)
        self.keys = zeros(ROOM)
        self.top = 0
        self._names = _NAMES
        # Totals over the chains that meet at each junction, as of the last survey.
        self.arms = zeros(ENDS)
        self._codes_at = zeros(ENDS)
        self._keys_at = zeros(ENDS)

    def load(self, chains: list[Chain]) -> None:
        self.top = 0
        for chain in chains:
            self.push(chain.start, chain.end, chain.boxes)

    def push(self, start: int, end: int, boxes: int) -> None:
        top = self.top
        self.start[top], self.end[top], self.boxes[top] = start, end, boxes
        self.keys[top] = _scramble(self._code(top))
        self.top = top + 1

    def key(self, first: int, last: int) -> int:
        key = 0
        for chain in range(first, last):
            key += self.keys[chain]
        return key & _WORD

    def open(self, first: int, last: int, opened: int) -> int:
        """Write at `last:top` what is left once a chain is opened and taken, and count the boxes taken."""
        start, end = self.start[opened], self.end[opened]
        at_start = at_end = 0
        for chain in range(first, last):
            self._copy(chain, chain + last - first)
            at_start += (self.start[chain] == start) + (self.end[chain] == start)
            at_end += (self.start[chain] == end) + (self.end[chain] == end)
        self.top = last + last - first
        self._remove(opened + last - first)
        if start == end:
            return self.boxes[opened] + (self._mend(last, start) if start >= FIRST_JUNCTION else 0)
        if start >= FIRST_JUNCTION and at_start == 3:
            self._mend(last, start)
        if end >= FIRST_JUNCTION and at_end == 3:
            self._mend(last, end)
        return self.boxes[opened]

    def survey(self, first: int, last: int) -> None:
        """Prepare for `key_after` in this position."""
        for chain in range(first, last):
            start, end = self.start[chain], self.end[chain]
            self.arms[start] = self._codes_at[start] = self._keys_at[start] = 0
            self.arms[end] = self._codes_at[end] = self._keys_at[end] = 0
        for chain in range(first, last):
            self._attach(chain, self.start[chain])
            self._attach(chain, self.end[chain])
        self.arms[0] = self.arms[1] = 0

    def key_after(self, key: int, opened: int) -> int:
        """The key that `open` would lead to, at a fraction of the cost.

        Where chains close into a loop it comes out as the key of no position, which is merely never found.
        """
        key += self._joining(opened, self.start[opened]) + self._joining(opened, self.end[opened])
        return key - self.keys[opened] & _WORD

    def _attach(self, chain: int, junction: int) -> None:
        self.arms[junction] += 1
        self._codes_at[junction] += self._code(chain)
        self._keys_at[junction] += self.keys[chain]

    def _joining(self, opened: int, junction: int) -> int:
        """The change in the key if the two other arms of a junction become one chain."""
        joined = self._codes_at[junction] - self._code(opened) - 2 * self._names[junction] + _BOX
        change = _scramble(joined) - (self._keys_at[junction] - self.keys[opened])
        return change * (self.arms[junction] == 3)

    def _mend(self, first: int, junction: int) -> int:
        """Do away with a junction that has under three arms left, and count the boxes taken with it."""
        boxes = 1
        start = end = LOOP
        for chain in range(self.top - 1, first - 1, -1):
            if self.start[chain] == junction or self.end[chain] == junction:
                boxes += self.boxes[chain]
                if self.start[chain] != self.end[chain]:
                    start, end = end, self.start[chain] + self.end[chain] - junction
                self._remove(chain)
        if start != LOOP or end == LOOP:
            self.push(start, end, boxes)
            return 0
        # One arm: the junction held a loop on a stem, and the stem goes too.
        arms = 0
        for chain in range(first, self.top):
            arms += (self.start[chain] == end) + (self.end[chain] == end)
        if end >= FIRST_JUNCTION and arms == 2:
            self._mend(first, end)
        return boxes

    def _code(self, chain: int) -> int:
        return self._names[self.start[chain]] + self._names[self.end[chain]] + self.boxes[chain] * _BOX

    def _copy(self, chain: int, place: int) -> None:
        self.start[place] = self.start[chain]
        self.end[place] = self.end[chain]
        self.boxes[place] = self.boxes[chain]
        self.keys[place] = self.keys[chain]

    def _remove(self, chain: int) -> None:
        self.top -= 1
        self._copy(self.top, chain)


def _scramble(code: int) -> int:
    """The key of a chain. Its low 6 bits are 1, so those of a sum of keys count the chains."""
    code = (code ^ code >> 32) * _SCRAMBLER & _WORD
    return (code ^ code >> 32) >> 6 << 6 | 1
