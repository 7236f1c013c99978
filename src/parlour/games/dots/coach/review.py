"""A game gone through from its end backwards, since each proof makes the one before it quicker."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from parlour.games.dots.coach.judge import Comparison, Judge, Stopped
from parlour.games.dots.coach.transcript import Transcript
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.rules import move_for

# Shares of a review's time. The quick proofs come first, then the estimates, and then the slow proofs.
_FOR_QUICK_PROOFS = 0.05
_FOR_ESTIMATES = 0.15
_MOST_ESTIMATES = 100  # about as many positions before the proofs as the engine can estimate
_LONGEST_ESTIMATE = 0.3  # seconds; an estimate cannot be stopped, so this is how long leaving may take
_LEAST_SWING = 0.15  # of a chance to win; a smaller one is within an estimate's own error


class MoveReview(NamedTuple):
    """The review of one move. The margins are its player's, and None where they are not proved."""

    number: int
    player: str
    move: str
    best: str | None
    before: int | None
    after: int | None

    @property
    def cost(self) -> int:
        return 0 if self.before is None or self.after is None else self.before - self.after

    @property
    def throws_a_win_away(self) -> bool:
        return self.before is not None and self.after is not None and self.after <= 0 < self.before

    @property
    def changes_the_result(self) -> bool:
        """Whether the move turns a win into a draw or a loss, or a draw into a loss."""
        return self.throws_a_win_away or (self.before == 0 and self.cost > 0)


class Review:
    """The analysis of one game. One thread may read it while another deepens it.

    A ply is a number of moves made. It names a position, and also the move that is made from there.
    """

    def __init__(self, transcript: Transcript, judge: Judge) -> None:
        self.positions = transcript.positions()
        self.lines = transcript.lines
        self.withheld: Mapping[int, str] = {}  # the plies that are not to be analysed, and why not
        self.mistakes: dict[int, Comparison] = {}  # of each move that is proved to cost something
        self.estimates: dict[int, float] = {}  # of the first seat's chance to win
        self._judge = judge
        self._margins: dict[int, int] = {}  # of the first seat

    def work(self, seconds: float, stopped: Stopped) -> Iterator[int]:
        """Prove and estimate for so long, and yield each ply of which more is known."""
        clock, quick = Clock(seconds), Clock(_FOR_QUICK_PROOFS * seconds)
        yield from self.deepen(lambda: stopped() or quick.is_up())
        yield from self._estimate(_FOR_ESTIMATES * seconds, lambda: stopped() or clock.is_up())
        yield from self.deepen(lambda: stopped() or clock.is_up())

    def deepen(self, stopped: Stopped) -> Iterator[int]:
        """Prove the positions from the last backwards, and yield the ply of each."""
        for ply in self._unproved():
            view = self.positions[ply]
            margin = None if stopped() else self._judge.margin(view, 0, stopped)
            if margin is None:
                return
            # A mistake counts as proved only with its refutation, so that none is shown without one.
            if margin != self._margins.get(ply + 1, margin):
                comparison = self._judge.compare(view, self.lines[ply], stopped=stopped)
                if comparison is None:
                    return
                self.mistakes[ply] = comparison
            self._margins[ply] = margin
            yield ply

    def margin(self, ply: int, seat: int) -> int | None:
        margin = self._margins.get(ply)
        if margin is None or seat == 0:
            return margin
        return -margin

    def chance(self, ply: int, seat: int) -> float | None:
        """A seat's chance to win, with a draw as half: from the proof if there is one, or else estimated."""
        if (margin := self.margin(ply, seat)) is not None:
            return 0.5 if margin == 0 else float(margin > 0)
        estimate = self.estimates.get(ply)
        if estimate is None or seat == 0:
            return estimate
        return 1 - estimate

    def move(self, ply: int) -> MoveReview:
        view, move = self.positions[ply], move_for(self.lines[ply])
        before, after = self.margin(ply, view.turn), self.margin(ply + 1, view.turn)
        best = None
        if before is not None and after is not None:
            best = move if before == after else move_for(self.mistakes[ply].better.line)
        return MoveReview(ply + 1, view.players[view.turn], move, best, before, after)

    def moves(self) -> list[MoveReview]:
        return [self.move(ply) for ply in range(len(self.lines))]

    def costly_plies(self) -> list[int]:
        return [ply for ply in sorted(self.mistakes.copy()) if self.move(ply).cost]

    def turning_point(self) -> int | None:
        """Return the ply of the move that decided the game: the last that is proved to change its result."""
        turns = [ply for ply in self.costly_plies() if self.move(ply).changes_the_result]
        # The result may have changed again at a position that is withheld.
        return turns[-1] if turns and turns[-1] > max(self.withheld, default=-1) else None

    def likely_turning_point(self) -> int | None:
        """With no turning point proved, estimate one: the loser's worst move since they last stood well."""
        last = self.chance(len(self.lines), 0)
        if self.turning_point() is not None or last is None or last == 0.5:
            return None
        loser = 0 if last < 0.5 else 1
        swings = {}
        for ply in reversed(range(len(self.lines))):
            before, after = self.chance(ply, loser), self.chance(ply + 1, loser)
            if before is None or after is None or after >= 0.5:
                break
            if self.positions[ply].turn == loser and before - after >= _LEAST_SWING:
                swings[ply] = before - after
        return max(swings, key=swings.__getitem__, default=None)

    def worst_mistake(self) -> int | None:
        return max(self.costly_plies(), key=lambda ply: self.move(ply).cost, default=None)

    def first_proved(self) -> int | None:
        return min(self._margins.copy(), default=None)

    def _unproved(self) -> list[int]:
        """From the last backwards."""
        plies = reversed(range(len(self.positions)))
        return [ply for ply in plies if ply not in self._margins and ply not in self.withheld]

    def _estimate(self, seconds: float, stopped: Stopped) -> Iterator[int]:
        plies = [ply for ply in self._unproved() if ply not in self.estimates]
        overdue = Clock(2 * seconds)  # on a large board, just to read a position takes longer than its share
        for ply in plies:
            if stopped() or overdue.is_up():
                return
            each = seconds / min(len(plies), _MOST_ESTIMATES)
            chance = self._judge.chance(self.positions[ply], min(each, _LONGEST_ESTIMATE))
            if chance is None:
                return
            self.estimates[ply] = chance
            yield ply
