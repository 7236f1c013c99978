"""The two machines of a practice game: the opponent who slips, and the coach who warns."""

from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER
from parlour.core.slideshow import Slide
from parlour.games.dots.bot import Expert, computer
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.reasons import YOU, Names
from parlour.games.dots.coach.refutation import refutation
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.practice_rules import UNDO, Rung
from parlour.games.dots.rules import DotsView

_WARNING_TIMEOUT = 0.3  # seconds for which a move may be held up
_OUT_OF_REACH = 46  # open lines; with more, nothing is proved in that time


class SparringPartner:
    def __init__(self, rung: Rung, effort: Effort) -> None:
        self._slips = rung.slips
        self._usual, self._careless = computer(rung.level, effort), computer(0, effort)
        self.thinks_long = isinstance(self._usual, Expert)

    def __call__(self, view: DotsView, rng: Rng) -> str:
        bot = self._careless if rng.below(100) < self._slips else self._usual
        return bot(view, rng)


class Coach:
    def __init__(self, match: Match, effort: Effort) -> None:
        self._match = match
        self._judge = Judge(effort.megabytes)

    def __call__(self, move: str) -> str:
        """Return a warning if the move is proved to throw a win away, and otherwise ""."""
        view: DotsView = self._match.rules.view(None)
        if move == UNDO or len(view.open_lines()) > _OUT_OF_REACH:
            return ""
        stopped = Clock(_WARNING_TIMEOUT).is_up
        after = self._judge.margin(facts.after(view, facts.line_of(move)), view.turn, stopped)
        if after is None or after > 0:
            return ""
        before = self._judge.margin(view, view.turn, stopped)
        return "That throws a win away." if before is not None and before > 0 else ""


def refute(match: Match, effort: Effort, move: str) -> list[Slide]:
    """Show what follows a move that the coach has warned of, and so has just proved in a moment."""
    comparison = Judge(effort.megabytes).compare(match.rules.view(None), facts.line_of(move))
    assert comparison  # nothing stops it
    return refutation(comparison, Names(YOU, COMPUTER))
