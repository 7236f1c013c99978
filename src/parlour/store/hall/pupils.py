"""Those who play a word list, and how each word has gone for them.

A pupil is no member of the hall. They are a first name and a private code, within one list.
"""

import time
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.guests import network_of
from parlour.store.hall.word_lists import (
    FOR_THE_HALL,
    GONE,
    IS_PLAYABLE,
    WordListRow,
    WordLists,
    new_code,
    plain_code,
    topic_of,
)

MOST_PUPILS = 500  # of one list
MOST_PUPILS_OF_THE_HALL = 10_000  # of the list on the front page
MOST_WRONG_CODES = 120  # from one address, which may be a whole school's
WRONG_CODE_MINUTES = 15
_PRIVATE_CODE_LENGTH = 8
_SELECT = "SELECT id, list, name, code FROM pupils"


class Pupil(NamedTuple):
    id: int
    list_id: int
    name: str
    code: str

    @property
    def spaced_code(self) -> str:
        half = len(self.code) // 2
        return f"{self.code[:half]} {self.code[half:]}"


class Attempt(NamedTuple):
    """How one word has gone for one pupil."""

    letters: str = ""  # those played so far in a try that is not over
    first_misses: int | None = None  # wrong letters in the first try, once that is over
    first_solved: bool = False
    is_known: bool = False  # some try has had no wrong letter


class Pupils:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def of(self, list_id: int) -> list[Pupil]:
        """A list's pupils, in the order in which they joined."""
        return [Pupil(*row) for row in self._db.rows(f"{_SELECT} WHERE list = ? ORDER BY id", list_id)]

    def find(self, code: str) -> Pupil | None:
        rows = self._db.rows(f"{_SELECT} WHERE code = ?", plain_code(code))
        return Pupil(*rows[0]) if rows else None

    def look_up(self, code: str, address: str) -> WordListRow | Pupil | None:
        """What a code stands for that may be a guess. After too many wrong ones, none is looked up."""
        now, network = time.time(), network_of(address)
        since = now - WRONG_CODE_MINUTES * 60
        query = "SELECT count(*) FROM wrong_codes WHERE network = ? AND at > ?"
        if self._db.value(query, network, since) >= MOST_WRONG_CODES:
            raise ParlourError(
                f"too many wrong codes have come from here; try again in {WRONG_CODE_MINUTES} minutes"
            )
        found = WordLists(self._db).find(code) or self.find(code)
        if found is None:
            with self._db.transaction():
                self._db.rows("DELETE FROM wrong_codes WHERE at <= ?", since)
                self._db.rows("INSERT INTO wrong_codes VALUES (?, ?)", network, now)
        return found

    def join(self, list_id: int, name: str) -> Pupil:
        with self._db.transaction():
            row = WordLists(self._db).get(list_id)
            most = MOST_PUPILS_OF_THE_HALL if row.kind == FOR_THE_HALL else MOST_PUPILS
            if not row.is_open:
                raise ParlourError(GONE)
            if row.pupils >= most:
                raise ParlourError(f"this list is full: it can have {most:,} players")
            code = new_code(self._db, "pupils", _PRIVATE_CODE_LENGTH)
            statement = "INSERT INTO pupils (list, name, code, last_played) VALUES (?, ?, ?, ?)"
            self._db.rows(statement, list_id, name, code, time.time())
            self._db.note_change(row.topic)
            return Pupil(self._db.value("SELECT last_insert_rowid()"), list_id, name, code)

    def remove(self, pupil: Pupil) -> None:
        with self._db.transaction():
            self._db.rows("DELETE FROM pupils WHERE id = ?", pupil.id)
            self._db.note_change(topic_of(pupil.list_id))

    def attempts(self, pupil: Pupil) -> dict[str, Attempt]:
        query = "SELECT word, letters, first_misses, first_solved, is_known FROM attempts WHERE pupil = ?"
        return {word: Attempt(*rest) for word, *rest in self._db.rows(query, pupil.id)}

    def note_letters(self, pupil: Pupil, word: str, letters: str) -> None:
        """Keep a try that is under way, so that leaving neither loses it nor undoes its mistakes."""
        with self._db.transaction():
            self._begin_attempt(pupil, word)
            self._db.rows(
                "UPDATE attempts SET letters = ? WHERE pupil = ? AND word = ?", letters, pupil.id, word
            )

    def end_try(self, pupil: Pupil, word: str, misses: int, is_solved: bool) -> None:
        statement = """UPDATE attempts SET letters = '', first_misses = coalesce(first_misses, ?),
            first_solved = coalesce(first_solved, ?), is_known = is_known OR ? WHERE pupil = ? AND word = ?"""
        with self._db.transaction():
            self._begin_attempt(pupil, word)
            self._db.rows(statement, misses, is_solved, misses == 0, pupil.id, word)
            self._db.note_change(topic_of(pupil.list_id))

    def _begin_attempt(self, pupil: Pupil, word: str) -> None:
        query = (
            f"SELECT {IS_PLAYABLE} FROM pupils JOIN word_lists ON word_lists.id = list WHERE pupils.id = ?"
        )
        if not self._db.value(query, pupil.id):
            raise ParlourError(f"{GONE}, or you are no longer on it")
        self._db.rows("UPDATE pupils SET last_played = ? WHERE id = ?", time.time(), pupil.id)
        self._db.rows("INSERT OR IGNORE INTO attempts (pupil, word) VALUES (?, ?)", pupil.id, word)
