"""Finding the rows in a file as people keep it: a typed list, a table, a dictionary or JSON."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.column_names import CLUE, roles_of
from parlour.games.hangman.words.columns import Columns, choose_columns, find_header
from parlour.games.hangman.words.tables import find_delimiter, read_declarations, table_rows
from parlour.games.hangman.words.typed_lines import OPENING, Row, typed_rows

_JSON = re.compile(r'\s*(\[\s*["\[{\]]|\{\s*["}])')  # a bracket and then a value, unlike `[animals]`
_ABOVE_JSON = re.compile(r"(?:\s*+(?:```|//|#).*)*+")  # comments, and the fence of a block of code
_HUNSPELL = re.compile(r"\d+\r?\n\t")  # a hunspell file's word count, then comments that begin with a tab
_LINE_END = re.compile(r"\r\n?|\n|\Z")
_STRETCH = 100_000  # characters that are split into lines at once


def parse(text: str, word_column: str, clue_column: str) -> tuple[Columns, Iterator[Row]]:
    """Return a file's columns and its rows. A title or a header is a row with no cells."""
    text = text.replace("\ufeff", "")  # files joined end to end have a byte order mark in the middle
    if _JSON.match(inner := _without_wrapping(text)):
        return choose_columns((), (), {}, word_column, clue_column), _json_rows(inner)
    if _HUNSPELL.match(text):
        text = text.replace("\n\t", "\n#")
    declared = read_declarations(_lines(text))
    delimiter = declared.delimiter or find_delimiter(_lines(text))
    rows = table_rows(_lines(text), delimiter) if delimiter else typed_rows(_lines(text))
    opening = list(islice(rows, OPENING))
    cells = [row[2] for row in opening]
    is_one_line = not delimiter and len({number for number, _, _ in opening}) == 1
    at = None if declared.names or is_one_line else find_header(cells, (word_column, clue_column))
    header = declared.names if at is None else cells[at]
    if at is not None:
        opening[: at + 1] = [(number, line, ()) for number, line, _ in opening[: at + 1]]
    sample = [cells for _, _, cells in opening if cells]
    columns = choose_columns(header, sample, declared.not_words, word_column, clue_column)
    rows = chain(opening, rows)
    if header:  # it may stand again above each part of a long table
        rows = ((number, line, () if cells == header else cells) for number, line, cells in rows)
    return columns, rows


def _without_wrapping(text: str) -> str:
    """Drop what may stand around JSON that is copied from a page or a chat. Its lines keep their numbers."""
    above = next(_ABOVE_JSON.finditer(text))[0]
    return "\n" * above.count("\n") + text[len(above) :].rstrip().removesuffix("```")


def _lines(text: str) -> Iterator[str]:
    """As `splitlines`, but not all at once: short lines take twenty times the memory of their text."""
    start = 0
    while start < len(text):
        end = next(_LINE_END.finditer(text, min(start + _STRETCH, len(text)))).end()
        yield from text[start:end].splitlines()
        start = end


def _json_rows(text: str) -> Iterator[Row]:
    try:
        yield from ((0, word, (word, clue)) for word, clue in _json_pairs(json.loads(text)) if word.strip())
    except (ValueError, RecursionError) as error:
        raise ParlourError(f"it begins like JSON, but is not: {error}") from None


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
            yield texts["word"], next((item for name, item in texts.items() if CLUE in roles_of(name)), "")
        elif groups:
            yield from _json_pairs(groups)
        else:
            yield from ((word, texts.get(word.lower(), "")) for word in value)
