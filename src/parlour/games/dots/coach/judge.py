"""What the engine can prove of a position. A margin here is final: over the whole board, with best play."""

from collections.abc import Callable

from parlour.core.rng import Rng
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.reasons import Outlook
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.rules import DotsView, Line

Stopped = Callable[[], bool]


class Judge:
    """Proves margins and best moves. It keeps one table, so each proof speeds up earlier positions."""

    def __init__(self, megabytes: int) -> None:
        self._engine = Engine(megabytes)

    def margin(self, view: DotsView, seat: int, stopped: Stopped = lambda: False) -> int | None:
        """Return a seat's final margin with best play, or None if it was not proved in time."""
        lead = view.scores[seat] - view.scores[1 - seat]
        if len(view.boxes) == view.rows * view.cols:
            return lead
        to_come = self._engine.margin(Board(view.rows, view.cols, view.drawn), stopped)
        if to_come is None:
            return None
        return lead + to_come if seat == view.turn else lead - to_come

    def accepts(self, view: DotsView, line: Line) -> bool:
        """Whether a line solves an exercise: it keeps the win, and wastes no box that is on offer."""
        margin = self.margin(facts.after(view, line), view.turn) or 0
        return margin > 0 and (not facts.on_offer(view) or margin == self.margin(view, view.turn))

    def best(self, view: DotsView, seconds: float) -> Line | None:
        """Return a move that is proved to reach the mover's margin, or None if time runs out."""
        board = Board(view.rows, view.cols, view.drawn)
        lead = view.scores[view.turn] - view.scores[1 - view.turn]
        line, value = self._engine.analyse(board, lead, Rng("judge"), seconds, polish=seconds)
        return None if value is None else line

    def outlook(self, view: DotsView, seconds: float) -> Outlook | None:
        """Follow best play to the end, and count the long chains as they are opened.

        Return None if none is opened, or if a move is not proved in time.
        """
        openers, long_chains = [], 0
        while view.open_lines():
            line = self.best(view, seconds)
            if line is None:
                return None
            chain = facts.chain_at(view, line)
            if chain and not facts.on_offer(view) and facts.given(view, line) >= facts.LONG:
                openers.append(view.turn)
                if not chain.loop:
                    long_chains += 1
            view = facts.after(view, line)
        return Outlook(long_chains, openers[0]) if openers else None
