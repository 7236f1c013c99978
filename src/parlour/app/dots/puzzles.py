"""Puzzles of dots: made afresh for a rating, or taken from the player's own lost games."""

import os
from contextlib import suppress
from functools import partial

from parlour.app.dots.analyst import Abandoned, Analyst
from parlour.app.dots.exercise import Task, solve
from parlour.app.dots.fair_play import Embargo
from parlour.app.dots.own_puzzles import OwnPuzzles, lost_win
from parlour.app.results.replay import own_game
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Offer, Text
from parlour.core.rng import Rng
from parlour.games.dots.coach.judge import Stopped
from parlour.games.dots.coach.puzzles import (
    FIRST_RATING,
    GRADES,
    Puzzle,
    for_the_learner,
    new_puzzle,
    next_rating,
)
from parlour.games.dots.coach.review import Review
from parlour.games.dots.coach.transcript import transcript_of
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView
from parlour.store.results import enter_waiting

RATED, OWN = "rated", "own"
_GAMES_SEARCHED = 10  # the latest ones, at one go
_SEARCH_SHARE = 0.1  # of a review's time, for each
_HIGHEST_RATING = 9999
_STOP = (Offer(BACK, "stop", LEAVE),)
_SEARCHING = Text("Looking through your games...", _STOP)
_NONE_OF_THEIR_OWN = (
    "No puzzle from your own games is waiting.\n\nWhen you lose a game that you could have won, the position "
    "in which the win slipped away comes here. So does that of a lost game that you paste and review."
)


def entries(visit: Visit) -> list[Entry]:
    """The entries of the menu, whose actions `offer` takes."""
    waiting = len(OwnPuzzles(visit.memory).waiting())
    found = [Entry(RATED, "Rated puzzles", f"chosen for your rating, {_rating(visit)}", "r", gap=True)]
    for name, key in zip(GRADES, "emx", strict=True):
        found.append(Entry(name, f"{name.capitalize()} puzzles", GRADES[name].about, key))
    found.append(Entry(OWN, "Your lost games", f"{waiting} waiting" if waiting else "as puzzles", "y"))
    return [_with_count(visit, entry) for entry in found]


def offer(visit: Visit, analyst: Analyst, kind: str) -> None:
    """Set one puzzle of a kind after another, for as long as they are wanted."""
    with suppress(Abandoned):
        if kind == OWN:
            _own_puzzles(visit, analyst)
        else:
            _new_puzzles(visit, analyst, kind)


def _new_puzzles(visit: Visit, analyst: Analyst, kind: str) -> None:
    rng, theme = Rng(os.urandom(12).hex()), ""

    def make(stopped: Stopped) -> Puzzle | None:
        rating = _rating(visit) if kind == RATED else GRADES[kind].rating
        return new_puzzle(rating, theme, analyst.judge, rng, stopped)

    while True:
        puzzle = analyst.answer(make, Text("Making a puzzle...", _STOP))
        theme = puzzle.theme
        if not solve(visit, analyst, _rated_task(visit, puzzle, kind)):
            return


def _rated_task(visit: Visit, puzzle: Puzzle, kind: str) -> Task:
    before = _rating(visit)

    def rate(solved: bool) -> None:
        visit.memory.note("puzzle rating", {"rating": next_rating(before, puzzle, solved)})

    def on_solved(slipped: bool) -> str:
        if not slipped:
            rate(solved=True)
            _count(visit, kind)
        after = _rating(visit)
        change = f"Your puzzle rating is {after} ({after - before:+})."
        return f"With a mistake or a hint it does not count. {change}" if slipped else change

    on_slip = partial(rate, solved=False)
    return Task(puzzle.view, _task_text(puzzle.view), f"{kind} puzzle", on_solved, on_slip, to_the_win=True)


def _own_puzzles(visit: Visit, analyst: Analyst) -> None:
    puzzles = OwnPuzzles(visit.memory)
    _search_past_games(visit, analyst, puzzles)
    while waiting := puzzles.waiting():
        if not solve(visit, analyst, _own_task(visit, puzzles, waiting[0])):
            return
    visit.tell(_NONE_OF_THEIR_OWN)


def _own_task(visit: Visit, puzzles: OwnPuzzles, view: DotsView) -> Task:
    def on_solved(slipped: bool) -> str:
        if slipped:
            return "It will come back, until you win it with no mistake or hint."
        puzzles.note_attempt(view, solved=True)
        _count(visit, OWN)
        return "It will not come back."

    text = f"A game was lost from here. {_task_text(view)}"
    on_slip = partial(puzzles.note_attempt, view, solved=False)
    return Task(for_the_learner(view), text, "your game", on_solved, on_slip, to_the_win=True)


def _search_past_games(visit: Visit, analyst: Analyst, puzzles: OwnPuzzles) -> None:
    """Look for puzzles in the lost games that have not been searched yet, reviewed or not."""
    profile, embargo = visit.profile, Embargo(visit)
    enter_waiting(profile, visit.warn)
    history = profile.scores().history(profile.player)
    searched = puzzles.last_searched()
    recent = [past for past in history if past.game == GAME.name and past.finished > searched]
    for past in reversed(recent[:_GAMES_SEARCHED]):
        with suppress(ParlourError):  # its record may be gone
            match = own_game(profile, past.number).match
            game = Review(transcript_of(match), analyst.judge)
            game.withheld = embargo.refusals(game.positions)
            seats = [seat for seat, player in enumerate(match.setup.players) if player == profile.player]
            analyst.answer(partial(_prove, game, seats, analyst.seconds), _SEARCHING)
            if (ply := lost_win(game, seats)) is not None:
                puzzles.add(game.positions[ply])
        puzzles.note_searched(past.finished)


def _prove(game: Review, seats: list[int], seconds: float, stopped: Stopped) -> bool:
    """Prove a game as far back as its puzzle, and say whether there is one."""
    clock = Clock(_SEARCH_SHARE * seconds)
    for _ in game.deepen(lambda: stopped() or clock.is_up()):
        if all((game.margin(len(game.lines), seat) or 0) >= 0 for seat in seats):
            return False
        if lost_win(game, seats) is not None:
            return True
    return False


def _with_count(visit: Visit, entry: Entry) -> Entry:
    solved = _solved(visit, entry.action)
    return entry._replace(detail=f"{entry.detail} · {solved} solved") if solved else entry


def _task_text(view: DotsView) -> str:
    return f"You moved {'second' if view.turn else 'first'}. Play on to the win, against the best defence."


def _rating(visit: Visit) -> int:
    rating = visit.memory.recall("puzzle rating").get("rating")
    return rating if type(rating) is int and 0 <= rating <= _HIGHEST_RATING else FIRST_RATING


def _solved(visit: Visit, kind: str) -> int:
    count = visit.memory.recall("puzzles").get(kind)
    return count if type(count) is int else 0


def _count(visit: Visit, kind: str) -> None:
    visit.memory.note("puzzles", {kind: _solved(visit, kind) + 1})
