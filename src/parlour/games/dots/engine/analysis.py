"""What the rest of Parlour asks of the engine: a move, an exact margin, or a chance of winning.

For a move, the tree search ranks the options. On a large board Nimstring may then overrule it, and near the
end the exact search proves the result. The constants here share out the time between the three.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from parlour.core.rng import Rng
from parlour.games.dots.engine.board import LONG, Board, Chain, Stopped
from parlour.games.dots.engine.chains import after, count_boxes, expense, tangle
from parlour.games.dots.engine.clock import Clock, reach, seconds_for
from parlour.games.dots.engine.control import Control
from parlour.games.dots.engine.mcts import MoveStats, TreeSearch
from parlour.games.dots.engine.network import Network, load_weights
from parlour.games.dots.engine.search import COMPILED, Search
from parlour.games.dots.engine.stack import MOST_CHAINS
from parlour.games.dots.engine.transpositions import CAN_SHARE, TranspositionTable
from parlour.games.dots.rules import Line

# A reach is a count of tangled chains, given a second.
_TREE_REACH = 52  # with more, a long tree search finds little that a short one does not
_PROOF_REACH = 37  # so few leave a proof some hope
_LIKELY_REACH = 34  # so few are often proved
_SURE_REACH = 30  # so few are nearly always proved
_ALWAYS_EXACT = 24  # chains; so few that the best margin is worth waiting for
_PROVED_AT_ONCE = 18  # tangled chains; so few need no tree search to show the proof where to begin

# The tree search's part of the time.
_SHARE_BEFORE_SURE_PROOF = 0.1  # of the time that the proof should take
_SHARE_BEFORE_LIKELY_PROOF = 0.2
_SHARE_BEFORE_NIMSTRING = 0.3
_SHARE_WHEN_FAR = 0.15
_SECONDS_WHEN_FAR = 0.2  # at most, since the first moves of a game should be prompt
_SHARE_FOR_PROBES = 0.5  # at most
_SHARE_TO_RULE_OUT_A_WIN = 0.2  # before it may play for a draw
_NIMSTRING_SHARE_BEFORE_PROOF = 0.75  # of what is left

# With more open boxes than this, Nimstring may overrule the tree search, which sees little in plain Python.
_CONTROL_DECIDES = 30 if COMPILED else 20
_TRUSTED = 0.9 if COMPILED else math.inf  # but not when that finds such a chance
_POOR = 0.1  # a chance of winning below which a draw is the better aim
_DECIDED = 0.99  # a chance, for either side, beyond which all moves look alike
_PROBE_SIMULATIONS = 100 if COMPILED else 1
_NO_LIMIT = 2**31 - 1

_common_table: TranspositionTable | None = None


def share_one_table(megabytes: int) -> None:
    """Give one table to every engine that is made from now on, in this process and in its forks.

    Such engines keep no tree between estimates, so an idle review costs next to nothing.
    """
    global _common_table
    if CAN_SHARE:
        _common_table = TranspositionTable(megabytes, shared=True)
    Network(load_weights())  # what this loads is cached, and so the forks need not load it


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


class Engine:
    """Keeps what it has found from one position to the next."""

    def __init__(self, megabytes: int, cores: int = 1) -> None:
        """With more than one core it forks for hard proofs, which a process with threads must not ask for."""
        self._megabytes = megabytes
        self._workers = cores - 1 if CAN_SHARE else 0
        self._common_table = _common_table

    def analyse(self, board: Board, lead: int, rng: Rng, seconds: float, polish: float) -> Verdict:
        """Play for the win. Once the result is certain, spend at most `polish` seconds on the margin."""
        clock = Clock(seconds)
        boxes = board.open_boxes()
        to_win = _least_margin(1 - lead, boxes)
        to_draw = _least_margin(-lead, boxes)
        chains = board.take_all()[2].chains()
        if board.capture():
            options = self._ways_to_take(board, chains, to_win, clock)
        else:
            options = self._ways_to_open(chains, to_win, to_draw, rng, clock)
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
                if self._proves(chains, target, should_stop):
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

    def win_chance(self, board: Board, lead: int, seconds: float) -> float | None:
        """The chance that the mover, who is `lead` boxes ahead, wins with good play on both sides.

        It is the tree search's estimate, and no proof even at 0 or 1. A draw counts as no win. None while the
        board has more than MOST_CHAINS chains and safe lines.
        """
        clock = Clock(seconds)
        chains = board.take_all()[2].chains()
        if len(chains) > MOST_CHAINS:
            return None
        if board.capture():
            chance = max(self._capture_chances(_captures(board, chains), 1 - lead, clock))
        else:
            chance = self._chance(chains, 1 - lead, clock)
        if self._common_table:  # it is one of many, so it keeps no tree; the next estimate makes another
            vars(self).pop("_tree", None)
        return chance

    def ponder(self, board: Board, lead: int, seconds: float, stopped: Callable[[], bool]) -> None:
        """Try to prove a winning answer to each move that the mover has."""
        chains = board.take_all()[2].chains()
        if not _can_prove(chains, seconds):
            return
        if board.capture():
            options = _captures(board, chains)
        else:
            options = [_opening(chains, chain) for chain in sorted(chains, key=expense)]
        with suppress(Stopped):
            for option in options:
                self._reaches(option, -lead, stopped)

    # The options, with the likeliest first

    def _ways_to_take(self, board: Board, rest: list[Chain], to_win: int, clock: Clock) -> list[_Option]:
        options = _captures(board, rest)
        offer = board.take_all()[1]
        if offer is None:
            return options
        if _needs_tree(rest):
            take, decline = self._capture_chances(options, to_win, _time_for_tree(rest, clock))
            if not _needs_nimstring(rest, max(take, decline)):
                return options[::-1] if decline > take else options
        if self._control.is_worth(offer.boxes, rest, _time_for_nimstring(rest, clock)):
            options.reverse()
        return options

    def _ways_to_open(
        self, chains: list[Chain], to_win: int, to_draw: int, rng: Rng, clock: Clock
    ) -> list[_Option]:
        """Beyond the reach of a proof, just the best one."""
        distinct = {(chain.start, chain.end, chain.boxes): chain for chain in chains}
        moves = sorted(distinct.values(), key=lambda chain: (expense(chain), rng.below(2**32)))
        can_prove = _can_prove(chains, clock.seconds)
        chance = 0.0
        if _needs_tree(chains):
            chance, stats = self._search_tree(chains, to_win, to_draw, _time_for_tree(chains, clock))
            moves.sort(key=lambda move: stats[move].rank(), reverse=True)
            if _is_far(chains, clock.seconds):
                _vary(moves, stats, rng)
        elif can_prove:
            options = [_opening(chains, move) for move in moves]
            # Moves that leave the fewest chains are the quickest to prove or refute.
            return sorted(options, key=lambda option: (_boxes_given(option), len(option.rest)))
        if _needs_nimstring(chains, chance):
            if not COMPILED:  # the tree search has seen too little to give boxes away
                moves.sort(key=expense)
            moves = self._control.rank(chains, moves, _time_for_nimstring(chains, clock))
        return [_opening(chains, move) for move in (moves if can_prove else moves[:1])]

    # Estimating

    def _search_tree(
        self, chains: list[Chain], to_win: int, to_draw: int, clock: Clock
    ) -> tuple[float, dict[Chain, MoveStats]]:
        """The chance of the margin that is best aimed for, and what was found of each move."""
        target = self._contested_target(chains, to_win, clock.share(_SHARE_FOR_PROBES))
        can_draw = target == to_win > to_draw
        if can_draw and self._chance(chains, to_win, clock.share(_SHARE_TO_RULE_OUT_A_WIN)) < _POOR:
            target = to_draw
        chance, stats = self._tree.run(chains, target, _NO_LIMIT, clock.is_up)
        return chance, dict(zip(chains, stats, strict=True))

    def _contested_target(self, chains: list[Chain], target: int, clock: Clock) -> int:
        """Move a target that is decided until it is not, or the search would throw boxes away."""

        def probe(margin: int) -> float:
            return self._tree.run(chains, margin, _PROBE_SIMULATIONS, clock.is_up)[0]

        while not clock.is_up() and probe(target) < 1 - _DECIDED:
            target -= 2
        while not clock.is_up() and probe(target + 2) > _DECIDED:
            target += 2
        return target

    def _capture_chances(self, options: list[_Option], target: int, clock: Clock) -> list[float]:
        chances = []
        for index, option in enumerate(options):
            share = clock.share(1 / (len(options) - index))
            [(gain, starts)] = option.outcomes
            needed = target - gain
            if starts:
                chances.append(self._chance(option.rest, needed, share))
            else:  # the opponent must not get more than -needed
                chances.append(1 - self._chance(option.rest, 1 - needed, share))
        return chances

    def _chance(self, chains: list[Chain], target: int, clock: Clock) -> float:
        if not chains:
            return float(target <= 0)
        return self._tree.run(chains, target, _NO_LIMIT, clock.is_up)[0]

    # Proving

    def _prove(self, options: list[_Option], boxes: int, lead: int, clock: Clock, polish: float) -> Verdict:
        """Close in on the best margin from both sides, beginning with the question of who wins."""
        least, most = -boxes, boxes
        target = _least_margin(1 - lead, boxes)
        step = 2
        best = None
        with suppress(Stopped):
            while least < most:
                target = min(max(target, least + 2), most)
                if self._find(options, target, clock.is_up):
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

    def _find(self, options: list[_Option], target: int, stopped: Callable[[], bool]) -> bool:
        """Bring an option that reaches the target to the front, if there is one.

        When stopped, the one in front is still the best guess: a bad move is usually refuted quickly. When
        all are proved to fail, those that held out longest come first, as the likeliest to cause a slip.
        """
        if self._is_proved(options, target):
            return True
        effort = {}
        for _ in range(len(options)):
            option = options[0]
            before = self._search.nodes
            if self._reaches(option, target, stopped):
                return True
            effort[option.line] = self._search.nodes - before
            options.append(options.pop(0))
        # By powers of two, since small differences in effort mean nothing.
        options.sort(key=lambda option: -effort[option.line].bit_length())
        return False

    def _is_proved(self, options: list[_Option], target: int) -> bool:
        """Whether the table alone shows an option to reach the target. If so, it comes to the front."""
        for index, option in enumerate(options):
            with suppress(Stopped):
                if self._reaches(option, target, lambda: True):
                    options.insert(0, options.pop(index))
                    return True
        return False

    def _reaches(self, option: _Option, target: int, stopped: Callable[[], bool]) -> bool:
        for gain, starts in option.outcomes:
            needed = target - gain
            if starts:
                reached = self._proves(option.rest, needed, stopped)
            else:  # the opponent must not get more than -needed
                reached = not self._proves(option.rest, 1 - needed, stopped)
            if not reached:
                return False
        return True

    # The parts are made on first use, so an engine that is never asked takes no memory.

    @cached_property
    def _table(self) -> TranspositionTable:
        return self._common_table or TranspositionTable(self._megabytes, shared=self._workers > 0)

    @cached_property
    def _search(self) -> Search:
        return Search(self._table, self._network)

    @cached_property
    def _proves(self) -> Callable[[list[Chain], int, Callable[[], bool]], bool]:
        if not self._workers:
            return self._search.reaches
        from parlour.games.dots.engine.team import Team  # multiprocessing is slow to load

        return Team(self._search, self._table, self._workers).reaches

    @cached_property
    def _network(self) -> Network:
        return Network(load_weights())

    @cached_property
    def _tree(self) -> TreeSearch:
        return TreeSearch(self._search, self._network, max(self._megabytes // 2, 4))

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


def _vary(moves: list[Chain], stats: dict[Chain, MoveStats], rng: Rng) -> None:
    """So that games do not all open alike, put first any move with half the visits of the best."""
    best = stats[moves[0]]
    if 0 < best.chance < 1:
        good = [move for move in moves if stats[move].chance and 2 * stats[move].visits >= best.visits]
        moves.insert(0, moves.pop(moves.index(rng.choice(good))))


def _boxes_given(option: _Option) -> int:
    return -option.outcomes[0].gain


def _least_margin(at_least: int, boxes: int) -> int:
    """A margin is odd or even as the number of open boxes is."""
    return at_least + (at_least + boxes) % 2


def _halfway(least: int, most: int) -> int:
    """The margin in the middle of two others, rounded up."""
    return most - (most - least) // 4 * 2


def _can_prove(chains: list[Chain], seconds: float) -> bool:
    return len(chains) <= MOST_CHAINS and tangle(chains) <= max(_ALWAYS_EXACT, reach(_PROOF_REACH, seconds))


def _is_far(chains: list[Chain], seconds: float) -> bool:
    return tangle(chains) > reach(_TREE_REACH, seconds)


def _needs_tree(chains: list[Chain]) -> bool:
    return len(chains) <= MOST_CHAINS and tangle(chains) > _PROVED_AT_ONCE


def _needs_nimstring(chains: list[Chain], chance: float) -> bool:
    return count_boxes(chains) > _CONTROL_DECIDES and chance < _TRUSTED


def _time_for_tree(chains: list[Chain], clock: Clock) -> Clock:
    size = tangle(chains)
    if size <= reach(_SURE_REACH, clock.seconds):
        return Clock(_SHARE_BEFORE_SURE_PROOF * seconds_for(size, _SURE_REACH))
    if _is_far(chains, clock.seconds):
        return Clock(min(_SHARE_WHEN_FAR * clock.seconds, _SECONDS_WHEN_FAR))
    if count_boxes(chains) > _CONTROL_DECIDES:
        return clock.share(_SHARE_BEFORE_NIMSTRING)
    if size <= reach(_LIKELY_REACH, clock.seconds):
        return clock.share(_SHARE_BEFORE_LIKELY_PROOF)
    return clock


def _time_for_nimstring(chains: list[Chain], clock: Clock) -> Clock:
    return clock.share(_NIMSTRING_SHARE_BEFORE_PROOF) if _can_prove(chains, clock.seconds) else clock
