"""The score store: every result, the score tables, and the records worth keeping.

A game is filed in one transaction, and filing it again changes nothing. A game's number is never given to
another. Reading a table takes no longer as the store grows. Other users may write the file: whatever is read
from it is only ever shown as text or played through the rules.
"""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from hashlib import blake2b
from pathlib import Path
from typing import Any

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.scores import LATE, Leaderboard
from parlour.store.lock_waiter import LockWaiter
from parlour.store.scores.database import Damaged, Database
from parlour.store.scores.rows import ALL_ROWS, Career, Daily, PastGame, Row
from parlour.store.scores.schema import start_of, week_of

_LATEST = 100  # records kept for each player, besides those high on a table
_HIGH = 40  # places; twice the longest table, so that games that move up after a strike can be replayed too
_RECENT = 30  # results in a chart
_LARGEST_NUMBER = 2**63 - 1  # that SQLite can be asked for
_ON_A_DAY_S_TABLE = "late = 0 ORDER BY moved DESC, helped, score DESC, id"
_ROW = "id, results.score, results.player, details, finished, helped"
_PAST_GAME = "id, game, results.player, finished, summary, daily"


class NoSuchGame(ParlourError):
    """No game has that number."""


class Scores:
    def __init__(
        self,
        folder: Path,
        shared: bool = False,
        lock_waiter: LockWaiter | None = None,
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        """`on_trouble` is told whenever the file cannot be used, before ParlourError is raised."""
        self.path = folder / "scores.db"
        self.database = Database(self.path, shared, lock_waiter or LockWaiter(), on_trouble)

    def file(
        self, game: GameSpec, match: Match, player: str, finished: float, warn: Callable[[str], None]
    ) -> int:
        """Store a game that this player finished at this time, and return its number."""
        moment = _moment(int(finished))
        try:
            return self._file(game, match, player, moment)
        except Damaged:
            if aside := self.database.set_aside():
                warn(f"The score file was damaged. It is kept as {aside}, and a new one is begun.")
            return self._file(game, match, player, moment)

    def table(self, game: GameSpec, board: Leaderboard) -> list[Row]:
        """The rows of a leaderboard. Of equal scores the earlier stands higher."""
        query = f"""
            SELECT {_ROW} FROM standings JOIN results ON id = result
            WHERE standings.game = ? AND board = ? AND week = ? AND shown
            ORDER BY standings.score DESC, result LIMIT ?"""
        rows = self._read(query, game.name, board.name, _week(board, time.time()), board.length)
        return [_row(*row) for row in rows]

    def around(
        self, game: GameSpec, board: Leaderboard, score: int, number: int | None
    ) -> tuple[int, list[Row], list[Row]]:
        """A score's rank on a leaderboard, and the row above it and the row below, if there are such.

        `number` is its game's, or None for a game that the store does not have.
        """
        on_it = "standings.game = ? AND board = ? AND week = ? AND shown"
        is_above = "standings.score >= ? AND (standings.score > ? OR result < ?)"
        is_below = "standings.score <= ? AND (standings.score < ? OR result > ?)"
        values = game.name, board.name, _week(board, time.time()), score, score, number or _LARGEST_NUMBER
        rows = f"SELECT {_ROW} FROM standings JOIN results ON id = result WHERE {on_it}"
        above = self._read(f"{rows} AND {is_above} ORDER BY standings.score, result DESC LIMIT 1", *values)
        below = self._read(f"{rows} AND {is_below} ORDER BY standings.score DESC, result LIMIT 1", *values)
        counts = self._read(f"SELECT count(*) FROM standings WHERE {on_it} AND {is_above}", *values)
        return (
            1 + sum(count for (count,) in counts),
            [_row(*row) for row in above],
            [_row(*row) for row in below],
        )

    def best(self, player: str, game: GameSpec, board: Leaderboard) -> int | None:
        query = "SELECT max(score) FROM standings WHERE player = ? AND game = ? AND board = ?"
        return next(
            (_whole(best) or None for (best,) in self._read(query, player, game.name, board.name)), None
        )

    def daily_score(self, player: str, game: GameSpec, day: str) -> int | None:
        """The score of a player's attempt at one day's challenge, if they have made it."""
        query = "SELECT score FROM results WHERE player = ? AND game = ? AND daily = ?"
        return next((_whole(score) for (score,) in self._read(query, player, game.name, day)), None)

    def daily_table(self, game: GameSpec, day: str, skip: int = 0, most: int = ALL_ROWS) -> list[Row]:
        """Everyone's first attempt, the best first. Then those with help, and last those with no move."""
        query = f"""
            SELECT {_ROW} FROM results WHERE game = ? AND daily = ? AND {_ON_A_DAY_S_TABLE}
            LIMIT ? OFFSET ?"""
        return [_row(*row) for row in self._read(query, game.name, day, most, skip)]

    def daily_rank(self, number: int) -> tuple[int, int] | None:
        """A game's rank on its day's table and that table's length, or None if it is on no such table."""
        query = """
            SELECT count(*) FILTER (WHERE (other.moved, -other.helped, other.score, -other.id)
                    >= (mine.moved, -mine.helped, mine.score, -mine.id)), count(*)
            FROM results mine JOIN results other ON other.game = mine.game AND other.daily = mine.daily
            WHERE mine.id = ? AND mine.late = 0 AND other.late = 0"""
        return next(((rank, length) for rank, length in self._read(query, number) if length), None)

    def dailies(self, player: str, game: GameSpec, won_since: str = "") -> dict[str, Daily]:
        """How each of a player's dailies went, by date. Before `won_since`, wins are not looked up."""
        table = (
            f"SELECT id FROM results WHERE game = mine.game AND daily = mine.daily AND {_ON_A_DAY_S_TABLE}"
        )
        query = f"""
            SELECT daily, id, summary, score, moved,
                CASE WHEN daily >= ? THEN id = ({table} LIMIT 1) AND ({table} LIMIT 1 OFFSET 1) END
            FROM results mine WHERE player = ? AND game = ? AND daily IS NOT NULL"""
        return {
            str(day): Daily(number, str(summary), _whole(score), bool(moved), bool(won))
            for day, number, summary, score, moved, won in self._read(query, won_since, player, game.name)
        }

    def careers(self, game: GameSpec, skip: int = 0, most: int = ALL_ROWS) -> list[Career]:
        """The career of everyone who has played a game, the best first."""
        query = """
            SELECT player, CAST(played AS INTEGER), CAST(best AS INTEGER),
                (SELECT json_group_array(CAST(coalesce(score, 0) AS INTEGER)) FROM (
                    SELECT score FROM results WHERE player = t.player AND game = t.game AND score IS NOT NULL
                    ORDER BY id DESC LIMIT ?))
            FROM totals t WHERE game = ? ORDER BY best DESC, player LIMIT ? OFFSET ?"""
        return [
            Career(str(name), played, best, json.loads(newest_first)[::-1])
            for name, played, best, newest_first in self._read(query, _RECENT, game.name, most, skip)
        ]

    def history(self, player: str) -> list[PastGame]:
        """A player's games whose records are kept, the newest first."""
        query = f"""
            SELECT {_PAST_GAME} FROM records JOIN results ON id = result
            WHERE records.player = ? ORDER BY result DESC"""
        return [_past_game(*row) for row in self._read(query, player)]

    def past_game(self, number: int) -> PastGame:
        """The game with a number. Raises ParlourError if there is none."""
        if 0 < number <= _LARGEST_NUMBER:
            for row in self._read(f"SELECT {_PAST_GAME} FROM results WHERE id = ?", number):
                return _past_game(*row)
        raise NoSuchGame(f"there is no game number {number}")

    def record(self, number: int) -> str:
        self.past_game(number)
        rows = self._read("SELECT data FROM records WHERE result = ?", number)
        if not rows:
            raise ParlourError("the record of that game is no longer kept")
        try:
            return zlib.decompressobj().decompress(rows[0][0], record.MOST_BYTES).decode()
        except (zlib.error, TypeError, ValueError) as error:
            raise ParlourError("the record of that game is damaged") from error

    def strike(self, number: int) -> PastGame:
        """Remove a game as if it had never been played, and say which it was."""
        struck = self.past_game(number)
        with self.database.writing() as db:
            db.execute("DELETE FROM results WHERE id = ?", (number,))
        return struck

    def strike_player(self, player: str) -> int:
        """Remove all of a player's games, and say how many there were."""
        if not self.path.exists():  # an operator must not make a file that the players cannot write
            return 0
        with self.database.writing() as db:
            return db.execute("DELETE FROM results WHERE player = ?", (player,)).rowcount

    def rename(self, old: str, new: str) -> None:
        """Move a player's games to a name that has none. Records keep the name they were played under."""
        if not self.path.exists():
            return
        with self.database.writing() as db:
            if db.execute("SELECT 1 FROM results WHERE player = ?", (new,)).fetchone():
                raise ParlourError(f"there are already scores under the name {new}")
            for table in ("results", "records", "standings", "totals"):
                db.execute(f"UPDATE {table} SET player = ? WHERE player = ?", (new, old))

    def _file(self, game: GameSpec, match: Match, player: str, finished: int) -> int:
        text = record.dump(match).encode()
        if len(text) > record.MOST_BYTES:
            match = copy(match)
            match.setup = match.setup._replace(unranked="its record is too long to be replayed")
        digest = blake2b(player.encode() + text, digest_size=16).digest()
        data = zlib.compress(text)
        with self.database.writing() as db:
            if filed := db.execute("SELECT id FROM results WHERE digest = ?", (digest,)).fetchone():
                return int(filed[0])
            number = _add_result(db, game, match, player, finished, digest)
            db.execute("INSERT INTO records VALUES (?, ?, ?)", (number, player, data))
            drop_old_records(db, player)
            return number

    def _read(self, query: str, *values: object) -> list[Any]:
        if not os.path.exists(self.path):  # as for most guests; making empty tables to read would be slow
            return []
        try:
            with self.database.reading() as db:
                return db.execute(query, values).fetchall()
        except Damaged as error:
            raise Damaged(f"{error}; the next game to end sets it aside") from error


def _add_result(
    db: sqlite3.Connection, game: GameSpec, match: Match, player: str, finished: int, digest: bytes
) -> int:
    setup = match.setup
    # A save may have been made, or a game begun, under another name.
    seat = player if player in setup.people else setup.people[0]
    result = game.result(match, seat)
    solo = len(setup.people) == 1  # between two people there is a record, but no score
    ranked = solo and not match.unranked and bool(result.leaderboards)
    values = {
        "digest": digest,
        "game": game.name,
        "player": player,
        "score": result.score if solo else None,
        "details": json.dumps(result.details),
        "summary": game.summary(match) if solo else result.summary,
        "finished": finished,
        "daily": daily_unless_played(db, player, game.name, setup.daily),
        "late": bool(setup.options.get(LATE)),
        "ranked": ranked,
        "helped": match.status().assisted,
        "moved": match.has_moved(seat),
    }
    marks = ", ".join(f":{column}" for column in values)
    number = db.execute(f"INSERT INTO results ({', '.join(values)}) VALUES ({marks})", values).lastrowid
    assert number is not None
    if solo:
        add_to_totals(db, game.name, player, result.score if ranked else None)
    if ranked and result.score > 0:
        for board in result.leaderboards:
            # A saved game can be finished many times, and has one place for them all.
            start = "" if board.personal else start_of(setup.started, setup.seed)
            standing = (game.name, board.name, _week(board, finished), player, start, result.score, number)
            db.execute("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, 0)", standing)
    return number


def add_to_totals(db: sqlite3.Connection, game: str, player: str, ranked_score: int | None) -> None:
    db.execute(
        "INSERT INTO totals VALUES (:game, :player, 1, :best) ON CONFLICT (game, player) DO UPDATE"
        " SET played = played + 1, best = max(coalesce(best, :best), coalesce(:best, best))",
        {"game": game, "player": player, "best": ranked_score},
    )


def daily_unless_played(db: sqlite3.Connection, player: str, game: str, day: str) -> str | None:
    query = "SELECT 1 FROM results WHERE player = ? AND game = ? AND daily = ?"
    if not day or db.execute(query, (player, game, day)).fetchone():
        return None
    return day


def drop_old_records(db: sqlite3.Connection, player: str) -> None:
    query = """
        DELETE FROM records WHERE player = :player
        AND result <= (
            SELECT result FROM records WHERE player = :player ORDER BY result DESC LIMIT 1 OFFSET :latest)
        AND NOT EXISTS (
            SELECT 1 FROM standings mine WHERE mine.result = records.result AND mine.result IN (
                SELECT result FROM standings
                WHERE game = mine.game AND board = mine.board AND week = mine.week AND shown
                ORDER BY score DESC, result LIMIT :high))"""
    db.execute(query, {"player": player, "latest": _LATEST, "high": _HIGH})


def _week(board: Leaderboard, moment: float) -> str:
    return week_of(moment) if board.weekly else ""


def _row(number: int, score: object, player: object, details: str, finished: object, helped: object) -> Row:
    return Row(number, _whole(score), str(player), _details(details), _moment(finished), bool(helped))


def _past_game(
    number: int, game: object, player: object, finished: object, summary: object, daily: object
) -> PastGame:
    return PastGame(number, str(game), str(player), _moment(finished), str(summary), str(daily or ""))


def _whole(value: object) -> int:
    return value if isinstance(value, int) else 0


def _moment(value: object) -> int:
    """A time that can be shown as a date."""
    return min(max(_whole(value), 0), record.LAST_SECOND)


def _details(text: str) -> dict[str, int | str]:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(text))
    return {}
