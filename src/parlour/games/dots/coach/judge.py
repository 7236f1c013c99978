"""What the engine can prove of a position. A margin here is final: over the whole board, with best play.

Every question can be stopped, and then has no answer. What was proved on the way is kept.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from parlour.games.dots.coach import facts
from parlour.games.dots.engine import board
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.stack import MOST_CHAINS
from parlour.games.dots.engine.transpositions import TranspositionTable
from parlour.games.dots.rules import DotsView, Line

Stopped = Callable[[], bool]

# The engine asks whether to stop about every tenth of a millisecond. Efforts are counted in those polls, and
# not in seconds, so that a busy machine finds the same lines.
_FIRST_EFFORT = 8
_EFFORT_GROWTH = 3
_NIMSTRING_EFFORT = 5000
_NIMSTRING_MEGABYTES = 2
_LINES_REMEMBERED = 200_000  # in all the positions whose best move is kept


class Option(NamedTuple):
    """A line, and what it leads to."""

    line: Line
    margin: int  # of whoever draws it
    sequel: tuple[Line, ...]  # best play by both sides, to the end
    # Whether they can make the opponent open the first long chain, if that is known.
    wins_control: bool | None


class Comparison(NamedTuple):
    """Two lines of one position, with all that is needed to tell them apart."""

    view: DotsView
    worse: Option
    better: Option
    rest: int  # once the boxes on offer are gone: the margin over the others of whoever moves first in them


def never() -> bool:
    return False


class Judge:
    """It keeps one table, so each proof speeds up earlier positions. Only one thread may use it at a time."""

    def __init__(self, megabytes: int) -> None:
        self._engine = Engine(megabytes)
        self._best: dict[tuple[int, int, frozenset[Line]], Line] = {}

    def margin(self, view: DotsView, seat: int, stopped: Stopped = never) -> int | None:
        """Return a seat's final margin with best play."""
        if facts.is_over(view):
            return facts.lead(view, seat)
        to_come = self._engine.margin(_board(view), stopped)
        if to_come is None:
            return None
        return facts.lead(view, seat) + (to_come if seat == view.turn else -to_come)

    def chance(self, view: DotsView, seconds: float) -> float | None:
        """Estimate the first seat's chance to win, with a draw as half. None if the board is too open."""
        board, lead = _board(view), facts.lead(view, view.turn)
        # With a box to spare, a draw would be a win. On a board of an odd number of boxes there are none.
        leads = [lead] if view.rows * view.cols % 2 else [lead, lead + 1]
        chance = 0.0
        for each in leads:
            estimate = self._engine.win_chance(board, each, seconds / len(leads))
            if estimate is None:
                return None
            chance += estimate / len(leads)
        return chance if view.turn == 0 else 1 - chance

    def margins(self, view: DotsView, stopped: Stopped = never) -> Iterator[tuple[Line, int]]:
        """Yield each open line with the mover's margin after it, the quickest to prove first.

        The lines are tried in rounds of growing effort, so a hard one holds up no other.
        """
        unproved = facts.by_appeal(view)
        effort = _FIRST_EFFORT
        while unproved:
            for line in unproved.copy():
                if stopped():
                    return
                margin = self.margin(facts.after(view, line), view.turn, _within(effort, stopped))
                if margin is not None:
                    unproved.remove(line)
                    yield line, margin
            effort *= _EFFORT_GROWTH

    def best(self, view: DotsView, stopped: Stopped = never) -> Line | None:
        """Return a line that reaches the mover's margin. Of several, it prefers the most natural."""
        # Remembered, because the sequels of one game's mistakes soon run into each other.
        key = view.rows, view.cols, frozenset(view.drawn)
        if key not in self._best:
            margin = self.margin(view, view.turn, stopped)
            if margin is None:
                return None
            best = next((line for line, each in self.margins(view, stopped) if each == margin), None)
            if best is None:
                return None
            if len(self._best) * len(view.drawn) > _LINES_REMEMBERED:
                self._best.clear()
            self._best[key] = best
        return self._best[key]

    def option(self, view: DotsView, line: Line, stopped: Stopped = never) -> Option | None:
        sequel, position = [], facts.after(view, line)
        while not facts.is_over(position):
            best = self.best(position, stopped)
            if best is None:
                return None
            sequel.append(best)
            position = facts.after(position, best)
        return Option(
            line, facts.lead(position, view.turn), tuple(sequel), self._wins_control(view, line, stopped)
        )

    def compare(
        self, view: DotsView, worse: Line, better: Line | None = None, stopped: Stopped = never
    ) -> Comparison | None:
        """Compare a line with a better one, or else with the best."""
        better = better or self.best(view, stopped)
        if better is None:
            return None
        worse_option, better_option = self.option(view, worse, stopped), self.option(view, better, stopped)
        all_taken = facts.positions(view, facts.lines_to_take(view))[-1]
        margin = self.margin(all_taken, view.turn, stopped)
        if worse_option is None or better_option is None or margin is None:
            return None
        return Comparison(view, worse_option, better_option, margin - facts.lead(all_taken, view.turn))

    def _wins_control(self, view: DotsView, line: Line, stopped: Stopped) -> bool | None:
        """Whether a line wins Nimstring, the game in which only control counts."""
        if facts.on_offer(view):
            return None
        _, handout, rest = _board(facts.after(view, line)).take_all()
        if handout:  # the opponent may then choose who goes on
            return False
        chains = rest.chains()
        if len(chains) > MOST_CHAINS:
            return None
        # With a new table each time, what the effort can find does not hang on what was asked before.
        nimstring = Nimstring(TranspositionTable(_NIMSTRING_MEGABYTES))
        try:
            return nimstring.is_lost(chains, _within(_NIMSTRING_EFFORT, stopped), largest=len(chains))
        except board.Stopped:
            return None


def _board(view: DotsView) -> board.Board:
    return board.Board(view.rows, view.cols, view.drawn)


def _within(effort: int, stopped: Stopped) -> Stopped:
    polls = count()
    return lambda: next(polls) >= effort or stopped()
