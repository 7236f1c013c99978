import json
import re
import tracemalloc
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core import font
from parlour.core.errors import ParlourError
from parlour.games.hangman.rules import MODES
from parlour.games.hangman.words import word_list
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import LARGEST, Reading, bundled, read_words, sift
from tools.build_words import LISTS, build, is_base_form, listed

SCOWL = Path("/usr/share/dict/scowl")
FILES = [json.loads(line) for line in Path(__file__).with_name("files.jsonl").read_text("utf-8").splitlines()]
CLEAN = "planet\ncafé\narc-en-ciel\n"


@pytest.fixture
def read(tmp_path):
    def read(data, language="en"):
        path = tmp_path / "words.txt"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_words(str(path), Reading(language))

    return read


def deal(words, count, seed="seed"):
    dealer, dealt = Dealer(words, seed), []
    for _ in range(count):
        dealt.append(dealer.deal(dealt))
    return dealt


def test_the_lists_from_scowl_are_what_the_tool_makes_and_carry_their_notice():
    assert build(SCOWL) == {mode: bundled(mode) for mode in ("normal", "hard")}
    assert not [word for word in bundled("hard") if re.search("(ed|ing|[^su]s)$", word)]
    assert "Kevin Atkinson" in (LISTS / "SCOWL-COPYRIGHT.txt").read_text(encoding="utf-8")


def test_the_daily_s_words_are_those_of_the_first_release():
    assert deal(bundled("normal"), 3, "daily\0002026-12-25") == ["subroutine", "ambiguity", "spell"]


def test_easy_english_is_short_and_no_list_has_a_denied_word():
    assert max(map(len, bundled("easy"))) <= 8
    assert {"cripple", "genocide", "bastard"} <= listed("denied_words.txt")
    for mode in MODES:
        assert (listed("denied_words.txt") | listed("irregular_words.txt")).isdisjoint(bundled(mode))
    common = [(SCOWL / f"{kind}-words.{size}") for kind in ("english", "american") for size in (10, 20, 35)]
    assert set(bundled("easy")) <= {word for path in common for word in path.read_text("utf-8").split()}


@pytest.mark.parametrize(("language", "dictionary"), [("fr", "french"), ("de", "ngerman"), ("es", "spanish")])
def test_the_other_languages_are_spelt_right_and_graded(language, dictionary):
    lists = [bundled(mode, language) for mode in MODES]
    words = set().union(*lists)
    assert len(words) >= 1000
    assert words <= set(Path("/usr/share/dict", dictionary).read_text("utf-8").lower().split())
    letters = letters_of(language)
    assert not [word for word in words if letters.fault(word) or letters.spell(word) != word]
    assert font.can_spell("".join(map(letters.capital, "".join(words))))
    assert all(len(set(each)) == len(each) for each in lists)
    easy, normal, hard = (len("".join(each)) / len(each) for each in lists)
    assert easy < normal < hard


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
    assert read(text)[:2] == (dict.fromkeys(CLEAN.split(), ""), [])


@pytest.mark.parametrize("case", FILES, ids=lambda case: case["name"])
def test_files_of_every_shape(read, case):
    found = read(case["file"], case.get("language", "en"))
    assert (found.words, found.faults) == (case["words"], [])
    assert list(found.clues.values()) == case.get("clues", [""] * len(found.words))


@pytest.mark.parametrize(
    "text",
    [
        "ice cream: cold, sweet\ngarden: green",
        "ice cream - cold, sweet\n\ngarden - green\n",
        "Week 3\n======\n1. ice cream — cold, sweet\nOutside:\n2. garden = green",
        'Week 3,\n,\nWord,Clue\n"ice cream","cold, sweet"\n,\ngarden,green,,',
        'sep=;\nMy list\n"No";"Word";"Clue"\n"1";"ice cream";"cold, sweet"\n"2";"garden";"green"',
        'Spelling\nClue,Level,Word\n"cold, sweet",1,ice cream\ngreen,2,garden',
        'Term,Definition\nice cream,"cold, sweet"\ngarden,green',
        "English;French\nice cream;cold, sweet\ngarden;green",
        "ice cream- cold, sweet\ngarden -green",
        "Word, Clue\nice cream, cold, sweet\ngarden, green",
        "| Word | Clue |\n|---|---|\n| ice cream | cold, sweet |\n| garden | green |",
        "“ice cream”     cold, sweet\n“garden”        green",
        '{"ice cream": "cold, sweet", "garden": "green"}',
        '[{"word": "ice cream", "hint": "cold, sweet"}, {"Word": "garden", "clue": "green"}]',
    ],
)
def test_clues_as_people_write_them(read, text):
    found = read(text)
    assert (found.clues, found.faults) == ({"ice cream": "cold, sweet", "garden": "green"}, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word", ["word"]),
        ("garden\nword\n", ["garden", "word"]),
        ("ice cream\n\nnew york\n\nold hat\n", ["ice cream", "new york", "old hat"]),
        ("2\n\tFree software\nabaca po:nom is:mas\ngarden", ["abaca", "garden"]),
        ("garden, green", ["garden"]),
        ("term, part of a school year\nfrench\nwell-known", ["term", "french", "well-known"]),
        ("'tis\nabaca/S.() po:nom", ["'tis", "abaca"]),
    ],
)
def test_what_only_looks_like_a_heading_a_list_or_a_quotation(read, text, words):
    assert read(text).words == words


def test_skipped_lines_are_counted_by_cause(read):
    found = read("planet\nice+cream\n\nr2d2\n(pa)\n" + "abc" * 13 + "\n\x1b[2Jclear\n")
    assert found.words == ["planet"]
    assert found.account() == (
        "skipped 5 lines: 3 not all letters (first: line 2), 1 with no word (line 5),"
        " 1 over 36 letters long (line 6)"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b" \r\n\n", "it is empty"),
        (b"a+t\n42\n", "no word to play: skipped 2 lines"),
        (b'["garden", "pencil",]', "like JSON.*line 1"),
        (b"Word,Clue\n,it is green", "1 with no word .line 2"),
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
            read_words(f"{tmp_path}/{name}", Reading())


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
    counted = [Dealer(words, seed).word_after(count) for count in range(2 * size)]
    assert sorted(counted[:size]) == sorted(counted[size:]) == words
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


@given(st.text("ab é,;\t|:-/\"'“”1.#()<>[]{}\n\r\0\u2028", max_size=30), st.sampled_from(["", "word,clue\n"]))
@settings(max_examples=300)
def test_any_text_gives_playable_words_or_a_message(text, heading):
    letters = letters_of("en")
    try:
        words = sift(heading + text, Reading()).words
    except ParlourError as error:
        assert "JSON" in str(error)
    else:
        assert not any(map(letters.fault, words))


@pytest.mark.parametrize("shape", ["a1\n", "a1\r", "a1,b\n", "a1 "])
def test_a_large_file_that_is_no_list_is_given_up_early(monkeypatch, shape):
    monkeypatch.setattr(word_list, "_MOST_SKIPPED", 1000)
    text = shape * 1_000_000
    tracemalloc.start()
    with pytest.raises(ParlourError, match="no word list: it has 0 words so far, and skipped 2000 lines"):
        sift(text, Reading())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * len(text)


def test_lines_keep_their_numbers_through_a_long_file():
    found = sift("cat\r\n" * 50_000 + "r2d2", Reading())
    assert (found.words, found.skipped[0].line) == (["cat"], 50_001)


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// Week 3\r\n\r\n{}"])
def test_json_is_read_within_a_fence_and_below_a_comment(read, wrapping):
    text = json.dumps([{"word": "cat", "clue": "purrs"}], indent=2)
    assert read(wrapping.format(text)).clues == {"cat": "purrs"}
