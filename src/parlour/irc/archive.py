"""Tables on disk, so that games and winners outlast the process. Trouble here never stops play."""

import logging
import sqlite3
import time
from pathlib import Path

_VERSION = 1  # SQLite's user_version; it covers the columns and what Conversation.dump writes

_log = logging.getLogger(__name__)


class Archive:
    """With no path, or a file that cannot be used, it keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._database: sqlite3.Connection | None = None
        self._failing = False
        if path is None:
            return
        try:
            self._database = _open_or_replace(path)
        except (OSError, sqlite3.Error) as error:
            self._complain(error)

    def load(self, server: str) -> list[tuple[str, str]]:
        """Places and their tables, the longest unused first."""
        return self._run("SELECT place, state FROM tables WHERE server = ? ORDER BY used", server)

    def save(self, server: str, place: str, state: str) -> None:
        self._run("REPLACE INTO tables VALUES (?, ?, ?, ?)", server, place, state, time.time())

    def forget(self, server: str, place: str) -> None:
        self._run("DELETE FROM tables WHERE server = ? AND place = ?", server, place)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _run(self, statement: str, *values: str | float) -> list[tuple[str, str]]:
        if not self._database:
            return []
        try:
            rows = self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            self._complain(error)
            return []
        self._failing = False
        return rows

    def _complain(self, error: Exception) -> None:
        if not self._failing:
            _log.warning("cannot keep games in %s: %s; play goes on", self._path, error)
        self._failing = True


def _open_or_replace(path: Path) -> sqlite3.Connection:
    try:
        return _open(path)
    except sqlite3.OperationalError:  # locked, full or read-only: the file itself is sound
        raise
    except sqlite3.DatabaseError as error:
        aside = path.rename(f"{path}.damaged-{time.time_ns()}")
        _log.warning("%s is damaged (%s); it is kept as %s", path, error, aside.name)
        return _open(path)


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)  # it holds the answers
    database = sqlite3.connect(path, timeout=0.2, isolation_level=None)
    try:
        if database.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
            raise sqlite3.OperationalError("a newer Parlour wrote it")
        if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
        # With a write-ahead log, saving a move does not wait for the disk.
        database.executescript(f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS tables (
                server TEXT, place TEXT, state TEXT, used REAL, PRIMARY KEY (server, place)
            ) WITHOUT ROWID;
            PRAGMA user_version = {_VERSION};
        """)
    except sqlite3.Error:
        database.close()
        raise
    return database
