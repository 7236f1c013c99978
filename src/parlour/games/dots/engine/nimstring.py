"""The fight for control: who will have to open the first long chain?

Forget the score, and call it a loss to open a long chain. That game is Nimstring. A long chain is then never
touched, so it may be snapped in two, and the board falls into regions held together by short chains.

Each region has a nimber: the least number that is not the nimber of a position one move away. The nimber of
several regions is the exclusive or of theirs, and the mover loses the fight if it is zero.

To know a nimber takes a look at every move. To know that it is not n takes just one move that leads to n. So
only the small regions are worked out in full. Of the largest we ask whether it has the nimber that would
cancel theirs. The idea is Lemoine and Viennot's.
"""

from collections.abc import Callable

from parlour.games.dots.engine.board import LONG, RIM, UNBOUNDED, UNKNOWN, YES, Chain, Stopped
from parlour.games.dots.engine.ordering import History
from parlour.games.dots.engine.stack import ENDS, STACK_SIZE, Stack, zeros
from parlour.games.dots.engine.transpositions import TranspositionTable

_LARGEST_REGION = 50  # in short chains; all that follows from such a region fits on the stack
_SPLIT_FROM = 17  # chains; with fewer, to split the position after every move costs more than it saves
_POLL_EVERY = 16  # regions
_WORK_PER_CHAIN = 2  # in a region, counting as 1 each smaller nimber that has to be ruled out
_PER_WORK = 341  # of the history's score, against which a move's work is set


class Nimstring:
    def __init__(self, table: TranspositionTable) -> None:
        self._table = table
        self._stack = Stack()
        self._nodes = 0
        self._history = History()
        # For each junction. A region is named after one of its junctions, which the others lead to.
        self._long_arms = zeros(ENDS)
        self._leader = zeros(ENDS)
        self._size = zeros(ENDS)
        # For each chain.
        self._region_of_start = zeros(STACK_SIZE)
        self._region_of_end = zeros(STACK_SIZE)
        self._heads = zeros(STACK_SIZE)  # the region of which it is the first short chain; otherwise RIM
        self._lengths = zeros(STACK_SIZE)  # as far as they count
        self._work = zeros(STACK_SIZE)  # that it would take to try it as a move; 0 if it is not to be tried

    def is_lost(self, chains: list[Chain], stopped: Callable[[], bool], largest: int) -> bool:
        """Whether the mover loses the fight. Raises Stopped if a region is larger than `largest`.

        `stopped` is asked before the first region that the table does not answer, and often after.
        """
        self._stopped = stopped
        self._nodes = 0
        self._stack.load(chains)
        if self._size[self._find_regions(0, len(chains))] > min(largest, _LARGEST_REGION):
            raise Stopped
        return self._has_nimber(0, len(chains), 0)

    def _has_nimber(self, first: int, last: int, nimber: int) -> bool:
        wanted = nimber ^ self._split(first, last)
        return self._region_has_nimber(last, self._stack.top, wanted)

    def _region_has_nimber(self, first: int, last: int, nimber: int) -> bool:
        """It does if it has no smaller one, and no move leads to this one."""
        if first == last:
            return nimber == 0
        key = self._stack.key(first, last)
        answer = self._look_up(key, nimber)
        if answer != UNKNOWN:
            return answer == YES
        for smaller in range(nimber):
            if self._region_has_nimber(first, last, smaller):
                return self._record(key, nimber, False)
        return self._record(key, nimber, not self._has_move_to(first, last, key, nimber))

    def _nimber(self, first: int, last: int) -> int:
        nimber = 0
        while not self._region_has_nimber(first, last, nimber):
            nimber += 1
        return nimber

    def _has_move_to(self, first: int, last: int, key: int, nimber: int) -> bool:
        if self._nodes % _POLL_EVERY == 0 and self._stopped():
            raise Stopped
        self._nodes += 1
        # The cheapest ways to an answer come first: the table, the table again after a split, and a search.
        if self._known_to_have_move_to(first, last, key, nimber):
            return True
        if last - first >= _SPLIT_FROM:
            for chain in range(first, last):
                if not self._work[chain]:
                    continue
                if self._may_split(first, last, chain) and self._known_after_split(
                    first, last, chain, nimber
                ):
                    return True
        while True:
            easiest = self._easiest(first, last, nimber)
            if not self._work[easiest]:
                return False
            self._work[easiest] = 0
            self._stack.open(first, last, easiest)
            leads_there = self._has_nimber(last, self._stack.top, nimber)
            self._history.update(self._stack.keys[easiest], nimber, leads_there)
            if self._record(self._stack.keys_after[easiest], nimber, leads_there):
                return True

    def _known_to_have_move_to(self, first: int, last: int, key: int, nimber: int) -> bool:
        """Look each move up by its key alone, and mark those that this does not settle."""
        stack = self._stack
        stack.survey(first, last, key)
        for chain in range(first, last):
            self._table.prefetch(_question(stack.keys_after[chain], nimber))
        for chain in range(first, last):
            self._work[chain] = 0
            if stack.boxes[chain] < LONG:
                answer = self._look_up(stack.keys_after[chain], nimber)
                if answer == YES:
                    return True
                if answer == UNKNOWN:
                    self._work[chain] = self._rough_work(first, last, chain)
        return False

    def _rough_work(self, first: int, last: int, opened: int) -> int:
        """By how many chains a move leaves: one fewer for each junction where it joins two."""
        stack = self._stack
        left = last - first
        if stack.arms[stack.start[opened]] == 3:
            left -= 1
        if stack.arms[stack.end[opened]] == 3:
            left -= 1
        return _WORK_PER_CHAIN * left

    def _may_split(self, first: int, last: int, opened: int) -> bool:
        """A move at the rim leaves the region whole, unless it joins two arms into a long chain."""
        stack = self._stack
        if stack.start[opened] != RIM and stack.end[opened] != RIM:
            return True
        junction = max(stack.start[opened], stack.end[opened])  # RIM is the least
        if stack.arms[junction] != 3:
            return False
        joined = 1
        for arm in range(first, last):
            if arm != opened and (stack.start[arm] == junction or stack.end[arm] == junction):
                joined += stack.boxes[arm]
        return joined >= LONG

    def _known_after_split(self, first: int, last: int, opened: int, nimber: int) -> bool:
        """Look up the largest region that a move leaves. If it is not known, note the work it would take."""
        stack = self._stack
        stack.open(first, last, opened)
        region = stack.top
        wanted = nimber ^ self._split(last, region)
        if stack.top > region and self._look_up(stack.key(region, stack.top), wanted) == UNKNOWN:
            self._work[opened] = _WORK_PER_CHAIN * (stack.top - region) + wanted
            return False
        self._work[opened] = 0
        return self._record(
            stack.keys_after[opened], nimber, self._region_has_nimber(region, stack.top, wanted)
        )

    def _look_up(self, key: int, nimber: int) -> int:
        return self._table.answer(_question(key, nimber), 1)

    def _record(self, key: int, nimber: int, has_it: bool) -> bool:
        """The table keeps values, so a yes goes in as 1 and a no as 0. Gives the answer back."""
        value = 1 if has_it else 0
        self._table.record(_question(key, nimber), value, value)
        return has_it

    def _easiest(self, first: int, last: int, nimber: int) -> int:
        easiest = first
        least = _PER_WORK * UNBOUNDED
        for chain in range(first, last):
            if self._work[chain]:
                cost = _PER_WORK * self._work[chain] - self._history.score(self._stack.keys[chain], nimber)
                if cost < least:
                    easiest = chain
                    least = cost
        return easiest

    def _split(self, first: int, last: int) -> int:
        """Write the largest region of a position at `last:top`, and give the nimber of all the rest."""
        stack = self._stack
        largest = self._find_regions(first, last)
        nimber = 0
        for chain in range(first, last):
            region = self._heads[chain]
            if region != RIM and region != largest:
                self._copy_region(first, last, region)
                nimber ^= self._nimber(last, stack.top)
            elif stack.boxes[chain] < LONG and stack.start[chain] == stack.end[chain]:
                nimber ^= 1  # from rim to rim: one spare move
        stack.top = last
        if largest != RIM:
            self._copy_region(first, last, largest)
        return nimber

    def _find_regions(self, first: int, last: int) -> int:
        """Note the region at each end of each chain. Gives the largest, or RIM if there is none."""
        stack = self._stack
        self._extend_rim(first, last)
        for chain in range(first, last):
            if stack.boxes[chain] < LONG and stack.start[chain] != RIM and stack.end[chain] != RIM:
                self._leader[self._region(stack.start[chain])] = self._region(stack.end[chain])
        largest = RIM
        for chain in range(first, last):
            self._region_of_start[chain] = self._region(stack.start[chain])
            self._region_of_end[chain] = self._region(stack.end[chain])
            self._heads[chain] = RIM
            self._lengths[chain] = self._length_that_counts(chain)
            region = max(self._region_of_start[chain], self._region_of_end[chain])  # RIM is the least
            if stack.boxes[chain] < LONG and region != RIM:
                if not self._size[region]:
                    self._heads[chain] = region
                self._size[region] += 1
                if self._size[region] > self._size[largest]:
                    largest = region
        return largest

    def _extend_rim(self, first: int, last: int) -> None:
        """A junction with two long arms can only end up within a long chain. It is as good as the rim."""
        stack = self._stack
        for chain in range(first, last):
            self._forget(stack.start[chain])
            self._forget(stack.end[chain])
        for chain in range(first, last):
            if stack.boxes[chain] >= LONG:
                self._long_arms[stack.start[chain]] += 1
                self._long_arms[stack.end[chain]] += 1
        for chain in range(first, last):  # a loop too has two long arms at its mark
            if self._long_arms[stack.start[chain]] >= 2:
                stack.start[chain] = RIM
            if self._long_arms[stack.end[chain]] >= 2:
                stack.end[chain] = RIM

    def _length_that_counts(self, chain: int) -> int:
        """A short chain's length matters only if it may be joined to other short ones into a long chain.

        If it may not, it counts as 0, so that more regions share a key.
        """
        start = self._stack.start[chain]
        end = self._stack.end[chain]
        if (start == RIM or self._long_arms[start]) and (end == RIM or self._long_arms[end]):
            return 0
        return self._stack.boxes[chain]

    def _forget(self, end: int) -> None:
        self._long_arms[end] = 0
        self._leader[end] = end
        self._size[end] = 0

    def _region(self, junction: int) -> int:
        while self._leader[junction] != junction:
            junction = self._leader[junction]
        return junction

    def _copy_region(self, first: int, last: int, region: int) -> None:
        """Write a region at `last:top`, with each long chain snapped to a stub that runs to the rim."""
        stack = self._stack
        stack.top = last
        for chain in range(first, last):
            if stack.boxes[chain] >= LONG:
                if self._region_of_start[chain] == region:
                    stack.push(stack.start[chain], RIM, LONG)
                if self._region_of_end[chain] == region:
                    stack.push(stack.end[chain], RIM, LONG)
            elif self._region_of_start[chain] == region or self._region_of_end[chain] == region:
                stack.push(stack.start[chain], stack.end[chain], self._lengths[chain])


def _question(key: int, nimber: int) -> int:
    """The key of "has it this nimber?". It differs from the search's key, but not in the count of chains."""
    return key ^ ((nimber + 1) << 6)
