"""Round robins in a hall. Their pairings follow from the entrants, and their standings from the matches."""

import time
from collections import Counter
from typing import NamedTuple

from parlour.core import round_robin
from parlour.core.errors import ParlourError
from parlour.core.round_robin import Outcome, Standing
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import (
    ALL_MATCHES,
    CANCELLED,
    FORFEITED,
    LIVE,
    OFFERED,
    OVER,
    PLAYING,
    RESIGNED,
    VOID,
    WITHDRAWN,
    Conflict,
    HallMatch,
    OverLimit,
    Terms,
    label_of,
    select,
)
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import BOT, ID_OF_NAME, PERSON, Members
from parlour.store.hall.offers import check_terms

LONGEST_TITLE = 40
MOST_ENTRANTS = 32
MOST_UNFINISHED = 20  # tournaments in the hall
MOST_FOR_AN_OWNER = 3  # of those
GAMES_AT_ONCE = 10  # for each entrant, unless the games are live
_MOST_LISTED = 40


class Tournament(NamedTuple):
    id: int
    title: str
    owner: str
    allows_bots: bool
    starts: float
    state: str  # as a match's: it is offered while it takes entries
    terms: Terms

    @property
    def place(self) -> str:
        return f"/tournament/{self.id}"


class Entrant(NamedTuple):
    name: str
    label: str
    has_withdrawn: bool


class Tournaments:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db
        self._matches = Matches(db)

    def get(self, number: int) -> Tournament:
        for tournament in self._select("tournaments.id = ?", number):
            return tournament
        raise ParlourError(f"there is no tournament {number}")

    def unfinished(self) -> list[Tournament]:
        return self._select("state IN (?, ?) ORDER BY starts", OFFERED, PLAYING)

    def listed(self) -> list[Tournament]:
        """Those that are unfinished, and then the latest that have been played."""
        return self.unfinished() + self._select("state = ? ORDER BY starts DESC LIMIT ?", OVER, _MOST_LISTED)

    def entrants(self, number: int) -> list[Entrant]:
        query = """SELECT name, kind, has_withdrawn FROM entrants JOIN members ON id = member
            WHERE tournament = ? ORDER BY entrants.rowid"""
        rows = self._db.rows(query, number)
        return [Entrant(name, label_of(name, kind), bool(is_out)) for name, kind, is_out in rows]

    def matches(self, number: int) -> list[HallMatch]:
        return select(self._db, "tournament = ? ORDER BY matches.id", number)

    def results(self, number: int) -> tuple[list[Standing], list[Outcome]]:
        """The standings, and the games behind them. Both name the entrants by their labels."""
        entrants = self.entrants(number)
        outcomes = [
            Outcome(match.labels, match.winner, match.reason == FORFEITED)
            for match in self.matches(number)
            if match.state == OVER
        ]
        withdrawn = [each.label for each in entrants if each.has_withdrawn]
        return round_robin.standings([each.label for each in entrants], outcomes, withdrawn), outcomes

    def open(self, owner: str, title: str, terms: Terms, starts: float, allows_bots: bool = False) -> int:
        """Open a tournament, with its owner as the first entrant, and return its number."""
        check_terms(terms)
        if not terms.seconds_per_move:
            raise ParlourError("a tournament's games are timed")
        with self._db.transaction():
            owners = [each.owner for each in self.unfinished()]
            if owners.count(owner) >= MOST_FOR_AN_OWNER:
                raise OverLimit(f"you have {MOST_FOR_AN_OWNER} unfinished tournaments, which is the most")
            if len(owners) >= MOST_UNFINISHED:
                raise OverLimit(f"the hall has {MOST_UNFINISHED} unfinished tournaments, which is the most")
            statement = f"""INSERT INTO tournaments
                (title, owner, game, board, seconds_per_move, rated, allows_bots, starts, state)
                VALUES (?, {ID_OF_NAME}, ?, ?, ?, ?, ?, ?, ?)"""
            title = " ".join(title.split())[:LONGEST_TITLE]
            self._db.rows(statement, title, owner, *terms.columns(), allows_bots, starts, OFFERED)
            number: int = self._db.value("SELECT last_insert_rowid()")
            self.join(number, owner)
        return number

    def join(self, number: int, name: str) -> None:
        with self._db.transaction():
            tournament, kind = self.get(number), Members(self._db).kind_of(name)
            if tournament.state != OFFERED:
                raise Conflict("that tournament takes no more entries")
            if kind != PERSON and not (kind == BOT and tournament.allows_bots):
                raise Conflict(f"that tournament is not for {'bots' if kind == BOT else 'guests'}")
            statement = f"INSERT OR IGNORE INTO entrants (tournament, member) VALUES (?, {ID_OF_NAME})"
            self._db.rows(statement, number, name)
            if len(self.entrants(number)) > MOST_ENTRANTS:
                raise OverLimit(f"that tournament is full, with {MOST_ENTRANTS} entrants")
            self._db.note_change(ALL_MATCHES)

    def withdraw(self, number: int, name: str) -> None:
        """Once it has begun, the finished games stand, and all the others are lost."""
        entry = f"tournament = ? AND member = {ID_OF_NAME}"
        with self._db.transaction():
            state = self.get(number).state
            if state == OFFERED:
                self._db.rows(f"DELETE FROM entrants WHERE {entry}", number, name)
            elif state == PLAYING:
                self._db.rows(f"UPDATE entrants SET has_withdrawn = 1 WHERE {entry}", number, name)
                self._db.rows("UPDATE tournaments SET needs_pairing = 1 WHERE id = ?", number)
            for match in self.matches(number):
                if match.state == PLAYING and name in match.names:
                    self._matches.concede(match, match.require_seat(name), RESIGNED)
            self._db.note_change(ALL_MATCHES)

    def start_now(self, number: int) -> None:
        with self._db.transaction():
            if len(self.entrants(number)) < 2:
                raise Conflict("a tournament needs two entrants")
            statement = "UPDATE tournaments SET starts = ? WHERE id = ? AND state = ?"
            self._db.rows(statement, time.time(), number, OFFERED)
            self._advance(self.get(number))

    def cancel(self, number: int, only_if_open: bool = False) -> None:
        """Games in play become void. Finished ones stand, and stay rated."""
        with self._db.transaction():
            state = self.get(number).state
            if state not in (OFFERED, PLAYING):
                raise Conflict(f"tournament {number} has already ended")
            if state == PLAYING and only_if_open:
                raise Conflict("it has begun, and only the operator can cancel it now")
            for match in self.matches(number):
                if match.state == PLAYING:
                    self._matches.void(match, CANCELLED)
            self._set_state(number, VOID)

    def withdraw_from_all(self, name: str) -> None:
        query = f"""SELECT tournament FROM entrants JOIN tournaments ON id = tournament
            WHERE member = {ID_OF_NAME} AND NOT has_withdrawn AND state IN (?, ?)"""
        for number in self._db.column(query, name, OFFERED, PLAYING):
            self.withdraw(number, name)

    def advance_all(self) -> None:
        """Begin, pair and end whatever is due. It is a step of a transaction."""
        is_due = "(state = ? AND starts <= ?) OR (state = ? AND needs_pairing)"
        for tournament in self._select(is_due, OFFERED, time.time(), PLAYING):
            self._advance(tournament)

    def _advance(self, tournament: Tournament) -> None:
        number = tournament.id
        if tournament.state == OFFERED and tournament.starts <= time.time():
            self._set_state(number, PLAYING if len(self.entrants(number)) > 1 else VOID)
        if self.get(number).state == PLAYING and not self._pair(tournament):
            self._set_state(number, OVER)
        self._db.rows("UPDATE tournaments SET needs_pairing = 0 WHERE id = ?", number)

    def _pair(self, tournament: Tournament) -> bool:
        """Begin each game whose players both have room for it, and say whether any is in play."""
        matches = self.matches(tournament.id)
        paired = {match.names for match in matches}
        busy = Counter(name for match in matches if match.state == PLAYING for name in match.names)
        at_once = 1 if tournament.terms.seconds_per_move == LIVE else GAMES_AT_ONCE
        for _, first, second in round_robin.pairings(self.entrants(tournament.id)):
            names = first.name, second.name
            if names in paired:
                continue
            if first.has_withdrawn or second.has_withdrawn:
                self._forfeit(self._matches.create(tournament.terms, names, tournament.id), first, second)
            elif all(busy[name] < at_once for name in names):
                self._matches.begin(self._matches.create(tournament.terms, names, tournament.id))
                busy.update(names)
        return bool(busy)

    def _forfeit(self, match: HallMatch, first: Entrant, second: Entrant) -> None:
        if first.has_withdrawn and second.has_withdrawn:
            self._matches.void(match, WITHDRAWN)
        else:
            self._matches.finish(match, 1 if first.has_withdrawn else 0, FORFEITED)
        for seat in (0, 1):  # there is nothing to see
            self._matches.mark_seen(match, seat)

    def _set_state(self, number: int, state: str) -> None:
        self._db.rows("UPDATE tournaments SET state = ? WHERE id = ?", state, number)
        self._db.note_change(ALL_MATCHES)

    def _select(self, condition: str, *values: object) -> list[Tournament]:
        query = f"""SELECT tournaments.id, title, coalesce(name, ''), allows_bots, starts, state,
            game, board, seconds_per_move, rated
            FROM tournaments LEFT JOIN members ON members.id = owner WHERE {condition}"""
        return [
            Tournament(number, title, owner, bool(allows_bots), starts, state, Terms.from_columns(*terms))
            for number, title, owner, allows_bots, starts, state, *terms in self._db.rows(query, *values)
        ]
