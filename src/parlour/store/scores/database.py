"""The file scores.db: who may write it, waiting for it, and what is done when it is damaged."""

import os
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from parlour.core.text import plural
from parlour.files import open_private
from parlour.store.lock import open_locked
from parlour.store.lock_waiter import SQLITE_TIMEOUT, LockWaiter
from parlour.store.salvage import is_damage, primary_code, salvage
from parlour.store.scores import schema
from parlour.store.scores.repair import reconcile
from parlour.store.trouble import DatabaseTrouble, Report, cause_to_show

_READ_AND_WRITE = 0o666
_GROUP_SHIFT = 3  # from everyone's permission bits to the group's


class Damaged(DatabaseTrouble):
    pass


class Repaired(DatabaseTrouble):
    """The file was damaged, and is sound again. What was being done with it is still to be done."""


class Database:
    def __init__(self, path: Path, shared: bool, lock_waiter: LockWaiter, on_trouble: Report | None) -> None:
        self._on_trouble = on_trouble
        self.path = path
        self._shared = shared
        self._lock_waiter = lock_waiter

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, committed if the block ends well."""
        with self._reported(), self._repaired_if_damaged(), self._explained():
            self._create(self.path)
            with closing(self._connect()) as db:
                # Exclusive from the start, so that there is no second wait at the commit.
                self._begin(db, "BEGIN EXCLUSIVE")
                schema.bring_up_to_date(db)
                yield db
                db.execute("COMMIT")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The store at one moment. One that does not exist is empty, and is not made."""
        with self._reported(), self._repaired_if_damaged(), self._reading() as db:
            yield db

    def snapshot(self) -> bytes:
        """The file's bytes at one moment. An old store is not migrated, so its release can still read it."""
        with self._reported(), self._explained(), closing(self._connect()) as db:
            self._begin(db, "BEGIN")
            return db.serialize() if schema.version_of(db) else b""

    def repair(self) -> None:
        """If the file is damaged, rebuild it from all that can be read, and then raise Repaired."""
        # Not the store itself: on the BSDs a lock of ours on it would shut SQLite out.
        guard = self.path.with_suffix(".lock")
        try:
            self._create(guard)
            with self._lock_waiter.until(lambda: open_locked(guard), guard):
                if self._is_sound():  # another process may have been first
                    return
                path = self.path if self._shared else self.path.resolve()  # a private one may be a link
                aside, _ = salvage(path, schema.create_tables, reconcile, self._lock_waiter)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise DatabaseTrouble(f"{self.path} is damaged, and cannot be repaired: {cause}") from error
        with self._reading() as db:
            [(games,)] = db.execute("SELECT count(*) FROM results")
        saved = f"has been rebuilt with the {plural(games, 'game')} that could be read"
        raise Repaired(f"{self.path} was damaged, and {saved}; the damaged file is kept as {aside}")

    def _is_sound(self) -> bool:
        with suppress(Damaged), self._reading() as db:
            return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return False

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(self._connect_to_read()) as db:
            self._begin(db, "BEGIN")
            if schema.version_of(db) == schema.VERSION:
                schema.bring_up_to_date(db)
                yield db
                return
            # It is old or empty, and cannot be written just now. A copy is brought up to date instead.
            with closing(_open(":memory:")) as copy:
                db.backup(copy)
                schema.bring_up_to_date(copy)
                yield copy

    def _connect_to_read(self) -> sqlite3.Connection:
        if not os.path.exists(self.path):
            return _open(":memory:")
        db = self._connect()
        # A reader migrates an old store too, if that can be done at once.
        with suppress(sqlite3.Error):
            if 0 < schema.version_of(db) < schema.VERSION:
                db.execute("BEGIN EXCLUSIVE")
                schema.bring_up_to_date(db)
                db.execute("COMMIT")
        with suppress(sqlite3.Error):
            db.rollback()
        return db

    def _connect(self) -> sqlite3.Connection:
        self._check_shared(self.path)
        return _open(f"{self.path.absolute().as_uri()}?mode=rw")

    def _begin(self, db: sqlite3.Connection, statement: str) -> None:
        def attempt() -> bool:
            try:
                db.execute(statement)
                version = schema.version_of(db)  # a reader takes its lock only now
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                db.rollback()
                return False
            if version > schema.VERSION:
                raise DatabaseTrouble(f"{self.path} was written by a newer Parlour")
            return True

        self._lock_waiter.until(attempt, self.path)

    def _create(self, path: Path) -> None:
        """Make an empty file, unless there is one."""
        path.parent.mkdir(parents=True, exist_ok=True)
        flags = os.O_CREAT | os.O_EXCL | os.O_WRONLY
        mask = os.umask(0)  # others may open it at once, so it cannot be made first and opened up later
        try:
            with suppress(FileExistsError):
                if self._shared:
                    os.close(os.open(path, flags, _mode_within(path.parent.stat())))
                else:
                    os.close(open_private(path, flags))
        finally:
            os.umask(mask)
        self._check_shared(path)

    def _check_shared(self, path: Path) -> None:
        if not self._shared:
            return
        if path.is_symlink():
            raise DatabaseTrouble(f"{path} is a link, which a shared score file may not be")
        if sys.platform != "win32":  # where a file inherits its folder's permissions by itself
            with suppress(OSError):
                _follow_folder(path)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except DatabaseTrouble as trouble:
            raise type(trouble)(cause_to_show(str(trouble), self._on_trouble)) from trouble

    @contextmanager
    def _repaired_if_damaged(self) -> Iterator[None]:
        try:
            yield
        except Damaged:
            self.repair()
            raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise DatabaseTrouble(f"cannot write {self.path}: {error.strerror}") from error
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error) or isinstance(error, schema.Foreign | sqlite3.IntegrityError):
                raise Damaged(f"{self.path} is damaged ({error})") from error
            raise DatabaseTrouble(f"cannot use {self.path}: {error}") from error


def _open(address: str) -> sqlite3.Connection:
    db = sqlite3.connect(address, timeout=SQLITE_TIMEOUT, isolation_level=None, uri=True)
    db.text_factory = lambda data: data.decode(errors="replace")
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA secure_delete = ON")  # or a repair might find a struck game on a free page
    return db


def _mode_within(folder: os.stat_result) -> int:
    return folder.st_mode & _READ_AND_WRITE


def _follow_folder(path: Path) -> None:
    """If the file is ours, let just those read and write it who may do that to its folder."""
    folder, file = path.parent.stat(), path.lstat()
    mode = _mode_within(folder)
    if not file.st_mode & stat.S_IWUSR:  # frozen on purpose, so nobody is let in
        mode &= file.st_mode
    if file.st_uid != os.geteuid() or (stat.S_IMODE(file.st_mode), file.st_gid) == (mode, folder.st_gid):
        return
    # Others may write the folder, and could put a link to some other file of ours in its place.
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as opened:
        descriptor = opened.fileno()
        if os.fstat(descriptor).st_nlink != 1:
            return
        try:
            os.fchown(descriptor, -1, folder.st_gid)
        except PermissionError:  # it stays in our own group, which may do only what everyone may
            everyone = mode & stat.S_IRWXO
            mode = mode & ~stat.S_IRWXG | everyone << _GROUP_SHIFT
        os.fchmod(descriptor, mode)
