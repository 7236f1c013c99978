"""Puzzles: positions from careful games, which the mover can win, though most of the likely moves lose."""

from typing import NamedTuple

from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge, Stopped, never
from parlour.games.dots.coach.reasons import YOU
from parlour.games.dots.rules import DotsView, Line

# The kinds of answer.
KEEP_CONTROL, GIVE_UP_CONTROL = "keep control", "give up control"
SAFE_LINE, SACRIFICE, CHAIN_TO_OPEN = "a safe line", "a sacrifice", "which chain to open"
_WITH_BOXES_ON_OFFER = KEEP_CONTROL, GIVE_UP_CONTROL
_THEMES = (*_WITH_BOXES_ON_OFFER, SAFE_LINE, SACRIFICE, CHAIN_TO_OPEN)
_GAMES_A_THEME = 12  # that are searched for one theme, before the next is tried

# A puzzle is rated by the number of its open lines, and a player as in chess, by Elo's formula.
FIRST_RATING = 800
_RATING_OF_NO_LINES, _RATING_A_LINE = 400, 40
_MOST_CHANGE = 80  # so a puzzle of one's own rating moves it by one line
_LINES = range(9, 34)  # that a rating can ask for; with more, a wrong answer takes too long to refute
_LINES_EITHER_WAY = 3
_SIDES = {3: 16, 4: 26, 5: _LINES[-1]}  # of boards, each with the most open lines for which it is used


class Grade(NamedTuple):
    about: str
    rating: int


GRADES = {
    "easy": Grade("3x3, near the end", FIRST_RATING),
    "medium": Grade("4x4, as the safe lines run out", 1160),
    "hard": Grade("5x5, while the chains take shape", 1680),
}


class Puzzle(NamedTuple):
    view: DotsView
    theme: str

    @property
    def rating(self) -> int:
        return _RATING_OF_NO_LINES + _RATING_A_LINE * len(self.view.open_lines())


def next_rating(rating: int, puzzle: Puzzle, solved: bool) -> int:
    expected = 1 / (1 + 10 ** ((puzzle.rating - rating) / 400))
    return max(round(rating + _MOST_CHANGE * (solved - expected)), _RATING_OF_NO_LINES)


def for_the_learner(view: DotsView) -> DotsView:
    """Return the same position, with the learner to move against the computer."""
    players = (YOU, COMPUTER) if view.turn == 0 else (COMPUTER, YOU)
    named = facts.position(view.rows, view.cols, view.drawn, players, view.boxes, view.turn)
    return named._replace(seat=view.turn, last_turns=view.last_turns, again=view.again)


def new_puzzle(rating: int, unlike: str, judge: Judge, rng: Rng, stopped: Stopped = never) -> Puzzle | None:
    """Make a puzzle of about this rating, whose theme is not `unlike`. None only if it is stopped."""
    lines = min(max(round((rating - _RATING_OF_NO_LINES) / _RATING_A_LINE), _LINES[0]), _LINES[-1])
    side = min(side for side, most in _SIDES.items() if lines <= most)
    wanted = range(lines - _LINES_EITHER_WAY, lines + _LINES_EITHER_WAY + 1)
    while not stopped():
        # The theme is drawn first, or the commonest would crowd the others out.
        theme = rng.choice([theme for theme in _THEMES if theme != unlike])
        for _ in range(_GAMES_A_THEME):
            # From the end backwards, since each proof makes the one before it quicker.
            for view in reversed(_careful_game(side, wanted, rng)):
                if _has_theme(view, theme, judge):
                    return Puzzle(for_the_learner(view), theme)
    return None


def _careful_game(side: int, lines_left: range, rng: Rng) -> list[DotsView]:
    """Play a careful game, and return its positions that have so many lines left."""
    view = facts.position(side, side, frozenset())
    untried = view.open_lines()
    to_draw = len(untried) - lines_left[-1]
    # Safe lines in a random order, for as long as there are any.
    while untried and len(view.drawn) < to_draw:
        line = untried.pop(rng.below(len(untried)))
        if facts.is_safe(view, line):
            view = facts.after(view, line)
    positions = []
    while (left := len(view.open_lines())) >= lines_left[0]:
        if left in lines_left:
            positions.append(view)
        view = facts.after(view, rng.choice(facts.obvious(view)))
    return positions


def _has_theme(view: DotsView, theme: str, judge: Judge) -> bool:
    def wins(line: Line) -> bool:
        return (judge.margin(facts.after(view, line), view.turn) or 0) > 0

    if bool(facts.on_offer(view)) != (theme in _WITH_BOXES_ON_OFFER):
        return False
    obvious = facts.obvious(view)
    if theme in _WITH_BOXES_ON_OFFER:
        handouts = [line for line in facts.lines_to_take(view) if facts.is_handout(view, line)]
        # With no long chain to come, nobody would think of keeping control.
        is_a_choice = handouts and any(len(chain.boxes) >= facts.LONG for chain in facts.chains(view))
        right, wrong = (handouts, obvious) if theme == KEEP_CONTROL else (obvious, handouts)
        return bool(is_a_choice) and any(map(wins, right)) and not any(map(wins, wrong))
    if (
        facts.is_safe(view, obvious[0]) == (theme == CHAIN_TO_OPEN)
        or (judge.margin(view, view.turn) or 0) <= 0
    ):
        return False
    if theme == SAFE_LINE:
        return 0 < sum(map(wins, obvious)) <= len(obvious) / 3
    if theme == CHAIN_TO_OPEN:
        return sum(map(wins, obvious)) <= len(obvious) / 3
    return not any(map(wins, obvious))
