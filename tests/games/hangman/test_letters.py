import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.letters import fault, fold, spell
from parlour.games.hangman.rules import Hangman


def solved_by(word, keys):
    game = Hangman(Setup("hangman", 1, "", ("ann",), {"mode": "normal"}))
    game.play(HOUSE, f"deal {word}")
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
        ("किताबें", "त"),
        ("สวัสดีครับ", "วดคร"),
        ("שָׁלוֹם", "לו"),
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


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.text(st.characters(categories=["L", "M", "Pd", "Cf"], max_codepoint=0x3200), min_size=3, max_size=8)
)
def test_every_word_without_a_fault_can_be_dealt_and_won(text):
    word = spell(text)
    assert fault(word) or solved_by(word, filter(fold, word))
