import copy

import pytest

from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.robots.bot import Planner
from parlour.games.robots.rules import NEXT, STEPS, TELEPORT, ZAP, Robots, RobotsView
from tests.play import new_match, play_out


def pictured(picture, charges):
    lines = picture.split()
    cells = {
        mark: frozenset((y, x) for y, line in enumerate(lines) for x, char in enumerate(line) if char == mark)
        for mark in "@+*"
    }
    (player,) = cells["@"]
    return RobotsView(
        len(lines),
        len(lines[0]),
        player,
        cells["+"],
        cells["*"],
        1,
        0,
        10,
        charges,
        1,
        frozenset(),
        "",
        False,
        army=len(cells["+"]),
    )


def bot(view, rng):
    return Planner()(view, rng)


def play(seed, rows, cols, levels, between=lambda planner: None):
    """The moves of a game up to a level, and its last view. No step may be fatal."""
    match, planner = new_match("robots", seed, rows=rows, cols=cols), Planner()

    def checked(view, rng):
        move = planner(view, rng)
        assert move not in STEPS or view.is_safe(move)
        between(planner)
        return move

    play_out(match, {"ann": checked}, enough=lambda player: match.rules.view(player).level > levels)
    return [move.text for move in match.moves], match.rules.view(None)


CORNERED = "@.... .+... ..... ..... ....."


def test_a_cleared_level_gets_next():
    assert bot(pictured("@.... ..... ..*.. ..... .....", 0), Rng("")) == NEXT


def test_cornered_it_zaps_if_it_can_and_else_teleports():
    assert bot(pictured(CORNERED, 1), Rng("")) == ZAP
    assert bot(pictured(CORNERED, 0), Rng("")) == TELEPORT


def most_charges_left(game):
    """By trying every way to clear the level without a teleport; -1 if there is none."""
    best, games = -1, [game]
    while games:
        following = {}
        for game in games:
            view = game.view("bot")
            if not view.robots:
                best = max(best, view.charges)
            elif view.charges > best:
                for move in view.safe_moves() + [ZAP] * (view.charges > 0):
                    branch = copy.copy(game)
                    branch.play("bot", move)
                    following[branch.view("bot")._replace(last="", crashes=frozenset())] = branch
        games = list(following.values())
    return best


def test_on_a_small_field_it_saves_as_many_charges_as_can_be_saved():
    seen = set()
    for seed in range(30):
        game = Robots(Setup("robots", 1, str(seed), ("bot",), {"rows": 6, "cols": 8}))
        game._now = game.view("bot")._replace(charges=3)
        best = most_charges_left(game)
        planner = Planner()
        while (move := planner(game.view("bot"), Rng(""))) != NEXT:
            game.play("bot", move)
        assert game.view("bot").charges == best
        seen.add(best)
    assert seen >= {1, 2, 3}


def test_a_game_is_the_same_whatever_was_played_before():
    first = play("one", 10, 20, levels=4)
    play("two", 10, 20, levels=2)
    assert play("one", 10, 20, levels=4) == first


def test_it_does_not_depend_on_keeping_its_plan():
    other = pictured(CORNERED, 1)
    _, view = play("one", 8, 12, levels=3, between=lambda planner: planner(other, Rng("")))
    assert view.level == 4


@pytest.mark.parametrize(("rows", "cols"), [(5, 5), (5, 250), (250, 5), (120, 120)])
def test_it_plays_on_any_field(rows, cols):
    moves, view = play("one", rows, cols, levels=1)
    assert view.level == 2 or (moves[-1], view.charges) == (TELEPORT, 0)


def test_it_gets_past_the_level_of_five_hundred_robots_with_charges_to_spare():
    views = [play(str(seed), 21, 78, levels=16)[1] for seed in range(4)]
    assert any(len(view.robots) == 500 and view.charges > 10 and not view.eaten for view in views)
