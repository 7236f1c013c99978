"""The tables of scores.db, and the way to them from those of versions 1 and 2.

`results` has a row for every game. The other tables follow it: deleting a result, even by hand, takes its
record and its places with it and corrects its player's totals.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Any

VERSION = 3
_LATE = "late INTEGER NOT NULL DEFAULT 0"
_DAYS = """CREATE INDEX days ON results (game, daily, late, moved DESC, helped, score DESC)
    WHERE daily IS NOT NULL"""
_CAREERS = "CREATE INDEX careers ON totals (game, best DESC, player)"
# A store is checked against this very text, so even a change of spacing needs a migration.
_STATEMENTS = (
    # `score` is NULL between two people, and `daily` unless this is the first attempt of that day.
    # A `late` daily was a guest's, who took a name on a later day: it counts for a streak, and has no rank.
    f"""CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, game TEXT NOT NULL,
    player TEXT NOT NULL, score INTEGER, details TEXT NOT NULL, summary TEXT NOT NULL,
    finished INTEGER NOT NULL, daily TEXT,
    ranked INTEGER NOT NULL DEFAULT 0, helped INTEGER NOT NULL DEFAULT 0,
    moved INTEGER NOT NULL DEFAULT 1, {_LATE})""",
    "CREATE INDEX recent ON results (player, game, id, score) WHERE score IS NOT NULL",
    "CREATE INDEX bests ON results (player, game, score) WHERE ranked",
    "CREATE UNIQUE INDEX dailies ON results (player, game, daily) WHERE daily IS NOT NULL",
    _DAYS,
    "CREATE TABLE records (result INTEGER PRIMARY KEY, player TEXT NOT NULL, data BLOB NOT NULL)",
    "CREATE INDEX latest ON records (player, result)",
    # Every candidate for a leaderboard. Of those with one player and one `start`, only the best is `shown`.
    """CREATE TABLE standings (
    game TEXT NOT NULL, board TEXT NOT NULL, week TEXT NOT NULL, player TEXT NOT NULL, start TEXT NOT NULL,
    score INTEGER NOT NULL, result INTEGER NOT NULL, shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (result, board))""",
    "CREATE INDEX ranking ON standings (game, board, week, score DESC, result) WHERE shown",
    "CREATE INDEX rivals ON standings (player, start, game, board, week, score DESC, result)",
    """CREATE TABLE totals (
    game TEXT NOT NULL, player TEXT NOT NULL, played INTEGER NOT NULL, best INTEGER,
    PRIMARY KEY (game, player))""",
    _CAREERS,
    # Only the best two can change places: the newcomer, and the one that was shown.
    """CREATE TRIGGER placed AFTER INSERT ON standings BEGIN
    UPDATE standings SET shown = (rowid = (
        SELECT rowid FROM standings
        WHERE (player, start, game, board, week) = (new.player, new.start, new.game, new.board, new.week)
        ORDER BY score DESC, result LIMIT 1))
    WHERE rowid IN (
        SELECT rowid FROM standings
        WHERE (player, start, game, board, week) = (new.player, new.start, new.game, new.board, new.week)
        ORDER BY score DESC, result LIMIT 2);
    END""",
    """CREATE TRIGGER unplaced AFTER DELETE ON standings BEGIN
    UPDATE standings SET shown = 1 WHERE rowid = (
        SELECT rowid FROM standings
        WHERE (player, start, game, board, week) = (old.player, old.start, old.game, old.board, old.week)
        ORDER BY score DESC, result LIMIT 1);
    END""",
    """CREATE TRIGGER struck AFTER DELETE ON results BEGIN
    DELETE FROM records WHERE result = old.id;
    DELETE FROM standings WHERE result = old.id;
    UPDATE totals
    SET played = played - 1,
        best = (SELECT max(score) FROM results WHERE player = old.player AND game = old.game AND ranked)
    WHERE game = old.game AND player = old.player AND old.score IS NOT NULL;
    DELETE FROM totals WHERE game = old.game AND player = old.player AND played <= 0;
    END""",
)
_OLD_TABLES = ("results", "records", "standings", "totals")
_OLD_INDEXES = ("recent", "dailies", "latest", "ranking", "placed")
_LONGEST_OLD_HEADER = 10_000  # bytes; version 1 could replay none longer


class Foreign(sqlite3.DatabaseError):
    """The file is a database, but its tables are not these."""


def version_of(db: sqlite3.Connection) -> int:
    """The store's version, which is 0 for a file with nothing in it yet."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Make, migrate or just check the tables, within the caller's transaction."""
    version = version_of(db)
    found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
    if version == 0 and not found:
        create_tables(db)
    elif version == 1:
        with _foreign_if_refused():
            _migrate_from_1(db)
    elif version == 2:
        with _foreign_if_refused():
            _migrate_from_2(db)
        bring_up_to_date(db)  # which now checks the tables
    elif version != VERSION or not found.issuperset(_STATEMENTS):
        raise Foreign("its tables are not Parlour's")


def week_of(moment: float) -> str:
    """The date of the Monday of a moment's week, in local time."""
    day = date.fromtimestamp(moment)
    return (day - timedelta(days=day.weekday())).isoformat()


def start_of(started: int, seed: str) -> str:
    """What all the endings of one saved game have in common. A seed may be text that SQLite refuses."""
    return f"{started} {seed}".encode(errors="backslashreplace").decode()


def create_tables(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {VERSION}")


def add_standing(db: sqlite3.Connection, row: tuple[object, ...]) -> None:
    """`row` has every column but `shown`, which a trigger sets."""
    db.execute("INSERT OR IGNORE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, 0)", row)


def count_totals(db: sqlite3.Connection) -> None:
    """Count each player's totals afresh."""
    db.execute("DELETE FROM totals")
    db.execute(
        "INSERT INTO totals SELECT game, player, count(*), max(CASE WHEN ranked THEN score END)"
        " FROM results WHERE score IS NOT NULL GROUP BY game, player"
    )


@contextmanager
def _foreign_if_refused() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        # A table or a column that is not there; a full disk and the like have codes of their own.
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
            raise Foreign("its tables are not Parlour's") from error
        raise


def _migrate_from_2(db: sqlite3.Connection) -> None:
    db.execute(f"ALTER TABLE results ADD COLUMN {_LATE}")
    db.execute("DROP INDEX days")
    db.execute(_DAYS)
    db.execute(_CAREERS)
    db.execute(f"PRAGMA user_version = {VERSION}")


def _migrate_from_1(db: sqlite3.Connection) -> None:
    for index in _OLD_INDEXES:
        db.execute(f"DROP INDEX {index}")
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    create_tables(db)
    _copy_results(db)
    _copy_standings(db)
    find_ranked_games(db)
    _rank_the_bests(db)
    count_totals(db)  # since results may have been deleted by hand
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")


def _copy_results(db: sqlite3.Connection) -> None:
    """Copy the old results. Every daily counts as one with a move, so that no streak is taken away."""
    # A result that was deleted by hand has left its number in `records`, and no new game may have it.
    db.execute("INSERT INTO sqlite_sequence SELECT 'results', coalesce(max(result), 0) FROM old_records")
    db.execute(
        "INSERT INTO results (id, digest, game, player, score, details, summary, finished, daily)"
        " SELECT * FROM old_results"
    )
    db.execute("INSERT INTO records SELECT * FROM old_records WHERE result IN (SELECT id FROM results)")


def _copy_standings(db: sqlite3.Connection) -> None:
    rows = db.execute(
        "SELECT s.game, board, week, player, holder, s.score, id"
        " FROM old_standings s JOIN results ON id = result"
    )
    for game, board, week, player, holder, score, number in rows.fetchall():
        start = str(holder).removeprefix(str(player)).removeprefix(" ")
        add_standing(db, (game, board, week, player, start, score, number))
    db.execute("UPDATE results SET ranked = 1 WHERE id IN (SELECT result FROM standings)")


def find_ranked_games(db: sqlite3.Connection) -> None:
    """Mark version 1's ranked games and add their standings, as far as the kept records' headers tell."""
    db.execute("UPDATE results SET helped = 1 WHERE summary LIKE '%, with help'")
    rows = db.execute(
        "SELECT id, game, r.player, score, summary, finished, data"
        " FROM records r JOIN results ON id = result WHERE score IS NOT NULL AND NOT helped"
    )
    ranked = []
    for number, game, player, score, summary, finished, data in rows:
        try:
            text = zlib.decompressobj().decompress(data, _LONGEST_OLD_HEADER)
            header = json.loads(text.partition(b"\n")[0])
            boards = _old_boards(header, summary, finished)
            if boards:
                ranked.append((number,))
            if score > 0:
                for board, week, start in boards:
                    add_standing(db, (game, board, week, player, start, score, number))
        except (zlib.error, ValueError, TypeError, LookupError, OverflowError, OSError, RecursionError):
            continue  # a damaged record proves nothing
    db.executemany("UPDATE results SET ranked = 1 WHERE id = ?", ranked)


def _old_boards(header: dict[str, Any], summary: str, finished: int) -> list[tuple[str, str, str]]:
    """The board, week and start of each place that version 1 would have let a game try for."""
    if header["unranked"]:
        return []
    options = header["options"]
    start = start_of(header["started"], header["seed"])
    match header["game"]:
        case "robots":
            return [("week", week_of(finished), ""), ("all-time", "", "")]
        case "hangman":
            return [(str(options["mode"]), "", start)]
        case "worm":
            return [("classic" if options["classic"] else "open", "", start)]
        case "dots" if str(summary).startswith("won"):
            return [(f"level-{options['level']}", "", start)]
    return []


def _rank_the_bests(db: sqlite3.Connection) -> None:
    """Of the games whose records are gone, only a player's best is known to have been ranked."""
    db.execute(
        "UPDATE results SET ranked = 1"
        " WHERE (game, player, score) IN (SELECT game, player, best FROM old_totals)"
        " AND id NOT IN (SELECT result FROM records) AND daily IS NULL AND NOT helped"
    )
