"""The manual of robots, as far as keys and the picture go."""

import pytest

from tests.games.robots.fields import field
from tests.play import Keyboard

FAR = " " * 76 + "="


def keyboard(*rows, **state):
    return Keyboard(field(*rows, **state))


def test_the_signs_and_the_status():
    lines = keyboard("I @ =").text().split("\n")
    assert lines[1].startswith("│I @ =")
    assert lines[23].split() == ["<1>", "Level", "1", "Score", "0", "Robots", "1", "free", "teleport"]
    assert "i help" in lines[0]


@pytest.mark.parametrize(("charges", "shown"), [(3, "<2+1>"), (2, "<2>"), (1, "<1>"), (0, "<0>")])
def test_charges_saved_from_the_last_level_are_shown_apart(charges, shown):
    text = keyboard("I  =", allowance=2, charges=charges).text()
    assert shown in text
    assert ("risky" in text) == (charges == 0)


def test_arrows_move_as_the_letters_do():
    for key, letter in zip(
        ("Left", "Down", "Up", "Right", "Home", "PgUp", "End", "PgDn"), "hjklyubn", strict=True
    ):
        assert keyboard(FAR, " I").press(key).player == keyboard(FAR, " I").press(letter).player


def test_a_count_repeats_a_move_and_is_shown_while_typed():
    keys = keyboard(FAR, "I")
    keys.press("1", "2")
    assert "12" in keys.text().split("\n")[0]
    assert keys.press("l").player == (1, 12)
    assert keys.press("3", ".").robots == {(1, 61)}


def test_esc_cancels_a_count():
    assert keyboard(FAR, "I").press("5", "Esc", "l").player == (1, 1)


def test_a_count_ends_when_blocked_or_when_the_level_ends():
    for keys, moves in ((keyboard(FAR, "I  @"), 2), (keyboard("I       @="), 1)):
        keys.press("9", "l")
        assert len(keys.match.moves) == moves


def test_shift_goes_as_far_as_possible_even_to_death():
    assert keyboard(FAR, "I").press("J").player == (20, 0)
    assert keyboard("I         =").press("L").eaten


@pytest.mark.parametrize("keys", [["^L"], ["g", "l"], ["g", "Right"]])
def test_control_goes_until_next_to_something(keys):
    assert keyboard(FAR, "I", "      @").press(*keys).player == (1, 5)


def test_control_stops_before_a_fatal_step():
    for gap in range(1, 8):
        assert not keyboard("I" + " " * gap + "=").press("^L").eaten


def test_enter_is_not_control_j():
    assert keyboard(FAR, "I").press("Enter").player == (1, 0)
    assert keyboard(FAR, "I").press("^J").player == (20, 0)


def test_sitting_lasts_to_the_end_of_the_level_or_of_the_player():
    assert not keyboard("I @       =").press("s").robots
    assert keyboard("I         =").press("s").eaten


def test_a_cleared_level_waits_for_a_key():
    keys = keyboard("I @=")
    keys.press(".")
    assert "cleared" in keys.text().split("\n")[0]
    assert keys.press("x").level == 2


def test_dots_cycle_and_take_no_turn():
    keys = keyboard("", "", "", "   I@" + FAR[9:])
    counts = [(keys.press("d"), keys.text().rsplit("\n", 2)[0].count("."))[1] for _ in range(3)]
    assert (counts, keys.match.moves) == ([7, 23, 0], [])


@pytest.mark.parametrize("key", "m?")
def test_the_safe_moves_are_listed_in_the_top_border(key):
    keys = keyboard("", " I =")
    keys.press(key)
    assert "Safe: hjkyb." in keys.text().split("\n")[0]
    keys = keyboard("I=", "=")
    keys.press(key)
    assert "No safe moves" in keys.text()


def test_a_zap_with_no_charge_is_a_message_and_no_turn():
    keys = keyboard("I =", charges=0)
    keys.press("z")
    assert "No charge" in keys.text()
    assert not keys.match.moves


def test_the_guard_refuses_a_fatal_move_only_while_there_is_a_safe_one():
    assert not keyboard("I =", guard=True).press("l").eaten
    assert keyboard("I=", "=", guard=True).press(".").eaten


@pytest.mark.parametrize("keys", ["L", "9l", "s"])
def test_the_guard_stops_counts_and_runs(keys):
    assert not keyboard("I       =", guard=True).press(*keys).eaten


@pytest.mark.parametrize(
    ("dy", "dx", "lands"),
    [(0, 9, (0, 1)), (1, 20, (0, 1)), (-1, -1, (-1, -1)), (5, 9, (1, 1)), (4, 1, (1, 0)), (0, 0, (0, 0))],
)
def test_a_click_steps_towards_the_pointer_and_on_oneself_waits(dy, dx, lands):
    keys = keyboard(FAR, "", "", "     I")
    view = keys.act(keys.frame().action_at(4 + dy, 6 + dx))
    assert (view.player, len(keys.match.moves)) == ((3 + lands[0], 5 + lands[1]), 1)


def test_shift_and_control_work_with_the_arrows():
    assert keyboard(FAR, "I").press("Shift+Down").player == (20, 0)
    assert keyboard(FAR, "I", "      @").press("Ctrl+Right").player == (1, 5)


def test_the_compass_stays_in_view_and_stands_beside_the_field_where_there_is_room():
    keys = keyboard(FAR, "I")
    keys.press("l")
    assert "↖ y  ↑ k  ↗ u" in keys.text()
    assert "h ─ . ─ l" in keys.text(40, 120)


def test_safe_cells_show_their_keys():
    keys = keyboard("", " I =")
    keys.press("v")
    assert [line[1:4] for line in keys.text().split("\n")[1:4]] == ["yk ", "hI ", "bj "]


@pytest.mark.parametrize(
    ("rows", "charges", "said"),
    [
        (("I =",), 1, "These moves were safe: j."),
        (("I=", "="), 1, "You had a charge"),
        (("I=", "="), 0, "no charge"),
    ],
)
def test_the_eaten_are_shown_what_would_have_saved_them(rows, charges, said):
    keys = keyboard(*rows, charges=charges)
    assert keys.press("l").eaten
    assert said in keys.text()


def test_caps_lock_and_another_keyboard_layout():
    keys = keyboard(FAR, "I")
    keys.press("ж")
    assert "layout" in keys.text()
    assert keys.press("T").last == "t"
