"""The file hall.db: its transactions, and what is said when it cannot be used.

The hall, its visitors' processes and the operator's commands all open it, each for itself: a connection must
not cross a fork or a thread. So a damaged file is repaired only when the hall next starts.
"""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from parlour.files import open_private
from parlour.store.hall import schema
from parlour.store.salvage import is_damage
from parlour.store.trouble import DatabaseTrouble, Report, cause_to_show

FILE = "hall.db"
LOCK_TIMEOUT = 5.0  # seconds
_NETWORK_DISKS = {
    "nfs",
    "nfs4",
    "cifs",
    "smb3",
    "9p",
    "ceph",
    "afs",
    "lustre",
    "fuse.sshfs",
    "fuse.glusterfs",
}


class HallDatabase:
    def __init__(
        self,
        folder: Path,
        lock_timeout: float = LOCK_TIMEOUT,
        on_trouble: Report | None = None,
        on_change: Callable[[set[str]], None] = lambda topics: None,
    ) -> None:
        """Any use may raise DatabaseTrouble. With `on_trouble`, only that is told its cause.

        After each commit, `on_change` is told the topics that `note_change` was given.
        """
        self.path = folder / FILE
        self.on_trouble = on_trouble
        self.on_change = on_change
        self._changed: set[str] = set()
        with self._explained():
            address = f"{self.path.absolute().as_uri()}?mode=rw"
            self._db = sqlite3.connect(address, timeout=lock_timeout, isolation_level=None, uri=True)
        try:
            self._set_up()
        except DatabaseTrouble:
            self.close()  # or it would hold a lock against the repair
            raise

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        return next((row[0] for row in self.rows(statement, *values)), None)

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all of the block's changes or none. Within another transaction, it is part of that."""
        if self._db.in_transaction:
            yield
            return
        self.rows("BEGIN IMMEDIATE")
        self._changed = set()
        try:
            yield
            self.rows("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._db.rollback()  # which does nothing after a commit
        if self._changed:
            self.on_change(self._changed)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Have all of the block's reads see the same moment."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            with suppress(sqlite3.Error):
                self._db.rollback()

    def note_change(self, *topics: str) -> None:
        """Within a transaction, name what it changes, so that whoever follows that can be woken."""
        self._changed.update(topics)

    def version(self) -> int:
        """0 for a file that has no tables yet."""
        return int(self.value("PRAGMA user_version"))

    def create_tables(self) -> None:
        with self._explained():
            schema.create_tables(self._db)
        self.rows("INSERT INTO hall (id) VALUES (?)", os.urandom(4).hex())

    def choose_journal_mode(self) -> None:
        """Use a write-ahead log, with which readers never wait, unless the disk cannot share its memory."""
        mode = "DELETE" if _is_on_the_network(self.path) else "WAL"
        self.rows(f"PRAGMA journal_mode = {mode}")
        self._choose_when_to_sync()

    def backup(self, folder: Path) -> None:
        """Copy the database as it is at one moment. A copy of its file would lack what is in the log."""
        create_file(folder)
        with self._explained(), closing(sqlite3.connect(folder / FILE)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        self._db.close()

    def _set_up(self) -> None:
        self.rows("PRAGMA foreign_keys = ON")
        self.rows("PRAGMA trusted_schema = OFF")
        if self.version() > schema.VERSION:
            cause = f"{self.path} was written by a newer Parlour"
            raise DatabaseTrouble(cause_to_show(cause, self.on_trouble))
        self._choose_when_to_sync()

    def _choose_when_to_sync(self) -> None:
        """Only with a write-ahead log is it safe for a commit not to wait for the disk."""
        has_log = self.value("PRAGMA journal_mode") == "wal"
        self.rows(f"PRAGMA synchronous = {'NORMAL' if has_log else 'FULL'}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            cause = f"cannot use {self.path}: {error}"
            if is_damage(error):
                cause = f"{self.path} is damaged ({error}); restart the hall, which repairs it if it can"
            raise DatabaseTrouble(cause_to_show(cause, self.on_trouble)) from error


def create_file(folder: Path) -> None:
    """Make an empty hall.db, unless there is one. SQLite would let anyone read it."""
    if not (folder / FILE).exists():
        os.close(open_private(folder / FILE, os.O_CREAT | os.O_WRONLY))


def _is_on_the_network(path: Path) -> bool:
    if sys.platform != "linux":
        return False
    device = path.stat().st_dev
    for mount in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
        # Its third field is the device, and the type of file system follows a lone dash.
        if mount.split()[2] == f"{os.major(device)}:{os.minor(device)}":
            return mount.partition(" - ")[2].split()[0] in _NETWORK_DISKS
    return False
