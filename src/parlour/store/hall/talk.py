"""What the two players of a match say to each other. Nobody else is ever shown it."""

from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.questions import LONGEST_TALK
from parlour.store.hall.blocks import Blocks, blocked_as
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import OFFERED, TURNS_OF, HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import PERSON, Members
from parlour.store.hall.names import GUEST

MOST_LINES = 200  # kept for a match; older ones make room


class Said(NamedTuple):
    seat: int
    text: str


class Talk:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def heard_by(self, match: HallMatch, name: str) -> list[Said]:
        """The oldest first. It is nothing for a watcher, and without the words of a blocked opponent."""
        seat = match.seat_of(name)
        if seat is None:
            return []
        rows = self._db.rows("SELECT seat, text FROM talk WHERE match = ? ORDER BY id", match.id)
        is_deaf = bool(rows) and self._is_deaf(match, seat)
        return [Said(speaker, text) for speaker, text in rows if speaker == seat or not is_deaf]

    def say(self, number: int, name: str, text: str) -> None:
        with self._db.transaction():
            match = Matches(self._db).get(number)
            seat = match.require_seat(name)
            if match.state == OFFERED:
                raise ParlourError("there is no talk before a game has begun")
            opponent, members = match.names[1 - seat], Members(self._db)
            if members.kind_of(opponent) == PERSON and not members.devices(opponent):
                raise ParlourError(f"nobody holds the name {opponent} just now, and anyone may take it")
            text = " ".join(text.split())[:LONGEST_TALK]
            self._db.rows("INSERT INTO talk (match, seat, text) VALUES (?, ?, ?)", number, seat, text)
            statement = """DELETE FROM talk WHERE id IN (
                SELECT id FROM talk WHERE match = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"""
            self._db.rows(statement, number, MOST_LINES)
            self._db.note_change(match.topic)
            listener = 1 - seat
            if match.has_ended and not (match.bots[listener] or self._is_deaf(match, listener)):
                self._db.rows("UPDATE matches SET unseen = unseen | ? WHERE id = ?", 1 << listener, number)
                self._db.note_change(TURNS_OF + match.names[listener])

    def _is_deaf(self, match: HallMatch, seat: int) -> bool:
        return blocked_as(match.names[1 - seat] or GUEST) in Blocks(self._db).of(match.names[seat])
