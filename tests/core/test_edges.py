"""The edges of frames, text, keys, pace and questions."""

import pytest

from parlour.core import questions
from parlour.core.frame import Frame, Size, legend
from parlour.core.keymap import ENTER, HelpLine, KeyMap, is_key
from parlour.core.pace import Pace
from parlour.core.pages import LATER
from parlour.core.playout import for_replay
from parlour.core.rules import HOUSE
from parlour.core.text import clip, is_initial, plural, printable, whole_number
from parlour.games import find_game
from tests.play import new_match, text_of


def test_a_size_holds_itself_and_nothing_that_is_larger_either_way():
    assert [Size(2, 3).holds(Size(*other)) for other in ((2, 3), (3, 3), (2, 4))] == [True, False, False]


def test_a_box_has_its_outer_size_and_its_style():
    frame = Frame(Size(5, 6))
    frame.box(0, 0, Size(3, 4), "foe")
    assert text_of(frame) == "╭──╮\n│  │\n╰──╯\n\n"
    assert {style for line in frame.lines for _, _, style in line} == {"foe"}


def test_text_is_cut_at_the_right_edge_and_dropped_beyond_any():
    frame = Frame(Size(1, 4))
    for y, x in ((0, 2), (0, 4), (0, -1), (1, 0), (-1, 0)):
        frame.write(y, x, [("abc", "you")])
    assert frame.lines == [[(2, "ab", "you")]]


def test_text_is_centred():
    frame = Frame(Size(1, 14))
    frame.centre(0, ("ab", ""))
    assert text_of(frame) == "      ab"


@pytest.mark.parametrize(
    ("place", "cursor"),
    [((-1, -2), (0, 0)), ((2, 3), (3, 5)), ((3, 3), None), ((2, 4), None), ((-2, 0), None), ((0, -3), None)],
)
def test_the_cursor_counts_from_the_page_and_is_hidden_outside_the_frame(place, cursor):
    frame = Frame(Size(4, 6))
    frame.focus(Size(2, 2))
    frame.point(*place)
    assert frame.cursor == cursor


@pytest.mark.parametrize(("spot", "shown"), [(0, "abcd"), (5, "defg"), (9, "ghij")])
def test_a_part_is_around_the_spot_and_stops_at_the_edges(spot, shown):
    whole, part = Frame(Size(1, 10)), Frame(Size(1, 4))
    whole.put(0, 0, "abcdefghij", "you")
    whole.look_at(0, spot)
    part.show_part(whole)
    assert part.lines == [[(0, shown, "you")]]


def test_a_legend_has_every_key():
    assert "".join(text for text, _ in legend(("q", "quit"), ("?", "help"))) == "q quit   ? help"


def test_only_what_could_steer_a_terminal_is_replaced():
    assert printable("é\x1b[2J\x9b") == "é?[2J?"


def test_clipping_keeps_all_that_fits():
    assert [clip("a日本b", columns) for columns in (0, 2, 3, 5)] == ["", "a", "a日", "a日本"]


def test_an_initial_is_one_character_that_can_be_seen():
    assert list(filter(is_initial, ["é", "日", "ab", "", " ", "\x1b", "\N{COMBINING ACUTE ACCENT}"])) == [
        "é",
        "日",
    ]


def test_a_whole_number_is_plain_digits_up_to_its_limit():
    assert whole_number("9", 1, 9) == 9
    for text in ("10", "0", "+5", " 5", "٥"):
        with pytest.raises(ValueError, match="from 1 to 9"):
            whole_number(text, 1, 9)


def test_only_one_is_singular():
    assert [plural(0, "cell"), plural(1, "cell"), plural(2, "box", "boxes")] == [
        "0 cells",
        "1 cell",
        "2 boxes",
    ]


def test_keys_are_those_that_a_terminal_can_report():
    keys = ["a", "+", "^@", "^A", "^_", "Tab", "Shift+Left", "Ctrl+End"]
    others = [" ", "\x1b", "ab", "aA", "^a", "^C", "^Z", "^I", "^M", "^[", "^AB", "Shift+a", "Alt+Left"]
    assert list(filter(is_key, keys + others)) == keys


def test_a_rebound_map_keeps_its_direction_sets_and_its_spelling():
    keys = KeyMap({"left": ("h",), "quit": ("q",)}, (), {"ring": {"left": ("a",)}}, spells=True)
    changed = keys.rebound({"quit": ("x",)}).for_directions("ring")
    assert (changed.bindings, changed.spells) == ({"left": ("a",), "quit": ("x",)}, True)


def test_help_names_keys_as_people_do():
    bindings = {"up": ("k", "8"), "down": ("j", "2"), "draw": ("Space", *ENTER), "lost": ()}
    keys = KeyMap(bindings, (HelpLine(("up", "down"), "move"), HelpLine(("draw",), "draw")))
    assert keys.help() == [("kj  82", "move"), ("Space Enter", "draw")]
    assert keys.name("lost") == "(no key)"


def test_the_pace_goes_a_gear_at_a_time_and_stops_at_both_ends():
    pace, seen = Pace(), []
    for action in ["slower"] * 3 + ["faster"] * 8 + ["left"]:
        pace.act(action)
        seen.append(1 / pace.scale(1))
    assert seen == [0.5, 0.25, 0.25, 0.5, 1, 2, 4, 8, 16, 64, 64, 64]


@pytest.mark.parametrize(
    "question",
    [
        questions.before_quitting(True, False),
        questions.before_help(False),
        questions.before_a_mistake("Careful", can_show_why=True),
    ],
)
def test_only_enter_confirms_and_any_other_key_goes_back(question):
    keys = {offer.action: offer.keys for offer in question.offers}
    assert (keys["confirm"], keys["back"]) == (ENTER, ())


def test_only_a_game_that_is_kept_is_offered_for_later():
    offered = [
        [offer.action for offer in questions.before_quitting(kept, False).offers] for kept in (True, False)
    ]
    assert [LATER in actions for actions in offered] == [True, False]


def test_a_bot_s_game_is_timed_as_the_demo_and_the_clock_would_play_it():
    def times(name, moves):
        return [move.millis for move in for_replay(find_game(name), new_match(name).setup, moves).moves]

    pace = round(1000 * find_game("robots").demo.pace)
    assert times("robots", [("ann", "t")]) == [pace, pace]
    assert times("worm", [("ann", "h"), (HOUSE, "tick"), (HOUSE, "tick")]) == [0, 130, 260, 260]
