"""Reviews, lessons, puzzles and practice, checked against brute force."""

import pytest

from benchmarks.casual import casual
from parlour.core import record
from parlour.core.errors import IllegalMove
from parlour.core.game import Effort
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER
from parlour.games import find_game
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.lessons import LESSONS, Exercise
from parlour.games.dots.coach.practice import Coach
from parlour.games.dots.coach.puzzles import GRADES, new_puzzle
from parlour.games.dots.coach.reasons import YOU, why_bad, why_good
from parlour.games.dots.coach.review import Review
from parlour.games.dots.practice_rules import FIRST_RUNG, LADDER
from parlour.games.dots.rules import move_for
from tests.games.dots.brute import brute_margin
from tests.play import Keyboard, finished, new_match, play_out

DOTS = find_game("dots")
JUDGE = Judge(4)
EXERCISES = {(lesson.title, n): each for lesson in LESSONS for n, each in enumerate(lesson.exercises)}


def reviewed(match):
    review = Review(match, 4)
    list(review.deepen(lambda: False))
    return review


@pytest.mark.parametrize("seed", range(6))
def test_a_review_s_margins_and_best_moves_are_those_of_brute_force(seed):
    match = finished("dots", str(seed), rows=2, cols=3, opening=4)
    review = reviewed(match)
    assert [judged.move for judged in review.moves()] == [move.text for move in match.moves]
    for view, judged in zip(review.positions, review.moves(), strict=False):
        played, best = (facts.after(view, facts.line_of(move)) for move in (judged.move, judged.best))
        assert judged.before == brute_margin(view, view.turn) == brute_margin(best, view.turn)
        assert judged.after == brute_margin(played, view.turn)
        assert bool(review.reason(judged.number - 1, YOU)) == judged.costs


def test_what_is_not_proved_has_no_margin():
    review = Review(finished("dots", rows=7, cols=7), 4)
    places = []
    for place in review.deepen(lambda: len(places) > 20):
        places.append(place)
    first, *_, last = review.moves()
    assert (first.before, first.after, first.best) == (None, None, None)
    assert last.before == last.after is not None


def test_after_the_turning_point_the_result_never_changes():
    match = new_match("dots", rows=3, cols=3)
    review = reviewed(play_out(match, {"ann": casual, COMPUTER: casual}))
    place = review.turning_point()
    leads = [review.margin(each, 0) > 0 for each in range(len(review.positions))]
    assert set(leads[place + 1 :]) == {not leads[place]}


def winning_turns(view):
    """Every whole turn that keeps the win, as the position before its last line, and that line."""
    for line in view.open_lines():
        after = facts.after(view, line)
        if JUDGE.accepts(view, line):
            yield from winning_turns(after) if after.turn == 0 and after.open_lines() else [(view, line)]


@pytest.mark.parametrize("key", EXERCISES, ids=str)
def test_an_exercise_is_won_by_just_what_its_lesson_teaches(key):
    view = EXERCISES[key].position()
    assert not view.boxes and all(
        view.sides_drawn(box) < 4 for chain in facts.chains(view) for box in chain.boxes
    )
    for line in view.open_lines():
        assert JUDGE.margin(facts.after(view, line), 0) == brute_margin(facts.after(view, line), 0)
    said = {why_good(*turn) for turn in winning_turns(view)}
    taught = {
        "Third sides": "last safe line",
        "The smallest chain": "gives away the least: 1 box",
        "All but two": "leaves the last two",
        "Loops": "leaves the last four",
        "The two-box handout": "from the middle",
        "Counting long chains": "no box a third side",
        "A sacrifice": "sacrifices",
    }
    assert said and all(taught[key[0]] in each for each in said), said


@pytest.mark.parametrize(("number", "parity"), [(0, 0), (1, 1)])
def test_the_lesson_on_counting_has_the_long_chain_rule_right(number, parity):
    view = EXERCISES["Counting long chains", number].position()
    assert len(view.drawn) % 2 == parity  # so the learner moved first in the one, and second in the other
    safe = [facts.after(view, line) for line in facts.obvious(view)]
    wins = [brute_margin(after, 0) > 0 for after in safe]
    assert wins == [JUDGE.outlook(after, 9).long_chains % 2 == parity for after in safe]
    assert set(wins) == {True, False}


@pytest.mark.parametrize(
    ("lesson", "played", "said"),
    [
        ("Third sides", "v 0 0", "drew a third side and gave away 2 boxes"),
        ("The smallest chain", "h 2 0", "where 1 box would have done"),
        ("Loops", "v 2 4", "took from the last four"),
        ("The two-box handout", "h 0 1", "at its end"),
        ("A sacrifice", "v 1 0", "a sacrifice of 1 box was needed"),
    ],
)
def test_a_mistake_is_explained_by_the_position_s_facts(lesson, played, said):
    view = EXERCISES[lesson, 0].position()
    assert said in why_bad(view, facts.line_of(played), JUDGE.best(view, 9), YOU)


def test_chains_and_loops_are_told_apart():
    drawing = """
        *---*---*   *
        |       |   |
        *   *   *   *
        |       |   |
        *---*---*   *
        """
    chains = facts.chains(Exercise("", drawing).position())
    assert [(len(chain.boxes), chain.loop) for chain in chains] == [(4, True), (2, False)]


@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_can_be_won_but_not_by_an_obvious_move(grade):
    margin = brute_margin if grade == "easy" else Judge(4).margin
    rng = Rng(grade)
    for view in (new_puzzle(GRADES[grade], JUDGE, rng) for _ in range(3)):
        assert (view.turn, margin(view, 0) > 0) == (0, True)
        assert view.scores == tuple(list(view.boxes.values()).count(seat) for seat in (0, 1))
        assert all(margin(facts.after(view, line), 0) < 0 for line in facts.obvious(view))


def test_in_practice_a_line_and_its_answer_are_taken_back_and_the_record_holds():
    match = new_match("dots", practice=True)
    with pytest.raises(IllegalMove):
        match.play("ann", "undo")
    for player, move in ("ann", "h 0 0"), (COMPUTER, "h 0 1"), ("ann", "v 0 0"), (COMPUTER, "v 1 1"):
        match.play(player, move)
    assert Keyboard(match).press("Backspace").drawn == {("h", 0, 0), ("h", 0, 1)}
    match.play("ann", "v 1 1")
    again = record.load(record.dump(match), find_game).match
    assert Review(again, 1).lines == [("h", 0, 0), ("h", 0, 1), ("v", 1, 1)]


def test_outside_practice_nothing_is_taken_back():
    keyboard = Keyboard(new_match("dots"))
    assert keyboard.press("Space", "Backspace").drawn
    with pytest.raises(IllegalMove):
        keyboard.match.play("ann", "undo")


def test_the_coach_warns_of_just_the_moves_that_throw_a_win_away():
    warned = 0
    for seed in range(8):
        match = new_match("dots", str(seed), rows=2, cols=3, opening=5, practice=True)
        view, coach = match.rules.view(None), Coach(match, Effort(megabytes=1))
        for line in view.open_lines():
            throws = brute_margin(view, 0) > 0 >= brute_margin(facts.after(view, line), 0)
            assert bool(coach(move_for(line))) == throws
            warned += throws
    assert warned


@pytest.mark.parametrize("rung", [0, FIRST_RUNG, len(LADDER) - 1, "damaged"])
def test_the_opponent_climbs_when_it_loses_and_stays_on_its_ladder(rung):
    for seed in map(str, range(6)):
        match = finished("dots", seed, rows=3, cols=3, practice=True, rung=rung)
        start = FIRST_RUNG if rung == "damaged" else rung
        wanted = start + 1 if DOTS.result(match, "ann").won else start - 1
        assert DOTS.learn(match) == {"rung": min(max(wanted, 0), len(LADDER) - 1)}
