"""The positions that the coach will not analyse, because they are still being played for something.

This keeps honest people honest. It cannot stop someone who runs an engine of their own.
"""

from collections.abc import Sequence, Set
from contextlib import suppress

from parlour.app.results import dailies
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.rules import Setup
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import Dots, DotsView, Line
from parlour.store import days
from parlour.store.journal_files import UNFINISHED, journals

_RATED = "This is the position of a rated game in play, so it is not analysed."
_DAILY = "This is today's daily challenge, which you have yet to finish, so it is not analysed."
# With more lines drawn than this, any game may happen to have all those of the daily's opening.
_MOST_LINES_OF_AN_OPENING = 28


class Embargo:
    def __init__(self, visit: Visit) -> None:
        self._hall = visit.hall
        self._opening: DotsView | None = None  # of today's daily, unless they have played it
        self._attempts: list[DotsView] = []  # at that daily, as far as they have got
        day = days.today()
        if GAME.daily and day not in dailies.days_played(visit.profile, GAME, visit.warn):
            setup = Setup(GAME.name, GAME.version, dailies.seed_of(day), ("A", "B"), GAME.daily.choices)
            self._opening = Dots(setup).view(None)
            self._attempts = _attempts(visit, day)

    def refusal(self, positions: Sequence[DotsView]) -> str:
        """Say why the last position of a line of play is not analysed, or return "" if it may be."""
        if any(map(self._is_the_daily, positions)):
            return _DAILY
        return self.refusals(positions[-1:]).get(0, "")

    def refusals(self, positions: Sequence[DotsView]) -> dict[int, str]:
        """Say, by index, why some positions of a line of play are not analysed. Any thread may ask."""
        refusals = {}
        try:
            rated = self._rated_in_play(len(positions[0].drawn), len(positions[-1].drawn))
        except ParlourError:
            return dict.fromkeys(range(len(positions)), "The hall cannot analyse just now. Please try later.")
        is_the_daily = False
        for index, view in enumerate(positions):
            is_the_daily = is_the_daily or self._is_the_daily(view)  # and so is all that follows
            if is_the_daily:
                refusals[index] = _DAILY
            elif any(_is_same(view, other) for other in rated):
                refusals[index] = _RATED
        return refusals

    def _is_the_daily(self, view: DotsView) -> bool:
        opening = self._opening
        if opening is None or (view.rows, view.cols) != (opening.rows, opening.cols):
            return False
        is_early = len(view.drawn) <= _MOST_LINES_OF_AN_OPENING
        if is_early and any(lines <= view.drawn for lines in _images(opening, view)):
            return True
        return any(_is_same(view, attempt) for attempt in self._attempts)

    def _rated_in_play(self, fewest_lines: int, most_lines: int) -> list[DotsView]:
        if self._hall is None:
            return []
        from parlour.store.hall.matches import Matches  # a review at home is on the screen sooner without it

        with self._hall.database() as db:
            rated = Matches(db).rated_in_play(GAME.name, fewest_lines, most_lines)
        return [match.rules.view(None) for match in rated]


def _attempts(visit: Visit, day: str) -> list[DotsView]:
    from parlour.store.saves import read_record

    views = []
    for path in journals(visit.profile.games, UNFINISHED, f"{GAME.name}-{day}-"):
        with suppress(ParlourError):
            views.append(read_record(path).match.rules.view(None))
    return views


def _is_same(view: DotsView, other: DotsView) -> bool:
    """Whether two positions have the same lines, however they are turned or mirrored."""
    return len(view.drawn) == len(other.drawn) and view.drawn in _images(other, view)


def _images(view: DotsView, board: DotsView) -> list[Set[Line]]:
    """List a position's lines in each way that it can be turned or mirrored to lie on another's board."""
    rows, cols = board.rows, board.cols
    images: list[Set[Line]] = []
    if (view.rows, view.cols) == (rows, cols):
        images.append(view.drawn)
    if (view.cols, view.rows) == (rows, cols):
        images.append({("v" if kind == "h" else "h", c, r) for kind, r, c in view.drawn})
    images += [{(kind, rows - r - (kind == "v"), c) for kind, r, c in lines} for lines in images]
    return images + [{(kind, r, cols - c - (kind == "h")) for kind, r, c in lines} for lines in images]
