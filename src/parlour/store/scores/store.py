"""The score store: every result, the score tables, and the records worth keeping.

A game is filed in one transaction, and filing it again changes nothing. A game's number is never given to
another. Reading a table takes no longer as the store grows. Other users may write the file: whatever is read
from it is only ever shown as text or played through the rules.
"""

import json
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.scores import Leaderboard
from parlour.store.lock_waiter import LockWaiter
from parlour.store.scores.database import Damaged, Database, Repaired
from parlour.store.scores.filing import add_result, digest_of, drop_old_records, number_of, week_on
from parlour.store.scores.rows import ALL_ROWS, Career, Daily, PastGame, Row
from parlour.store.trouble import Report, Warn, warn_on_stderr

Outcome = TypeVar("Outcome")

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
        on_trouble: Report | None = None,
        warn: Warn = warn_on_stderr,
    ) -> None:
        """Any use may raise DatabaseTrouble. With `on_trouble`, only that is told its cause.

        `warn` is told if reading leads to a repair.
        """
        self.path = folder / "scores.db"
        self._on_trouble = on_trouble
        self._warn = warn
        self.database = Database(self.path, shared, lock_waiter or LockWaiter(), on_trouble)

    def file(self, game: GameSpec, match: Match, player: str, finished: float, warn: Warn) -> int:
        """Store a game that this player finished at this time, and return its number."""
        moment = _moment(int(finished))
        return self._despite_damage(lambda: self._file(game, match, player, moment), warn)

    def table(self, game: GameSpec, board: Leaderboard) -> list[Row]:
        """The rows of a leaderboard. Of equal scores the earlier stands higher."""
        query = f"""
            SELECT {_ROW} FROM standings JOIN results ON id = result
            WHERE standings.game = ? AND board = ? AND week = ? AND shown
            ORDER BY standings.score DESC, result LIMIT ?"""
        rows = self._read(query, game.name, board.name, week_on(board, time.time()), board.length)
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
        values = game.name, board.name, week_on(board, time.time()), score, score, number or _LARGEST_NUMBER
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
        digest = digest_of(player, text)
        data = zlib.compress(text)
        with self.database.writing() as db:
            if number := number_of(db, digest):
                return number
            number = add_result(db, game, match, player, finished, digest)
            db.execute("INSERT INTO records VALUES (?, ?, ?)", (number, player, data))
            drop_old_records(db, player)
            return number

    def _read(self, query: str, *values: object) -> list[Any]:
        if not os.path.exists(self.path):  # as for most guests; making empty tables to read would be slow
            return []

        def rows() -> list[Any]:
            with self.database.reading() as db:
                return db.execute(query, values).fetchall()

        return self._despite_damage(rows, self._warn)

    def _despite_damage(self, attempt: Callable[[], Outcome], warn: Warn) -> Outcome:
        """An attempt that meets damage has the store repaired, and is then made once more."""
        try:
            return attempt()
        except Repaired as repair:
            if not self._on_trouble:  # which has told the operator, and a visitor need not know
                warn(f"{repair}.")
        except Damaged:
            pass  # another process may have repaired it meanwhile
        return attempt()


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
