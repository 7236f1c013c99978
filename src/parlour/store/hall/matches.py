"""Playing a match. The database is the match: no process holds one, so leaving at any moment costs nothing.

Each change is one transaction that reads the match afresh, so any number of processes may try at once.
Nothing here looks at a deadline: only `timekeeping` can tell whether the hall was up while the time ran.
"""

import json
import math
import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Choices, Requester
from parlour.core.match import QUIT, Match, Move
from parlour.core.rules import Setup
from parlour.games import find_game, versus_of
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import (
    A_DAY,
    ABANDONED,
    ALL_MATCHES,
    FORFEITED,
    NO_MOVE,
    OFFERED,
    OVER,
    PLAYED_OUT,
    PLAYING,
    RESIGNED,
    SAME_PLAYER,
    STRUCK,
    TIMED_OUT,
    TURNS_OF,
    VOID,
    WITHDRAWN,
    Conflict,
    HallMatch,
    NoSuchMatch,
    Terms,
    select,
)
from parlour.store.hall.members import ID_OF_NAME
from parlour.store.hall.ratings import Ratings
from parlour.store.opponents import Tally

UNTIMED_DAYS = 90  # without a move, after which an untimed game is void


class StoredMove(NamedTuple):
    seat: int
    text: str
    at: float


class Matches:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    # Reading.

    def get(self, number: int) -> HallMatch:
        for match in select(self._db, "matches.id = ?", number):
            return match
        raise NoSuchMatch(f"there is no match {number}")

    def of(self, name: str, states: Sequence[str], most: int | None = None) -> list[HallMatch]:
        """A member's matches in these states: the most urgent first, and then the latest to end."""
        is_wanted = f"state IN ({', '.join(map(repr, states))}) ORDER BY finished DESC LIMIT {most or -1}"
        return self._of(name, [is_wanted, is_wanted])[:most]

    def current(self, name: str) -> list[HallMatch]:
        """A member's offers and games, and then the endings that they have not seen."""
        return self._of(name, ["(deadline NOT NULL OR unseen & 1)", "(deadline NOT NULL OR unseen & 2)"])

    def waiting_for(self, name: str) -> list[HallMatch]:
        """The games and offers that need a member's move or answer, the most urgent first."""
        return [match for match in self.current(name) if match.waits_for(name)]

    def tally(self, name: str, opponent: str) -> Tally:
        """How a member has done against another."""
        tally = Tally()
        pair = f"seat0 IN ({ID_OF_NAME}, {ID_OF_NAME}) AND seat1 IN ({ID_OF_NAME}, {ID_OF_NAME})"
        for match in select(self._db, f"{pair} AND state = ?", name, opponent, name, opponent, OVER):
            margins = {match.seat_of(name): 1, match.seat_of(opponent): -1, None: 0}
            tally = tally.after(margins[match.winner])
        return tally

    def has_any(self, name: str) -> bool:
        query = f"SELECT 1 FROM matches WHERE seat0 = {ID_OF_NAME} OR seat1 = {ID_OF_NAME} LIMIT 1"
        return bool(self._db.rows(query, name, name))

    def moves(self, number: int) -> list[StoredMove]:
        rows = self._db.rows("SELECT seat, text, at FROM moves WHERE match = ? ORDER BY ply", number)
        return [StoredMove(*row) for row in rows]

    def replay(self, match: HallMatch, shown: Match | None = None) -> Match | None:
        """The game as it stands, under today's names; or None if it never began.

        Where it can, it brings `shown`, which it gave earlier, up to date and returns that.
        """
        [(rules, options, started)] = self._db.rows(
            "SELECT rules, options, started FROM matches WHERE id = ?", match.id
        )
        if started is None:
            return None
        moves = [
            (max(int((at - started) * 1000), 0), match.labels[seat], text)
            for seat, text, at in self.moves(match.id)
        ]
        if match.state == OVER and match.winner is not None and match.reason != PLAYED_OUT:
            moves.append((moves[-1][0] if moves else 0, match.labels[1 - match.winner], QUIT))
        if not (shown and shown.setup.players == match.labels and shown.moves == moves[: len(shown.moves)]):
            game = find_game(match.terms.game)
            setup = Setup(game.name, rules, match.seed, match.labels, json.loads(options), int(started))
            shown = Match(game.rules, setup)
        for millis, player, text in moves[len(shown.moves) :]:
            shown.play(player, text, millis)
        return shown

    def rated_in_play(self, game: str, fewest_moves: int, most_moves: int) -> list[Match]:
        condition = """state = ? AND rated AND game = ?
            AND (SELECT count(*) FROM moves WHERE match = matches.id) BETWEEN ? AND ?"""
        rated = select(self._db, condition, PLAYING, game, fewest_moves, most_moves)
        return [played for match in rated if (played := self.replay(match))]

    # What the players do.

    def move(self, number: int, name: str, ply: int, text: str) -> None:
        """Make a move, where `ply` moves have been made before it. Sending it again changes nothing."""
        with self._db.transaction():
            match = self.get(number)
            seat, played = match.require_seat(name), self.replay(match)
            moves = moves_on_the_board(played)
            if 0 <= ply < len(moves) and (moves[ply].player, moves[ply].text) == (match.labels[seat], text):
                return
            if match.state != PLAYING or played is None:
                raise Conflict("that game is not in play")
            if ply != len(moves):
                raise Conflict(f"the game is at ply {len(moves)}")
            if seat != match.turn:
                raise Conflict("it is not your turn")
            if text not in played.rules.moves(match.labels[seat]):
                raise IllegalMove(f"{text[:40]!r} is not a legal move")
            played.play(match.labels[seat], text)
            self._db.rows("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", number, ply, seat, text, time.time())
            if played.status().ending:
                self.finish(match, _winner_of(played), PLAYED_OUT)
            else:
                self._await_move(match, played)

    def resign(self, number: int, name: str) -> None:
        with self._db.transaction():
            match = self._in_play(number)
            self.concede(match, match.require_seat(name), RESIGNED)

    def ask_takeback(self, number: int, name: str) -> None:
        with self._db.transaction():
            match = self._in_play(number)
            seat = match.require_seat(name)
            if match.terms.rated:
                raise Conflict("a rated game has no takebacks")
            if all(move.seat != seat for move in self.moves(number)):
                raise Conflict("you have no move to take back")
            self._set_takeback(match, seat)

    def answer_takeback(self, number: int, name: str, agrees: bool) -> None:
        """Agreeing takes back the asker's last move, and all that came after it."""
        with self._db.transaction():
            match = self._in_play(number)
            asker = 1 - match.require_seat(name)
            if match.takeback != asker:
                raise Conflict("the game has moved on")
            self._set_takeback(match, None)
            if agrees:
                statement = """DELETE FROM moves WHERE match = ?
                    AND ply >= (SELECT max(ply) FROM moves WHERE match = ? AND seat = ?)"""
                self._db.rows(statement, number, number, asker)
                self.go_on_from_last_move(match)

    def mark_seen(self, match: HallMatch, seat: int) -> None:
        with self._db.transaction():
            self._db.rows("UPDATE matches SET unseen = unseen & ~? WHERE id = ?", 1 << seat, match.id)
            self._db.note_change(TURNS_OF + match.names[seat])

    def filed_as(self, result: int) -> list[HallMatch]:
        """The match, if any, that has this number in scores.db."""
        return select(self._db, "state = ? AND ? IN (result0, result1)", OVER, result)

    def strike(self, struck: Sequence[HallMatch]) -> list[int]:
        """Make finished matches void, and put the ratings right. Returns their numbers in scores.db."""
        results = []
        with self._db.transaction():
            for match in struck:
                [numbers] = self._db.rows("SELECT result0, result1 FROM matches WHERE id = ?", match.id)
                results += [number for number in numbers if number]
                self.void(match, STRUCK)
            Ratings(self._db).unrate({match.id for match in struck})
        return results

    # Steps of a transaction, for offers, tournaments and the clock.

    def create(self, terms: Terms, names: Sequence[str], tournament: int | None = None) -> HallMatch:
        """Add an offer. An empty name is an open seat."""
        statement = f"""INSERT INTO matches
            (game, board, seconds_per_move, rated, seat0, seat1, tournament, state, seed)
            VALUES (?, ?, ?, ?, {ID_OF_NAME}, {ID_OF_NAME}, ?, ?, ?)"""
        self._db.rows(statement, *terms.columns(), *names, tournament, OFFERED, os.urandom(12).hex())
        return self.get(self._db.value("SELECT last_insert_rowid()"))

    def begin(self, match: HallMatch, own_choices: Sequence[Choices] = ({}, {})) -> None:
        """Start an offer whose seats are both taken. `own_choices` are each seat's, such as an initial."""
        game, versus = find_game(match.terms.game), versus_of(match.terms.game)
        greetings = [
            versus.greeting({**own, **match.terms.board}, name)
            for own, name in zip(own_choices, match.names, strict=True)
        ]
        choices = {**versus.agree(*greetings), "people": match.labels}
        plan = game.prepare(choices, Requester(match.labels[0], USUAL_SIZE, locate=str))
        statement = "UPDATE matches SET state = ?, rules = ?, options = ?, started = ? WHERE id = ?"
        self._db.rows(statement, PLAYING, game.version, json.dumps(plan.options), time.time(), match.id)
        self.go_on_from_last_move(match)
        self.note_change(match)

    def go_on_from_last_move(self, match: HallMatch) -> None:
        """Give the turn, and a whole move's time, to whoever the stored moves leave to move."""
        played = self.replay(match)
        assert played
        self._await_move(match, played)

    def time_out(self, match: HallMatch) -> None:
        assert match.turn is not None
        if match.terms.seconds_per_move:
            self.concede(match, match.turn, TIMED_OUT)
        else:
            self.void(match, ABANDONED)

    def concede(self, match: HallMatch, loser: int, reason: str) -> None:
        if {move.seat for move in self.moves(match.id)} == {0, 1}:
            self.finish(match, 1 - loser, reason)
        elif match.tournament:
            self.finish(match, 1 - loser, FORFEITED)
        else:
            self.void(match, NO_MOVE)

    def finish(self, match: HallMatch, winner: int | None, reason: str) -> None:
        self._end(match, OVER, winner, reason)
        if match.terms.rated and reason != FORFEITED:
            Ratings(self._db).rate(match.id)

    def void(self, match: HallMatch, reason: str) -> None:
        self._end(match, VOID, None, reason)

    def hand_over(self, guest: str, name: str) -> None:
        """Give a guest's seats to the name that they have taken. Nobody can play against themselves."""
        for match in self.of(guest, [OFFERED, PLAYING, OVER, VOID]):
            if name not in match.names:
                self.seat(match, match.require_seat(guest), name)
            elif match.state in (OFFERED, PLAYING):
                self.void(match, SAME_PLAYER)

    def withdraw_offers_of(self, name: str) -> None:
        """Void the offers to and from a member who is going."""
        for offer in self.of(name, [OFFERED]):
            self.void(offer, WITHDRAWN)

    def seat(self, match: HallMatch, seat: int, name: str) -> None:
        self._db.rows(f"UPDATE matches SET seat{seat} = {ID_OF_NAME} WHERE id = ?", name, match.id)
        self.note_change(match)
        self._db.note_change(TURNS_OF + name)

    def note_change(self, match: HallMatch) -> None:
        """Wake whoever should know that a match has been offered, begun or ended."""
        self._db.note_change(ALL_MATCHES, match.topic, *(TURNS_OF + name for name in match.names))

    def _of(self, name: str, conditions: Sequence[str]) -> list[HallMatch]:
        """Each seat has its own condition and query. Asked for both at once, SQLite uses neither index."""
        found = []
        for seat, condition in enumerate(conditions):
            found += select(self._db, f"seat{seat} = {ID_OF_NAME} AND {condition}", name)
        return sorted(found, key=_urgency)

    def _in_play(self, number: int) -> HallMatch:
        match = self.get(number)
        if match.state != PLAYING:
            raise Conflict("that game is not in play")
        return match

    def _set_takeback(self, match: HallMatch, seat: int | None) -> None:
        self._db.rows("UPDATE matches SET takeback = ? WHERE id = ?", seat, match.id)
        self._db.note_change(match.topic)

    def _await_move(self, match: HallMatch, played: Match) -> None:
        turn = 0 if played.rules.moves(match.labels[0]) else 1
        deadline = time.time() + (match.terms.seconds_per_move or UNTIMED_DAYS * A_DAY)
        statement = "UPDATE matches SET turn = ?, deadline = ?, takeback = NULL WHERE id = ?"
        self._db.rows(statement, turn, deadline, match.id)
        self._db.note_change(match.topic)
        if turn != match.turn:
            self._db.note_change(*(TURNS_OF + name for name in match.names))

    def _end(self, match: HallMatch, state: str, winner: int | None, reason: str) -> None:
        # Of an offer that comes to nothing, only its host needs to hear.
        seats = [match.host] if match.state == OFFERED else [0, 1]
        unseen = sum(1 << seat for seat in seats if not match.bots[seat])
        statement = """UPDATE matches SET state = ?, winner = ?, reason = ?, finished = ?, unseen = ?,
            turn = NULL, deadline = NULL, takeback = NULL WHERE id = ?"""
        self._db.rows(statement, state, winner, reason, time.time(), unseen, match.id)
        self._db.rows("UPDATE tournaments SET needs_pairing = 1 WHERE id = ?", match.tournament)
        self.note_change(match)


def moves_on_the_board(played: Match | None) -> list[Move]:
    """The stored moves of what `replay` has given, without the one by which it shows a resignation."""
    return [move for move in played.moves if move.text != QUIT] if played else []


def _urgency(match: HallMatch) -> tuple[bool, float, float]:
    """A live offer lasts a week too, but its host is probably waiting."""
    return match.has_ended or not match.is_live, match.deadline or math.inf, -(match.finished or 0)


def _winner_of(played: Match) -> int | None:
    first, second = (played.status().scores[player] for player in played.setup.players)
    if first == second:
        return None
    return 0 if first > second else 1
