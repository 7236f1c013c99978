"""A check of the coach's sentences by brute force. It imports nothing of Parlour.

A position is a frozenset of drawn lines. A sentence is read as a learner would read it, and each claim
is worked out from the rules alone.
"""

import re
from functools import cache
from itertools import count

import numpy as np

NAMES = "Mover", "Opponent", "Worse", "Better"
NUMBERS = {"two": 2, "four": 4, "none": 0}
FATE = r"(draws|wins by \d+|loses by \d+)"
BOXES = r"(\d+) box(?:es)?"


class Oracle:
    """Knows the margin of every position that can follow from one."""

    def __init__(self, rows, cols, drawn):
        self.dots = (rows + 1) * (cols + 1)
        self.boxes = [
            frozenset({("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)})
            for r in range(rows)
            for c in range(cols)
        ]
        self.lines = frozenset().union(*self.boxes)
        self._bits = {line: 1 << n for n, line in enumerate(sorted(self.lines - drawn))}
        subsets = np.arange(1 << len(self._bits))
        sizes = sum((subsets >> n) & 1 for n in range(len(self._bits)))
        self._margins = np.where(subsets, -99, 0)  # by the lines that are open
        for size in range(1, len(self._bits) + 1):
            layer = subsets[sizes == size]
            for line, bit in self._bits.items():
                left = layer[layer & bit > 0]
                closed = sum(left & self._mask(box) == bit for box in self.boxes if line in box)
                then = self._margins[left ^ bit]
                self._margins[left] = np.maximum(self._margins[left], np.where(closed, closed + then, -then))

    def margin(self, drawn):
        """Of the mover, over the open boxes."""
        return int(self._margins[self._mask(self.lines - drawn)])

    def value(self, drawn, line):
        closed, then = self.closes(drawn, line), self.margin(drawn | {line})
        return closed + then if closed else -then

    def closes(self, drawn, line):
        return sum(line in box and len(box - drawn) == 1 for box in self.boxes)

    def all_taken(self, drawn):
        while last_sides := [box - drawn for box in self.boxes if len(box - drawn) == 1]:
            drawn = drawn.union(*last_sides)
        return drawn

    def taken_between(self, earlier, later):
        return {box for box in self.boxes if box <= later and not box <= earlier}

    def offered(self, drawn):
        return self.taken_between(drawn, self.all_taken(drawn))

    def gift(self, drawn, line):
        return self.offered(drawn | {line})

    def is_loop(self, drawn, boxes):
        """A chain has one open line more than it has boxes, and a loop has as many."""
        return all(len(box - drawn) == 2 for box in boxes) and len(frozenset().union(*boxes) - drawn) == len(
            boxes
        )

    def handouts(self, drawn):
        """Yield the size of each gift with which the mover can end the turn, and make its taker go on."""
        rest = self.all_taken(drawn)
        for line in rest - drawn:
            after = drawn | {line}
            if self.closes(drawn, line):
                yield from self.handouts(after)
            elif all(self.closes(after, other) for other in rest - after):
                yield len(self.offered(after))

    def cheapest_handout(self, drawn):
        return min(self.handouts(drawn), default=None)

    def fight(self, drawn, lines):
        """Who opens the first long chain or loop (0 for the mover), and how many long chains are opened."""
        seat, openers, long_chains = 0, [], 0
        for line in lines:
            if not self.offered(drawn) and len(boxes := self.gift(drawn, line)) >= 3:
                if not openers:  # "must"
                    assert all(len(self.gift(drawn, other)) >= 3 for other in self.lines - drawn)
                openers.append(seat)
                long_chains += not self.is_loop(drawn, boxes)
            seat ^= not self.closes(drawn, line)
            drawn |= {line}
        return openers[0], long_chains

    def check_best_play(self, drawn, lines):
        for line in lines:
            assert line not in drawn and self.value(drawn, line) == self.margin(drawn)
            drawn |= {line}
        assert drawn == self.lines

    def wins_nimstring(self, drawn, line):
        after = drawn | {line}
        return not self._can_be_declined(after) and self._is_lost(self.all_taken(after))

    @cache  # noqa: B019 (an oracle is small)
    def nimber(self, left):
        """The value in Nimstring of some open lines, which touch no others."""
        moves = [self.lines - left | {line} for line in left]
        reached = {
            self.nimber(self.lines - self.all_taken(after))
            for after in moves
            if not self._can_be_declined(after)
        }
        return next(n for n in count() if n not in reached)

    @cache  # noqa: B019
    def _is_lost(self, drawn):
        return not any(self.wins_nimstring(drawn, line) for line in self.lines - drawn)

    @cache  # noqa: B019
    def _can_be_declined(self, drawn):
        return any(self.handouts(drawn))

    def _mask(self, lines):
        return sum(self._bits.get(line, 0) for line in lines)


class Claims:
    """Checks what is said of two lines of a position. The options have `line` and `sequel`."""

    def __init__(self, oracle, drawn, lead, worse, better, favoured_parity):
        self.oracle, self.drawn, self.lead = oracle, drawn, lead
        self.worse, self.better, self.favoured_parity = worse, better, favoured_parity

    def check(self, text):
        """Return the kinds of claim that the text makes. It may say nothing else."""
        kinds = []
        while text:
            [(kind, found)] = [
                (kind, found) for kind, form in FORMS.items() if (found := re.match(form, text))
            ]
            getattr(self, kind)(*map(_number, found.groups()))
            kinds.append(kind)
            text = text[found.end() :].strip()
        return kinds

    def margins(self, worse, better):
        assert [self.lead + value for value in self._of_both(self.oracle.value)] == [worse, better]
        assert worse < better

    def control_is_worth(self, price, rest):
        oracle, drawn = self.oracle, self.drawn
        offered = len(oracle.offered(drawn))
        assert rest == oracle.margin(oracle.all_taken(drawn)) < -price
        assert self._of_both(oracle.value) == [offered + rest, offered - 2 * price - rest]

    def control_is_not_worth(self, price, rest):
        oracle, drawn = self.oracle, self.drawn
        assert rest == oracle.margin(oracle.all_taken(drawn)) > -price == -len(oracle.offered(drawn))
        assert self._of_both(oracle.value) == [-price - rest, price + rest]
        assert list(map(bool, self._of_both(oracle.closes))) == [False, True]

    def leaves_boxes(self, left):
        assert list(map(bool, self._of_both(self.oracle.closes))) == [False, True]
        assert self._gifts()[0] == left

    def leaves_more(self, more, fewer):
        assert self._of_both(self.oracle.closes) == [0, 0]
        assert self._gifts() == [more, fewer] and more > fewer

    def pair(self):
        worse, better = self._of_both(self.oracle.gift)
        assert worse == better and len(worse) == 2
        assert self._prices() == [2, None]

    def loop(self):
        assert [self.oracle.is_loop(self.drawn, gift) for gift in self._of_both(self.oracle.gift)] == [
            False,
            True,
        ]
        assert self._prices() == [2, 4]

    def gives_more(self, more, fewer):
        assert not self.oracle.offered(self.drawn)
        assert self._gifts() == [more, fewer] and more > fewer

    def sacrifice(self, boxes):
        assert self._gifts() == [0, boxes] and boxes

    def count(self, parity, worse, better):
        assert self._fights() == [(0, worse), (1, better)]
        assert better % 2 == (parity == "odd") == self.favoured_parity != worse % 2

    def opener(self):
        assert [opener for opener, _ in self._fights()] == [0, 1]

    def _of_both(self, function):
        return [function(self.drawn, option.line) for option in (self.worse, self.better)]

    def _gifts(self):
        return list(map(len, self._of_both(self.oracle.gift)))

    def _prices(self):
        return self._of_both(lambda drawn, line: self.oracle.cheapest_handout(drawn | {line}))

    def _fights(self):
        """Control must be forced after each line, and not just come about in the play that is shown."""
        assert self._of_both(self.oracle.wins_nimstring) == [False, True]
        return [
            self.oracle.fight(self.drawn, (option.line, *option.sequel))
            for option in (self.worse, self.better)
        ]


THE_REST = rf"its price of (two|four) boxes: whoever moves first in the rest of the board {FATE} there\."
FORMS = {
    "margins": rf"With best play Worse {FATE}, and Better {FATE}\.",
    "control_is_worth": rf"Control is worth {THE_REST} Better keeps it, and Worse gives it up\.",
    "control_is_not_worth": rf"Control is not worth {THE_REST} Worse pays for it, and Better takes\.",
    "leaves_boxes": rf"Worse leaves {BOXES} to Opponent, and Better takes a box first\.",
    "leaves_more": rf"Worse leaves {BOXES} to Opponent, and Better only (\d+)\.",
    "pair": r"Worse opens a chain of two at its end, so it can be handed back\. "
    r"Better opens it in the middle\.",
    "loop": r"Worse opens a chain, where Opponent can keep control for two boxes\. "
    r"Better opens a loop, where that costs four\.",
    "gives_more": rf"Worse gives away {BOXES}, and Better (?:only )?(\d+|none)\.",
    "sacrifice": rf"Worse is safe, but Better sacrifices {BOXES}\.",
    "count": r"An (odd|even) number of long chains favours Mover\. The play that follows Worse has (\d+), "
    r"and Mover must open first\. After Better it has (\d+), and Opponent must\.",
    "opener": r"In the play that follows Worse, Mover must open the first long chain or loop\. "
    r"After Better, Opponent must\.",
}


def _number(word):
    """Read a number or a margin. Any other word stays as it is."""
    if word in NUMBERS or word == "draws":
        return NUMBERS.get(word, 0)
    digits = word.rpartition(" ")[2]
    if not digits.isdigit():
        return word
    return -int(digits) if word.startswith("loses") else int(digits)
