"""Rebuilding a damaged hall.db as the hall starts, which is the one time that nobody else has it open.

Whatever else is lost, the hall goes on without it. If a name, a device or a ban may be lost, nothing is
changed and the hall stays shut, since a stranger could then take a name and the banned could come back.
"""

import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.store.hall import database, schema
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import PLAYING, select
from parlour.store.hall.matches import Matches
from parlour.store.salvage import is_damage, salvage
from parlour.store.trouble import DatabaseTrouble, Warn

# The tables that say who is who, with the columns that each one's unique index holds.
_VITAL = {"members": "name, id", "devices": "member, key", "bans": "kind, value, name"}
# What a lost row leaves behind it. Each parent comes before its children.
_RECONCILING = (
    "INSERT INTO hall (id) SELECT lower(hex(randomblob(4))) WHERE NOT EXISTS (SELECT 1 FROM hall)",
    "UPDATE matches SET tournament = NULL WHERE tournament NOT IN (SELECT id FROM tournaments)",
    "UPDATE matches SET rematch_of = NULL WHERE rematch_of NOT IN (SELECT id FROM matches)",
    "UPDATE tournaments SET needs_pairing = 1",
    "DELETE FROM entrants WHERE tournament NOT IN (SELECT id FROM tournaments)",
    """INSERT OR IGNORE INTO entrants (tournament, member)
    SELECT tournament, seat0 FROM matches UNION ALL SELECT tournament, seat1 FROM matches""",
    "DELETE FROM moves WHERE match NOT IN (SELECT id FROM matches)",
    # No move after a lost one can be replayed.
    """DELETE FROM moves WHERE (match, ply) IN (SELECT match, ply FROM (
    SELECT match, ply, row_number() OVER (PARTITION BY match ORDER BY ply) - 1 AS earlier FROM moves)
    WHERE ply != earlier)""",
    "DELETE FROM talk WHERE match NOT IN (SELECT id FROM matches)",
    "DELETE FROM ratings WHERE match NOT IN (SELECT id FROM matches)",
    "DELETE FROM pupils WHERE list NOT IN (SELECT id FROM word_lists)",
    "DELETE FROM attempts WHERE pupil NOT IN (SELECT id FROM pupils)",
)
_Rows = dict[str, set[Any]]  # by table


def repair_if_damaged(folder: Path, warn: Warn) -> None:
    """The caller holds the folder's lock. Raises ParlourError if the hall must stay shut."""
    path = folder / database.FILE
    if not path.exists() or is_sound(folder):
        return
    try:
        reconcile = partial(_reconcile, path, _vital_rows_in_indexes(path))
        aside, incomplete = salvage(path.resolve(), schema.create_tables, reconcile)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise ParlourError(f"{path} is damaged, and cannot be repaired: {cause}") from error
    losses = f"some rows of {', '.join(sorted(incomplete))} may be" if incomplete else "nothing is"
    warn(f"{path} was damaged, and has been rebuilt: {losses} lost; the damaged file is kept as {aside}")
    if "moves" in incomplete:
        with closing(HallDatabase(folder)) as db, db.transaction():
            for match in select(db, "state = ?", PLAYING):
                Matches(db).go_on_from_last_move(match)


def is_sound(folder: Path) -> bool:
    try:
        with closing(HallDatabase(folder)) as db:
            found = set(db.column("SELECT CAST(sql AS BLOB) FROM sqlite_master"))  # it may not be UTF-8
            # One with no tables at all is waiting for its import.
            if found and not found.issuperset(map(str.encode, schema.STATEMENTS)):
                return False
            return db.column("PRAGMA integrity_check") == ["ok"]
    except DatabaseTrouble as trouble:
        if is_damage(trouble.__cause__):
            return False
        raise


def _vital_rows_in_indexes(path: Path) -> _Rows:
    """An index is a second copy, which shows up a row that is changed and yet looks whole."""
    rows = {}
    with closing(sqlite3.connect(path)) as db:
        for table, columns in _VITAL.items():
            query = f"SELECT {columns} FROM {table} INDEXED BY sqlite_autoindex_{table}_1 ORDER BY {columns}"
            with suppress(sqlite3.Error, UnicodeDecodeError):  # the damage is in the index itself
                rows[table] = set(db.execute(query))
    return rows


def _reconcile(path: Path, indexed: _Rows, db: sqlite3.Connection, incomplete: set[str]) -> None:
    for table, columns in _VITAL.items():
        saved = set(db.execute(f"SELECT {columns} FROM {table}"))
        if table in incomplete or not saved.issuperset(indexed.get(table, ())):
            raise ParlourError(
                f"{path} is damaged, and its {table} cannot all be read. The hall stays shut, so that no "
                "name is set free and no ban is lifted. Move it away, with hall.db-wal if there is one, and "
                "copy in the hall.db of your latest backup"
            )
    for statement in _RECONCILING:
        db.execute(statement)
