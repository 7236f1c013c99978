import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.games.hangman.letters import fault
from parlour.games.hangman.rules import MODES
from parlour.games.hangman.words import LARGEST, Dealer, bundled, read_words
from tools.build_words import LISTS, is_base_form, listed

CLEAN = "planet\ncafé\narc-en-ciel\n"


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "words.txt"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_words(str(path))

    return read


def deal(words, count, seed="seed"):
    dealer, dealt = Dealer(words, seed), []
    for _ in range(count):
        dealt.append(dealer.deal(dealt))
    return dealt


@pytest.mark.parametrize("mode", MODES)
def test_bundled_lists_hold_playable_base_forms_and_nothing_denied(mode):
    words = bundled(mode)
    assert len(set(words)) == len(words) > 1000
    assert all(re.fullmatch("[a-z]{5,12}", word) and not fault(word) for word in words)
    assert not [word for word in words if re.search("(ed|ing|[^su]s)$", word)]
    assert {"cripple", "genocide", "bastard"} <= listed("denied_words.txt")
    assert listed("denied_words.txt").isdisjoint(words)
    assert listed("irregular_words.txt").isdisjoint(words)


def test_the_lists_are_graded_and_carry_their_notice():
    easy, normal, hard = (set(bundled(mode)) for mode in MODES)
    assert easy < normal and easy.isdisjoint(hard)
    assert "pixie" in hard
    assert "Kevin Atkinson" in (LISTS / "SCOWL-COPYRIGHT.txt").read_text(encoding="utf-8")


def test_base_forms_are_told_from_inflections():
    known = {"happy", "happiest", "hot", "hottest", "teach", "gentle", "fireman"}
    words = "happier happiest hotter happily gently firemen cats walked teacher glass melancholy"
    assert [word for word in words.split() if is_base_form(word, known)] == ["teacher", "glass", "melancholy"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n\u00a0"),
        CLEAN.replace("-", "\u2011"),
        CLEAN.upper(),
        CLEAN.strip(),
        CLEAN + "\ufeff" + CLEAN.title(),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == (CLEAN.split(), "")


def test_skipped_lines_are_counted_by_cause(read):
    words, account = read("planet\nice cream\n\nr2d2\npapa\n" + "abc" * 13 + "\n\x1b[2Jclear\n")
    assert words == ["planet"]
    assert account == (
        "skipped 5 lines: 3 not all letters (first on line 2), 1 with nothing to hide (line 5),"
        " 1 over 36 letters long (line 6)"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b" \r\n\n", "it is empty"),
        (b"at\n42\n", "no word to play: skipped 2 lines"),
        (CLEAN.encode("utf-16"), "line 1: not UTF-8 .*UTF-16"),
        (CLEAN.encode("latin-1"), "line 2: not UTF-8 .*Latin-1"),
        (b"\xef\xbb\xbfabc\nd\xe9", "line 2: not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_used_gets_its_cause_named(read, data, cause):
    with pytest.raises(ParlourError, match=cause):
        read(data)


def test_missing_and_oversized_files_and_folders_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST + 1)
    for name, cause in [
        ("huge", "too large"),
        ("gone", "No such file"),
        ("", "cannot read"),
        ("\0", "cannot read"),
    ]:
        with pytest.raises(ParlourError, match=cause):
            read_words(f"{tmp_path}/{name}")


def test_a_seed_deals_the_same_words_everywhere():
    assert deal(["planet", "rocket", "comet", "café", "книга"], 5) == [
        "книга",
        "rocket",
        "comet",
        "café",
        "planet",
    ]
    assert deal(bundled("easy"), 5, "one") != deal(bundled("easy"), 5, "two")


@settings(derandomize=True, max_examples=25, deadline=None)
@given(size=st.integers(1, 80), seed=st.text(max_size=5))
def test_no_word_repeats_until_the_list_runs_out_even_in_a_continued_game(size, seed):
    words = bundled("easy")[:size]
    dealt = deal(words, 3 * size, seed)
    assert all(sorted(dealt[start : start + size]) == words for start in range(0, 3 * size, size))
    assert size == 1 or all(dealt[n] != dealt[n - 1] for n in range(1, 3 * size))
    assert [Dealer(words, seed).deal(dealt[:n]) for n in range(3 * size)] == dealt


def test_editing_a_list_leaves_the_order_of_its_other_words_alone():
    words = bundled("easy")[:200]
    kept = words[::-2]
    edited = deal([*kept, "zebra"], 101)
    assert [word for word in deal(words, 200) if word in kept] == [word for word in edited if word in kept]


def test_every_word_is_as_likely_to_come_first():
    words = bundled("easy")[:10]
    firsts = [Dealer(words, str(seed)).deal([]) for seed in range(3000)]
    assert all(220 < firsts.count(word) < 380 for word in words)
