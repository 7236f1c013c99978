import pytest

from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.bot import computer
from parlour.games.dots.rules import Dots, all_lines, move_for
from tests.play import play_out

UNHURRIED = Effort(seconds=100, megabytes=4)


def start(rows, cols):
    return Dots(Setup("dots", 1, "1", ("ann", "bob"), {"rows": rows, "cols": cols}))


def position(rows, cols, drawn):
    return start(rows, cols).view("ann")._replace(drawn=frozenset(drawn))


def strips(*cuts):
    """Two rows of six boxes, each a chain from rim to rim but for these lines."""
    return position(2, 6, [line for line in all_lines(2, 6) if line[0] == "h"] + list(cuts))


def choices(level, view):
    return {computer(level, Effort(megabytes=1))(view, Rng(str(seed))) for seed in range(60)}


def play(bots, rows, cols, seed):
    match = Match(Dots, Setup("dots", 1, seed, ("first", "second"), {"rows": rows, "cols": cols}))
    return play_out(match, dict(zip(match.setup.players, bots, strict=True))).rules.view(None).scores


@pytest.mark.parametrize("level", range(4))
def test_every_level_takes_a_free_box(level):
    assert choices(level, position(2, 2, [("h", 0, 0), ("v", 0, 0), ("h", 1, 0)])) == {"v 0 1"}


def test_only_level_0_draws_a_third_side_with_safe_lines_left():
    view = position(2, 2, [("h", 0, 0), ("v", 0, 0)])
    assert {"h 1 0", "v 0 1"} <= choices(0, view)
    assert not {"h 1 0", "v 0 1"} & (choices(1, view) | choices(2, view))


def test_level_1_gives_away_the_fewest_boxes():
    walls = [line for line in all_lines(2, 6) if line[0] == "h" and line not in {("h", 0, 0), ("h", 0, 1)}]
    assert choices(1, position(2, 6, [*walls, ("v", 0, 1)])) <= {"h 0 0", "v 0 0"}


def test_from_level_2_the_last_two_boxes_are_declined_to_keep_control():
    view = strips(*[("v", 0, col) for col in range(5)])
    assert choices(1, view) == {"v 0 5"}
    assert choices(2, view) == choices(3, view) == {"v 0 6"}


@pytest.mark.parametrize("level", [2, 3])
def test_nothing_is_declined_when_nothing_is_left_to_win(level):
    view = strips(*[("v", 0, col) for col in range(5)], *[("v", 1, col) for col in range(7)])
    assert choices(level, view) == {"v 0 5"}


@pytest.mark.parametrize("level", range(4))
def test_every_level_plays_a_long_board_to_the_end(level):
    assert sum(play([computer(level, Effort(0.01, 1)), computer(0, Effort())], 5, 9, "1")) == 45


def test_level_3_plays_a_safe_line_on_the_largest_board():
    drawn = [("h", row, col) for row in range(10) for col in range(30)]
    view = position(20, 30, drawn)
    safe = [line for line in view.open_lines() if max(map(view.sides_drawn, view.beside(line))) < 2]
    assert computer(3, Effort())(view, Rng("1")) in map(move_for, safe)


def test_level_3_never_loses_a_board_that_is_won():
    for seed in range(10):
        first, second = play([computer(seed % 4, UNHURRIED), computer(3, UNHURRIED)], 3, 3, str(seed))
        assert second - first >= 3


def test_pondering_stops_when_told_and_spoils_nothing():
    expert, asked = computer(3, UNHURRIED), iter(range(3))
    expert.ponder(start(3, 3).view("bob"), lambda: next(asked, None) is None)
    assert next(asked, None) is None
    first, second = play([computer(3, UNHURRIED), expert], 3, 3, "1")
    assert second - first == 3
