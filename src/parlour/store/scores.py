"""The score store: one SQLite file with every result, the score tables, and the records worth keeping.

A game is filed in one transaction, and filing it again changes nothing. The tables and totals are kept up as
games are filed, so reading them takes no longer as the store grows. Other users may write the file: whatever
is read from it is only ever shown as text or played through the rules.
"""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from hashlib import blake2b
from pathlib import Path
from typing import Any

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.scores import Career, Leaderboard, Row
from parlour.store.lock import lock

_VERSION = 1
_LATEST = 100  # records kept for each player, besides those on a table
_RECENT = 30  # results in a chart
_PATIENCE = 20  # seconds to wait for another writer
# A store is checked against this very text, so even a change of spacing needs a migration.
_SCHEMA = """
CREATE TABLE results (
    id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, game TEXT NOT NULL, player TEXT NOT NULL,
    score INTEGER, details TEXT NOT NULL, summary TEXT NOT NULL, finished INTEGER NOT NULL, daily TEXT);
CREATE INDEX recent ON results (player, game, id, score) WHERE score IS NOT NULL;
CREATE UNIQUE INDEX dailies ON results (player, game, daily) WHERE daily IS NOT NULL;
CREATE TABLE records (result INTEGER PRIMARY KEY, player TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX latest ON records (player, result);
CREATE TABLE standings (
    game TEXT NOT NULL, board TEXT NOT NULL, week TEXT NOT NULL, holder TEXT NOT NULL,
    score INTEGER NOT NULL, result INTEGER NOT NULL);
CREATE INDEX ranking ON standings (game, board, week, score DESC, result);
CREATE INDEX placed ON standings (result);
CREATE TABLE totals (
    game TEXT NOT NULL, player TEXT NOT NULL, played INTEGER NOT NULL, best INTEGER,
    PRIMARY KEY (game, player))"""
_STATEMENTS = [statement.strip() for statement in _SCHEMA.split(";")]


class _Damaged(ParlourError):
    pass


class Scores:
    def __init__(self, folder: Path, shared: bool = False) -> None:
        self.path = folder / "scores.db"
        self._shared = shared

    def file(
        self, game: Game, match: Match, player: str, finished: float, warn: Callable[[str], None]
    ) -> int:
        """Store a game that this player finished at this time, and return its number."""
        try:
            return self._file(game, match, player, int(finished))
        except _Damaged:
            warn(f"The score file was damaged. It is kept as {self._set_aside()}, and a new one is begun.")
            return self._file(game, match, player, int(finished))

    def table(self, game: Game, board: Leaderboard) -> list[Row]:
        rows = self._read(
            "SELECT id, CAST(s.score AS INTEGER), player, details"
            " FROM standings s JOIN results ON id = result"
            " WHERE s.game = ? AND board = ? AND week = ? ORDER BY s.score DESC, result LIMIT ?",
            game.name, board.name, _week(board, time.time()), board.length,
        )  # fmt: skip
        return [Row(number, score or 0, str(player), _details(text)) for number, score, player, text in rows]

    def careers(self, game: Game) -> list[Career]:
        """Of everyone who has played, the best first."""
        rows = self._read(
            "SELECT player, CAST(played AS INTEGER), CAST(best AS INTEGER),"
            " (SELECT json_group_array(CAST(coalesce(score, 0) AS INTEGER)) FROM ("
            "  SELECT score FROM results WHERE player = t.player AND game = t.game AND score IS NOT NULL"
            "  ORDER BY id DESC LIMIT ?)) FROM totals t WHERE game = ? ORDER BY best DESC, player",
            _RECENT, game.name,
        )  # fmt: skip
        return [
            Career(str(name), played, best, json.loads(recent)[::-1]) for name, played, best, recent in rows
        ]

    def record(self, number: int) -> str:
        rows = self._read("SELECT data FROM records WHERE result = ?", number)
        if not rows:
            raise ParlourError("the record of that game is no longer kept")
        try:
            return zlib.decompressobj().decompress(rows[0][0], record.MOST_BYTES).decode()
        except (zlib.error, TypeError, ValueError) as error:
            raise ParlourError("the record of that game is damaged") from error

    def last_game(self, player: str) -> int | None:
        rows = self._read("SELECT result FROM records WHERE player = ? ORDER BY result DESC LIMIT 1", player)
        return rows[0][0] if rows else None

    def dailies(self, player: str, game: Game) -> dict[str, str]:
        """How each daily challenge went, by date."""
        query = "SELECT daily, summary FROM results WHERE player = ? AND game = ? AND daily IS NOT NULL"
        return {str(day): str(summary) for day, summary in self._read(query, player, game.name)}

    def _file(self, game: Game, match: Match, player: str, finished: int) -> int:
        setup, text = match.setup, record.dump(match).encode()
        digest = blake2b(player.encode() + text, digest_size=16).digest()
        result = game.result(match, setup.people[0])
        solo = len(setup.people) == 1  # between two people there is a record, but no score
        ranked = solo and not match.unranked
        data = zlib.compress(text)
        with self._open(write=True) as db:
            if filed := db.execute("SELECT id FROM results WHERE digest = ?", (digest,)).fetchone():
                return int(filed[0])
            key = (player, game.name, setup.daily)
            again = db.execute(
                "SELECT 1 FROM results WHERE player = ? AND game = ? AND daily = ?", key
            ).fetchone()
            number = db.execute(
                "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                (digest, game.name, player, result.score if solo else None, json.dumps(result.details),
                 game.summary(match), finished, None if again else setup.daily or None),
            ).lastrowid  # fmt: skip
            assert number is not None
            db.execute("INSERT INTO records VALUES (?, ?, ?)", (number, player, data))
            if solo:
                db.execute(
                    "INSERT INTO totals VALUES (?1, ?2, 1, ?3) ON CONFLICT (game, player) DO UPDATE"
                    " SET played = played + 1, best = max(coalesce(best, ?3), coalesce(?3, best))",
                    (game.name, player, result.score if ranked and result.leaderboards else None),
                )
            for board in result.leaderboards if ranked else ():
                # A saved game can be finished many times, and has one place for them all.
                holder = player if board.personal else f"{player} {setup.started} {setup.seed}"
                table = game.name, board.name, _week(board, finished)
                _place(db, table, board.length, holder, result.score, number)
            db.execute(
                "DELETE FROM records WHERE player = ?1 AND result NOT IN (SELECT result FROM standings)"
                " AND result <= (SELECT result FROM records WHERE player = ?1"
                " ORDER BY result DESC LIMIT 1 OFFSET ?2)",
                (player, _LATEST),
            )
            return number

    def _read(self, query: str, *values: object) -> list[Any]:
        if not os.path.exists(self.path):
            return []
        with self._open(write=False) as db:
            return db.execute(query, values).fetchall() if _version(db) else []

    @contextmanager
    def _open(self, write: bool) -> Iterator[sqlite3.Connection]:
        """A transaction, committed if the block ends well."""
        try:
            if write:
                self._create()
            if self._shared and self.path.is_symlink():
                raise ParlourError(f"{self.path} is a link, which a shared score file may not be")
            address = f"{self.path.absolute().as_uri()}?mode=rw"
            with closing(sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)) as db:
                db.text_factory = lambda data: data.decode(errors="replace")
                db.execute("PRAGMA trusted_schema = OFF")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if (version := _version(db)) > _VERSION:
                    raise ParlourError(f"{self.path} was written by a newer Parlour")
                _prepare(db, version, write)
                yield db
                db.execute("COMMIT")
        except OSError as error:
            raise ParlourError(f"cannot write {self.path}: {error.strerror}") from error
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damage
            if _is_damage(error):
                raise _Damaged(
                    f"{self.path} is damaged ({error}); the next game to end sets it aside"
                ) from error
            raise ParlourError(f"cannot use {self.path}: {error}") from error

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # In a shared folder the folder's own permissions say who may play.
        mask = os.umask(0 if self._shared else 0o077)
        try:
            with suppress(FileExistsError):
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o666))
        finally:
            os.umask(mask)

    def _set_aside(self) -> Path:
        aside = self.path.with_name(f"scores.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.db")
        try:
            with open(self.path, "rb") as guard:
                lock(guard.fileno(), wait=True)
                # Another process may have met the same damage, and begun a sound file meanwhile.
                if os.path.samestat(os.fstat(guard.fileno()), self.path.stat()) and not self._is_sound():
                    self.path.rename(aside)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise ParlourError(
                f"{self.path} is damaged, and cannot be set aside: {error.strerror}"
            ) from error
        return max(self.path.parent.glob("scores.damaged-*"), default=aside)

    def _is_sound(self) -> bool:
        with suppress(_Damaged):
            return all(row[0] == "ok" for row in self._read("PRAGMA integrity_check"))
        return False


def _place(
    db: sqlite3.Connection, key: tuple[str, str, str], length: int, holder: str, score: int, number: int
) -> None:
    """Enter a result on a table, where each holder has one row. Of equal scores the earlier stands higher."""
    table = "FROM standings WHERE game = ?1 AND board = ?2 AND week = ?3"
    db.execute("DELETE FROM standings WHERE game = ? AND board = ? AND week < ?", key)
    db.execute("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)", (*key, holder, score, number))
    best = f"SELECT result {table} AND holder = ?4 ORDER BY score DESC, result LIMIT 1"
    db.execute(f"DELETE {table} AND holder = ?4 AND result != ({best})", (*key, holder))
    top = f"SELECT result {table} ORDER BY score DESC, result LIMIT ?4"
    db.execute(f"DELETE {table} AND result NOT IN ({top})", (*key, length))


def _prepare(db: sqlite3.Connection, version: int, write: bool) -> None:
    """Check the tables, or make them in a new file."""
    found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
    if (found or version) and not (version == _VERSION and found.issuperset(_STATEMENTS)):
        raise sqlite3.IntegrityError("its tables are not Parlour's")
    if write and not found:
        for statement in (*_STATEMENTS, f"PRAGMA user_version = {_VERSION}"):
            db.execute(statement)


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.IntegrityError | UnicodeDecodeError):
        return True
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _week(board: Leaderboard, moment: float) -> str:
    """The date of its Monday, in local time."""
    day = date.fromtimestamp(moment)
    return (day - timedelta(days=day.weekday())).isoformat() if board.weekly else ""


def _details(text: str) -> dict[str, int | str]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(text))
    return {}
