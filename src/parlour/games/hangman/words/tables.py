"""A table as text: what a spreadsheet saves or copies, and what Anki and Quizlet export."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.columns import MOST_COLUMNS, is_header
from parlour.games.hangman.words.typed_lines import (
    BRACKETED,
    DELIMITERS,
    OPENING,
    Row,
    first_separator,
    has_content,
    split_line,
)

_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ", "colon": ":"}
_ANKI_OWN_COLUMNS = ("guid", "notetype", "deck", "tags")
_MOST_DECLARATIONS = 1000  # lines, with the comments among them


class Declared(NamedTuple):
    """What the first lines say of a table: Anki's `#key:value`, and Excel's `sep=`."""

    delimiter: str
    names: list[str]
    not_words: dict[int, str]  # the names of the columns that Anki keeps for itself, by their index


def read_declarations(lines: Iterator[str]) -> Declared:
    opening = list(islice(lines, _MOST_DECLARATIONS))
    pairs = (line[1:].partition(":") for line in takewhile(lambda line: line.startswith("#"), opening))
    said = {key.strip().lower(): value for key, _, value in pairs}
    separator = said.get("separator", "")
    delimiter = _ANKI_SEPARATORS.get(separator.strip().lower(), separator[:1])
    if excel := re.fullmatch(r'"?sep=(.)"?', opening[0] if opening else ""):
        delimiter = excel[1]
    if delimiter not in _ANKI_SEPARATORS.values():
        delimiter = ""
    numbers = {kind: said.get(f"{kind} column", "").strip() for kind in _ANKI_OWN_COLUMNS}
    not_words = {int(number) - 1: kind for kind, number in numbers.items() if re.fullmatch(r"\d\d?", number)}
    names = said["columns"].split(delimiter or "\t") if "columns" in said else []
    return Declared(delimiter, names, not_words)


def find_delimiter(lines: Iterator[str]) -> str:
    """Return the delimiter that most of the first lines have, or that a header has, or "" for no table."""
    opening = list(islice(filter(has_content, lines), OPENING))
    # What is in quotes or brackets may hold any delimiter.
    plain = BRACKETED.sub("x", re.sub(r'"[^"]*"', "x", "\n".join(opening))).splitlines()
    plain = [line.strip(DELIMITERS + " ") for line in plain]

    def evidence(delimiter: str) -> tuple[int, int]:
        """Count the lines that it divides, and those where it has no space after it, unlike punctuation."""
        divided = [line for line in plain if _divides(line, delimiter)]
        return len(divided), sum(delimiter == "\t" or f"{delimiter} " not in line for line in divided)

    for line in opening[:3]:
        for delimiter in DELIMITERS:
            cells = line.split(delimiter, MOST_COLUMNS)
            if len(cells) > 1 and is_header(cells, is_first=False):
                return delimiter
    best = max(DELIMITERS, key=evidence)
    return best if len(plain) > 1 and evidence(best)[0] > len(plain) / 2 else ""


def _divides(line: str, delimiter: str) -> bool:
    """Whether a line has cells. In `1. garden - green, with flowers` the comma is only part of the clue."""
    if delimiter not in line:
        return False
    separator = first_separator(line.lstrip("-–— "))
    return delimiter == "\t" or not separator or separator[0] in DELIMITERS


def table_rows(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    rows = _csv_rows(lines, delimiter)
    opening = list(islice(rows, OPENING))
    # A spreadsheet gives every row as many cells. Someone who types leaves the commas of a clue unquoted.
    width = min((len(cells) for (_, _, cells), _ in opening if len(cells) > 1), default=2)
    is_at_the_top = True
    for (number, line, cells), next_line in chain(opening, rows):
        filled = [cell for cell in cells if cell.strip()]
        is_at_the_top = is_at_the_top and len(filled) == 1
        if is_at_the_top and (" " in filled[0].strip() or not has_content(next_line)):
            yield number, line, ()  # a title
        elif len(cells) == 1 and '"' not in line:
            yield number, line, split_line(line)
        elif delimiter == "," and len(cells) > width and ", " in line:
            yield number, line, [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]
        else:
            yield number, line, cells


def _csv_rows(lines: Iterator[str], delimiter: str) -> Iterator[tuple[Row, str]]:
    """Yield each row, with the line that follows its first."""
    ahead = deque(islice(lines, OPENING))  # a cell in quotes may run over so many lines

    def read(most_lines: int, strict: bool) -> tuple[list[str], int]:
        """Return one row's cells, and the number of lines that it takes."""
        text = (f"{line}\n" for line in islice(ahead, most_lines))
        reader = csv.reader(text, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)
        return next(reader), reader.line_num

    number = 1
    while ahead:
        line, length = ahead[0].strip(), 1
        if has_content(line):
            try:
                cells, length = read(OPENING, strict=True)
            except csv.Error:  # a stray quote must not swallow the lines after it
                try:
                    cells, _ = read(1, strict=False)
                except csv.Error as error:
                    raise ParlourError(f"line {number}: {error}") from None
            yield (number, line, cells), ahead[1] if len(ahead) > 1 else ""
        for _ in range(length):
            ahead.popleft()
        ahead.extend(islice(lines, length))
        number += length
