"""A word list's results, for its owner and for the operator: as tables, and as CSV."""

import csv
import io
from collections import Counter
from typing import NamedTuple

from parlour.core.pages import Bar, Cell, Table
from parlour.core.text import plural
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.pupils import Attempt, Pupil, Pupils
from parlour.store.hall.word_lists import FOR_A_FRIEND, WordListRow, WordLists

_MOST_ROWS = 500  # of a table; the CSV has them all
_MOST_MISSED = 6  # words that a table names for one pupil
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


class PupilResult(NamedTuple):
    pupil: Pupil
    label: str  # their name, with a number if an earlier pupil has it too
    tried: dict[str, Attempt]  # the words whose first try is over

    @property
    def known(self) -> int:
        return sum(attempt.is_known for attempt in self.tried.values())

    @property
    def missed(self) -> list[str]:
        """The words that had a wrong letter at the first try, the worst first."""
        misses = {word: attempt.first_misses for word, attempt in self.tried.items() if attempt.first_misses}
        return sorted(misses, key=lambda word: -misses[word])


class WordResult(NamedTuple):
    word: str
    tried: int  # pupils
    first_try: int  # those who solved it with no wrong letter
    misses: int  # in all their first tries


class Report(NamedTuple):
    word_list: WordListRow
    pupils: list[PupilResult]  # by name
    words: list[WordResult]  # the hardest first, and last those that nobody has tried

    def summary(self) -> str:
        if self.word_list.kind == FOR_A_FRIEND:
            return f"{plural(len(self.pupils), 'friend has', 'friends have')} tried it."
        done = sum(each.known == self.word_list.size for each in self.pupils)
        return f"{plural(len(self.pupils), 'pupil has', 'pupils have')} joined, and {done} finished."

    def tables(self) -> list[Table]:
        if not self.pupils:
            return []
        if self.word_list.kind == FOR_A_FRIEND:
            rows = [(each.label, outcome(next(iter(each.tried.values()), None))) for each in self.pupils]
            return [Table("How it went", ("Friend", "Result"), rows)]
        size = self.word_list.size
        words: list[tuple[Cell, ...]] = [
            (word, Bar(part=first_try, whole=tried) if tried else "not tried yet")
            for word, tried, first_try, _ in self.words[:_MOST_ROWS]
        ]
        pupils: list[tuple[Cell, ...]] = [
            (each.label, Bar(part=each.known, whole=size), _some(each.missed))
            for each in self.pupils[:_MOST_ROWS]
        ]
        return [
            Table(
                _title("Words, hardest first", len(self.words)), ("Word", "Solved at the first try"), words
            ),
            Table(_title("Pupils", len(self.pupils)), ("Name", "Words known", "Missed"), pupils, wraps=True),
        ]

    def as_csv(self) -> bytes:
        """Excel takes a file for UTF-8 only if it begins with a byte order mark."""
        rows: list[tuple[int | str, ...]] = [
            ("Pupil", "Words known", "Words in the list", "First try", "Missed")
        ]
        for each in self.pupils:
            first_try = len(each.tried) - len(each.missed)
            rows.append((each.label, each.known, self.word_list.size, first_try, ", ".join(each.missed)))
        rows += [(), ("Word", "Tried by", "First try", "Wrong letters"), *self.words]
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
        return text.getvalue().encode("utf-8-sig")


def read_report(db: HallDatabase, list_id: int) -> Report:
    lists, pupils = WordLists(db), Pupils(db)
    with db.snapshot():
        word_list, words = lists.get(list_id), lists.deck(list_id).clues
        attempts = {pupil: pupils.attempts(pupil) for pupil in pupils.of(list_id)}
    results, namesakes = [], Counter[str]()
    first_misses: dict[str, list[int]] = {word: [] for word in words}
    for pupil, own in attempts.items():
        tried = {word: each for word, each in own.items() if word in words and each.first_misses is not None}
        for word, attempt in tried.items():
            first_misses[word].append(attempt.first_misses or 0)
        namesakes[pupil.name.casefold()] += 1
        number = namesakes[pupil.name.casefold()]
        results.append(PupilResult(pupil, f"{pupil.name} ({number})" if number > 1 else pupil.name, tried))
    by_word = [WordResult(word, len(each), each.count(0), sum(each)) for word, each in first_misses.items()]
    results.sort(key=lambda each: each.pupil.name.casefold())
    return Report(word_list, results, sorted(by_word, key=_easiness))


def outcome(attempt: Attempt | None) -> str:
    """Say how a word's first try went."""
    if attempt is None or attempt.first_misses is None:
        return "still guessing"
    if not attempt.first_solved:
        return "not found"
    return (
        f"solved with {plural(attempt.first_misses, 'wrong letter')}" if attempt.first_misses else "flawless"
    )


def _easiness(word: WordResult) -> tuple[bool, float, float]:
    tried = word.tried or 1
    return not word.tried, word.first_try / tried, -word.misses / tried


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_MISSED
    return ", ".join(words[:_MOST_MISSED]) + (f" and {more} more" if more > 0 else "")


def _title(title: str, rows: int) -> str:
    return f"{title} ({_MOST_ROWS} of {rows})" if rows > _MOST_ROWS else title


def _as_text(cell: int | str) -> int | str:
    """Keep a spreadsheet from running a name such as =1+1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell
