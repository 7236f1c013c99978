"""Games and positions as people write them down."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats import diagram, link
from parlour.games.dots.coach.formats.size import SizeUnknown
from parlour.games.dots.coach.formats.text import read_games, write_game
from parlour.games.dots.coach.transcript import Transcript, match_of, transcript_of
from tests.play import Keyboard, finished, new_match

GOLEM = '[Event "Cup"]\n[Size "2"]\n[Yellow "Zoë"]\n[Red "bob"]\n\n;b[haa];r[vaa];b[hba];r[vabhcb]'
LINES = ("h", 0, 0), ("v", 0, 0), ("h", 1, 0), ("v", 0, 1), ("h", 2, 1)
DIAGRAM = "+-+-+ +\n|A|   |\n+-+ + +\n"


def essence(view):
    return view.rows, view.cols, set(view.drawn), view.boxes, view.turn, view.scores


@pytest.mark.parametrize(
    "text",
    [
        GOLEM,
        GOLEM.replace("\n", "\r\n") + "\r\n\r\n",
        GOLEM.replace("\n", " "),
        GOLEM.replace(" ", "\N{NO-BREAK SPACE}").replace('"', "”"),
        f"My game:\n{GOLEM};b[resign] 0-1",
        GOLEM.replace("vabhcb", "vab\nhcb"),
    ],
)
def test_little_golem_s_game_is_read_however_it_was_saved(text):
    [game] = read_games(text)
    assert (game.lines, game.start.players, game.start.rows, game.about) == (LINES, ("Zoë", "bob"), 2, "Cup")


def test_a_download_has_many_games_of_which_some_may_have_no_move():
    games = read_games(f'{GOLEM}\n\n[Event "Cup"]\n[Size "5"]\n\n{GOLEM};b[resign]\n')
    assert [(game.start.rows, len(game.lines)) for game in games] == [(2, 5), (5, 0), (2, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "h 0 0\nv 0 0\nh 1 0\nv 0 1\nh 2 1\n",
        "#1 h 0 0\n#2 v 0 0\n#3 h 1 0\n#4 v 0 1\n#5 h 2 1",
        "h 0 0, v 0 0, h 1 0, v 0 1, h 2 1",
        "1. h 0 0 2. v 0 0\n3) H 1 0\n4: v 0 1  # a box\n5 h 2 1\nresigns",
        "P1(h,0,0) P2(v,0,0) P1(h,1,0) P2(v,0,1) P2(h,2,1)",
        'Club night\nnumber;move\n1;"h 0 0"\n2;"v 0 0"\n;\n3;"h 1 0"\n4;"v 0 1"\n5;"h 2 1"',
        '["h 0 0", "v 0 0", "h 1 0", "v 0 1", "h 2 1"]',
        "Moves:\th\t0\t0\nv\t0\t0\nh\t1\t0\nv\t0\t1\nh\t2\t1",
    ],
)
def test_a_list_of_moves_is_read_once_its_size_is_given(text):
    with pytest.raises(SizeUnknown):
        read_games(text)
    assert read_games(text, (2, 3))[0].lines == LINES == read_games(f"On 2x3\n{text}")[0].lines


def test_a_list_that_fills_its_board_needs_no_size():
    [game] = read_games("\n".join(move.text for move in finished("dots").moves))
    assert (game.start.rows, game.start.cols) == (3, 4)


@pytest.mark.parametrize(
    "text",
    [
        DIAGRAM,
        "Problem 3.\n\n" + DIAGRAM.replace("+", ".") + "\nWho wins?",
        "*---*---*   *\r\n    | a |       |\r\n    *---*   *   *  \r\n",
        "".join(f"> {row}\n\n" for row in DIAGRAM.splitlines()),
    ],
)
def test_a_diagram_is_read_and_says_that_its_turn_is_a_guess(text):
    [game] = read_games(text)
    drawn = {("h", 0, 0), ("h", 0, 1), ("v", 0, 0), ("v", 0, 1), ("v", 0, 3), ("h", 1, 0)}
    assert essence(game.start) == (1, 3, drawn, {(0, 0): 0}, 1, (1, 0))
    assert "does not say who is to move" in game.doubt
    [told] = read_games(f"{text}\nA to move")
    assert (told.start.turn, told.doubt) == (0, "")


@pytest.mark.parametrize("ascii_only", [True, False])
def test_parlour_s_own_screen_is_a_diagram(ascii_only):
    match = new_match("dots")
    for move in finished("dots").moves[:24]:
        match.play(move.player, move.text)
    [game] = read_games("\n".join(Keyboard(match).text(ascii_only=ascii_only).split("\n")[1:]))
    assert essence(game.start)[:4] == essence(match.rules.view(None))[:4]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GOLEM + ";b[hba]", "move 6 (hba) is illegal: that line was already drawn in move 3"),
        (GOLEM + ";b[hac]", "move 6 (hac) is illegal: a board of 2x2 boxes has no such line"),
        (GOLEM + ";r[hab]", "move 6 (hab) is illegal: it is Zoë who is to move"),
        (f"{GOLEM}\n\n{GOLEM};b[xy];r[hab]", "game 2: move 6 (xy) is not a line"),
        (GOLEM.replace('"2"', '"99"'), "not 99x99"),
        ("2x2\nh 0 0\nv 0\nh 1 0", "move 2 (v 0 h 1 0) cannot be read"),
        ("2x2\nj 0 0\nv 0 0", "move 1 (j 0 0"),
        ("2x2\nh 0 0\nv -1 0", "move 2 (v -1 0) cannot be read"),
        ("2x2 P1(h,0,0) P1(h,0,1)", "move 2 (h 0 1) is illegal: it is Player B"),
        (DIAGRAM.replace("A", " "), "row 1, column 1 is closed, but has no letter"),
        (DIAGRAM.replace("|   |", "| B |"), "line 2: B in column 5"),
        (DIAGRAM.replace("|   |", "|  |"), "line 2: the | in column 6 is not between two dots"),
        (DIAGRAM + "\n+ +\n", "line 5: its dots are not below"),
        ("https://example.org/analyse/5x5-AAAA", "damaged, or cut short"),
        pytest.param('[Size "5"]' * 5001, "too many games", id="many"),
        pytest.param("h 0 0 " * 20_000, "too long for a list of moves", id="long"),
        ("Dear Ann,\nhow are you?", "there is no game of dots in it"),
    ],
)
def test_a_refusal_names_its_cause(text, said):
    with pytest.raises(ParlourError) as refusal:
        read_games(text)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("rows", "cols", "opening"), [(2, 2, 0), (3, 4, 0), (5, 5, 12), (3, 3, 5), (2, 30, 0)]
)
def test_what_is_written_is_read_back(rows, cols, opening):
    game = transcript_of(finished("dots", rows=rows, cols=cols, opening=opening))
    [again] = read_games(write_game(game))
    assert essence(again.positions()[-1]) == essence(game.positions()[-1])
    assert write_game(game).startswith("[Size") == (opening != 5 and cols < 30)
    for view in game.positions()[::5]:
        address = f"See https://example.org{link.PLACE}/{link.code_of(view)}."
        for text in diagram.write(view), address:
            assert essence(read_games(text)[0].start) == essence(view)


def test_a_game_from_elsewhere_is_a_match_unless_it_began_from_a_position():
    [game] = read_games(GOLEM.replace("bob", "the computer"))
    assert transcript_of(match_of(game)).lines == LINES
    assert match_of(Transcript(facts.position(2, 2, {("h", 0, 0)}))) is None


@given(st.sampled_from([GOLEM, DIAGRAM + "h 1 1", "2x2 P1(h,0,0), v 0 0", "/analyse/2x2-AAA"]), st.data())
def test_a_damaged_text_is_read_or_refused(text, data):
    at = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text('+-| \n[]";hvab09²ßİ\0', max_size=4))
    try:
        assert read_games(text[:at] + damage + text[at + data.draw(st.integers(0, 3)) :])
    except ParlourError as refusal:
        assert str(refusal).isprintable()
