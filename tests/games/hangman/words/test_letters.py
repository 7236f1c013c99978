import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.rules import VERSION, Hangman
from parlour.games.hangman.words.languages import LANGUAGES, language_code
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import Reading, sift
from tests.play import Keyboard, new_match

fold, spell = letters_of("en").fold, letters_of("en").spell


def dealt(word, language="en", version=VERSION):
    game = Hangman(Setup("hangman", version, "", ("ann",), {"mode": "normal", "language": language}))
    game.play(HOUSE, f"deal {word}")
    return game


def solved_by(word, keys):
    game = dealt(word)
    for key in keys:
        view = game.view(None)
        if not view.solved and fold(key) not in view.hits:
            game.play("ann", key)
    return game.view(None).solved and not game.view(None).misses


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("Straße", "tras"),
        ("Maßband", "aßbn"),
        ("GRÖẞER", "oSe"),
        ("İstanbul", "stanbu"),
        ("DİYARBAKIR", "İyabk"),
        ("kırmızı", "rmz"),
        ("ΚΌΣΜΟΣ", "ομ"),
        ("θάλασσα", "λς"),
        ("cœur", "ou"),
        ("Œuvré", "UVR"),
        ("blåbær", "la"),
        ("smørrebrød", "moreb"),
        ("żółty", "olt"),
        ("Nguyễn", "guye"),
        ("aujourd’hui", "ujordh"),
        ("deﬁne", "efin"),
        ("hy\u00adphen", "ype"),
        ("чайник", "айни"),
        ("ёлочка", "лочк"),
        ("한글", "ㅏㄴㄱㅡ"),
        ("닭갈비", "ㅏㄹㄱㅂ"),
        ("किताबें", "िताबे"),
        ("สวัสดีครับ", "วัดีคร"),
        ("שָׁלוֹם", "לו"),
        ("น้ำตาล", "้ำตา"),
        ("מלכים", "לךי"),
        ("مدرسة", "درس"),
        ("ありがとう", "りかと"),
    ],
)
def test_words_of_many_alphabets_are_won_from_their_keyboards(written, keys):
    word = spell(written)
    assert word == spell(unicodedata.normalize("NFD", written))
    assert solved_by(word, keys)


def test_letters_with_keys_of_their_own_stay_apart():
    assert fold("Й") == "й" != fold("И")
    assert fold("Ё") == fold("е")


def test_every_letter_in_unicode_folds_to_a_key_that_folds_to_itself():
    for char in filter(str.isalpha, map(chr, range(0x20000))):
        key = fold(char)
        assert key == "" or (len(key) == 1 and fold(key) == key), ascii(char)


@pytest.mark.parametrize(
    ("language", "written", "keys", "mask"),
    [
        ("es", "cañón", "o", "c__ón"),
        ("en", "cañón", "o", "c_ñón"),
        ("sv", "björnbär", "oä", "b__r_bär"),
        ("da", "blåbær", "aæ", "b__bær"),
        ("pl", "żółty", "ol", "ż___y"),
        ("cs", "příliš", "i", "p___iš"),
        ("tr", "KAPILAR", "İ", "k_____r"),
        ("tr", "KAPILAR", "I", "k__ı__r"),
        ("tr", "İZMİR", "", "i__ir"),
        ("de", "Größe", "os", "g_öße"),
        ("hi", "किताब", "ा", "क__ाब"),
    ],
)
def test_a_language_says_which_letters_are_their_own(language, written, keys, mask):
    game = dealt(letters_of(language).spell(written), language)
    for key in keys:
        game.play("ann", key)
    assert game.view(None).mask == mask


def test_the_first_rules_show_signs_keep_final_forms_apart_and_have_no_phrases():
    assert dealt("किताब", version=1).view(None).mask == "कि_ाब"
    assert dealt("שמלים", version=1).view(None).mask == "ש___ם"
    assert dealt("שמלים").view(None).mask == "שמ__ם"
    with pytest.raises(IllegalMove):
        dealt("ice cream", version=1)


@pytest.mark.parametrize(
    ("word", "mask", "free"),
    [
        ("où", "o_", "o"),
        ("y", "_", ""),
        ("papa", "p_p_", "p"),
        ("ami", "a_i", "ai"),
        ("comment ça va ?", "c______ ça _a ?", "ca"),
        ("¡hola!", "¡h__a!", "ha"),
        ("der hund", "der h__d", "hd"),
        ("der regen", "der r___n", "rn"),
        ("l'eau", "l'e_u", "eu"),
        ("la", "l_", "l"),
    ],
)
def test_what_a_teacher_writes_is_dealt_with_something_to_hide(word, mask, free):
    view = dealt(word).view(None)
    assert (view.mask, view.free) == (mask, free)


def test_an_article_s_letters_are_never_wrong_and_count_towards_the_maximum():
    game = dealt("das meer")
    most = game.view(None).maximum
    for letter in "dasmre":
        game.play("ann", letter)
    assert (game.view(None).solved, game.view(None).score) == (True, most)


def test_the_second_rules_hide_an_article_and_refuse_what_they_did():
    assert dealt("der hund", version=2).view(None).mask == "d__ ___d"
    for word in ("où", "hola!"):
        with pytest.raises(IllegalMove):
            dealt(word, version=2)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_letter_of_an_alphabet_is_its_own_key_in_either_case(language):
    letters = letters_of(language)
    assert len(set(letters.alphabet)) == len(letters.alphabet)
    assert letters.of(letters.alphabet) == letters.alphabet
    assert letters.of(map(letters.capital, letters.alphabet)) == letters.alphabet


def test_a_language_is_known_by_its_code_its_locale_or_its_name():
    assert {language_code(text) for text in ("fr", " FR", "fr_CA.UTF-8", "fr-BE", "french")} == {"fr"}
    with pytest.raises(ParlourError, match="'xx' is none of ar, cs"):
        language_code("xx")


ANY_SCRIPT = st.characters(categories=["L", "M", "Pd", "Cf", "Zs"], max_codepoint=0x3200)


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=30)
@given(data=st.data())
def test_every_word_that_is_loaded_can_be_won_at_the_screen(language, data):
    letters = letters_of(language)
    own = st.sampled_from(letters.alphabet + letters.alphabet.upper() + " '-?.")
    lines = data.draw(st.lists(st.text(own | ANY_SCRIPT, min_size=1, max_size=9), min_size=2, max_size=4))
    words = sift("\n".join(lines), Reading(language)).words
    for word in words:
        match = new_match("hangman", language=language, **appearance(words, letters))
        match.play(HOUSE, f"deal {word}")
        keyboard = Keyboard(match)
        view = keyboard.press(*filter(letters.fold, word))
        assert view.solved and not view.misses
        assert not view.alphabet or set(view.hits) <= set(view.alphabet)
        assert "FLAWLESS" in keyboard.text()
