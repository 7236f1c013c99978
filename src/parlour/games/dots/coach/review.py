"""A game gone through from its end backwards, since each proof makes the one before it quicker."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.match import Match
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge, Stopped
from parlour.games.dots.coach.reasons import Mover, Outlook, why_bad
from parlour.games.dots.rules import Dots, DotsView, Line, move_for

_FOR_A_BETTER_MOVE = 3.0  # seconds at most; with the margin already proved, it is nearly always far less
_FOR_AN_OUTLOOK = 0.5  # seconds for each move of the outlook


class MoveReview(NamedTuple):
    """The review of one move. The margins are its player's, and None where they are not proved."""

    number: int
    player: str
    move: str
    best: str | None
    before: int | None
    after: int | None

    @property
    def costs(self) -> bool:
        return self.before is not None and self.after is not None and self.after < self.before

    @property
    def changes_the_result(self) -> bool:
        """Whether the move turns a win into a draw or a loss, or a draw into a loss."""
        if self.before is None or self.after is None:
            return False
        return self.after <= 0 < self.before or self.after < 0 <= self.before


class Review:
    """The analysis of one game. One thread may read it while another deepens it."""

    def __init__(self, match: Match, megabytes: int) -> None:
        self.positions: list[DotsView] = [Dots(match.setup).view(None)]
        self.lines = _lines_that_stand(match)
        for line in self.lines:
            self.positions.append(facts.after(self.positions[-1], line))
        self._judge = Judge(megabytes)
        # All three are by the number of moves made.
        self._margins: dict[int, int] = {}  # of the first seat
        self._better: dict[int, Line] = {}
        self._outlooks: dict[int, Outlook | None] = {}

    def deepen(self, stopped: Stopped) -> Iterator[int]:
        """Prove the positions from the last backwards, and yield the ply of each."""
        for ply in reversed(range(len(self.positions))):
            view = self.positions[ply]
            margin = self._judge.margin(view, 0, stopped)
            if margin is None:
                return
            if margin != self._margins.get(ply + 1, margin):
                self._find_better(ply)
            self._margins[ply] = margin
            yield ply

    def margin(self, ply: int, seat: int) -> int | None:
        margin = self._margins.get(ply)
        if margin is None or seat == 0:
            return margin
        return -margin

    def move(self, ply: int) -> MoveReview:
        """Review the move that is made after `ply` others."""
        view, move = self.positions[ply], move_for(self.lines[ply])
        before, after = self.margin(ply, view.turn), self.margin(ply + 1, view.turn)
        best = None
        if ply in self._better:
            best = move_for(self._better[ply])
        elif before is not None and before == after:
            best = move
        return MoveReview(ply + 1, view.players[view.turn], move, best, before, after)

    def moves(self) -> list[MoveReview]:
        return [self.move(ply) for ply in range(len(self.lines))]

    def turning_point(self) -> int | None:
        """Return the ply of the move that decided the game: the last to change its result."""
        turns = [reviewed.number - 1 for reviewed in self.moves() if reviewed.changes_the_result]
        return turns[-1] if turns else None

    def worst_mistake(self) -> int | None:
        """Return the ply of the move that cost the most."""
        costs = {v.number - 1: v.before - v.after for v in self.moves() if v.before and v.after and v.costs}
        return max(costs, key=costs.__getitem__, default=None)

    def first_proved(self) -> int | None:
        return min(self._margins.copy(), default=None)

    def reason(self, ply: int, mover: Mover) -> str:
        """Say why a move that cost boxes was bad. Return "" unless a better one is known."""
        if ply not in self._better:
            return ""
        view, played = self.positions[ply], self.lines[ply]
        return why_bad(view, played, self._better[ply], mover, self._outlooks.get(ply))

    def _find_better(self, ply: int) -> None:
        view = self.positions[ply]
        better = self._judge.best(view, _FOR_A_BETTER_MOVE)
        if better is None:
            return
        # Most mistakes are explained by the boxes that they take or give. The others need a look ahead.
        if not facts.on_offer(view) and facts.given(view, self.lines[ply]) <= facts.given(view, better):
            self._outlooks[ply] = self._judge.outlook(self.positions[ply + 1], _FOR_AN_OUTLOOK)
        self._better[ply] = better


def _lines_that_stand(match: Match) -> list[Line]:
    """List the lines in the order drawn, less those that were taken back."""
    drawn = match.rules.view(None).drawn
    moves = [move.text for move in match.moves if move.text.startswith(("h ", "v "))]
    # A line that was taken back and drawn again counts where it was drawn last.
    latest_first = dict.fromkeys(facts.line_of(move) for move in reversed(moves))
    return [line for line in reversed(latest_first) if line in drawn]
