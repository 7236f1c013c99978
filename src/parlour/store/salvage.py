"""Rebuilding a damaged SQLite file from all the rows that can still be read, and keeping a copy as it was.

The file is rewritten where it lies, in one transaction of SQLite's. So it keeps its owner and permissions,
other processes need only wait for the lock, and a crash leaves it to be rebuilt again.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from parlour.files import open_private
from parlour.store.lock_waiter import SQLITE_TIMEOUT, LockWaiter
from parlour.store.sqlite_pages import HEADER_SIZE, PageFile, StoredRow

_PRIMARY_CODE = 0xFF  # the part of an extended result code that gives its kind
_SCHEMA_COLUMNS = 5  # of sqlite_master: type, name, table, root page and SQL


class Salvaged(NamedTuple):
    aside: Path  # the copy of the damaged file
    incomplete: set[str]  # the tables that may have lost rows


class _Table(NamedTuple):
    name: str
    columns: list[str]
    fewest_values: int  # a row may be older than the last columns, which then have their defaults
    has_rowid: bool
    begins_with_rowid: bool  # an INTEGER PRIMARY KEY, which is stored as NULL

    def fits(self, row: StoredRow) -> bool:
        is_its_kind = self.has_rowid == (row.rowid is not None)
        return is_its_kind and self.fewest_values <= len(row.values) <= len(self.columns)


def primary_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE


def is_damage(error: BaseException | None) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's message may quote the damage
        return True
    return primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def salvage(
    path: Path,
    create_tables: Callable[[sqlite3.Connection], None],
    reconcile: Callable[[sqlite3.Connection, set[str]], None] = lambda db, incomplete: None,
    lock_waiter: LockWaiter | None = None,
) -> Salvaged:
    """Rebuild a file, which must not be a symbolic link. After an error, no row of it is lost.

    `reconcile` is given the new database and the tables that may have lost rows. It makes the others agree
    with them, or raises an error if too much is lost.
    """
    when = time.strftime("%Y%m%d-%H%M%S")
    aside = path.with_stem(f"{path.stem}.damaged-{when}-{os.urandom(3).hex()}")
    lock_waiter = lock_waiter or LockWaiter()
    with ExitStack() as stack, ExitStack() as on_failure:
        # Closed last, since closing any descriptor of a file drops all of this process's locks on it.
        file = stack.enter_context(open(path, "r+b", opener=open_private))
        locked = _lock(path, lock_waiter, stack)
        on_failure.callback(aside.unlink, missing_ok=True)
        _copy(file, aside)
        rebuilt = stack.enter_context(closing(sqlite3.connect("", isolation_level=None)))  # a temporary file
        file.seek(0)
        pages = PageFile(file, file.read(HEADER_SIZE) if locked else _first_page())
        rebuilt.execute("BEGIN")
        create_tables(rebuilt)
        incomplete = _copy_rows(pages, rebuilt)
        reconcile(rebuilt, incomplete)
        rebuilt.execute("COMMIT")
        if not locked:  # SQLite will not even write over a file with a bad header
            on_failure.pop_all()  # from here on, only the copy is as the file was
            file.seek(0)
            file.write(_first_page())
            file.flush()
            locked = _lock(path, lock_waiter, stack)
        assert locked
        rebuilt.backup(locked)
        on_failure.pop_all()
    return Salvaged(aside, incomplete)


def _lock(path: Path, lock_waiter: LockWaiter, stack: ExitStack) -> sqlite3.Connection | None:
    """Have the file to ourselves until the stack closes. None if its header is bad, so nobody can use it."""

    def attempt() -> sqlite3.Connection | None:
        db = sqlite3.connect(path, timeout=SQLITE_TIMEOUT, isolation_level=None)
        try:
            db.execute("PRAGMA writable_schema = ON")  # which forgives a bad schema, and a file cut short
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # so the lock outlasts the commit
            db.executescript("BEGIN EXCLUSIVE; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            db.close()
            if primary_code(error) != sqlite3.SQLITE_BUSY:
                raise
            return None
        return stack.enter_context(closing(db))

    try:
        return lock_waiter.until(attempt, path)
    except sqlite3.DatabaseError as error:
        if primary_code(error) != sqlite3.SQLITE_NOTADB:
            raise
        return None


def _copy(file: BinaryIO, target: Path) -> None:
    with open(target, "xb", opener=open_private) as copy:
        copy.writelines(file)
        copy.flush()
        os.fsync(copy.fileno())


def _first_page() -> bytes:
    """A database with no tables, and a version that no store has, so that nobody takes it for a new one."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA user_version = -1")
        return db.serialize()


def _copy_rows(pages: PageFile, db: sqlite3.Connection) -> set[str]:
    """Fill a database's tables from the pages, and return the names of those that may have lost rows."""
    trees = {name: pages.tree(root) for name, root in _roots(pages)}
    incomplete = []
    for table in _tables(db):
        is_whole = table.name in trees
        for row in (row for number in trees.get(table.name, ()) for row in pages.rows(number)):
            if not (row and table.fits(row) and _insert(db, table, row)):
                is_whole = False
        if not is_whole:
            incomplete.append(table)
    # Pages below a bad one are in no tree. Only the shape of their rows tells whose they are.
    strays = set(pages.numbers).difference(pages.tree(1), pages.free_pages(), *trees.values())
    for number in sorted(strays):
        for row in filter(None, pages.rows(number)):
            owners = [table for table in incomplete if table.fits(row)]
            if len(owners) == 1:
                _insert(db, owners[0], row)
    # Inserting has given each AUTOINCREMENT table a second row there. The higher number is the last used.
    with suppress(sqlite3.OperationalError):  # there is no such table
        highest = "SELECT rowid, max(seq) FROM sqlite_sequence WHERE typeof(seq) = 'integer' GROUP BY name"
        db.execute(f"DELETE FROM sqlite_sequence WHERE rowid NOT IN (SELECT rowid FROM ({highest}))")
    return {table.name for table in incomplete}


def _roots(pages: PageFile) -> Iterator[tuple[str, int]]:
    """The name and the root page of each table and index that the file's schema still tells of."""
    for number in pages.tree(1):
        for row in pages.rows(number):
            if row and len(row.values) == _SCHEMA_COLUMNS and isinstance(row.values[3], int):
                yield row.values[1], row.values[3]


def _tables(db: sqlite3.Connection) -> Iterator[_Table]:
    """Every table must have its primary key's columns first, which is the order in which they are stored."""
    for name, sql in db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = db.execute("SELECT name, dflt_value FROM pragma_table_info(?)", (name,)).fetchall()
        fewest = max(count for count, (_, default) in enumerate(columns, 1) if default is None)
        names = [column for column, _ in columns]
        yield _Table(name, names, fewest, "WITHOUT ROWID" not in sql, "INTEGER PRIMARY KEY" in sql)


def _insert(db: sqlite3.Connection, table: _Table, row: StoredRow) -> bool:
    """Say whether the table has taken the row, which its constraints may forbid."""
    values = [row.rowid, *row.values[1:]] if table.begins_with_rowid else row.values
    columns, marks = ", ".join(table.columns[: len(values)]), ", ".join("?" * len(values))
    statement = f"INSERT OR IGNORE INTO {table.name} ({columns}) VALUES ({marks})"
    return db.execute(statement, values).rowcount == 1
