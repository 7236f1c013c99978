import pytest

from parlour.core.frame import Frame, Size
from parlour.core.match import QUIT, Match
from parlour.core.rules import HOUSE
from parlour.core.scores import BAD, FAIR, GOOD
from parlour.core.screen import Remarks
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.game import GAME
from parlour.games.hangman.rules import deal_move
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.letters import letters_of
from tests.play import Keyboard, new_match, text_of


def dealt(word="planet", clue="", language="en", **options):
    match = new_match("hangman", language=language, **appearance([word], letters_of(language)), **options)
    match.play(HOUSE, deal_move(word, clue))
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


@pytest.mark.parametrize(("picture", "fate"), [("gallows", "HANGED"), ("gentle", "OUT OF ENERGY")])
def test_the_drawing_changes_with_each_mistake_and_the_word_is_revealed_at_the_end(picture, fate):
    keyboard = dealt(picture=picture)
    drawings = set()
    for letter in "bcdfghijkm":
        keyboard.press(letter)
        drawings.add("".join(line[:20] for line in keyboard.text().split("\n")[2:11]))
    assert len(drawings) == 10
    assert "P L A N E T" in keyboard.text() and fate in keyboard.text()
    assert keyboard.match.status().ending == fate.lower()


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
    keyboard = dealt("किताब")
    keyboard.press("ि")
    assert "कि _ _ ब" in keyboard.text()


@pytest.mark.parametrize(("word", "key"), [("planet", "й"), ("привет", "q")])
def test_a_letter_of_another_script_costs_nothing(word, key):
    keyboard = dealt(word)
    assert keyboard.press(key).energy == 10
    assert "layout may be wrong" in keyboard.text()


def test_the_big_letters_and_the_alphabet_stay_when_an_accent_is_found():
    keyboard = dealt("garçon", language="fr")
    before = keyboard.text().count("█")
    keyboard.press("c")
    assert keyboard.text().count("█") > before
    assert "A B · D" in keyboard.text() and "G _ _ Ç _ N" in keyboard.text()


@pytest.mark.parametrize(
    ("words", "alphabet"),
    [
        (["привет"], LANGUAGES["ru"].alphabet),
        (["þorn"], LANGUAGES["en"].alphabet + "þ"),
        (["ვაშლი"], ""),  # its letters would give it away
        ([f"ვაშლი{'ა' * n}" for n in range(10)], "ავილშ"),
    ],
)
def test_the_alphabet_is_a_language_s_or_the_list_s(words, alphabet):
    assert appearance(words, letters_of("en"))["alphabet"] == alphabet


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_letter_has_a_button_in_view_even_under_the_longest_clue(language):
    alphabet = LANGUAGES[language].alphabet
    keyboard = dealt(alphabet[:5], "a long clue " * 20, language)
    frame = keyboard.frame()
    actions = dict.fromkeys(frame.action_at(row, col) for row in range(18, 23) for col in range(80))
    assert list(actions) == ["", *(f"type {letter}" for letter in alphabet)]
    assert "a long cl" in keyboard.text()
    assert keyboard.act(list(actions)[2]).hits == alphabet[1]


def test_the_cursor_rests_on_the_word_or_on_a_note():
    def under_cursor(keyboard):
        return keyboard.text().split("\n")[keyboard.frame().cursor[0]]

    keyboard = dealt()
    keyboard.press("l")
    assert "P L _ _ _ T" in under_cursor(keyboard)
    keyboard.press("l")
    assert "already played L" in under_cursor(keyboard)


@pytest.mark.parametrize(("word", "warns"), [("planet", False), ("garçon", True), ("привет", True)])
def test_a_list_that_the_locale_cannot_show_says_so(word, warns):
    keyboard, frame = dealt(word), Frame(Size(24, 80), ascii_only=True)
    keyboard.screen.draw(keyboard.view, Remarks(), frame)
    assert ("locale cannot show" in text_of(frame)) == warns


def test_quitting_reveals_the_word_to_the_player_but_not_to_an_onlooker():
    keyboard = dealt()
    keyboard.match.play("ann", QUIT)
    assert "P L A N E T" in keyboard.text()
    assert "planet" not in repr(keyboard.match.rules.view(None))


def test_a_daily_is_shared_as_a_square_for_each_word():
    keyboard = dealt()
    for letters in ("lane", "xlane"):
        keyboard.press(*letters, "Enter")
        keyboard.match.play(HOUSE, "deal planet")
    keyboard.press(*"bcdfghijkm")
    assert GAME.daily.squares(keyboard.match) == GOOD + FAIR + BAD


@pytest.mark.parametrize(("total", "heading"), [(3, "3/3"), (60, "hardest words")])
def test_a_finished_list_shows_how_its_words_went_and_the_worst_if_not_all_fit(total, heading):
    keyboard = dealt("rocket", total=total)
    keyboard.press(*"xyocke")
    for _ in range(total - 1):
        keyboard.press("Enter")
        keyboard.match.play(HOUSE, "deal planet")
        keyboard.press(*"lane")
    assert all(part in keyboard.text() for part in ("rocket  2 misses", "planet  flawless", heading))


def test_an_unfinished_game_of_the_first_rules_is_dealt_no_phrase(tmp_path):
    (tmp_path / "words").write_text("ice cream\nplanet\n")
    options = {"mode": "easy", "words": str(tmp_path / "words")}
    match = Match(GAME.rules, new_match("hangman").setup._replace(rules=1, options=options))
    match.play(HOUSE, GAME.house(match)())
    assert Keyboard(match).press(*"lane").answer == "planet"
