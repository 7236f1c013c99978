import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.rules import MODES, NEXT, VERSION, Hangman, deal_move

ABSENT = "bcdfghijkm"  # from "planet"


def start(mode="normal", **options):
    return Hangman(Setup("hangman", VERSION, "seed", ("ann",), {"mode": mode, **options}))


def play(game, keys, word="planet"):
    """Type keys, dealing the word as often as it is needed."""
    for key in keys:
        if game.view(None).solved:
            game.play("ann", NEXT)
        if game.status().timer == 0:
            game.play(HOUSE, f"deal {word}")
        game.play("ann", key)
    return game.view("ann")


def dealt(word, mode="normal"):
    game = start(mode)
    game.play(HOUSE, f"deal {word}")
    return game


@pytest.mark.parametrize(
    ("mode", "keys", "score"),
    [
        ("normal", "ptlane", 1560),
        ("normal", "lane", 860),
        ("normal", "xlane", 354),
        ("normal", "ptlane" * 2, 3120),
        ("normal", "ptlane" * 3, 12180),
        ("hard", "ptlane", 2560),
        ("hard", "ptlane" * 4, 4 * 2560 + 15000 + 20000),
        ("easy", "xzptlane", 560),
        ("easy", "ptlane" * 3, 3 * 810 + 1500),
    ],
)
def test_worked_examples(mode, keys, score):
    game = start(mode)
    view = play(game, keys)
    assert view.score == game.status().scores["ann"] == score
    assert view.solved and view.answer == "planet"


def test_a_word_opens_with_every_first_and_last_letter_and_its_punctuation():
    assert dealt("planet").view(None).maximum == 1560
    assert dealt("element").view(None).mask == "e_e_e_t"
    assert dealt("l'arc-en-ciel").view(None)[1:6] == ("l'a__-__-___l", "", "", "", "al")
    assert dealt("élevé").view(None).mask == "é_e_é"


def test_punctuation_earns_nothing():
    assert play(start(), "o", "x-o-x").awards[-1] == ("victory", 30)


def test_awards_come_in_order_and_say_which_are_new():
    game = start()
    view = play(game, "xlane" + "lane" * 3)
    assert view.awards == (
        ("chain", 100),
        ("chain", 200),
        ("flawless", 500),
        ("streak", 7500),
        ("victory", 60),
    )
    assert (view.fresh, view.last, view.hits, view.free) == (4, "right", "lane", "pt")
    view = play(game, "px")
    assert (view.awards, view.fresh, view.last, view.free) == ((), 0, "wrong", "t")
    assert (view.chain, view.streak, view.energy, view.misses) == (0, 0, 9, "x")


def test_healing_comes_after_the_victory_is_paid_but_at_once_in_easy_mode():
    assert play(start(), "xlane" * 2).awards[-2:] == (("victory", 48), ("energy", 1))
    view = play(start("easy"), "bcdlane")
    assert view.awards[-3:] == (("chain", 100), ("energy", 1), ("victory", 54))


def test_case_and_accents_make_no_other_letter():
    game = dealt("fenêtres")
    assert play(game, "É").mask == "fe_ê__es"
    with pytest.raises(IllegalMove, match="has been played"):
        game.play("ann", "e")


@pytest.mark.parametrize("move", ["l", "L", "x", "7", " ", "", "_", "-", "an", NEXT, "\u0301", "\ud800", "™"])
def test_a_refused_move_changes_nothing(move):
    game = start()
    before = play(game, "xl")
    with pytest.raises(IllegalMove):
        game.play("ann", move)
    assert game.view("ann") == before


def test_the_tenth_mistake_hangs_the_player_and_shows_the_word():
    game = start()
    view = play(game, "lap" + ABSENT)
    assert (view.hanged, view.answer, view.energy, view.maximum, view.best_word) == (
        True,
        "planet",
        0,
        100,
        "",
    )
    assert game.status() == ("hanged", {"ann": 100}, None, False)
    assert game.moves("ann") == []
    with pytest.raises(IllegalMove):
        game.play("ann", "n")


def test_player_and_house_take_turns():
    game = start()
    assert (game.status().timer, game.moves("ann"), game.view(None).mask) == (0, [], "")
    for player, move in [("ann", "a"), ("ann", "deal planet"), (HOUSE, "planet")]:
        with pytest.raises(IllegalMove):
            game.play(player, move)
    play(game, "lan")
    for player, move in [(HOUSE, "deal rocket"), (HOUSE, "e"), ("bob", "e")]:
        with pytest.raises(IllegalMove):
            game.play(player, move)
    play(game, "e")
    assert (game.status().timer, game.moves("ann"), game.dealt) == (None, [NEXT], ["planet"])
    with pytest.raises(IllegalMove):
        game.play("ann", "p")


@pytest.mark.parametrize(
    "word", ["", "?!", "la ?", "Planet", "a_b", "two; words", "\x1b[2Jx", "cafe\u0301s", "abc" * 13, "---"]
)
def test_a_record_cannot_deal_what_is_no_word(word):
    with pytest.raises(IllegalMove):
        dealt(word)


@pytest.mark.parametrize(
    "options",
    [{"mode": "Easy"}, {"mode": []}, {"words": 3}, {"language": "xx"}, {"alphabet": "a1"}, {"total": 0}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ParlourError, match=next(iter(options))):
        start(**options)


def test_nothing_gives_a_hidden_word_away():
    one, other = dealt("книга"), dealt("кефта")
    assert one.view("ann") == other.view("ann")
    assert one.moves("ann") == other.moves("ann")


def test_the_best_word_is_the_one_that_brought_most():
    game = start()
    play(game, "xlane")
    play(game, "rtocke", "rocket")
    assert play(game, "lane").best_word == "rocket"


@pytest.mark.parametrize(
    ("mode", "mistakes", "energies"),
    [
        ("normal", [1] * 30, [9, 9, 8, 8, 7, 10] * 5),
        ("hard", [1] * 30, [9, 9, 8, 8, 7, 7, 6, 6, 5, 10] * 3),
        ("normal", [0] * 30, [10] * 30),
        ("easy", [5, 0, 0] * 10, [7, 9, 10] * 10),
    ],
)
def test_energy_over_thirty_victories(mode, mistakes, energies):
    game = start(mode)
    assert [play(game, ABSENT[:count] + "lane").energy for count in mistakes] == energies


def outcomes(game, keys):
    """What the word can bring in all, over every order of these keys."""
    view = game.view(None)
    if view.solved or view.hanged:
        return {view.earned}
    found = set()
    for key in set(keys) - set(view.hits + view.misses):
        branch = copy.copy(game)
        branch.play("ann", key)
        found |= outcomes(branch, keys)
    return found


@pytest.mark.parametrize("mode", MODES)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    past=st.lists(st.sampled_from(["lane", "lane", "xlane"]), max_size=6),
    word=st.sampled_from(["level", "banana", "x-ray", "élève", "cat", "tools"]),
    keys=st.lists(st.sampled_from("abcelnorstvxy"), unique=True, max_size=6),
)
def test_perfect_play_from_any_point_earns_exactly_the_maximum(mode, past, word, keys):
    game = start(mode)
    if play(game, "".join(past)).solved:
        game.play("ann", NEXT)
    game.play(HOUSE, f"deal {word}")
    opening = game.view(None).score
    for key in keys:
        if game.moves("ann") not in ([], [NEXT]):
            game.play("ann", key)
    view = game.view(None)
    assert view.earned == view.score - opening
    # With a wrong letter among them, to show that no mistake ever pays.
    assert max(outcomes(game, word.translate(str.maketrans("éè", "ee", "-")) + "q")) == view.maximum


def test_a_phrase_shows_its_spaces_and_its_clue():
    game = start()
    game.play(HOUSE, deal_move("ice cream", "cold " * 100))
    view = game.view(None)
    assert view.mask == "i__ ____m"
    assert view.clue.startswith("cold cold") and view.clue.endswith("...")


def test_a_list_ends_with_its_last_word_and_says_how_each_went():
    game = start(total=2)
    play(game, "xlane")
    view = play(game, "ocke", "rocket")
    assert view.past == (("planet", 1, True), ("rocket", 0, True))
    assert (game.status().ending, game.moves("ann")) == ("all solved", [])
    with pytest.raises(IllegalMove):
        game.play("ann", NEXT)


def test_a_copy_goes_its_own_way():
    game = start()
    before = play(game, "lane")
    play(copy.copy(game), "o", "rocket")
    assert (game.view(None), game.dealt) == (before, ["planet"])
