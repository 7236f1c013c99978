"""Word lists, bundled or someone's own. The arcade and the channel game read them alike."""

import os
from collections import defaultdict
from itertools import islice
from typing import NamedTuple, Protocol

from parlour.core.errors import ParlourError
from parlour.core.text import plural, printable
from parlour.files import read_text
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, USUAL

LARGEST = 100_000_000  # bytes in a word file; Debian's French dictionary has 4 million
_BATCH = 2000  # words that are spelt in one call, which is many times quicker than one at a time
_LISTS = os.path.join(os.path.dirname(__file__), "lists")


class Speller(Protocol):
    """How a game spells its words, and which of them it can play."""

    def spell(self, text: str) -> str:
        """Spell lines of words as the game deals them."""

    def fault(self, word: str) -> str:
        """Say why the game cannot play a word, or return "" if it can."""


class Skipped(NamedTuple):
    line: int  # 0 in JSON
    text: str
    cause: str
    is_fault: bool = True  # a title or a heading is skipped too, but is no fault


class WordList(NamedTuple):
    clues: dict[str, str]  # each word once, in the file's order, with its clue or nothing
    skipped: list[Skipped]

    @property
    def words(self) -> list[str]:
        return list(self.clues)

    @property
    def faults(self) -> list[Skipped]:
        return [line for line in self.skipped if line.is_fault]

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


def read_words(path: str, speller: Speller, errors: str = "strict") -> WordList:
    found = survey(path, speller, errors)
    require_words(path, found)
    return found


def survey(path: str, speller: Speller, errors: str = "strict") -> WordList:
    """Read a word file, even one with no words. With `errors="replace"`, a line not in UTF-8 is skipped."""
    text = read_text(path, LARGEST, errors)
    try:
        return sift(text, speller)
    except ParlourError as error:
        raise ParlourError(f"{printable(path)}: {error}") from None


def require_words(path: str, found: WordList) -> None:
    if not found.clues:
        why = found.account() or "it is empty, or has only headings"
        raise ParlourError(f"{printable(path)} has no word to play: {why}")


def sift(text: str, speller: Speller) -> WordList:
    # Imported late, since the bundled words need none of that module's patterns.
    from parlour.games.hangman.words.file_formats import HEADING, entries

    found = entries(text)
    clues: dict[str, str] = {}
    skipped = []
    while batch := list(islice(found, _BATCH)):
        words = speller.spell("\n".join([written for _, _, written, _ in batch])).split("\n")
        for (number, line, written, clue), word in zip(batch, words, strict=True):
            if written == HEADING:
                skipped.append(Skipped(number, line, "a title or heading", is_fault=False))
            elif cause := speller.fault(word):
                garbled = "\0" in line or "\ufffd" in line  # UTF-16's NULs, or bytes that were replaced
                skipped.append(Skipped(number, line, "not in UTF-8" if garbled else cause))
            else:
                clues.setdefault(word, clue)
    return WordList(clues, skipped)
