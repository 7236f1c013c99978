import csv
import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.word_list import Reading, read_words, sift
from parlour.games.hangman.words.workbooks import LARGEST_UNPACKED
from tests.workbooks import ods, xlsx

TABLES = [
    json.loads(line) for line in Path(__file__).with_name("tables.jsonl").read_text("utf-8").splitlines()
]
PETS = {"chat": "cat", "chien": "dog"}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "week").write_bytes(data)
        return read_words(str(tmp_path / "week"), Reading())

    return read


@pytest.mark.parametrize("case", TABLES, ids=lambda case: case["name"])
def test_tables_of_every_kind(case):
    found = sift(case["file"], Reading())
    assert (found.words, list(found.clues.values()), found.faults) == (case["words"], case["clues"], [])
    assert (found.language == "fr") == ("language is French" in case.get("note", ""))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Unit 3: pets,,\n,,\nNo,French word,English translation\n1,chat,cat\n2,chien,dog", "fr"),
        ("#;Français;Anglais\n1;chat;cat\n2;chien;dog", "fr"),
        ("Topic\tFrench\tEnglish\npets\tchat\tcat\nfarm\tchien\tdog", "fr"),
        ("French - English\nchat - cat\nchien - dog", "fr"),
        (
            "rank,french,english,example,translation\n1,chat,cat,Un,A\n2,chien,dog,Le,The",
            "fr",
        ),
        ("Word type,Word,Meaning\nnoun,chat,cat\nWord type,Word,Meaning\nnoun,chien,dog", "en"),
        ("fr,en\nchat,cat\nchien,dog", "fr"),
        ("Latin,English\nchat,cat\nchien,dog", "en"),
        ("Question,Answer\ncat,chat\ndog,chien", "en"),
        ("My pets\t\n\tchat\tcat\n\tchien\tdog", "en"),
        ("chat,cat;chien,dog;", "en"),
        ("chat\tcat;chien\tdog", "en"),
        ("chat (m) - cat\nchien (m, -s) - dog", "en"),
        ("chat, -s - cat\nchien, -s - dog", "en"),
        ("chat / chatte - cat\nchien = dog", "en"),
        ("chat -> cat\nchien → dog", "en"),
        ("chat=>cat\nchien --> dog", "en"),
        ("Week 3\nchat - cat\nchien - dog", "en"),
        ('chat,cat,"a note\non two lines"\nchien,dog,', "en"),
        ('chat\tcat\t"a stray quote\nchien\tdog\t', "en"),
        ("#separator:Pipe\n#guid column:1\n#columns:id|English|Word\nxy|cat|chat\nyz|dog|chien", "en"),
    ],
)
def test_headers_titles_and_exports(text, language):
    found = sift(text, Reading())
    assert (found.clues, found.faults, found.language) == (PETS, [], language)


@pytest.mark.parametrize(
    "text",
    ["anglais,English\nchat,cat", "frites,French fries\nchat,cat", "english\nfrench", "back,rear\nleg,limb"],
)
def test_a_word_that_looks_like_a_column_s_name_is_played(text):
    assert len(sift(text, Reading()).words) == 2


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("cat - chat\ndog - chien", Reading(word_column="2")),
        ("cat,chat\ndog,chien", Reading(clue_column="1")),
        ("Uno,Dos,Tres\ncat,x,chat\ndog,y,chien", Reading(word_column="tres", clue_column="UNO")),
    ],
)
def test_columns_can_be_chosen(text, reading):
    assert sift(text, reading).clues == PETS


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("chat,cat,noun\nchien,dog,noun", "a guess"),
        ("chat,cat\nchien,dog\nTotal,", '1 word has no clue, such as "total"'),
        ("pets,chat\npets,chien\npets,lapin", "2 repeat the word"),
        (
            "teapot/you pour from it\nsaucer/under a cup",
            '2 words are shortened to the first form, such as "teapot/',
        ),
    ],
)
def test_a_guess_or_a_loss_is_told(text, note):
    [told] = sift(text, Reading()).notes
    assert note in told


@pytest.mark.parametrize("text", ["French,English,Unit", "French,English\n,cat\n,dog"])
def test_a_header_with_no_words_under_it_gives_none(text):
    assert sift(text, Reading()).words == []


@pytest.mark.parametrize(
    ("text", "reading", "clues"),
    [
        ("Week 3\nun - 1\ndeux - 2", Reading(), ["1", "2"]),
        ("French,English\nun,1\ndeux,2", Reading(), ["1", "2"]),
        ("1\tun\n2\tdeux", Reading(clue_column="1"), ["1", "2"]),
        ("word,count\nun,871\ndeux,64", Reading(), ["", ""]),
    ],
)
def test_a_number_is_a_clue_only_where_it_is_meant_as_one(text, reading, clues):
    assert sift(text, reading).clues == dict(zip(["un", "deux"], clues, strict=True))


def test_a_column_of_categories_is_passed_over():
    rows = [f"noun;{word};its clue {word[0]}" for word in ("chat", "lapin", "vache", "oie", "âne", "poule")]
    assert sift("\n".join(rows), Reading()).words[:2] == ["chat", "lapin"]


@pytest.mark.parametrize(
    ("row", "clue"),
    [
        ("der Löffel\tDie LÖFFEL, ein Teelöffel", "Die ..., ein Tee..."),
        ("cat\tcats are a category", "...s are a category"),
        ("¡Hola!\tsay hola", "say ..."),
        ("table\ttable", ""),
        ("bold\tthe tag <b> is for bold", "the tag <b> is for ..."),
    ],
)
def test_no_clue_shows_its_word(row, clue):
    assert list(sift(row, Reading()).clues.values()) == [clue]


CELL = st.from_regex(r"[qxzé]{3,6}", fullmatch=True)
CLUE = st.from_regex(r'k[k,;|" \n]{0,8}k', fullmatch=True)


@given(
    st.dictionaries(CELL, CLUE, min_size=1, max_size=5), st.sampled_from(",;\t"), st.permutations(range(3))
)
@settings(max_examples=60)
def test_whatever_a_spreadsheet_saves_is_read_back(cards, delimiter, order):
    rows = [("Word", "Clue", "Example"), *((word, clue, word) for word, clue in cards.items())]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([row[index] for index in order] for row in rows)
    assert sift(text.getvalue(), Reading()).clues == {
        word: " ".join(clue.split()) for word, clue in cards.items()
    }


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_s_first_sheet_with_words_is_read(read, save):
    week = [
        [""],
        ["", "French", "Unit", "English"],
        ["", "chat", 3, "cat"],
        ["", "r2d2"],
        ["", "chien", 3, "dog"],
    ]
    found = read(save([["A cover"]], week, [], [*week, ["lapin"]]))
    assert (found.clues, found.language, [line.line for line in found.faults]) == (PETS, "fr", [4])
    assert found.notes == ["Only the sheet 'Week 2' is read, of 3."]


def test_a_damaged_or_swollen_workbook_is_refused(read):
    with pytest.raises(ParlourError, match="week: it is damaged"):
        read(xlsx([["chat"]])[:-200])
    swollen = io.BytesIO()
    with ZipFile(swollen, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(LARGEST_UNPACKED + 1))
    with pytest.raises(ParlourError, match="unpacks to more than the limit of 50 MB"):
        read(swollen.getvalue())
    with pytest.raises(ParlourError, match="take too much room"):
        read(xlsx([["chat"], *[[]] * 20_000, {"XFD": "in the far corner"}]))
