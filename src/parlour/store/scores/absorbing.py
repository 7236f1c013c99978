"""Entering all the games of a guest's own score store in the hall's, under a name.

Rows are copied, and not filed afresh, since the older games have no record any more.
"""

import sqlite3
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store.scores.filing import add_to_totals, daily_unless_played, drop_old_records, number_of
from parlour.store.scores.schema import add_standing
from parlour.store.scores.store import Scores

_COPIED = "digest, game, score, details, summary, finished, ranked, helped, moved"


class Absorbed(NamedTuple):
    numbers: dict[int, int]  # each game's number in the hall's store, by its number in the guest's
    late_dailies: int = 0  # of past days: they count for a streak, and have no rank
    second_attempts: int = 0  # at a daily that the name had played or begun: they count as practice


def absorb(
    store: Scores, guest: Scores, player: str, today: str, begun: Collection[tuple[str, str]]
) -> Absorbed:
    """Copy every game in one transaction. A second call changes nothing.

    `begun` has the game and the day of each daily that the player has begun and not finished.
    """
    with guest.database.reading() as db:
        results = db.execute(f"SELECT id, daily, {_COPIED} FROM results ORDER BY id").fetchall()
        records = db.execute("SELECT result, data FROM records").fetchall()
        standings = db.execute("SELECT result, game, board, week, start, score FROM standings").fetchall()
    records = [(number, _renamed(data, player)) for number, data in records]  # slow, so before the lock
    numbers, late_dailies, second_attempts = {}, 0, 0
    with store.database.writing() as db:
        for old_number, day, *copied in results:
            digest, game, score, *_, ranked, _, _ = copied
            if filed := number_of(db, digest):
                numbers[old_number] = filed
                continue
            counts_for = None if (game, day) in begun else daily_unless_played(db, player, game, day)
            is_late = counts_for not in (None, today)
            late_dailies += is_late
            second_attempts += counts_for != day
            numbers[old_number] = _insert(db, [player, counts_for, is_late, *copied])
            if score is not None:
                add_to_totals(db, game, player, score if ranked else None)
        for number, data in records:
            db.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", (numbers[number], player, data))
        for number, game, board, week, start, score in standings:
            add_standing(db, (game, board, week, player, start, score, numbers[number]))
        drop_old_records(db, player)
    return Absorbed(numbers, late_dailies, second_attempts)


def _insert(db: sqlite3.Connection, values: list[object]) -> int:
    marks = ", ".join("?" * len(values))
    number = db.execute(
        f"INSERT INTO results (player, daily, late, {_COPIED}) VALUES ({marks})", values
    ).lastrowid
    assert number is not None
    return number


def _renamed(data: bytes, player: str) -> bytes:
    with suppress(ParlourError, zlib.error, ValueError):  # a damaged record is copied as it is
        found = record.load(zlib.decompress(data).decode(), find_game)
        return zlib.compress(record.dump(record.renamed(found.game, found.match, player)).encode())
    return data
