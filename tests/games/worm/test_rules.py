"""The manual of the worm, sentence by sentence."""

import re

import pytest

from parlour.core.errors import ParlourError
from parlour.core.frame import Size
from parlour.core.rules import HOUSE
from parlour.games import find_game
from parlour.games.worm.rules import FULL, TICK
from parlour.games.worm.screen import field_for
from tests.play import Keyboard, new_match


class Player(Keyboard):
    def __init__(self, **options):
        super().__init__(new_match("worm", **{"rows": 18, "cols": 38, **options}))
        self.clock = find_game("worm").house(self.match)
        self.match.rules._food = (0, 0)

    def tick(self, count=1):
        for _ in range(count):
            self.match.play(HOUSE, self.clock())
        return self.view

    def eat(self, number):
        """Put a number just ahead, and step on it."""
        rules = self.match.rules
        rules._food, rules._number = self.view.target(self.view.heading), number
        view = self.tick()
        rules._food = (0, 0)
        return view

    def grown(self, length):
        self.press("l")
        self.tick()
        for _ in range(length - 1):
            self.eat(1)
        return self


@pytest.mark.parametrize(
    ("keys", "cell"), [("h Left", (9, 18)), ("j Down", (10, 19)), ("k Up", (8, 19)), ("l Right", (9, 20))]
)
def test_it_waits_for_a_letter_or_an_arrow_and_then_moves_by_itself(keys, cell):
    for key in keys.split():
        player = Player()
        assert player.match.status().timer is None
        player.press(key)
        assert player.match.status().timer == 0.13
        assert list(player.tick().body) == [cell]


def test_it_passes_behind_the_edge():
    player = Player()
    player.press("k")
    assert player.tick(10).body[0] == (17, 19)


def test_classic_walls_kill():
    player = Player(classic=True)
    player.press("k")
    assert not player.tick(9).ending
    assert player.tick().ending == "hit the wall"


def test_the_score_rises_by_the_number_and_the_worm_by_a_cell_a_step():
    player = Player().grown(1)
    assert player.eat(4).score == 4
    assert [len(player.tick().body) for _ in range(5)] == [3, 4, 5, 5, 5]


def test_a_classic_number_adds_one_cell_at_once():
    player = Player(classic=True).grown(1)
    view = player.eat(9)
    assert (view.score, len(view.body), len(player.tick(3).body)) == (9, 2, 2)


@pytest.mark.parametrize(("length", "ending"), [(4, ""), (5, "bit itself")])
def test_biting_ends_the_game_but_the_cell_that_the_tail_leaves_is_safe(length, ending):
    player = Player().grown(length)
    player.press("j", "h", "k")
    assert player.tick(3).ending == ending


def test_the_tail_of_a_growing_worm_stays_where_it_is_and_kills():
    player = Player().grown(4)
    player.press("j", "h", "k")
    player.tick(2)
    player.match.rules._growth = 1
    assert player.tick().ending == "bit itself"


def test_the_level_rises_when_em_reaches_zero():
    player = Player(cols=200).grown(1)
    assert [(view.level, view.to_eat) for view in (player.eat(1) for _ in range(6))] == [
        (1, 4), (1, 3), (1, 2), (1, 1), (2, 5), (2, 4),
    ]  # fmt: skip
    assert player.match.status().timer == 0.12
    for _ in range(60):
        player.eat(1)
    assert player.match.status().timer == 0.04


def test_reversing_is_ignored_once_the_worm_has_a_body():
    short, long = Player().grown(1), Player().grown(2)
    for player in (short, long):
        player.press("h")
    assert (short.tick().heading, long.tick().heading) == ("h", "l")


def test_three_turns_queue_repeats_collapse_and_only_real_turns_count():
    player = Player().grown(2)
    player.press(*"ljjjlkl")
    assert [player.tick().heading for _ in range(4)] == list("jlkk")
    assert player.view.turns == 3


@pytest.mark.parametrize("key", ["p", "Space"])
def test_pause(key):
    player = Player().grown(1)
    player.press(key, "j")
    assert player.match.status().timer is None
    assert "PAUSED" in player.text()
    player.press(key)
    assert player.tick().heading == "l"


def test_the_lock_walks_a_cell_a_key_and_counts_as_a_trick():
    player = Player()
    view = player.press("t", "l", "l", "j")
    assert (view.body[0], view.tricks, player.match.status().timer) == ((10, 21), 1, None)
    assert player.press("t").tricks == 1
    assert player.match.status().timer
    assert player.press("t").tricks == 2


def test_auto_mode_shows_a_plus_plays_alone_and_is_unranked():
    player = Player(rows=4, cols=6)
    assert "theW - (c)" in player.text()
    player.press("a")
    assert "theW + (c)" in player.text()
    while not player.view.ending:
        player.tick()
    assert (player.view.ending, len(player.view.body), player.view.food) == (FULL, 24, None)
    assert player.match.unranked


def test_auto_mode_hands_back():
    player = Player()
    player.press("a")
    player.tick()
    player.press("a")
    assert player.clock() == TICK
    assert player.match.unranked


def test_numbers_run_from_one_to_nine_and_lie_on_free_cells():
    views = [new_match("worm", str(seed), rows=4, cols=4).rules.view(None) for seed in range(300)]
    assert {view.number for view in views} == set(range(1, 10))
    assert len({view.food for view in views}) == 15


def test_the_three_rectangles():
    player = Player().grown(2)
    assert re.findall(r"│ *(.*?) *│", player.text().split("\n")[2]) == [
        "9*21", "TS:24*80 SL:1 EM:4 WM:0 UT:0 Ss:1", "0*0",
    ]  # fmt: skip


def test_the_body_is_drawn_joined_up_even_across_the_edge():
    player = Player(rows=4, cols=6).grown(4)
    player.press("j")
    player.tick()
    rows = [row.strip() for row in player.text().split("\n")]
    assert "╎━━┓       ━━╎" in rows
    assert "╎  @         ╎" in rows


def test_the_field_is_even_and_fills_the_terminal():
    assert [field_for(Size(*size)) for size in ((24, 80), (25, 83), (60, 200))] == [
        (18, 38),
        (18, 40),
        (54, 98),
    ]
    with pytest.raises(ParlourError, match="even"):
        new_match("worm", rows=5)
