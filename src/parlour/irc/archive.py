"""Conversations on disk, so that games and winners outlast the process.

Trouble here never stops play. A call that fails says so, and the next one opens the file afresh.
"""

import logging
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

from parlour.store.lock_waiter import Busy, LockWaiter
from parlour.store.salvage import salvage

# SQLite's user_version. It covers the columns and what Conversation.dump writes. Version 2 only adds to the
# JSON of version 1, whose rows are read as they are.
_VERSION = 2
_LOCK_TIMEOUT = 0.05  # seconds, during which nobody gets a reply

_log = logging.getLogger(__name__)


class Archive:
    """The SQLite file of saved conversations. With no path, nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._database: sqlite3.Connection | None = None
        self._failing = False

    def load(self, server: str) -> list[tuple[str, str]] | None:
        """Return each target and its state, the longest unused first, or None if the file is unreadable."""
        if not self._path:
            return []
        try:
            query = "SELECT place, state FROM tables WHERE server = ? ORDER BY used"
            rows = self._opened(self._path).execute(query, [server]).fetchall()
        except (OSError, sqlite3.Error, Busy) as error:
            self._fail(error)
            return None
        self._recover()
        return rows

    def save(self, server: str, states: Iterable[tuple[str, str | None]]) -> bool:
        """Write all these states or none, and return whether it worked. None deletes a target's row."""
        if not self._path:
            return True
        try:
            with self._opened(self._path) as database:
                for target, state in states:
                    if state is None:
                        database.execute(
                            "DELETE FROM tables WHERE server = ? AND place = ?", (server, target)
                        )
                    else:
                        row = server, target, state, time.time()
                        database.execute("REPLACE INTO tables VALUES (?, ?, ?, ?)", row)
        except (OSError, sqlite3.Error, Busy) as error:
            self._fail(error)
            return False
        self._recover()
        return True

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _opened(self, path: Path) -> sqlite3.Connection:
        if not self._database:
            self._database = _open_or_repair(path)
        return self._database

    def _fail(self, error: Exception) -> None:
        self.close()
        if not self._failing:
            _log.warning(
                "cannot keep games in %s: %s; play goes on, and the bot will try again", self._path, error
            )
        self._failing = True

    def _recover(self) -> None:
        if self._failing:
            _log.info("games are kept in %s again", self._path)
        self._failing = False


def _open_or_repair(path: Path) -> sqlite3.Connection:
    try:
        return _open(path)
    except sqlite3.OperationalError:  # locked, full or read-only: the file itself is sound
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message may quote the damage
        aside, _ = salvage(path.resolve(), _create_table, lock_waiter=LockWaiter(lambda path: False))
        _log.warning("%s was damaged (%s), and has been rebuilt; it is kept as %s", path, error, aside.name)
        return _open(path)


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)  # it holds the answers
    database = sqlite3.connect(path, timeout=_LOCK_TIMEOUT)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > _VERSION:
            raise sqlite3.OperationalError("a newer Parlour wrote it")
        if version < 0 or database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
        # With a write-ahead log, saving a move does not wait for the disk.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        if version < _VERSION:
            _create_table(database)
    except BaseException:
        database.close()
        raise
    return database


def _create_table(database: sqlite3.Connection) -> None:
    database.execute("""
        CREATE TABLE IF NOT EXISTS tables (
            server TEXT, place TEXT, state TEXT, used REAL, PRIMARY KEY (server, place)
        ) WITHOUT ROWID""")
    database.execute(f"PRAGMA user_version = {_VERSION}")
