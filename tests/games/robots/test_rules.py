"""The manual of robots, sentence by sentence, as far as the rules go."""

import pytest

from parlour.core.errors import IllegalMove
from parlour.games.robots.rules import NEXT, around
from tests.games.robots.fields import field, set_scene
from tests.play import new_match


def play(match, *moves):
    for move in moves:
        match.play("ann", move)
    return match.rules.view("ann")


def test_level_one_has_ten_robots_worth_ten_and_one_charge():
    view = play(new_match("robots"))
    assert (len(view.robots), view.worth, view.charges, view.level, view.heaps) == (10, 10, 1, 1, frozenset())


@pytest.mark.parametrize(
    ("move", "cell"),
    list(zip("ykuh.lbjn", [(y, x) for y in (1, 2, 3) for x in (1, 2, 3)], strict=True)),
)
def test_the_nine_moves(move, cell):
    assert play(field("", "", "  I         ="), move).player == cell


def test_after_each_move_every_robot_steps_towards_the_player():
    view = play(field("=   =   =", "", "", "=   I   =", "", "", "=   ="), ".")
    assert view.robots == {(1, 1), (1, 4), (1, 7), (3, 1), (3, 7), (5, 1), (5, 4)}


def test_robots_that_collide_make_a_heap_and_score():
    view = play(field("     =", "I    =", "     ="), ".")
    assert (view.robots, view.heaps, view.score) == (frozenset(), {(1, 4)}, 30)


def test_a_robot_that_runs_into_a_heap_is_destroyed():
    view = play(field("I  @=    ="), ".")
    assert (view.robots, view.heaps, view.score) == ({(0, 8)}, {(0, 3)}, 10)


def test_a_robot_that_reaches_the_player_ends_the_game_but_other_collisions_score():
    match = field("I= @=", "=")
    assert play(match, ".").score == 10
    assert match.status().ending == "eaten"


def test_walking_into_a_robot_is_fatal():
    assert play(field("I="), "l").eaten


@pytest.mark.parametrize("move", "hkl")
def test_a_wall_or_a_heap_blocks_at_no_cost(move):
    match = field("I@     =")
    with pytest.raises(IllegalMove):
        play(match, move)
    assert play(match).robots == {(0, 7)}


def test_a_zap_turns_neighbours_into_heaps_and_takes_a_turn():
    view = play(field("=", " I==    ="), "z")
    assert (view.heaps, view.robots) == ({(0, 0), (1, 2)}, {(1, 7)})
    assert (view.score, view.charges, view.eaten) == (30, 0, False)


def test_there_is_no_zap_without_a_charge():
    with pytest.raises(IllegalMove, match="no charge"):
        play(field("I=", charges=0), "z")


def test_a_free_teleport_never_lands_next_to_a_robot():
    for seed in range(200):
        match = new_match("robots", str(seed), rows=7, cols=9)
        before = play(match)
        after = play(match, "t")
        if before.teleport_is_free():
            assert before.robots.isdisjoint(around(after.player))
            assert (after.eaten, after.charges) == (False, 0)


def test_without_a_charge_a_teleport_takes_its_chances_on_an_empty_cell():
    deaths = 0
    for seed in range(100):
        match = new_match("robots", str(seed), rows=9, cols=12)
        before = set_scene(match, charges=0)
        after = play(match, "t")
        assert after.player not in {before.player, *before.robots}
        deaths += after.eaten
    assert 0 < deaths < 100


def test_with_no_safe_cell_a_teleport_is_risky_and_spends_nothing():
    match = field("I", " =  =", "", "", " =  =", size=(5, 5))
    assert not play(match).teleport_is_free()
    assert play(match, "t").charges == 1


def next_level(seed="1", **state):
    match = new_match("robots", seed)
    set_scene(match, robots=frozenset(), heaps=frozenset({(0, 0)}), **state)
    assert match.rules.moves("ann") == [NEXT]
    return play(match, NEXT)


@pytest.mark.parametrize(
    ("allowance", "saved", "then"), [(1, 0, 1), (1, 1, 2), (2, 0, 2), (2, 2, 3), (3, 0, 3), (3, 5, 3)]
)
def test_saved_charges_raise_the_allowance(allowance, saved, then):
    view = next_level(allowance=allowance, charges=saved)
    assert (view.allowance, view.charges) == (then, then + saved)


def test_one_charge_saved_of_two_is_an_even_chance():
    assert (
        120 < sum(next_level(str(seed), allowance=2, charges=1).allowance == 3 for seed in range(300)) < 180
    )


def test_the_second_level():
    views = [next_level(str(seed)) for seed in range(200)]
    assert {len(view.robots) for view in views} == set(range(13, 18))
    assert {view.worth for view in views} == set(range(15, 25))
    assert not any(view.heaps for view in views)


@pytest.mark.parametrize(("rows", "cols", "most"), [(21, 78, 500), (6, 10, 20)])
def test_the_army_has_a_limit(rows, cols, most):
    match = new_match("robots", rows=rows, cols=cols)
    for _ in range(25):
        set_scene(match, robots=frozenset())
        view = play(match, NEXT)
    assert len(view.robots) == most


def test_a_seed_gives_the_same_levels_however_one_plays():
    match = new_match("robots")
    play(match, "t")
    set_scene(match, robots=frozenset())
    assert play(match, NEXT).robots == next_level().robots
