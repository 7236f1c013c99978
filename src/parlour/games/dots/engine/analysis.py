"""The choice of a move. There are three ways to it, and each takes over as the end of the game comes nearer.

Far from the end, the engine fights for control. Then it guesses, by searches that try more and more of the
moves. At last it proves.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from parlour.core.rng import Rng
from parlour.games.dots.engine.board import LONG, Board, Chain, Stopped
from parlour.games.dots.engine.clock import Clock, reach
from parlour.games.dots.engine.control import Control
from parlour.games.dots.engine.estimate import after, count_boxes, expense, tangle
from parlour.games.dots.engine.intuition import Intuition, learnt_weights
from parlour.games.dots.engine.search import COMPILED, EXACT, MOST_GUESSED, Search
from parlour.games.dots.engine.stack import MOST_CHAINS
from parlour.games.dots.engine.transpositions import Transpositions
from parlour.games.dots.rules import Line

# How many tangled chains leave a search some hope, given a second.
_PROOF_REACH = 37
_GUESS_REACH = 41
_SURE_REACH = 31  # so few are nearly always proved
_ALWAYS_EXACT = 24  # chains; so few that the best margin is worth waiting for
_DOUBTS = (2.3, 3.0, 3.7, 4.5)  # each takes about four times as long as the one before

# The more boxes are open, the more control is worth. These figures are the ones that won the most games.
_CONTROL_MATTERS = 20  # with more open boxes than this, the engine fights for it
_CONTROL_DECIDES = 30  # with more than this, Nimstring is a better guide than a guess
# The part of the time that goes on control, if a search is to follow.
_SHARE_BEFORE_GUESS = 0.15
_SHARE_BEFORE_PROOF = 0.75

# In the order of a guess's options, what counts against a rating.
_PER_BOX_GIVEN = 0.3
_PER_CHAIN_LEFT = 0.1


class Verdict(NamedTuple):
    line: Line
    value: int | None  # the mover's margin over the open boxes, if proved


class _Outcome(NamedTuple):
    gain: int  # the mover's boxes, less the opponent's
    starts: bool  # whether it is then the mover who must open a chain of the rest


class _Option(NamedTuple):
    line: Line
    rest: list[Chain]  # once the boxes that this puts on offer are gone
    outcomes: list[_Outcome]  # the opponent picks one
    rating: float = 0  # by the intuition


class Engine:
    """Keeps what it has found from one position to the next."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes

    def analyse(self, board: Board, lead: int, rng: Rng, seconds: float, polish: float) -> Verdict:
        """Play for the win. Once the result is certain, spend at most `polish` seconds on the margin."""
        clock = Clock(seconds)
        boxes = board.open_boxes()
        to_win = _least_margin(1 - lead, boxes)
        to_draw = _least_margin(-lead, boxes)
        chains = board.take_all()[2].chains()
        if board.capture():
            options = self._ways_to_take(board, chains, clock)
        else:
            options = self._ways_to_open(chains, to_win, rng, clock)
        doubts = _doubts(chains, seconds)
        if doubts and not self._is_proved(options, to_win):
            self._guess(options, to_win, to_draw, doubts, clock)
        if _can_prove(chains, seconds):
            return self._prove(options, boxes, lead, clock, polish)
        return Verdict(options[0].line, None)

    def margin(self, board: Board, should_stop: Callable[[], bool]) -> int | None:
        """The mover's margin over the open boxes with best play, by search alone. None if stopped."""
        taken, offer, left = board.take_all()
        chains = left.chains()
        if len(chains) > MOST_CHAINS:
            return None
        least, most = -left.open_boxes(), left.open_boxes()
        # Most games are close, so the questions start at a draw and go outwards one step at a time.
        target = _least_margin(0, most)
        try:
            while least < most:
                target = min(max(target, least + 2), most)
                if self._search.reaches(chains, target, should_stop):
                    least = target
                else:
                    most = target - 2
                if len(chains) <= _ALWAYS_EXACT:  # so near the end, the margin may well be large
                    target = _halfway(least, most)
        except Stopped:
            return None
        if offer is None:
            return taken + least
        return max(taken + least, taken - 2 * offer.boxes - least)

    def ponder(self, board: Board, lead: int, seconds: float, stopped: Callable[[], bool]) -> None:
        """Look for a winning answer to each move that the mover has."""
        chains = board.take_all()[2].chains()
        doubts = _doubts(chains, seconds)
        if _can_prove(chains, seconds):
            doubts.append(EXACT)
        if not doubts:
            return
        if board.capture():
            options = _captures(board, chains)
        else:
            options = [_opening(chains, chain) for chain in sorted(chains, key=expense)]
        with suppress(Stopped):
            for doubt in doubts:
                for option in options:
                    self._reaches(option, -lead, stopped, doubt)

    # The options, with the likeliest first

    def _ways_to_take(self, board: Board, rest: list[Chain], clock: Clock) -> list[_Option]:
        options = _captures(board, rest)
        offer = board.take_all()[1]
        if offer and self._control.is_worth(offer.boxes, rest, _time_for_control(rest, clock)):
            options.reverse()
        return options

    def _ways_to_open(self, chains: list[Chain], target: int, rng: Rng, clock: Clock) -> list[_Option]:
        """Beyond the reach of any search, just the best one."""
        distinct = {(chain.start, chain.end, chain.boxes): chain for chain in chains}
        moves = sorted(distinct.values(), key=lambda chain: (expense(chain), rng.below(2**32)))
        fights = count_boxes(chains) > _CONTROL_MATTERS
        if fights:
            moves = self._control.rank(chains, moves, rng, _time_for_control(chains, clock))
        if _can_guess(chains, clock.seconds):
            ratings = dict(zip(chains, self._search.ratings(chains, target), strict=True))
            options = [_opening(chains, move)._replace(rating=ratings[move]) for move in moves]
            options.sort(key=_appeal, reverse=True)
        elif _can_prove(chains, clock.seconds):
            options = [_opening(chains, move) for move in moves]
            # Moves that leave the fewest chains are the quickest to prove or refute.
            options.sort(key=lambda option: (_boxes_given(option), len(option.rest)))
        else:
            return [_opening(chains, moves[0])]
        if fights:  # the move for control stands, unless a search refutes it
            options.sort(key=lambda option: option.line != moves[0].line)
        return options

    # Searching

    def _guess(
        self, options: list[_Option], to_win: int, to_draw: int, doubts: list[float], clock: Clock
    ) -> None:
        """Bring the likeliest option to the front. Each guess begins with the choice of the one before."""
        with suppress(Stopped):
            for doubt in doubts:
                wins = self._find(options, to_win, clock.is_up, doubt)
                if not wins and to_draw < to_win:
                    self._find(options, to_draw, clock.is_up, doubt)

    def _prove(self, options: list[_Option], boxes: int, lead: int, clock: Clock, polish: float) -> Verdict:
        """Close in on the best margin from both sides, beginning with the question of who wins."""
        least, most = -boxes, boxes
        target = _least_margin(1 - lead, boxes)
        step = 2
        best = None
        with suppress(Stopped):
            while least < most:
                target = min(max(target, least + 2), most)
                if self._find(options, target, clock.is_up, EXACT):
                    best = options[0]
                    least = target
                    target += step
                else:
                    most = target - 2
                    target -= step
                if least + lead > 0 or most + lead < 0:  # the result is certain
                    # The margin is most often near, so the steps start small. They never pass halfway.
                    step = max(2, min(2 * step, _halfway(least, most) - least))
                    if len(options[0].rest) > _ALWAYS_EXACT:
                        clock.leave_at_most(polish)
        return Verdict((best or options[0]).line, least if least == most else None)

    def _find(self, options: list[_Option], target: int, stopped: Callable[[], bool], doubt: float) -> bool:
        """Bring an option that reaches the target to the front, if there is one.

        When stopped, the one in front is still the best guess: a bad move is usually refuted quickly. When
        all are proved to fail, those that held out longest come first, as the likeliest to cause a slip.
        """
        if doubt == EXACT and self._is_proved(options, target):
            return True
        effort = {}
        for _ in range(len(options)):
            option = options[0]
            before = self._search.nodes
            if option.rating >= -doubt and self._reaches(option, target, stopped, doubt):
                return True
            effort[option.line] = self._search.nodes - before
            options.append(options.pop(0))
        if doubt == EXACT:  # by powers of two, since small differences in effort mean nothing
            options.sort(key=lambda option: -effort[option.line].bit_length())
        return False

    def _is_proved(self, options: list[_Option], target: int) -> bool:
        """Whether the table alone shows an option to reach the target. If so, it comes to the front."""
        for index, option in enumerate(options):
            with suppress(Stopped):
                if self._reaches(option, target, lambda: True, EXACT):
                    options.insert(0, options.pop(index))
                    return True
        return False

    def _reaches(self, option: _Option, target: int, stopped: Callable[[], bool], doubt: float) -> bool:
        for gain, starts in option.outcomes:
            needed = target - gain
            if starts:
                reached = self._search.reaches(option.rest, needed, stopped, doubt)
            else:  # the opponent must not get more than -needed
                reached = not self._search.reaches(option.rest, 1 - needed, stopped, doubt)
            if not reached:
                return False
        return True

    # The parts are made on first use, so an engine that is never asked takes no memory.

    @cached_property
    def _table(self) -> Transpositions:
        return Transpositions(self._megabytes)

    @cached_property
    def _search(self) -> Search:
        return Search(self._table, Intuition(learnt_weights()))

    @cached_property
    def _control(self) -> Control:
        return Control(self._table)


def _opening(chains: list[Chain], chain: Chain) -> _Option:
    given, rest = after(chains, chain)
    outcomes = [_Outcome(-given, starts=False)]
    if given >= LONG:
        outcomes.append(_Outcome(2 * chain.spare() - given, starts=True))
    return _Option(chain.line, rest, outcomes)


def _captures(board: Board, rest: list[Chain]) -> list[_Option]:
    """To take all that is on offer and then, if that can be done, to decline the last boxes."""
    capture = board.capture()
    assert capture
    line, last_chance = capture
    taken, offer, _ = board.take_all()
    take = _Option(line, rest, [_Outcome(taken, starts=True)])
    if offer is None:
        return [take]
    # Until the last chance, to decline also begins with taking a box.
    first_line = offer.decline if last_chance else line
    return [take, _Option(first_line, rest, [_Outcome(taken - 2 * offer.boxes, starts=False)])]


def _boxes_given(option: _Option) -> int:
    return -option.outcomes[0].gain


def _appeal(option: _Option) -> float:
    return option.rating - _PER_BOX_GIVEN * _boxes_given(option) - _PER_CHAIN_LEFT * len(option.rest)


def _least_margin(at_least: int, boxes: int) -> int:
    """A margin is odd or even as the number of open boxes is."""
    return at_least + (at_least + boxes) % 2


def _halfway(least: int, most: int) -> int:
    """The margin in the middle of two others, rounded up."""
    return most - (most - least) // 4 * 2


def _can_guess(chains: list[Chain], seconds: float) -> bool:
    """In plain Python the intuition is so slow that a guess would take as long as a proof."""
    if not COMPILED or len(chains) > MOST_GUESSED or count_boxes(chains) > _CONTROL_DECIDES:
        return False
    return _ALWAYS_EXACT < tangle(chains) <= reach(_GUESS_REACH, seconds)


def _doubts(chains: list[Chain], seconds: float) -> list[float]:
    """The doubt of each guess that is worth making, the quickest first."""
    if not _can_guess(chains, seconds):
        return []
    if tangle(chains) <= reach(_SURE_REACH, seconds):
        # A proof is sure to come. One guess shows it where to begin, and more would only hold it up.
        return [_DOUBTS[0]]
    return list(_DOUBTS)


def _can_prove(chains: list[Chain], seconds: float) -> bool:
    return len(chains) <= MOST_CHAINS and tangle(chains) <= max(_ALWAYS_EXACT, reach(_PROOF_REACH, seconds))


def _time_for_control(chains: list[Chain], clock: Clock) -> Clock:
    if _can_guess(chains, clock.seconds):
        return clock.share(_SHARE_BEFORE_GUESS)
    if _can_prove(chains, clock.seconds):
        return clock.share(_SHARE_BEFORE_PROOF)
    return clock
