import pytest

from parlour.core.rules import HOUSE
from tests.play import Keyboard, new_match


def dealt(word="planet"):
    match = new_match("hangman")
    match.play(HOUSE, f"deal {word}")
    return Keyboard(match)


def test_the_first_screen():
    text = dealt().text()
    assert all(
        part in text for part in ("P _ _ _ _ T", "Score 0", "Max 1560", "Energy 10", "? help", "Free P T")
    )


def test_chain_mode_and_its_awards_are_told_in_words():
    keyboard = dealt()
    keyboard.press(*"pt")
    assert "CHAIN MODE" not in keyboard.text()
    keyboard.press("L")
    assert "CHAIN MODE" in keyboard.text()
    assert "+100" in keyboard.text()


def test_awards_stay_until_enter():
    keyboard = dealt()
    keyboard.press(*"lanexyz")
    assert all(part in keyboard.text() for part in ("FLAWLESS", "+500", "+60", "Score 860"))
    keyboard.press("Enter")
    assert keyboard.match.status().timer == 0


def test_repeats_and_other_keys_cost_nothing():
    view = dealt().press("l", "l", "1", "Up", "Enter", "^A", "a")
    assert (view.energy, view.chain) == (10, 2)


def test_the_drawing_grows_with_each_mistake_and_the_word_is_revealed_at_the_end():
    keyboard = dealt()
    drawings = set()
    for letter in "bcdfghijkm":
        keyboard.press(letter)
        drawings.add("".join(line[:20] for line in keyboard.text().split("\n")[2:11]))
    assert len(drawings) == 10
    assert "P L A N E T" in keyboard.text()


def test_pause_hides_the_word_and_takes_no_guess():
    keyboard = dealt()
    assert keyboard.press("Space", "x").energy == 10
    assert "P _" not in keyboard.text()
    assert keyboard.press("Space", "x").energy == 9


@pytest.mark.parametrize(
    ("word", "shown"), [("привет", "П _ _ _ _ Т"), ("a" + "b" * 34 + "c", "_ " * 34 + "C")]
)
def test_other_alphabets_and_long_words_are_shown_whole(word, shown):
    assert shown in dealt(word).text()


def test_each_event_has_its_own_sound():
    won, lost, tunes = dealt(), dealt(), []
    for keyboard, letters in ((won, "lane"), (lost, "bcdfghijkm")):
        tunes += [keyboard.screen.tune(keyboard.press(letter)) for letter in letters]
    right, _, chain, victory, wrong, *_, hanged = tunes
    assert len({right, chain, victory, wrong, hanged}) == 5


def test_a_combining_sign_stays_on_its_letter():
    assert "कि _ा ब" in dealt("किताब").text()
