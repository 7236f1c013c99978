"""The choice of a move: rank the options by the long-chain fight, then prove what time allows."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from parlour.core.rng import Rng
from parlour.games.dots.engine.board import FIRST_JUNCTION, Board, Chain, Stopped
from parlour.games.dots.engine.estimate import after, estimate, expense
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.search import MOST_CHAINS, Search
from parlour.games.dots.engine.transpositions import Transpositions
from parlour.games.dots.rules import Line

_CONTROL_DECIDES = 30  # with more open boxes than this, control is worth nearly any sacrifice
_ALWAYS_EXACT = 24  # chains; so few that the best margin is worth waiting for


class Verdict(NamedTuple):
    line: Line
    value: int | None  # the mover's margin over the open boxes, if proved


class _Option(NamedTuple):
    line: Line
    rest: list[Chain]  # once the boxes that this puts on offer are gone
    # The opponent picks one outcome: the mover's net gain, and whether the mover starts the rest.
    outcomes: tuple[tuple[int, bool], ...]


class Engine:
    """Keeps what it has proved from one position to the next."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes

    def analyse(self, board: Board, lead: int, rng: Rng, seconds: float, polish: float) -> Verdict:
        """Play for the win. Once the result is certain, spend at most `polish` seconds on the margin."""
        deadline = time.monotonic() + seconds

        def stopped() -> bool:
            return time.monotonic() >= deadline

        options = self._options(board, rng, seconds, stopped)
        if not _within_reach(options[0].rest, seconds):
            return Verdict(options[0].line, None)
        least, most = -board.open_boxes(), board.open_boxes()
        target, step = 1 - lead + (1 - lead + most) % 2, 2
        best = None
        with suppress(Stopped):
            while least < most:
                target = min(max(target, least + 2), most)
                if self._find(options, target, stopped):
                    best, least = options[0], target
                    target += step
                else:
                    most = target - 2
                    target -= step
                if least + lead > 0 or most + lead < 0:
                    step = min(2 * step, (most - least) // 4 * 2) or 2
                    if len(options[0].rest) > _ALWAYS_EXACT:
                        deadline = min(deadline, time.monotonic() + polish)
        return Verdict((best or options[0]).line, least if least == most else None)

    def margin(self, board: Board, should_stop: Callable[[], bool]) -> int | None:
        """The mover's margin over the open boxes with best play, by search alone. None if stopped."""
        taken, offer, left = board.take_all()
        chains = left.chains()
        if len(chains) > MOST_CHAINS:
            return None
        least, most = -left.open_boxes(), left.open_boxes()
        try:
            while least < most:
                # Margins go in steps of two. This is the middle one of those above `least`.
                target = most - (most - least) // 4 * 2
                if self._search.reaches(chains, target, should_stop):
                    least = target
                else:
                    most = target - 2
        except Stopped:
            return None
        if offer is None:
            return taken + least
        return max(taken + least, taken - 2 * offer.boxes - least)

    def ponder(self, board: Board, lead: int, seconds: float, stopped: Callable[[], bool]) -> None:
        """Look for a winning answer to each move that the mover has."""
        options = self._options(board, Rng("ponder"), seconds, stopped)
        if _within_reach(options[0].rest, seconds):
            with suppress(Stopped):
                for option in options:
                    self._reaches(option, -lead, stopped)

    def _find(self, options: list[_Option], target: int, stopped: Callable[[], bool]) -> bool:
        """Bring an option that reaches the target to the front, if there is one.

        When stopped, the one in front is still the best guess: a bad move is usually refuted quickly. When
        all fail, those that held out longest come first, since there the opponent is likeliest to slip.
        """
        for index, option in enumerate(options):
            with suppress(Stopped):
                if self._reaches(option, target, lambda: True):  # from the table alone
                    options.insert(0, options.pop(index))
                    return True
        effort = {}
        for _ in range(len(options)):
            before = self._search.nodes
            if self._reaches(options[0], target, stopped):
                return True
            effort[options[0].line] = self._search.nodes - before
            options.append(options.pop(0))
        options.sort(key=lambda option: -effort[option.line].bit_length())
        return False

    def _reaches(self, option: _Option, target: int, stopped: Callable[[], bool]) -> bool:
        return all(
            self._search.reaches(option.rest, target - gain, stopped)
            if starts
            else not self._search.reaches(option.rest, gain - target + 1, stopped)
            for gain, starts in option.outcomes
        )

    def _options(self, board: Board, rng: Rng, seconds: float, stopped: Callable[[], bool]) -> list[_Option]:
        """What the mover can do, the likeliest first. Far beyond the reach of a search, that one alone."""
        if capture := board.capture():
            taken, offer, left = board.take_all()
            rest = left.chains()
            take = _Option(capture[0], rest, ((taken, True),))
            if offer is None:
                return [take]
            line = offer.decline if capture[1] else capture[0]
            decline = _Option(line, rest, ((taken - 2 * offer.boxes, False),))
            return [decline, take] if self._control_is_worth(offer.boxes, rest, stopped) else [take, decline]
        chains = board.chains()
        distinct = {chain[:3]: chain for chain in chains}.values()
        ranked = sorted(distinct, key=lambda chain: (expense(chain), rng.below(2**32)))
        if _within_reach(after(chains, ranked[0])[1], seconds):
            # Moves that leave the fewest chains are the quickest to prove or refute.
            ranked.sort(key=lambda chain: (expense(chain), len(after(chains, chain)[1])))
        if board.open_boxes() > _CONTROL_DECIDES and (
            winner := self._winning_control(chains, ranked, stopped)
        ):
            ranked.sort(key=lambda chain: chain is not winner)
        first = _opening(chains, ranked[0])
        if not _within_reach(first.rest, seconds):
            return [first]
        return [_opening(chains, chain) for chain in ranked]

    def _winning_control(
        self, chains: list[Chain], ranked: list[Chain], stopped: Callable[[], bool]
    ) -> Chain | None:
        """The first move that is seen to win the long-chain fight."""
        with suppress(Stopped):
            if self._nimstring.nimber(chains, stopped):
                for chain in ranked:
                    if chain.boxes < 3 and not self._nimstring.nimber(after(chains, chain)[1], stopped):
                        return chain
        return None

    def _control_is_worth(self, boxes: int, rest: list[Chain], stopped: Callable[[], bool]) -> bool:
        if all(chain.boxes >= 3 for chain in rest):
            return -estimate(rest) > boxes
        with suppress(Stopped):
            if sum(chain.boxes for chain in rest) > _CONTROL_DECIDES // 2:
                # The estimate is a fair guess at the worth of control, but not at who gets it.
                return not self._nimstring.nimber(rest, stopped) and abs(estimate(rest)) > boxes
        return False

    @cached_property
    def _table(self) -> Transpositions:
        return Transpositions(self._megabytes)

    @cached_property
    def _search(self) -> Search:
        return Search(self._table)

    @cached_property
    def _nimstring(self) -> Nimstring:
        return Nimstring(self._table)


def _opening(chains: list[Chain], chain: Chain) -> _Option:
    given, rest = after(chains, chain)
    declined = ((2 * chain.spare() - given, True),) if given >= 3 else ()
    return _Option(chain.line, rest, ((-given, False), *declined))


def _within_reach(chains: list[Chain], seconds: float) -> bool:
    """Whether a search has a chance of proving anything. Chains that meet no others add little work."""
    tangled = sum(max(chain.start, chain.end) >= FIRST_JUNCTION for chain in chains)
    # The other moves from the same position leave up to three chains more.
    return len(chains) + 3 <= MOST_CHAINS and tangled <= max(_ALWAYS_EXACT, 37 + 2 * math.log2(seconds))
