"""Reviews, lessons, puzzles and past games, as a person meets them."""

import re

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
from parlour.games.dots.coach.puzzles import FIRST_RATING
from parlour.games.dots.rules import move_for
from tests.app.dots.test_analysis import saying
from tests.play import finished, new_match, play_out
from tests.script import Until

DOTS = find_game("dots")
JUDGE = Judge(4)


def best_move(page):
    return f"draw {move_for(JUDGE.best(page.view))}" if isinstance(page, Play) else "wait"


def worst_move(page):
    return f"draw {move_for(min(JUDGE.margins(page.view), key=lambda each: each[1])[0])}"


class Solving(Until):
    """Plays the best move until the position is solved."""

    def __init__(self):
        super().__init__(lambda page: isinstance(page, Play) and page.question, meanwhile=best_move)


def details(run):
    return {entry.action: entry.detail for entry in run(lessons.learn).front.page.entries}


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
    assert list(details(run).values()).count("done") == len(LESSONS)


def test_leaving_a_solved_exercise_does_not_lead_to_the_next(run):
    assert isinstance(run(lessons.learn, "0", "try", Solving(), "quit").front.page, Menu)


def test_a_wrong_line_is_explained_and_not_drawn_and_its_refutation_can_be_stepped_through(run):
    visit = run(lessons.learn, "0", "try", "draw v 0 0", saying("gives away 2 boxes"), "why", "end", "quit")
    *_, first, last, page = visit.front.shown(Play)
    assert (page.view, page.remarks.marks) == (LESSONS[0].exercises[0].position(), {"v 0 0": "played"})
    assert (first.view.drawn, last.view.open_lines()) == (page.view.drawn, [])
    assert "The computer wins" in last.remarks.talk[1]


def test_a_right_answer_is_set_against_a_wrong_one(run):
    page = run(lessons.learn, "5", "try", Solving()).front.page
    assert "number of long chains favours you" in page.remarks.talk[1]
    assert list(page.remarks.marks.values()) == ["played"]


def test_a_puzzle_is_played_out_to_the_win_and_counts_unless_there_was_a_slip(run):
    page = run(lessons.learn, "rated", Solving()).front.page
    assert 2 * page.view.scores[page.view.players.index("you")] > 9
    risen = int(re.fullmatch(r"chosen for your rating, (\d+) · 1 solved", details(run)["rated"])[1])
    assert risen > FIRST_RATING
    # Leaving after a slip does not save the rating.
    run(lessons.learn, "rated", saying("You moved"), "hint", Until(lambda page: "Hint" in page.remarks.note))
    fallen = int(re.fullmatch(r"chosen for your rating, (\d+) · 1 solved", details(run)["rated"])[1])
    assert fallen < risen


def test_a_lost_game_comes_back_as_a_puzzle_until_it_is_solved(run, profile, lost):
    profile.scores().file(DOTS, lost, "ann", 86400, pytest.fail)
    slip = saying("A game was lost from here"), worst_move, saying("With best play this line")
    patient = profile._replace(effort=profile.effort._replace(seconds=20))
    first = run(lessons.learn, "own", *slip, Solving(), profile=patient).front.page
    assert "will come back" in first.remarks.talk[1] and details(run)["own"] == "1 waiting"
    visit = run(lessons.learn, "own", Solving(), "next")
    assert "No puzzle" in visit.front.page.text
    run(lambda visit: past_games.review_and_play(visit, lost), Until(is_proved))
    assert details(run)["own"] == "as puzzles · 1 solved"


def is_proved(page):
    return None not in page.remarks.chart.margins


def test_a_review_s_end_is_after_its_last_line_and_play_goes_on_from_there(run):
    match = new_match("dots")
    for player, move in ("ann", "h 0 0"), (COMPUTER, "h 1 1"), ("ann", "quit"):
        match.play(player, move)
    page = run(lambda visit: past_games.review_and_play(visit, match), "end", "play").front.page
    assert (len(page.view.drawn), page.view.seat) == (2, 0)


def test_a_review_stops_at_the_deciding_move_and_play_goes_on_from_there(run, lost):
    def decided(page):
        return "decided the game" in " ".join(page.remarks.talk) and is_proved(page)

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
    visit = run(lambda visit: series.play(visit, request), "draw v 0 0", "why", "end", "quit", "back")
    *_, refuted, asked, _ = visit.front.pages
    assert "The computer wins" in refuted.remarks.talk[1] and "throws a win away" in asked.question.text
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
