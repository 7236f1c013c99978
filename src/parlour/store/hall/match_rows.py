"""A match between two members, as hall.db has it. An offer is a match that has not begun."""

import json
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.game import Choices
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import BOT
from parlour.store.hall.names import is_guest

OFFERED, PLAYING, OVER, VOID = "offered", "playing", "over", "void"
# Why a match is over, and why one is void.
PLAYED_OUT, RESIGNED, TIMED_OUT, FORFEITED = "played out", "resigned", "timed out", "forfeited"
DECLINED, WITHDRAWN, LAPSED = "declined", "withdrawn", "lapsed"
NO_MOVE, ABANDONED, CANCELLED, STRUCK = "no move", "abandoned", "cancelled", "struck"
SAME_PLAYER = "same player"

A_DAY = 86400
LIVE, UNTIMED = 300, 0
PACES = (LIVE, A_DAY, 3 * A_DAY, 7 * A_DAY, UNTIMED)  # seconds for a move

# The topic that changes with any offer, tournament, beginning or end; but not with a move.
ALL_MATCHES = "all matches"
TURNS_OF = "turns of "  # and a name: what waits for that member

_COLUMNS = """matches.id, game, board, seconds_per_move, rated,
    first.name, first.kind, second.name, second.kind,
    state, host, code, tournament, turn, deadline, takeback, winner, reason, finished, unseen, seed"""
_JOINS = "LEFT JOIN members first ON first.id = seat0 LEFT JOIN members second ON second.id = seat1"


class NoSuchMatch(ParlourError):
    """There is none, or none that this person may know of."""


class Conflict(ParlourError):
    """The match is not as the caller thought: it is another's turn, or something has happened meanwhile."""


class OverLimit(ParlourError):
    """Someone has as many games, offers or tournaments as they may."""


class Terms(NamedTuple):
    """What is played, and how."""

    game: str
    board: Choices  # a value for each of the game's `Versus.board`
    seconds_per_move: int = UNTIMED
    rated: bool = False

    def columns(self) -> tuple[str, str, int, bool]:
        return self.game, json.dumps(self.board), self.seconds_per_move, self.rated

    @classmethod
    def from_columns(cls, game: str, board: str, seconds_per_move: int, rated: int) -> "Terms":
        return cls(game, json.loads(board), seconds_per_move, bool(rated))


class HallMatch(NamedTuple):
    """Seats count from 0, and seat 0 moves first."""

    id: int
    terms: Terms
    names: tuple[str, str]  # as they are today; empty for an open seat, or that of a forgotten guest
    labels: tuple[str, str]  # what people are shown, and what the game's rules call the players
    bots: tuple[bool, bool]
    state: str
    host: int  # the seat that made the offer
    code: str | None  # of the link by which it was offered
    tournament: int | None
    turn: int | None  # the seat to move
    deadline: float | None  # for the answer to the offer, or for the next move
    takeback: int | None  # the seat that has asked for one
    winner: int | None
    reason: str
    finished: float | None
    unseen: int  # a bit for each seat whose player has yet to see the ending, or what was said after it
    seed: str  # a secret

    @property
    def topic(self) -> str:
        return f"match {self.id}"

    @property
    def place(self) -> str:
        return f"/match/{self.id}"

    @property
    def is_live(self) -> bool:
        return self.terms.seconds_per_move == LIVE

    @property
    def has_ended(self) -> bool:
        return self.state in (OVER, VOID)

    def seat_of(self, name: str) -> int | None:
        return self.names.index(name) if name and name in self.names else None

    def require_seat(self, name: str) -> int:
        seat = self.seat_of(name)
        if seat is None:
            raise NoSuchMatch("that game is not yours")
        return seat

    def waits_for(self, name: str) -> bool:
        """Whether this member must move, or answer the offer."""
        awaited = 1 - self.host if self.state == OFFERED else self.turn
        return not self.has_ended and self.seat_of(name) == awaited

    def seat_key(self, seat: int) -> str:
        """The secret of the link by which a guest moves their seat to another browser."""
        return blake2b(f"{self.seed} seat {seat}".encode(), digest_size=8).hexdigest()

    def can_change_hands(self, seat: int) -> bool:
        """Whether a seat's link works: only a guest's does, and only until the end."""
        name = self.names[seat]
        if self.state == OFFERED:
            return seat == self.host and is_guest(name)
        return self.state == PLAYING and (not name or is_guest(name))


def select(db: HallDatabase, condition: str, *values: object) -> list[HallMatch]:
    """The matches that meet a condition in SQL, which may end with an order and a limit."""
    return [
        _match(row) for row in db.rows(f"SELECT {_COLUMNS} FROM matches {_JOINS} WHERE {condition}", *values)
    ]


def label_of(name: str, kind: str) -> str:
    return f"{name} (bot)" if kind == BOT else name


def _match(row: Sequence[Any]) -> HallMatch:
    first, first_kind, second, second_kind = row[5:9]
    # No name has a space, so these stand-ins for forgotten guests are nobody's.
    labels = label_of(first or "guest A", first_kind), label_of(second or "guest B", second_kind)
    names, bots = (first or "", second or ""), (first_kind == BOT, second_kind == BOT)
    return HallMatch(row[0], Terms.from_columns(*row[1:5]), names, labels, bots, *row[9:])
