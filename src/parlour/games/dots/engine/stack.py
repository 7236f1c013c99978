"""The positions along a line of play, each a run of chains in the same flat arrays.

A position is named by the range `first:last` of its chains, and a chain by its index. The position after a
move is written just above, at `last:top`, so there is never a move to take back.

The key of a position is the sum of its chains' keys, and the key of a chain depends only on its ends and its
length. So positions whose chains wind differently, or lie elsewhere between the same ends, are one position.
"""

from hashlib import blake2b

from parlour.games.dots.engine.board import FIRST_JUNCTION, LONG, LOOP, RIM, Chain

# The sizes of the arrays, which the .pxd files repeat.
MOST_CHAINS = 128  # in a position to be searched
STACK_SIZE = 8384  # for such a position and all that follow it, each with at least one chain fewer
ENDS = 602  # the rim, the mark of a loop and every box of the largest board

_WORD = 2**64 - 1  # C cuts a number to 64 bits by itself, and Python has to be told
_HASH_MULTIPLIER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, the usual multiplier for mixing bits
# The code of a chain adds up the random names of its ends and _BOX for each box. Being a plain sum, it is
# easy to work out for two chains joined. These have 7 bytes, so that no such sum fills a word.
_NAMES = [int.from_bytes(blake2b(b"%d" % end, digest_size=7).digest()) for end in range(ENDS)]
_BOX = 0x1F83D9ABFB41BD
_SHAPE_ROUNDS = 3  # how many chains away a junction looks to tell itself from the others


def zeros(count: int) -> list[int]:
    """Compiled, a list from a function is copied into a C array, which `[0] * count` in place is not."""
    return [0] * count


def floats(count: int) -> list[float]:
    """Zeros for a C array of floats."""
    return [0.0] * count


class Stack:
    def __init__(self) -> None:
        self.start = zeros(STACK_SIZE)
        self.end = zeros(STACK_SIZE)
        self.boxes = zeros(STACK_SIZE)
        self.keys = zeros(STACK_SIZE)
        self.keys_after = zeros(STACK_SIZE)  # of the position once each short chain is opened; see `survey`
        self.top = 0
        self._codes = zeros(STACK_SIZE)
        self._names = _NAMES
        # Totals over the chains that meet at each junction, as of the last survey.
        self.arms = zeros(ENDS)
        self._codes_at = zeros(ENDS)
        self._keys_at = zeros(ENDS)
        # Room for `shape_key` to work in.
        self._junctions = zeros(ENDS)
        self._looks = zeros(ENDS)
        self._sees = zeros(ENDS)

    def load(self, chains: list[Chain]) -> None:
        self.top = 0
        for chain in chains:
            self.push(chain.start, chain.end, chain.boxes)

    def push(self, start: int, end: int, boxes: int) -> None:
        chain = self.top
        self.start[chain] = start
        self.end[chain] = end
        self.boxes[chain] = boxes
        self._codes[chain] = self._names[start] + self._names[end] + boxes * _BOX
        self.keys[chain] = _hash(self._codes[chain])
        self.top += 1

    def spare(self, chain: int) -> int:
        """The boxes of a long chain that its taker must leave to keep control."""
        return 4 if self.start[chain] == LOOP else 2

    # Moves

    def open(self, first: int, last: int, opened: int) -> int:
        """Write at `last:top` what is left once a chain is opened and taken, and count the boxes taken."""
        self.repeat(first, last)
        return self.cut(last, last + opened - first)

    def without_a_pair(self, first: int, last: int) -> int:
        """Write at `last:top` the position less two like short chains from rim to rim, and count their boxes.

        Such a pair changes no margin: if one player opens either, the other takes it and opens its twin.
        With no pair, nothing is written.
        """
        for chain in range(first, last):
            if self.start[chain] == self.end[chain] == RIM and self.boxes[chain] < LONG:
                for twin in range(first, chain):
                    if self.keys[twin] == self.keys[chain]:
                        self.repeat(first, last)
                        self._remove(last + chain - first)
                        self._remove(last + twin - first)
                        return 2 * self.boxes[chain]
        return 0

    def repeat(self, first: int, last: int) -> None:
        """Copy a position to `last:top`."""
        size = last - first
        for chain in range(first, last):
            self._copy(chain, chain + size)
        self.top = last + size

    def cut(self, first: int, opened: int) -> int:
        """Take a chain out of the position `first:top` itself, and count the boxes taken."""
        start = self.start[opened]
        end = self.end[opened]
        boxes = self.boxes[opened]
        self._remove(opened)
        if start == end and start >= FIRST_JUNCTION:  # the junction has lost two arms at once
            return boxes + self._dissolve(first, start)
        self._mend(first, start)
        self._mend(first, end)
        return boxes

    def _mend(self, first: int, end: int) -> None:
        """A junction that is down to two arms becomes a box of the chain that they make."""
        if end < FIRST_JUNCTION:
            return
        arms = 0
        for chain in range(first, self.top):
            if self.start[chain] == end:
                arms += 1
            if self.end[chain] == end:
                arms += 1
        if arms == 2:
            self._dissolve(first, end)

    def _dissolve(self, first: int, junction: int) -> int:
        """Do away with a junction that has one or two arms left, and count the boxes taken with it."""
        boxes = 1
        start = end = LOOP  # until an arm is found that leads somewhere else
        for chain in range(self.top - 1, first - 1, -1):
            if self.start[chain] == junction or self.end[chain] == junction:
                boxes += self.boxes[chain]
                if self.start[chain] != self.end[chain]:
                    start = end
                    end = self.start[chain] + self.end[chain] - junction  # its far end
                self._remove(chain)
        if start == LOOP and end != LOOP:  # one arm: it was the stem of a loop, and is taken with the loop
            self._mend(first, end)
            return boxes
        self.push(start, end, boxes)
        return 0

    def _copy(self, chain: int, at: int) -> None:
        self.start[at] = self.start[chain]
        self.end[at] = self.end[chain]
        self.boxes[at] = self.boxes[chain]
        self.keys[at] = self.keys[chain]
        self._codes[at] = self._codes[chain]

    def _remove(self, chain: int) -> None:
        self.top -= 1
        self._copy(self.top, chain)

    # Keys

    def key(self, first: int, last: int) -> int:
        key = 0
        for chain in range(first, last):
            key += self.keys[chain]
        return key & _WORD

    def survey(self, first: int, last: int, key: int) -> None:
        """Count the arms of each junction, and fill in `keys_after`, for the position with this key.

        Those are the keys that `open` would lead to, at a fraction of the cost. Where chains close into a
        loop, one comes out as the key of no position, which is merely never found. A long chain gets 0.
        """
        for chain in range(first, last):
            start = self.start[chain]
            end = self.end[chain]
            self.arms[start] = self._codes_at[start] = self._keys_at[start] = 0
            self.arms[end] = self._codes_at[end] = self._keys_at[end] = 0
        for chain in range(first, last):
            self._attach(chain, self.start[chain])
            self._attach(chain, self.end[chain])
        self.arms[RIM] = 0
        self.arms[LOOP] = 0
        for chain in range(first, last):
            self.keys_after[chain] = self._key_after(key, chain) if self.boxes[chain] < LONG else 0

    def shape_key(self, first: int, last: int) -> int:
        """A key that a position shares with its mirror images, and others whose chains connect as its own do.

        Junctions are named for what lies around them, instead of for their place on the board. No two get the
        same name, so positions of different shapes never share a key.
        """
        count = self._list_junctions(first, last)
        self._looks[RIM] = self._names[RIM]
        self._looks[LOOP] = self._names[LOOP]
        for _ in range(_SHAPE_ROUNDS):
            self._look_around(first, last, count)
        for index in range(count):
            junction = self._junctions[index]
            look = self._sees[junction]
            for earlier in range(index):
                if self._sees[self._junctions[earlier]] == self._sees[junction]:
                    look += _BOX  # those that still look alike are told apart by their order
            self._looks[junction] = _hash(look & _WORD)
        key = 0
        for chain in range(first, last):
            ends = self._looks[self.start[chain]] + self._looks[self.end[chain]]
            key += _hash((ends + self.boxes[chain] * _BOX) & _WORD)
        return key & _WORD

    def _list_junctions(self, first: int, last: int) -> int:
        """Put each junction in `_junctions` once, all looking the same, and count them."""
        for chain in range(first, last):
            self._looks[self.start[chain]] = 0
            self._looks[self.end[chain]] = 0
        self._looks[RIM] = self._looks[LOOP] = 1  # as if listed already
        count = 0
        for chain in range(first, last):
            count = self._list(self.start[chain], count)
            count = self._list(self.end[chain], count)
        return count

    def _list(self, end: int, count: int) -> int:
        """Add an end to the list, unless it is there. A branch would be slower than a needless write."""
        is_new = 1 - self._looks[end]
        self._looks[end] = 1
        self._junctions[count] = end
        return count + is_new

    def _look_around(self, first: int, last: int, count: int) -> None:
        """Let each junction look like what it sees: the lengths of its arms and the looks of their ends."""
        for index in range(count):
            self._sees[self._junctions[index]] = 0
        for chain in range(first, last):
            start = self.start[chain]
            end = self.end[chain]
            length = self.boxes[chain] * _BOX
            self._sees[start] += _hash((self._looks[end] + length) & _WORD)
            self._sees[end] += _hash((self._looks[start] + length) & _WORD)
        for index in range(count):
            junction = self._junctions[index]
            self._looks[junction] = self._sees[junction]

    def _attach(self, chain: int, end: int) -> None:
        self.arms[end] += 1
        self._codes_at[end] += self._codes[chain]
        self._keys_at[end] += self.keys[chain]

    def _key_after(self, key: int, opened: int) -> int:
        key += self._joining(opened, self.start[opened]) + self._joining(opened, self.end[opened])
        return (key - self.keys[opened]) & _WORD

    def _joining(self, opened: int, end: int) -> int:
        """The change in the key at one end of an opened chain, where two other arms may become one chain."""
        joined = self._codes_at[end] - self._codes[opened] - 2 * self._names[end] + _BOX
        change = _hash(joined) - (self._keys_at[end] - self.keys[opened])
        return change if self.arms[end] == 3 else 0


def _hash(code: int) -> int:
    """The key of a chain. Its lowest 6 bits make 1, so those of a sum of keys count the chains."""
    code = ((code ^ (code >> 32)) * _HASH_MULTIPLIER) & _WORD
    return ((code ^ (code >> 32)) >> 6 << 6) | 1
