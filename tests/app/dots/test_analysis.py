"""The analysis board, games from elsewhere, and what is not analysed."""

from base64 import b64encode

import pytest

from parlour.app import daily
from parlour.app.dots import importing, lessons
from parlour.app.results import dailies
from parlour.core.pages import Play, Question
from parlour.games import find_game
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats.text import write_game
from parlour.games.dots.coach.transcript import Transcript, transcript_of
from parlour.games.dots.rules import move_for
from parlour.store import days
from tests.games.dots.brute import brute_margin
from tests.play import new_match
from tests.script import Until

# The first player could have won with move 5.
LOST = '[Size "2"]\n[Yellow "cy"]\n[Red "di"]\n\n;b[haa];r[hab];b[hba];r[hbb];b[vab];r[vaa];b[resign]'


def saying(words):
    return Until(lambda page: isinstance(page, Play) and words in " ".join(page.remarks.talk))


def proved():
    return Until(lambda page: len(page.remarks.margins) == len(page.view.open_lines()))


def board(game):
    return lambda visit: importing.open_board(visit, game, seconds=30)


def test_each_open_line_shows_its_margin_and_the_best_stand_out(run):
    page = run(board(importing.empty_board((2, 2))), "draw h 0 0", "draw v 0 0", proved()).front.page
    view = page.view
    margins = {move_for(line): brute_margin(facts.after(view, line), view.turn) for line in view.open_lines()}
    assert page.remarks.margins == margins
    assert set(page.remarks.marks) == {move for move in margins if margins[move] == max(margins.values())}


def test_an_idea_is_tried_and_left_and_the_best_line_is_drawn_on_request(run):
    game = Transcript(facts.position(2, 2, frozenset()), (("h", 0, 0), ("h", 0, 1)))
    visit = run(
        board(game), "back", "draw v 1 1", saying("variation from move 2"), "return", proved(), "best"
    )
    before, after = visit.front.pages[-2].view, visit.front.page.view
    assert visit.front.page.view.drawn > {("h", 0, 0)} and len(after.drawn) == 2
    assert brute_margin(after, 1) == brute_margin(game.positions()[1], 1) and ("v", 1, 1) not in before.drawn


def test_a_position_is_set_up_and_shared(run):
    lines = "draw h 0 0", "draw h 1 0", "draw v 0 0", "draw h 2 1", "draw h 2 1", "swap", "draw v 0 1"
    visit = run(board(importing.empty_board((2, 2))), "setup", *lines, "setup", proved(), "share", "diagram")
    assert visit.front.page.text == "+-+ +\n|B|\n+-+ +\n\n+ + +\nB to move"


def test_an_early_position_has_an_estimate_that_is_called_one(run):
    page = run(board(importing.empty_board((5, 5))), saying("Estimate, not a proof")).front.page
    assert not page.remarks.margins


def test_a_pasted_game_is_reviewed_refuted_analysed_and_later_set_as_a_puzzle(run, profile):
    profile = profile._replace(effort=profile.effort._replace(seconds=2))
    steps = (
        saying("come back as a puzzle"),
        "why",
        "end",
        "quit",
        "analyse",
        proved(),
        "quit",
        "share",
        "game",
    )
    visit = run(importing.analysis_menu, "paste", f"answer {LOST}", *steps, profile=profile)
    assert visit.front.page.text == LOST.removesuffix(";b[resign]")
    review = next(page for page in visit.front.shown(Play) if "puzzle" in " ".join(page.remarks.talk))
    puzzle = run(lessons.learn, "own", saying("A game was lost from here")).front.page
    assert (puzzle.view.drawn, puzzle.view.seat) == (review.view.drawn, review.view.turn)


def test_a_refused_text_comes_back_to_be_mended_and_a_list_is_asked_its_size(run):
    visit = run(importing.analysis_menu, "paste", "answer h 0 0, v 0", "answer h 0 0, v 0 0", "answer 2x3")
    refused = visit.front.shown(Question)[1]
    assert (refused.default, "move 2" in refused.explanation) == ("h 0 0, v 0", True)
    assert (visit.front.page.view.cols, visit.front.page.progress[1]) == (3, 2)


def test_one_game_is_chosen_from_an_uploaded_download(run):
    download = b64encode(f"{LOST}\r\n\r\n{LOST.replace('cy', 'ed')}".encode("utf-8-sig")).decode()
    visit = run(importing.analysis_menu, "paste", f"upload {download} cup.txt", "2")
    assert visit.front.page.view.players == ("ed", "di")


@pytest.mark.parametrize("mirrored", [False, True])
def test_today_s_daily_is_analysed_only_once_it_has_been_played(run, mirrored):
    choices = find_game("dots").daily.choices
    game = transcript_of(new_match("dots", dailies.seed_of(days.today()), **choices))
    if mirrored:
        turned = {("v" if kind == "h" else "h", col, row) for kind, row, col in game.start.drawn}
        game = Transcript(game.start._replace(drawn=turned))
    pasted = f"answer {write_game(game)}"
    visit = run(importing.analysis_menu, "paste", pasted, "end", saying("daily challenge"), "play")
    assert "yet to finish" in visit.front.page.text
    run(board(game), saying("daily challenge"), "draw", saying("daily challenge"))
    run(lambda visit: daily.play(visit, "dots"), "quit", "confirm")
    run(board(game), saying("Estimate"))
