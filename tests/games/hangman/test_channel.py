import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup
from parlour.games.hangman.channel import VERSION, Channel, OutOfTurn
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.word_list import Reading
from parlour.irc.vocabulary import channel_words


def empty(collaborative=False, version=VERSION, **options):
    return Channel(Setup("channel", version, "", (), {"collaborative": collaborative, **options}))


def dealt(word, collaborative=False, **options):
    game = empty(collaborative, **options)
    game.play(HOUSE, f"deal {word}")
    return game


def test_the_house_deals_once_before_anyone_guesses():
    game = empty()
    assert (game.status().timer, game.moves("jean")) == (0, [])
    with pytest.raises(IllegalMove):
        game.play("jean", "letter s")
    game.play(HOUSE, "deal sky")
    assert game.status().timer is None
    assert game.view(None).word == "___"
    with pytest.raises(IllegalMove):
        game.play(HOUSE, "deal door")


def test_collaborative_is_checked():
    with pytest.raises(ParlourError, match="true or false"):
        empty("yes")


@pytest.mark.parametrize(
    ("word", "moves", "seen"),
    [
        ("sky", ["letter S"], ("s__", 10, "found")),
        ("sky", ["letter s", "letter s"], ("s__", 9, "asked")),
        ("sky", ["letter x", "letter x"], ("___", 8, "wrong-letter")),
        ("sky", ["word s"], ("___", 9, "wrong-word")),
        ("sky", ["letter x"] * 9 + ["word SKY"], ("sky", 1, "win")),
        ("sky", ["letter x"] * 9 + ["word sly"], ("sky", 0, "dead")),
        ("été", ["letter É", "letter e"], ("é_é", 9, "wrong-letter")),
        ("Straße", ["letter s"], ("S_____", 10, "found")),
        ("Straße", ["word STRASSE"], ("Straße", 10, "win")),
        ("σεισμός", ["letter Σ"], ("σ__σ__ς", 10, "found")),
    ],
)
def test_guesses(word, moves, seen):
    game = dealt(word)
    for move in moves:
        game.play("jean", move)
    assert game.view("jean")[:3] == seen


@pytest.mark.parametrize(
    "move", ["", "s", "letter", "letter sk", "letter 1", "word a b", "deal x", "release"]
)
def test_a_malformed_move_changes_nothing(move):
    game = dealt("sky", collaborative=True)
    with pytest.raises(IllegalMove):
        game.play("jean", move)
    assert game.view(None) == ("___", 10, "", "", ())


def test_the_turn_follows_a_new_name_until_it_is_released():
    game = dealt("sky", collaborative=True)
    game.play("jean", "letter x")
    game.play(HOUSE, "rename francis fran")
    assert game.moves("jean") == []
    game.play(HOUSE, "rename jean jo")
    with pytest.raises(OutOfTurn):
        game.play("jo", "word sky")
    game.play(HOUSE, "release")
    game.play("jo", "word sky")
    assert game.status()[:2] == ("win", {"jo": 1})
    with pytest.raises(IllegalMove, match="over"):
        game.play("francis", "letter s")


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L"]), min_size=1, max_size=12), st.sampled_from(["", *LANGUAGES]))
def test_any_word_of_letters_is_won_by_its_letters(word, language):
    game = dealt(word, language=language)
    while not game.status().ending:
        game.play("jean", "letter " + word[game.view(None).word.index("_")])
    assert game.view(None)[:3] == (word, 10, "win")


@pytest.mark.parametrize(
    ("word", "options", "letters", "seen"),
    [
        ("cañón", {"language": "es"}, "on", "___ón"),
        ("KAPILAR", {"language": "tr"}, "ia", "_A___A_"),
        ("KAPILAR", {"language": "tr"}, "ı", "___I___"),
        ("İZMİR", {"language": "tr"}, "i", "İ__İ_"),
        ("שלום", {}, "מ", "___ם"),
        ("שלום", {"version": 1}, "מ", "____"),
        ("पानी", {}, "ा", "_ा__"),
        ("น้ำ", {"language": "th"}, "ำ", "__ำ"),
    ],
)
def test_letters_belong_to_a_language(word, options, letters, seen):
    game = dealt(word, **options)
    for letter in letters:
        game.play("jean", f"letter {letter}")
    assert game.view(None).word == seen


def test_the_view_has_each_wrong_letter_once():
    game = dealt("sky")
    for letter in "xsXsa":
        game.play("jean", f"letter {letter}")
    assert game.view(None).misses == ("x", "a")


def test_a_teacher_s_table_gives_single_words_with_their_clues_and_its_language(tmp_path):
    path = tmp_path / "words"
    path.write_text("Spanish,Unit,English\nel niño,1,child\n¡Hola!,1,hello\n", encoding="utf-8")
    found = channel_words(str(path), Reading())
    assert (found.clues, found.language) == ({"niño": "child", "Hola": "hello"}, "es")


def test_a_file_of_irccd_keeps_its_capitals_and_loses_only_its_bad_lines(tmp_path):
    path = tmp_path / "words"
    path.write_bytes(b"[animals]\nFreeBSD\nfreebsd\na\n\xe9t\xe9\nice cream\n" + "\ufeffपानी".encode())
    found = channel_words(str(path), Reading())
    assert found.words == ["FreeBSD", "a", "पानी"]
    assert [line.cause for line in found.skipped] == [
        "with no word",
        "not in UTF-8",
        "a phrase, which IRC does not play",
    ]
