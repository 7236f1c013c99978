"""Word lists, bundled or someone's own. The arcade and the channel game read them alike."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import countOf
from typing import TYPE_CHECKING, NamedTuple, Protocol

from parlour.core.errors import ParlourError
from parlour.core.text import plural, printable
from parlour.files import decode, read_bytes
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, USUAL
from parlour.games.hangman.words.letters import letters_of

if TYPE_CHECKING:
    from parlour.games.hangman.words.columns import Columns

LARGEST = 100_000_000  # bytes in a word file; Debian's French dictionary has 4 million
_BATCH = 2000  # words that are spelt in one call, which is many times quicker than one at a time
_LISTS = os.path.join(os.path.dirname(__file__), "lists")
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # an old or a locked file of Excel's
# A file is given up as no word list once it has so many skipped lines, and so many for each word.
_MOST_SKIPPED, _MOST_SKIPPED_A_WORD = 100_000, 10


class Speller(Protocol):
    """How a game spells its words, and which of them it can play."""

    def spell(self, text: str) -> str:
        """Spell lines of words as the game deals them."""

    def fault(self, word: str) -> str:
        """Say why the game cannot play a word, or return "" if it can."""


SpellerOf = Callable[[str], Speller]  # given a language's code


class Reading(NamedTuple):
    """What someone has said of how to read a list. What is empty, the list itself decides."""

    language: str = ""
    word_column: str = ""  # a name, or a number from 1
    clue_column: str = ""
    usual_language: str = USUAL  # for a list whose header names none


class Skipped(NamedTuple):
    line: int  # 0 in JSON
    text: str
    cause: str
    is_fault: bool = True  # a title or a heading is skipped too, but is no fault


class WordList(NamedTuple):
    clues: dict[str, str]  # each word once, in the file's order, with its clue or nothing
    skipped: list[Skipped]
    language: str
    columns: "Columns"
    notes: Sequence[str]  # sentences on what is a guess, or is left out

    @property
    def words(self) -> list[str]:
        return list(self.clues)

    @property
    def faults(self) -> list[Skipped]:
        return [line for line in self.skipped if line.is_fault]

    def summary(self) -> str:
        with_clues = sum(map(bool, self.clues.values()))
        name = LANGUAGES[self.language].name
        return f"{plural(len(self.clues), 'word')}, {with_clues} with a clue, read as {name}"

    def explanation(self) -> list[str]:
        """Say which columns were read, if there was a choice, and what is a guess or is left out."""
        is_table = len(self.columns.names) > 2 or any(self.columns.names) or self.columns.word
        return [self.columns.in_words(), *self.notes] if is_table else list(self.notes)

    def account(self) -> str:
        """Sum up in one line the lines that were skipped for a fault. Return "" if there are none."""
        reasons = []
        for cause, lines in by_cause(self.faults).items():
            first = lines[0]
            where = f"line {first.line}" if first.line else repr(first.text[:20])
            if len(lines) > 1:
                where = f"first: {where}"
            reasons.append(f"{len(lines)} {cause} ({where})")
        return f"skipped {plural(len(self.faults), 'line')}: {', '.join(reasons)}" if reasons else ""


def by_cause(skipped: list[Skipped]) -> dict[str, list[Skipped]]:
    causes = defaultdict(list)
    for line in skipped:
        causes[line.cause].append(line)
    return causes


def bundled(mode: str, language: str = USUAL) -> list[str]:
    if language not in BUNDLED:
        raise ParlourError(f"Parlour has no {LANGUAGES[language].name} words of its own: name a word file")
    with open(os.path.join(_LISTS, f"{language}-{mode}.txt"), encoding="utf-8") as file:
        return file.read().split()


def read_words(
    path: str, reading: Reading, speller_of: SpellerOf = letters_of, errors: str = "strict"
) -> WordList:
    """With `errors="replace"`, a line not in UTF-8 is skipped."""
    found = survey(read_bytes(path, LARGEST), path, reading, speller_of, errors)
    require_words(path, found)
    return found


def survey(
    data: bytes, name: str, reading: Reading, speller_of: SpellerOf = letters_of, errors: str = "strict"
) -> WordList:
    """Read the content of a word file, even one with no words."""
    text, notes = text_of(data, name, errors)
    with _naming(name):
        found = sift(text, reading, speller_of)
    return found._replace(notes=[*notes, *found.notes])


def text_of(data: bytes, name: str, errors: str = "strict") -> tuple[str, list[str]]:
    """Return the content of a word file as text, with notes on what that leaves out."""
    if not data.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE)):
        return decode(data, name, errors), []
    from parlour.games.hangman.words.workbooks import workbook_text

    with _naming(name):
        return workbook_text(data)


def require_words(name: str, found: WordList) -> None:
    if not found.clues:
        why = found.account() or "it is empty, or has only headings"
        raise ParlourError(f"{printable(name)} has no word to play: {why}")


def sift(
    text: str, reading: Reading, speller_of: SpellerOf = letters_of, most_rows: int | None = None
) -> WordList:
    """Read a list. One with over `most_rows` is refused as soon as that shows, since each row takes time."""
    # Imported late, since the bundled words need none of these modules' patterns.
    from parlour.games.hangman.words.cards import first_form, plain_clue, plain_word
    from parlour.games.hangman.words.file_formats import parse
    from parlour.games.hangman.words.typed_lines import SPACED_DASH

    columns, rows = parse(text, reading.word_column, reading.clue_column)
    language = reading.language or columns.language or reading.usual_language
    speller, word_at, clue_at = speller_of(language), columns.word, columns.clue
    are_surely_clues = bool(reading.clue_column) or columns.are_clues_named
    clues: dict[str, str] = {}
    skipped: list[Skipped] = []
    shortened, repeats = [], 0
    while batch := list(islice(rows, _BATCH)):
        if most_rows and len(clues) + len(skipped) + repeats + len(batch) > most_rows:
            raise ParlourError(f"that is too long: the limit is {most_rows:,} lines or entries")
        if len(skipped) > max(_MOST_SKIPPED, _MOST_SKIPPED_A_WORD * len(clues)):
            account = WordList(clues, skipped, language, columns, ()).account() or "it has only headings"
            raise ParlourError(
                f"this is no word list: it has {plural(len(clues), 'word')} so far, and {account}"
            )
        written = [cells[word_at] if word_at < len(cells) else "" for _, _, cells in batch]
        forms = [word if word.isalpha() else first_form(plain_word(word)) for word in written]
        spelt = speller.spell("\n".join(forms)).split("\n")
        for (number, line, cells), whole, form, word in zip(batch, written, forms, spelt, strict=True):
            if cause := speller.fault(word) if word else "with no word":
                skipped.append(_skipped(number, line, cause, is_title=not cells or word.endswith(":")))
            elif word in clues:
                repeats += 1
            else:
                clue = cells[clue_at] if clue_at is not None and clue_at < len(cells) else ""
                if clue:  # the number of `deux - 2` is a clue, and that of `garden,5120` a frequency
                    clue = plain_clue(clue, form, are_surely_clues or bool(SPACED_DASH.search(line)))
                clues[word] = clue
                if form != whole and form != plain_word(whole):
                    shortened.append((plain_word(whole), form))
    return WordList(clues, skipped, language, columns, _notes(columns, clues, repeats, shortened))


def _skipped(number: int, line: str, cause: str, is_title: bool) -> Skipped:
    if is_title:
        return Skipped(number, line, "a title or heading", is_fault=False)
    is_garbled = "\0" in line or "\ufffd" in line  # UTF-16's NULs, or bytes that were replaced
    return Skipped(number, line, "not in UTF-8" if is_garbled else cause)


def _notes(
    columns: "Columns", clues: dict[str, str], repeats: int, shortened: list[tuple[str, str]]
) -> list[str]:
    notes = []
    if columns.is_guess:
        notes.append("No header says which columns to play, so that is a guess.")
    if repeats > len(clues):
        notes.append(f"Most lines are left out: {repeats} repeat the word of an earlier one.")
    if shortened:
        whole, form = shortened[0]
        count = plural(len(shortened), "word is", "words are")
        notes.append(f'{count} shortened to the first form, such as "{whole}" to "{form}".')
    if 0 < (without := countOf(clues.values(), "")) < len(clues) / 2:  # perhaps they are headings
        example = next(word for word, clue in clues.items() if not clue)
        notes.append(f'{plural(without, "word has", "words have")} no clue, such as "{example}".')
    return notes


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ParlourError as error:
        raise ParlourError(f"{printable(name)}: {error}") from None
