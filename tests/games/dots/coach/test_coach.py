"""Reviews, puzzles, variations and practice, checked against brute force."""

from collections import Counter

import pytest

from benchmarks.casual import casual
from parlour.core import record
from parlour.core.errors import IllegalMove
from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, Setup
from parlour.games import find_game
from parlour.games.dots.coach import commentary, facts, puzzles
from parlour.games.dots.coach.judge import Judge, never
from parlour.games.dots.coach.lessons import Exercise
from parlour.games.dots.coach.practice import Coach
from parlour.games.dots.coach.review import Review
from parlour.games.dots.coach.transcript import Transcript, transcript_of
from parlour.games.dots.coach.variations import Variations, toggled
from parlour.games.dots.practice_rules import FIRST_RUNG, LADDER
from parlour.games.dots.rules import move_for, sides
from tests.games.dots.brute import brute_margin
from tests.games.dots.coach.oracle import Oracle
from tests.play import Keyboard, finished, new_match, play_out

DOTS = find_game("dots")
JUDGE = Judge(4)


def reviewed(match):
    review = Review(transcript_of(match), JUDGE)
    list(review.deepen(never))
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
    for view, move in zip(review.positions, commentary.as_json(review)["moves"], strict=False):
        assert ("why" in move) == ("line" in move) == (move["after"] < move["before"])
        if "why" in move:
            assert move["move"] in move["why"] and move["best"] in move["why"]
            end = facts.positions(view, map(facts.line_of, [move["move"], *move["line"]]))[-1]
            assert (end.open_lines(), facts.lead(end, view.turn)) == ([], move["after"])


def test_what_is_not_proved_has_no_margin():
    review = Review(transcript_of(finished("dots", rows=7, cols=7)), JUDGE)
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


def test_what_is_not_proved_is_estimated_and_said_to_be():
    review = Review(transcript_of(finished("dots", rows=6, cols=6)), JUDGE)
    next(ply for ply in review.work(2, never) if ply in review.estimates)
    ply = min(review.estimates)
    assert review.margin(ply, 0) is None and 0 <= review.estimates[ply] <= 1
    assert "estimate" in commentary.as_json(review)["moves"][ply - 1]
    assert "The engine's estimate is" in commentary.comments(review, ply, "ann", True)[1]


def test_the_likely_turning_point_is_the_loser_s_worst_move_since_they_last_stood_well():
    lines = [("h", row, 0) for row in range(8)]
    review = Review(Transcript(facts.position(8, 8, frozenset()), tuple(lines)), JUDGE)
    review.estimates = dict(enumerate([0.9, 0.2, 0.6, 0.55, 0.6, 0.3, 0.3, 0.1, 0.1]))
    assert review.likely_turning_point() == 4
    assert "likely turning point" in commentary.comments(review, 4, "", False)[2]
    review.estimates = dict(enumerate([0.5 - ply / 20 for ply in range(9)]))
    assert review.likely_turning_point() is None


def test_a_variation_branches_off_the_main_line_and_returns_to_it():
    a, b, c, d = sides((0, 0))
    line = Variations(Transcript(facts.position(2, 2, frozenset()), (a, b)))
    line.play(a)
    line.play(c)
    line.play(d)
    assert (line.shown.lines, line.branch) == ((a, c, d), 1)
    line.leave_the_variation()
    assert (line.shown.lines, line.ply, line.branch) == ((a, b), 1, None)
    line.play(b)
    line.play(d)
    assert (line.shown.lines, line.branch) == ((a, b, d), None)


def test_in_setting_up_a_box_goes_to_the_mover_and_is_lost_with_one_of_its_sides():
    view = facts.position(2, 2, frozenset(), turn=1)
    for side in sides((0, 0)):
        view = toggled(view, side)
    assert (view.boxes, view.scores, view.turn) == ({(0, 0): 1}, (0, 1), 1)
    assert toggled(view, ("h", 0, 0)).scores == (0, 0)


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


def test_puzzles_can_be_won_but_not_by_any_line_and_their_answers_vary():
    rng, themes = Rng("puzzles"), [""]
    for _ in range(25):
        view, theme = puzzles.new_puzzle(puzzles.FIRST_RATING, themes[-1], JUDGE, rng)
        drawn = frozenset(view.drawn)
        oracle = Oracle(view.rows, view.cols, drawn)
        wins = {
            line for line in view.open_lines() if facts.lead(view, view.seat) + oracle.value(drawn, line) > 0
        }
        assert view.seat == view.turn and wins and wins != set(view.open_lines())
        assert (theme == puzzles.GIVE_UP_CONTROL) == any(oracle.closes(drawn, line) for line in wins)
        assert theme != themes[-1]
        themes.append(theme)
    counts = Counter(themes[1:])
    assert len(counts) == 5 and max(counts.values()) <= 9


def test_the_rating_follows_the_results_and_chooses_the_next_puzzle():
    easy, hard = (puzzles.new_puzzle(rating, "", JUDGE, Rng("rated")) for rating in (800, 1600))
    assert (easy.view.rows, hard.view.rows) == (3, 5)
    assert abs(easy.rating - 800) <= 120 >= abs(hard.rating - 1600)
    assert puzzles.next_rating(1200, hard, True) > puzzles.next_rating(1200, easy, True) > 1200
    assert puzzles.next_rating(1200, easy, False) < puzzles.next_rating(1200, hard, False) < 1200


def test_two_at_one_keyboard_take_back_one_line_at_a_time_and_two_apart_cannot():
    def match(**options):
        played = Match(DOTS.rules, Setup("dots", 1, "", ("a", "b"), {"rows": 2, "cols": 2, **options}))
        played.play("a", "h 0 0")
        played.play("b", "h 0 1")
        return played

    keyboard = Keyboard(match(hotseat=True))
    assert keyboard.press("Backspace").drawn == {("h", 0, 0)}
    assert "(you)" not in keyboard.text() and "m chains" in keyboard.text()
    apart = Keyboard(match(remote=True))
    assert len(apart.press("Backspace").drawn) == 2
    assert "a (you)" in apart.text() and "b (you)" not in apart.text()


def test_in_practice_a_line_and_its_answer_are_taken_back_and_the_record_holds():
    match = new_match("dots", practice=True)
    with pytest.raises(IllegalMove):
        match.play("ann", "undo")
    for player, move in ("ann", "h 0 0"), (COMPUTER, "h 0 1"), ("ann", "v 0 0"), (COMPUTER, "v 1 1"):
        match.play(player, move)
    assert Keyboard(match).press("Backspace").drawn == {("h", 0, 0), ("h", 0, 1)}
    match.play("ann", "v 1 1")
    again = record.load(record.dump(match), find_game).match
    assert transcript_of(again).lines == (("h", 0, 0), ("h", 0, 1), ("v", 1, 1))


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
