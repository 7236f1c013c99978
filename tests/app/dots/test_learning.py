"""Reviews, lessons, puzzles and past games, as a person meets them."""

import pytest

from benchmarks.casual import casual
from parlour.app.dots import lessons
from parlour.app.play import past_games, series
from parlour.app.play.request import Request
from parlour.core.game import Effort
from parlour.core.pages import Ending, Menu, Play, Text
from parlour.core.rules import COMPUTER
from parlour.games import find_game
from parlour.games.dots.bot import computer
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.lessons import LESSONS
from parlour.games.dots.rules import move_for
from tests.play import finished, new_match, play_out
from tests.script import Until

DOTS = find_game("dots")
JUDGE = Judge(4)


def best_move(page):
    return f"draw {move_for(JUDGE.best(page.view, 9))}"


class Solving(Until):
    """Plays the best move until the position is solved."""

    def __init__(self):
        super().__init__(lambda page: page.question is not None, meanwhile=best_move)


@pytest.fixture
def lost():
    """A game that ann has lost, although the first player can win this board."""
    for seed in range(50):
        match = new_match("dots", str(seed), rows=2, cols=4, level=3)
        play_out(match, {"ann": casual, COMPUTER: computer(3, Effort(megabytes=4))})
        if DOTS.result(match, "ann").score < 0:
            return match
    pytest.fail("the casual player never loses")


def test_the_whole_course_can_be_followed_and_progress_is_kept(run):
    steps = [step for lesson in LESSONS for step in ("try", *[Solving(), "next"] * len(lesson.exercises))]
    run(lessons.learn, "0", *steps)
    assert [entry.detail for entry in run(lessons.learn).front.page.entries[: len(LESSONS)]] == ["done"] * 7


def test_leaving_a_solved_exercise_does_not_lead_to_the_next(run):
    assert isinstance(run(lessons.learn, "0", "try", Solving(), "quit").front.page, Menu)


def test_a_wrong_line_is_explained_and_not_drawn(run):
    page = run(lessons.learn, "0", "try", "draw v 0 0").front.page
    assert page.view == LESSONS[0].exercises[0].position()
    assert (page.remarks.marks, "third side" in page.remarks.talk[0]) == ({"v 0 0": "played"}, True)


def test_puzzles_are_counted_unless_a_hint_solved_them(run):
    visit = run(lessons.learn, "easy", Solving(), "next", "hint", Solving(), "back")
    assert any("because it" in page.remarks.note for page in visit.front.shown(Play))
    assert "1 solved" in run(lessons.learn).front.page.entries[len(LESSONS)].detail


def test_a_review_stops_at_the_deciding_move_and_play_goes_on_from_there(run, lost):
    def decided(page):
        return "decided the game" in page.remarks.talk[0] and None not in page.remarks.chart.margins

    visit = run(lambda visit: past_games.review_and_play(visit, lost), Until(decided), "play")
    review, practice = next(filter(decided, visit.front.shown(Play))), visit.front.page
    assert sorted(review.remarks.marks.values()) == ["better", "played"]
    margins = {
        kind: JUDGE.margin(facts.after(review.view, facts.line_of(move)), review.view.turn)
        for move, kind in review.remarks.marks.items()
    }
    assert margins["played"] < 0 <= margins["better"]
    assert (practice.view.drawn, practice.view.seat) == (review.view.drawn, review.view.turn)


def test_every_end_screen_offers_the_replay_and_that_of_dots_the_review(run):
    visit = run(
        lambda visit: series.play(visit, Request(DOTS)),
        "draw",
        "quit",
        "confirm",
        "replay",
        "quit",
        "review",
        "quit",
    )
    captions = [page.remarks.caption for page in visit.front.shown(Play)]
    assert [any(word in caption for caption in captions) for word in ("Replay", "Review")] == [True, True]
    assert isinstance(visit.front.page, Ending)


def test_practice_asks_before_a_win_is_thrown_away(run, profile):
    view = LESSONS[0].exercises[0].position()
    drawn = sorted(view.drawn)
    choices = {"rows": 3, "cols": 3, "practice": True, "second": len(drawn) % 2 == 1}
    request = Request(DOTS, choices, first_moves=tuple(map(move_for, drawn)))
    visit = run(lambda visit: series.play(visit, request), "draw v 0 0", "back")
    assert "not with that line" in visit.front.pages[-2].question.text
    assert visit.front.page.view.drawn == view.drawn


def test_taking_back_before_any_move_says_so(run):
    visit = run(lambda visit: series.play(visit, Request(DOTS, {"practice": True})), "undo")
    assert visit.front.page.remarks.note == "There is nothing to take back"


@pytest.mark.parametrize(("first_moves", "counts"), [((), True), (("h 0 0", "h 1 0"), False)])
def test_only_a_whole_game_of_practice_moves_the_opponents_strength(run, first_moves, counts):
    request = Request(DOTS, {"rows": 2, "cols": 2, "practice": True}, first_moves=first_moves)
    my_turn = Until(lambda page: isinstance(page, Ending) or page.view.turn == page.view.seat)
    steps = [my_turn, lambda page: "" if isinstance(page, Ending) else best_move(page)] * 12
    visit = run(lambda visit: series.play(visit, request), *steps, 5)
    assert visit.front.shown(Ending)
    assert ("rung" in visit.memory.recall("dots")) == counts


def test_past_games_list_losses_and_games_between_people(run, profile, lost):
    duel = finished("dots", "3")
    duel.setup = duel.setup._replace(players=("ann", "bob"))
    duel = play_out(type(duel)(DOTS.rules, duel.setup), {"ann": casual, "bob": casual})
    for match in (lost, duel, finished("robots")):
        profile.scores().file(find_game(match.setup.game), match, "ann", 86400 * 365, pytest.fail)
    visit = run(past_games.past_games, "3", "quit", "1", "review", "quit", "back")
    robots, between, loss = visit.front.shown(Menu)[0].entries
    assert ("1971" in robots.label, "against bob" in between.detail, "lost" in loss.detail) == (True,) * 3
    assert not visit.front.shown(Text)
