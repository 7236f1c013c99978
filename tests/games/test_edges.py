"""The edges of the rules: limits, walls, and what a view says of the last move."""

import pytest

from parlour.api import Rng, imagine, new_game
from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup
from parlour.games.dots.rules import Dots, beside, sides
from parlour.games.hangman import channel
from parlour.games.hangman.rules import GENTLE, LONGEST_CLUE, deal_move
from parlour.games.hangman.words.letters import LONGEST
from tests.games.robots.fields import field
from tests.play import new_match


def test_a_box_has_four_sides_and_a_line_at_the_edge_has_one_box():
    assert set(sides((1, 2))) == {("h", 1, 2), ("h", 2, 2), ("v", 1, 2), ("v", 1, 3)}
    lines = [("h", 0, 0), ("h", 3, 0), ("v", 0, 4), ("h", 2, 1), ("v", 1, 2)]
    boxes = [[(0, 0)], [(2, 0)], [(0, 3)], [(1, 1), (2, 1)], [(1, 1), (1, 2)]]
    assert [beside(line, 3, 4) for line in lines] == boxes


def test_a_turn_of_dots_has_all_its_lines():
    game = new_game("dots", rows=2, cols=2)
    for move in ("h 0 0", "h 1 0", "v 0 0", "v 0 1", "h 2 1"):
        game.play(move)
    assert game.view().last_turns == ((("v", 0, 0),), (("v", 0, 1), ("h", 2, 1)))


def test_dots_takes_every_level_and_begins_with_no_box_closed():
    views = [new_match("dots", level=level, opening=0).rules.view("ann") for level in range(4)]
    assert [(view.again, view.drawn) for view in views] == [(False, set())] * 4


@pytest.mark.parametrize(
    ("players", "initials"), [(("ann", "ann"), "AB"), (("ann", "bob", "cy"), "AB"), (("ann", "bob"), "ABC")]
)
def test_dots_refuses_other_than_two_players_and_two_initials(players, initials):
    with pytest.raises(ParlourError, match="player"):
        Dots(Setup("dots", 1, "", players, {"rows": 2, "cols": 2, "initials": initials}))


def test_the_far_walls_of_robots_block_too():
    view = field("=", "", "", "", "    I", size=(5, 5)).rules.view("ann")
    assert view.safe_moves() == ["h", "k", "y", "."]


def test_the_last_charge_makes_a_teleport_free():
    free = [field("I    =", charges=charges).rules.view("ann").teleport_is_free() for charges in (0, 1)]
    assert free == [False, True]


def test_a_teleport_never_lands_on_a_heap_or_in_place():
    for seed in "abcdef":
        view = field("I@@@@", "@@@@@", "@@ @@", "@@@@@", "@@@@=", size=(5, 5), charges=0).rules.view("ann")
        game = imagine(view, Rng(seed))
        game.play("t")
        assert game.view().player == (2, 2)


def test_a_view_of_robots_has_the_last_move_and_its_crashes():
    match = field("I= @=")
    match.play("ann", "z")
    view = match.rules.view("ann")
    assert (view.last, view.crashes) == ("z", {(0, 1), (0, 3)})


@pytest.mark.parametrize("move", ["j", "t"])
def test_a_step_or_a_teleport_is_the_last_move(move):
    game = new_game("robots", 1)
    assert (game.view().last, game.view().crashes) == ("", set())
    game.play(move)
    assert game.view().last == move


def test_the_levels_that_follow_an_imagined_one_are_drawn_afresh():
    cleared = field("I").rules.view("ann")
    games = [imagine(cleared, Rng(seed)) for seed in "ab"]
    for game in games:
        game.play("next")
    assert games[0].view().robots != games[1].view().robots


def test_an_imagined_classic_worm_has_walls():
    game = imagine(new_game("worm", 1, rows=4, cols=4, classic=True).view(), Rng("1"))
    game.play("l")
    assert game.view().target("l") is None
    game.play("l")
    assert (game.view().ending, game.view().steps) == ("hit the wall", 2)


@pytest.mark.parametrize(
    ("growth", "moves", "heading"),
    [
        (5, "l tick tick h k tick", "k"),  # the worm is long, so the reversal takes no place in the queue
        (5, "l h tick tick", "l"),  # it was queued while the worm was one cell long
        (0, "l h tick tick", "h"),
    ],
)
def test_only_a_worm_of_one_cell_turns_back(growth, moves, heading):
    match = new_match("worm", rows=20, cols=20)
    match.rules._growth, match.rules._food = growth, (0, 0)
    for move in moves.split():
        match.play(HOUSE if move == "tick" else "ann", move)
    view = match.rules.view("ann")
    assert (view.heading, view.ending) == (heading, "")


def test_a_view_of_the_worm_shows_its_mode():
    match = new_match("worm", classic=True)
    assert (match.rules.view("ann").classic, match.rules.view("ann").waiting) == (True, True)
    match.play("ann", "lock")
    assert match.rules.view("ann").locked
    automatic = new_match("worm", auto=True)
    assert (automatic.rules.view("ann").auto, automatic.status().assisted) == (True, True)


def hangman(*moves, **options):
    match = new_match("hangman", **options)
    for move in moves:
        match.play(HOUSE if move.startswith("deal ") else "ann", move)
    return match


def test_a_new_word_forgets_the_last():
    view = hangman("deal cat", "a", "next", "deal dog").rules.view("ann")
    assert (view.answer, view.last, view.fresh, view.awards) == ("", "", 0, ())


def test_of_two_words_that_bring_the_same_the_first_stays_the_best():
    assert hangman("deal cat", "a", "next", "deal dog", "o").rules.view("ann").best_word == "cat"


def test_a_guess_is_one_letter():
    with pytest.raises(IllegalMove, match="not a letter"):
        hangman("deal cat", "ab")


def test_the_longest_word_and_clue_are_dealt_and_a_longer_clue_is_cut():
    word, clue = "c" + "a" * (LONGEST - 2) + "t", "x" * LONGEST_CLUE
    assert hangman(deal_move(word, clue)).rules.view("ann").clue == clue
    assert hangman(deal_move(word, clue + "x")).rules.view("ann").clue == clue[:-3] + "..."
    assert deal_move("cat") == "deal cat"


def test_the_letters_on_offer_are_the_language_s_or_the_file_s():
    assert "ñ" in hangman("deal gato", language="es").rules.moves("ann")
    assert hangman("deal cat", alphabet="act").rules.moves("ann") == ["a", "c", "t"]
    assert hangman("deal niño", "n", language="es").rules.view("ann").mask == "n__o"


def test_with_the_gentle_picture_nobody_is_hanged():
    assert hangman("deal cat", *"bdefghijkl", picture=GENTLE).status().ending == "out of energy"


@pytest.mark.parametrize("option", ["language", "alphabet", "word", "clue", "look", "picture"])
def test_an_option_of_hangman_that_is_not_text_is_refused(option):
    with pytest.raises(ParlourError, match=option):
        hangman(**{option: ["x"]})


def channel_game(word, **options):
    game = channel.Channel(Setup("channel", channel.VERSION, "", (), {"collaborative": False, **options}))
    game.play(HOUSE, f"deal {word}")
    return game


def test_a_channel_s_last_letter_wins_and_nothing_is_scored_before():
    game = channel_game("ox")
    game.play("ann", "letter o")
    assert (game.status().ending, game.status().scores, game.view(None).guesser) == ("", {}, "ann")
    game.play("bob", "letter x")
    assert (game.status().ending, game.status().scores) == ("win", {"bob": 1})


@pytest.mark.parametrize("move", ["letter ox", "letter 1", "word o x", "word 12", "guess o"])
def test_a_channel_s_guess_is_one_letter_or_one_word(move):
    with pytest.raises(IllegalMove, match="one letter or one word"):
        channel_game("ox").play("ann", move)


def test_a_channel_s_language_gives_its_letters_and_forgives_other_accents():
    assert len(channel_game("ox").moves("ann")) == 26
    game = channel_game("café", language="es")
    assert "letter ñ" in game.moves("ann")
    game.play("ann", "word cafe")
    assert game.status().ending == "win"


def test_a_channel_s_word_has_at_most_100_letters():
    assert [channel.ChannelSpeller().fault("a" * count) for count in (100, 101)] == [
        "",
        "over 100 letters long",
    ]
