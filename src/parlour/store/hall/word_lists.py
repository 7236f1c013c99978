"""Word lists that are played by a code: a teacher's, the hall's own, and a word for a friend."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.word_list import Reading
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import A_DAY
from parlour.store.hall.members import GUEST_KIND, ID_OF_NAME, Members

# The kinds of list. The hall's own has no owner, and a friend's has one word and gives one try.
FOR_A_CLASS, FOR_A_FRIEND, FOR_THE_HALL = "class", "friend", "hall"
MOST_LISTS = 500  # of one member
RESULT_DAYS = 180  # after a pupil last played
FRIEND_DAYS = 30  # after the word was set
CODE_LENGTH = 6
GONE = "that list has been closed or deleted"
# With no vowel a code spells nothing rude, and with no digit nothing in it looks like something else.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
# A piece of SQL. A list is shut for as long as its owner is banned. A guest's ban is on their devices.
IS_PLAYABLE = f"""(is_open AND NOT EXISTS (SELECT 1 FROM bans WHERE (bans.kind, value) IN (
    SELECT 'name', name FROM members WHERE members.id = owner AND members.kind != '{GUEST_KIND}'
    UNION ALL SELECT 'key', key FROM devices WHERE member = owner)))"""
_SELECT = f"""SELECT word_lists.id, code, word_lists.kind, coalesce(name, ''), title, {IS_PLAYABLE}, size,
    (SELECT count(*) FROM pupils WHERE list = word_lists.id)
    FROM word_lists LEFT JOIN members ON members.id = owner"""


class WordListRow(NamedTuple):
    id: int
    code: str
    kind: str
    owner: str  # a name, or nothing
    title: str
    is_open: bool
    size: int  # words
    pupils: int

    @property
    def topic(self) -> str:
        return topic_of(self.id)

    @property
    def place(self) -> str:
        """The path of the address at which it is played."""
        return f"/list/{self.code.lower()}"


class Deck(NamedTuple):
    """All that playing a list takes."""

    clues: Mapping[str, str]  # by word
    language: str
    is_gentle: bool = False


class Source(NamedTuple):
    """What a deck was made from, for its owner to change."""

    text: str = ""
    reading: Reading = Reading()


def topic_of(list_id: int) -> str:
    return f"list {list_id}"


def new_code(db: HallDatabase, table: str, length: int) -> str:
    """Make a code that no row of a table has. Call it within the transaction that uses it."""
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))
        if not db.rows(f"SELECT 1 FROM {table} WHERE code = ?", code):
            return code


def plain_code(typed: str) -> str:
    """A code as it is stored, however it was typed: in either case, and with or without spaces or dashes."""
    return "".join(filter(str.isalnum, typed)).upper()


class WordLists:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def all(self) -> list[WordListRow]:
        return self._select("true")

    def of(self, owner: str) -> list[WordListRow]:
        """A member's lists, the latest first."""
        return self._select(f"owner = {ID_OF_NAME}", owner)

    def find(self, code: str) -> WordListRow | None:
        return next(iter(self._select("code = ?", plain_code(code))), None)

    def get(self, list_id: int) -> WordListRow:
        for row in self._select("word_lists.id = ?", list_id):
            return row
        raise ParlourError(GONE)

    def owned(self, code: str, owner: str) -> WordListRow:
        """Another's list is refused just as one that does not exist, so that this gives no code away."""
        row = self.find(code)
        if row is None or row.owner != owner:
            raise ParlourError("you have no list with that code")
        return row

    def deck(self, list_id: int) -> Deck:
        clues, language, is_gentle = self._columns("clues, language, is_gentle", list_id)
        return Deck(_decoded(clues), language, bool(is_gentle))

    def source(self, list_id: int) -> Source:
        text, reading = self._columns("source, reading", list_id)
        return Source(text, Reading(*json.loads(reading)))

    def require_room(self, owner: str) -> None:
        if self._db.value(f"SELECT count(*) FROM word_lists WHERE owner = {ID_OF_NAME}", owner) >= MOST_LISTS:
            raise ParlourError(f"you can have at most {MOST_LISTS} lists; delete one first")

    def add(self, kind: str, owner: str, title: str, deck: Deck, source: Source) -> WordListRow:
        expires = time.time() + FRIEND_DAYS * A_DAY if kind == FOR_A_FRIEND else None
        with self._db.transaction():
            if owner:
                Members(self._db).ensure_visitor(owner)
                self.require_room(owner)
            statement = f"INSERT INTO word_lists (owner, kind, code, expires) VALUES ({ID_OF_NAME}, ?, ?, ?)"
            self._db.rows(statement, owner, kind, new_code(self._db, "word_lists", CODE_LENGTH), expires)
            list_id = self._db.value("SELECT last_insert_rowid()")
            self.change(list_id, title, deck, source)
            return self.get(list_id)

    def change(self, list_id: int, title: str, deck: Deck, source: Source) -> None:
        """Give a list other content. The results of the words that stay are kept."""
        statement = """UPDATE word_lists SET title = ?, size = ?, language = ?, is_gentle = ?, clues = ?,
            reading = ?, source = ? WHERE id = ?"""
        clues, reading = json.dumps(deck.clues, ensure_ascii=False), json.dumps(source.reading)
        values = (title, len(deck.clues), deck.language, deck.is_gentle, clues, reading, source.text)
        with self._db.transaction():
            self._db.rows(statement, *values, list_id)
            self._db.note_change(topic_of(list_id))

    def set_open(self, list_id: int, is_open: bool) -> None:
        with self._db.transaction():
            self._db.rows("UPDATE word_lists SET is_open = ? WHERE id = ?", is_open, list_id)
            self._db.note_change(topic_of(list_id))

    def delete(self, list_id: int) -> None:
        """Delete a list, and with it its pupils and their results."""
        with self._db.transaction():
            self._db.rows("DELETE FROM word_lists WHERE id = ?", list_id)
            self._db.note_change(topic_of(list_id))

    def close_the_hall_s(self) -> None:
        """Close the hall's own list, if it has one. Its report stays for as long as any result can."""
        statement = "UPDATE word_lists SET is_open = false, expires = ? WHERE kind = ? AND is_open"
        self._db.rows(statement, time.time() + RESULT_DAYS * A_DAY, FOR_THE_HALL)

    def open_the_hall_s(self, title: str, deck: Deck) -> WordListRow:
        """Make this the hall's own list. One that has had the same title keeps its code and its results."""
        with self._db.transaction():
            for row in self._select("word_lists.kind = ? AND title = ?", FOR_THE_HALL, title):
                self.change(row.id, title, deck, Source())
                self._db.rows("UPDATE word_lists SET is_open = true, expires = NULL WHERE id = ?", row.id)
                return self.get(row.id)
            return self.add(FOR_THE_HALL, "", title, deck, Source())

    def hand_over(self, guest: str, name: str) -> None:
        """Give a guest's words for friends to the name that they have taken."""
        self._db.rows(f"UPDATE word_lists SET owner = {ID_OF_NAME} WHERE owner = {ID_OF_NAME}", name, guest)

    def forget_pupils_of(self, owner: str) -> None:
        """Close a released name's lists and delete their results, since a stranger may take the name next."""
        theirs = f"SELECT id FROM word_lists WHERE owner = {ID_OF_NAME}"
        with self._db.transaction():
            self._db.rows(f"DELETE FROM pupils WHERE list IN ({theirs})", owner)
            self._db.rows(f"UPDATE word_lists SET is_open = false WHERE id IN ({theirs})", owner)

    def forget_the_old(self) -> None:
        now = time.time()
        with self._db.transaction():
            self._db.rows("DELETE FROM pupils WHERE last_played < ?", now - RESULT_DAYS * A_DAY)
            self._db.rows("DELETE FROM word_lists WHERE expires < ?", now)
            self._db.rows("DELETE FROM word_lists WHERE owner IS NULL AND kind = ?", FOR_A_CLASS)

    def _select(self, condition: str, *values: object) -> list[WordListRow]:
        rows = self._db.rows(f"{_SELECT} WHERE {condition} ORDER BY word_lists.id DESC", *values)
        return [WordListRow(*row) for row in rows]

    def _columns(self, names: str, list_id: int) -> tuple[str, ...]:
        for row in self._db.rows(f"SELECT {names} FROM word_lists WHERE id = ?", list_id):
            return tuple(row)
        raise ParlourError(GONE)


def _decoded(clues: str) -> dict[str, str]:
    try:
        return dict(json.loads(clues))
    except ValueError:  # SQLite does not notice a bad page at the end of a long row
        raise ParlourError("that list is damaged, and must be made again") from None
