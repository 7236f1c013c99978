"""The manual of dots, as far as the rules, the cursor and the picture go."""

import pytest

from parlour.core.errors import IllegalMove
from parlour.core.rules import COMPUTER
from parlour.games import find_game
from parlour.games.dots.rules import all_lines
from tests.games.dots.boards import open_lines
from tests.play import Keyboard, finished, new_match


def line_after(*keys, rows=3, cols=4):
    keyboard = Keyboard(new_match("dots", rows=rows, cols=cols))
    [line] = keyboard.press(*keys, "Enter").drawn
    return line


def nearly_a_box():
    match = new_match("dots", initials="XC")
    for player, move in (("ann", "h 0 0"), (COMPUTER, "v 0 0"), ("ann", "h 3 3"), (COMPUTER, "h 1 0")):
        match.play(player, move)
    return Keyboard(match)


def test_the_turn_passes_unless_a_box_is_closed():
    keyboard = nearly_a_box()
    with pytest.raises(IllegalMove):
        keyboard.match.play(COMPUTER, "v 0 1")
    view = keyboard.press("n", "Space")
    assert (view.scores, view.turn, keyboard.match.rules.moves(COMPUTER)) == ((1, 0), 0, [])
    assert "Your turn, again" in keyboard.text()
    assert keyboard.press("l", "Enter").turn == 1


def test_a_box_is_drawn_as_in_the_manual_and_the_last_turn_is_marked_without_colour():
    keyboard = nearly_a_box()
    keyboard.press("n", "Space")
    text = keyboard.text(ascii_only=True)
    assert all(part in text for part in ("*---*", "| X |", "*===*"))


def test_one_line_can_close_two_boxes():
    match = new_match("dots")
    for number, move in enumerate(("h 0 0", "h 0 1", "h 1 0", "h 1 1", "v 0 0", "v 0 2", "v 0 1")):
        match.play(match.setup.players[number % 2], move)
    assert match.status().scores == {"ann": 2, COMPUTER: 0}


def test_only_a_win_is_a_candidate_for_its_level_s_table():
    results = [find_game("dots").result(finished("dots", str(seed)), "ann") for seed in range(20)]
    assert {result.summary.split()[0] for result in results} >= {"won", "lost"}
    assert all(
        [board.name for board in each.leaderboards] == ["level-1"] * (each.score > 0) for each in results
    )


def test_the_cursor_starts_on_the_top_line_of_the_top_left_box():
    assert line_after() == ("h", 0, 0)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("ha4", ("h", 1, 0)), ("ld6", ("h", 1, 2)), ("kw8", ("h", 0, 1)), ("jx2", ("h", 2, 1)),
        ("yq7", ("v", 0, 1)), ("ue9", ("v", 0, 2)), ("bz1", ("v", 1, 1)), ("nc3", ("v", 1, 2)),
        ("s5", ("v", 1, 1)),
    ],
)  # fmt: skip
def test_the_three_key_sets(keys, line):
    assert {line_after("j", "l", key) for key in keys} == {line}


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (3, 4)])
def test_the_arrows_reach_every_line_and_s_always_turns(rows, cols):
    paths, todo = {}, [()]
    for path in todo:
        line = line_after(*path, rows=rows, cols=cols)
        if line not in paths:
            paths[line] = path
            todo += [(*path, arrow) for arrow in ("Left", "Right", "Up", "Down")]
    assert set(paths) == set(all_lines(rows, cols))
    assert all(line_after(*path, "s", rows=rows, cols=cols)[0] != line[0] for line, path in paths.items())


def test_an_arrow_is_undone_by_its_opposite():
    assert line_after("j", "l", "Right", "Left") == line_after("j", "l", "Down", "Up") == ("h", 1, 1)


def test_a_drawn_line_is_refused_at_no_cost():
    keyboard = nearly_a_box()
    assert keyboard.press("Enter").turn == 0
    assert "already drawn" in keyboard.text()


def test_nine_by_eighteen_fits_80x24():
    assert Keyboard(new_match("dots", rows=9, cols=18)).text().count("●") == 10 * 19


@pytest.mark.parametrize(("rows", "cols", "high"), [(24, 80, 16), (40, 120, 31), (60, 200, 51)])
def test_the_board_grows_to_fill_the_terminal_and_every_line_takes_a_click(rows, cols, high):
    keyboard = Keyboard(new_match("dots", rows=5, cols=5))
    text, frame = keyboard.text(rows, cols), keyboard.frame(rows, cols)
    dotted = [y for y, row in enumerate(text.split("\n")) if "●" in row]
    assert dotted[-1] - dotted[0] + 1 == high
    clicks = {frame.action_at(y, x) for y, x in open_lines(text)}
    anywhere = {frame.action_at(y, x) for y in range(rows) for x in range(cols)}
    assert clicks == anywhere - {""} == {f"draw {move}" for move in keyboard.match.rules.moves("ann")}


def test_left_and_right_keep_to_their_row():
    assert [line_after(*["Right"] * count) for count in (1, 2)] == [("h", 0, 1), ("h", 0, 2)]
    assert line_after("Down", "Right", "Right", "Left") == ("v", 0, 1)


def test_an_opening_comes_from_the_seed_and_offers_no_box():
    first, same, other = (
        new_match("dots", seed, rows=5, cols=5, opening=12).rules.view(None) for seed in "aab"
    )
    assert first.drawn == same.drawn != other.drawn
    assert len(first.drawn) == 12
    assert all(first.sides_drawn((r, c)) < 3 for r in range(5) for c in range(5))
