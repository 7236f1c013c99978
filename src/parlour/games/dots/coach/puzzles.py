"""Puzzles: positions from careful games, in which the mover can win and every obvious move loses."""

from typing import NamedTuple

from parlour.core.rng import Rng
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.rules import DotsView

PLAYERS = "you", "opponent"


class Grade(NamedTuple):
    about: str
    side: int  # of the board
    lines_left: range
    quiet: bool  # no box is on offer, so the answer is never just to leave two


GRADES = {
    "easy": Grade("3x3, near the end", 3, range(4, 13), quiet=False),
    "medium": Grade("4x4, with no box on offer", 4, range(14, 23), quiet=True),
    "hard": Grade("5x5, while the chains take shape", 5, range(28, 36), quiet=True),
}


def new_puzzle(grade: Grade, judge: Judge, rng: Rng) -> DotsView:
    while True:
        # From the end backwards, since each proof makes the one before it quicker.
        for view in reversed(_careful_game(grade, rng)):
            if _is_a_puzzle(view, grade, judge):
                return _for_the_mover(view)


def _careful_game(grade: Grade, rng: Rng) -> list[DotsView]:
    """Play a careful game, and return its positions that have as many lines left as the grade asks."""
    view = facts.position(grade.side, grade.side, frozenset(), PLAYERS)
    lines = view.open_lines()
    # Safe lines in a random order, for as long as there are any.
    while lines and len(view.drawn) < 2 * grade.side * (grade.side + 1) - grade.lines_left[-1]:
        line = lines.pop(rng.below(len(lines)))
        if facts.is_safe(view, line):
            view = facts.after(view, line)
    positions = []
    while (left := len(view.open_lines())) >= grade.lines_left[0]:
        if left in grade.lines_left:
            positions.append(view)
        view = facts.after(view, rng.choice(facts.obvious(view)))
    return positions


def _is_a_puzzle(view: DotsView, grade: Grade, judge: Judge) -> bool:
    def margin(position: DotsView) -> int:
        proved = judge.margin(position, view.turn)
        assert proved is not None  # nothing stops the search
        return proved

    if grade.quiet and facts.on_offer(view):
        return False
    return margin(view) > 0 and all(margin(facts.after(view, line)) < 0 for line in facts.obvious(view))


def _for_the_mover(view: DotsView) -> DotsView:
    """Return the same position with the mover in the first seat."""
    if view.turn == 0:
        return view
    return view._replace(
        turn=0,
        boxes={box: 1 - seat for box, seat in view.boxes.items()},
        scores=(view.scores[1], view.scores[0]),
        last_turns=(view.last_turns[1], view.last_turns[0]),
    )
