"""Finding the words in a file as people keep it: a spelling list, a spreadsheet, a dictionary or JSON.

One rule reads a line: drop a bullet, a number and quotes; the first field is the word; the rest is its clue.
A table that names its columns is read by those names. Whether a word can be played is not decided here.
"""

import csv
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.letters import LONGEST

# An entry is the number of its line (0 in JSON), that line, the word as it is written, and the clue.
# A plain tuple, since a dictionary has hundreds of thousands.
WordEntry = tuple[int, str, str, str]

HEADING = ""  # the word of a line that is a title or a heading
_NO_WORD = "?"  # no game can play this word, so its line is reported

_WORD_NAMES = {"word", "words", "mot", "mots", "wort", "wörter", "palabra", "palabras"}
_CLUE_NAMES = ("clue", "hint", "definition", "meaning", "indice", "hinweis", "pista")
# These may well be words to play, so they name a column only in a line that has nothing but names.
_LIKELY_NAMES = {"term", "spelling", "vocabulary", "phrase", "answer"}
_LIKELY_NAMES |= {language.name.lower() for language in LANGUAGES.values()}
_OPENING = 20  # lines with text, among which titles and column names are looked for
_DELIMITERS = ",;\t|"

_JSON = re.compile(r'\s*(\[\s*["\[{\]]|\{\s*["}])')  # a bracket and then a value, unlike `[animals]`
_COMMENT = re.compile(r"#|//|```|sep=.?$")  # the last is Excel's note of its delimiter
_BULLET = re.compile(r"[-–—*+•·◦▪●]\s*")
_NUMBER = re.compile(
    r"""( \(?\d+[.):]+           # 1. or (1)
        | [a-z][.)]\s            # a)
        | "?\d+"? (?=[\s,;|])    # a column of numbers
        ) [\s,;|]* (-\s)?""",
    re.VERBOSE,
)
# A hyphen or a slash may be part of a word, so it needs a space beside it. Many spaces make a column.
_SEPARATOR = re.compile(r"[,;\t|:=—]|\s[-–/]+\s|\s[-–]+|[-–]\s|\s{3}|\s(?=\()")
_QUOTED = re.compile(
    r"""( "(?:[^"]|"")*"         # as in CSV, where a quote inside is doubled
        | [“„«][^“”»]*[“”»]
        | ['‘].*?['’]
        ) (?!\w)                 # or it was an apostrophe""",
    re.VERBOSE,
)
_GRAMMAR = re.compile(r" (po|st|is):\w.*")  # hunspell's notes, such as `po:noun`
_HUNSPELL = re.compile(r"\d+\r?\n\t")  # a hunspell file's word count, then comments that begin with a tab
_FREQUENCY = re.compile(r" \d[\d.]*$")


def entries(text: str) -> Iterator[WordEntry]:
    text = text.replace("\ufeff", "")  # files joined end to end have a byte order mark in the middle
    if _JSON.match(text):
        yield from _json_entries(text)
        return
    if _HUNSPELL.match(text):
        text = text.replace("\n\t", "\n#")
    stripped = enumerate(map(str.strip, text.splitlines()), 1)
    lines = ((number, line) for number, line in stripped if line.isalpha() or _has_content(line))
    opening = list(islice(lines, _OPENING))
    count = _count_headings(opening)
    headings, body = opening[:count], opening[count:]
    for number, line in headings:
        yield number, line, HEADING, ""
    if headings and _is_table(headings[-1][1]):
        yield from _table_entries(headings[-1][1], chain(body, lines))
        return
    if len(body) == 1:
        [(number, line)] = body
        body = [(number, item) for item in _items(line)]
    for number, line in chain(body, lines):
        if line.isalpha():  # as nearly all are in a large file
            yield number, line, line, ""
        else:
            yield number, line, *_read_line(line)


def _has_content(line: str) -> bool:
    """Whether a line is more than a comment, a spreadsheet's empty row or the dashes under a title."""
    return any(map(str.isalnum, line)) and not _COMMENT.match(line)


def _read_line(line: str) -> tuple[str, str]:
    """Split a line into its word and its clue."""
    if line.endswith(":"):
        return HEADING, ""
    text = _GRAMMAR.sub("", line).lstrip(_DELIMITERS + " ")
    for mark in (_BULLET, _NUMBER):
        if found := mark.match(text):
            text = text[found.end() :]
    word, rest = _first_field(text)
    word, slash, _ = word.partition("/")
    if slash:  # hunspell's flags follow
        rest = ""
    word = _FREQUENCY.sub("", " ".join(word.split())).removesuffix(".")
    return word or _NO_WORD, _clue(rest)


def _first_field(text: str) -> tuple[str, str]:
    """Split text into its first field, without quotes, and what follows the separator."""
    if quoted := _QUOTED.match(text):
        return _unquoted(quoted[0]), text[quoted.end() :].lstrip(" :=-–—")
    field, *rest = _SEPARATOR.split(text, maxsplit=1)
    return field, "".join(rest)


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"')


def _clue(text: str) -> str:
    text = text.strip(_DELIMITERS + " ")
    quoted = _QUOTED.match(text)
    if quoted and not text[quoted.end() :].startswith(" "):  # or the clue only begins with a quotation
        text = _unquoted(quoted[0])
    if not any(map(str.isalpha, text)):  # a frequency is no clue
        return ""
    return " ".join(text.split())


def _items(line: str) -> list[str]:
    """Split a file's only line into its items if it is a list. Otherwise the line is the one item."""
    separator = _SEPARATOR.search(line)
    if separator is None:
        return line.split() if len(line) > LONGEST else [line]
    if separator[0] not in _DELIMITERS:
        return [line]
    fields = re.findall(rf' *"[^"]*"|[^{separator[0]}]+', line)
    items = [field.strip() for field in fields if field.strip()]
    return items if len(items) >= 3 else [line]  # two are a word and its clue


def _count_headings(lines: list[tuple[int, str]]) -> int:
    """Count how many of a file's first lines are titles and column names."""
    for index, (_, line) in enumerate(lines):
        if _names_columns(line) and not set(_names(line)).isdisjoint(_CLUE_NAMES):
            return index + 1  # there is no mistaking this line, whatever is above it
    for index, (_, line) in enumerate(lines[:-1]):  # a file's last line is its word
        if _names_columns(line):
            return index + 1
        is_count = line.isdigit()  # as a hunspell dictionary begins
        if not (is_count or line.endswith(":") or _is_title(lines[index:])):
            return index
    return max(len(lines) - 1, 0)


def _names(line: str) -> list[str]:
    return [field.strip("\"' ").lower() for field in re.split(f"[{_DELIMITERS}]", line)]


def _names_columns(line: str) -> bool:
    first, *others = names = _names(line)
    if not _WORD_NAMES.isdisjoint(names):
        return True
    return first in _LIKELY_NAMES and bool(others) and set(others) <= {*_LIKELY_NAMES, *_CLUE_NAMES}


def _is_table(heading: str) -> bool:
    return _names_columns(heading) and len(_names(heading)) > 1


def _table_entries(heading: str, rows: Iterator[tuple[int, str]]) -> Iterator[WordEntry]:
    """Read a table's rows. The clue is in the column so named, or else in the one after the word's."""
    names = _names(heading)
    delimiter = next(char for char in heading if char in _DELIMITERS)
    word_at = next((index for index, name in enumerate(names) if name in _WORD_NAMES), 0)
    clue_at = next((index for index, name in enumerate(names) if name in _CLUE_NAMES), word_at + 1)
    # Someone who types a table leaves the commas of its last column unquoted.
    clue_end = None if clue_at == len(names) - 1 else clue_at + 1
    for number, line in rows:
        try:
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise ParlourError(f"line {number}: {error}") from None
        word = cells[word_at].strip() if word_at < len(cells) else ""
        clue = f"{delimiter} ".join(cells[clue_at:clue_end])
        if word:
            yield number, line, _read_line(word)[0], _clue(clue)
        else:
            yield number, line, _NO_WORD, ""


def _is_title(lines: list[tuple[int, str]]) -> bool:
    """Whether the first of these lines is several words that stand apart from the list."""
    (number, line), (next_number, next_line) = lines[:2]
    if " " not in line or _BULLET.match(line) or _NUMBER.match(line):
        return False
    if any(_names_columns(later) for _, later in lines[1:3]):
        return True
    if next_number == number + 1:
        return False
    if _SEPARATOR.search(line) and _SEPARATOR.search(next_line) and not line.endswith(tuple(_DELIMITERS)):
        return False  # both have clues
    # In a list of phrases with a blank line after each, the first is no title.
    double_spaced = len(lines) > 2 and lines[2][0] > next_number + 1
    return not (double_spaced and " " in next_line)


def _json_entries(text: str) -> list[WordEntry]:
    try:
        pairs = list(_json_pairs(json.loads(text)))
    except (ValueError, RecursionError) as error:
        raise ParlourError(f"it begins like JSON, but is not: {error}") from None
    return [(0, word, " ".join(word.split()), _clue(clue)) for word, clue in pairs if word.strip()]


def _json_pairs(value: Any) -> Iterator[tuple[str, str]]:
    """Yield words and clues from lists, groups of lists, `{"word": ..., "clue": ...}` or `{WORD: CLUE}`."""
    if isinstance(value, str):
        yield value, ""
    elif isinstance(value, list):
        for item in value:
            yield from _json_pairs(item)
    elif isinstance(value, dict):
        texts = {key.lower(): item for key, item in value.items() if isinstance(item, str)}
        groups = [item for item in value.values() if isinstance(item, list | dict)]
        if "word" in texts:
            yield texts["word"], next((texts[name] for name in _CLUE_NAMES if name in texts), "")
        elif groups:
            yield from _json_pairs(groups)
        else:
            yield from ((word, texts.get(word.lower(), "")) for word in value)
