"""A list that someone has typed, or a dictionary.

One rule reads a line: drop a bullet, a number and quotes; the first field is the word; the rest is its clue.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from parlour.games.hangman.words.letters import LONGEST

# The number of a line (0 in JSON), that line, and its cells, of which a title has none.
# A plain tuple, since a dictionary has hundreds of thousands.
Row = tuple[int, str, Sequence[str]]

DELIMITERS = "\t;|,"
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
OPENING = 50  # lines with text, from which the shape of a file is judged

_COMMENT = re.compile(r'"?(#(?!"?[,;\t])|//|```|sep=.?"?$)')  # a lone # heads a column of numbers
_BULLET = re.compile(r"[-–—*+•·◦▪●]\s*")
_NUMBER = re.compile(
    r"""( \(?\d+[.):]+           # 1. or (1)
        | [a-z][.)]\s            # a)
        | "?\d+"? (?=[\s,;|])    # a column of numbers
        ) [\s,;|]* (-\s)?""",
    re.VERBOSE,
)
# A hyphen or a slash may be part of a word, so it needs a space beside it. Many spaces make a column.
_SEPARATOR = re.compile(r"\s?[-=]{1,2}>|[,;\t|:=—→]|\s[-–/]+\s|\s[-–]+|[-–]\s|\s{3}|//+")
_BETWEEN_FORMS = re.compile(r", |\s/\s")  # as in `die Gabel, -n` and `le / la prof`
SPACED_DASH = re.compile(r"\s[-–—=]\s")
_QUOTED = re.compile(
    r"""( "(?:[^"]|"")*"         # as in CSV, where a quote inside is doubled
        | [“„«][^“”»]*[“”»]
        | ['‘].*?['’]
        ) (?!\w)                 # or it was an apostrophe""",
    re.VERBOSE,
)
_LAST_BRACKET = re.compile(r"\s(?=\([^()]*\)$)")
_GRAMMAR = re.compile(r" (po|st|is):\w.*")  # hunspell's notes, such as `po:noun`
_FREQUENCY = re.compile(r" \d[\d.]*$")


def has_content(line: str) -> bool:
    """Whether a line is more than a comment, a spreadsheet's empty row or the dashes under a title."""
    return any(map(str.isalnum, line)) and not _COMMENT.match(line)


def typed_rows(lines: Iterable[str]) -> Iterator[Row]:
    numbered = enumerate(map(str.strip, lines), 1)
    opening = list(islice(((number, line) for number, line in numbered if has_content(line)), OPENING))
    count = _count_titles(opening)
    titles = opening[:count]
    body: Iterable[tuple[int, str]] = opening[count:]
    for number, line in titles:
        yield number, line, ()
    if len(opening) == count + 1:
        number, line = opening[-1]
        body = zip(repeat(number), _items(line))
    is_hunspell = bool(titles) and titles[0][1].isdigit()  # which begins with its number of words
    for number, line in chain(body, numbered):
        if line.isalpha():  # as nearly all are in a large file
            yield number, line, (line, "")
        elif has_content(line):
            yield number, line, split_line(line.partition("/")[0] if is_hunspell else line)


def split_line(line: str) -> Sequence[str]:
    """Split a line into its word and its clue. One that ends in a colon is a title, and has neither."""
    if line.endswith(":"):
        return ()
    text = _without_numbering(_GRAMMAR.sub("", line).lstrip(DELIMITERS + " "))
    if quoted := _QUOTED.match(text):
        word, clue = quoted[0], text[quoted.end() :].lstrip(" :=-–—")
    elif separator := first_separator(text) or _LAST_BRACKET.search(text):
        word, clue = text[: separator.start()], text[separator.end() :]
    else:
        word, clue = text, ""
    return _FREQUENCY.sub("", word.strip()), _unquoted(clue.strip(DELIMITERS + " "))


def first_separator(text: str) -> re.Match[str] | None:
    """Find where the first field ends: not at the comma of `go (went, gone)`, nor of `go, went - aller`."""
    text = BRACKETED.sub(lambda found: "x" * len(found[0]), text)
    first = _SEPARATOR.search(text)
    if first and _BETWEEN_FORMS.match(text, first.start()):
        # A dash that comes later than a word can be long is within the clue.
        return SPACED_DASH.search(text, 0, LONGEST + len(" - ")) or first
    return first


def bare(cell: str) -> str:
    """Return a word without its bullet, its number and its quotes."""
    return _unquoted(_without_numbering(cell))


def _without_numbering(text: str) -> str:
    for mark in (_BULLET, _NUMBER):
        if found := mark.match(text):
            text = text[found.end() :]
    return text


def _unquoted(text: str) -> str:
    quoted = _QUOTED.match(text)
    if quoted and not text[quoted.end() :].startswith(" "):  # or it only begins with a quotation
        return quoted[0][1:-1].replace('""', '"')
    return text


def _items(line: str) -> Iterable[str]:
    """Split a file's only line into its items if it is a list. Otherwise the line is the one item."""

    def fields(pattern: str) -> Iterator[str]:
        """One at a time, since the line may have millions."""
        return filter(None, (found[0].strip() for found in re.finditer(pattern, line)))

    def are_at_least(count: int, pattern: str) -> bool:
        return len(list(islice(fields(pattern), count))) == count

    card = "[^;]+"
    if are_at_least(2, card) and all(map(first_separator, fields(card))):  # as Quizlet can export them
        return fields(card)
    separator = first_separator(line)
    if separator is None:
        return fields(r"\S+") if len(line) > LONGEST else [line]
    if separator[0] not in DELIMITERS:
        return [line]
    item = rf' *"[^"]*"|[^{separator[0]}]+'
    return fields(item) if are_at_least(3, item) else [line]  # two are a word and its clue


def _count_titles(lines: list[tuple[int, str]]) -> int:
    for index, (_, line) in enumerate(lines[:-1]):  # a file's last line is its word
        if not (line.isdigit() or line.endswith(":") or _is_title(lines[index:])):
            return index
    return max(len(lines) - 1, 0)


def _is_title(lines: list[tuple[int, str]]) -> bool:
    """Whether the first of these lines is several words that stand apart from the list."""
    (number, line), (next_number, next_line) = lines[:2]
    if " " not in line or _BULLET.match(line) or _NUMBER.match(line):
        return False
    if _is_word_and_number(line) and not _is_word_and_number(next_line):
        return True  # such as `Week 3`
    if next_number == number + 1:
        return False
    if first_separator(line.rstrip(DELIMITERS)) and first_separator(next_line):
        return False  # both have clues
    # In a list of phrases with a blank line after each, the first is no title.
    double_spaced = len(lines) > 2 and lines[2][0] > next_number + 1
    return not (double_spaced and " " in next_line)


def _is_word_and_number(line: str) -> bool:
    return bool(_FREQUENCY.search(line)) and not first_separator(line)
