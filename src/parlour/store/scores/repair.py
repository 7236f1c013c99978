"""Making the tables of scores.db agree again, after `salvage` has saved what it could of each."""

import sqlite3
import zlib
from contextlib import suppress

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store.scores import schema
from parlour.store.scores.filing import add_result, digest_of

# The kept games whose result is lost, or which have fewer standings than another of their game has.
_TO_FILE_AGAIN = """
    WITH places AS (SELECT result, game, count(*) AS places FROM standings GROUP BY result),
        usual AS (SELECT game, max(places) AS places FROM places GROUP BY game)
    SELECT records.result FROM records
    LEFT JOIN results ON id = records.result
    LEFT JOIN places ON places.result = id LEFT JOIN usual ON usual.game = results.game
    WHERE id IS NULL OR (ranked AND score > 0 AND coalesce(places.places, 0) < coalesce(usual.places, 1))
    ORDER BY records.result"""


def reconcile(db: sqlite3.Connection, incomplete: set[str]) -> None:
    if not db.execute("SELECT 1 FROM results WHERE ranked").fetchone():  # as in a store of version 1
        schema.find_ranked_games(db)
    for (number,) in db.execute(_TO_FILE_AGAIN).fetchall():
        # The record may be damaged too.
        with suppress(ParlourError, sqlite3.IntegrityError, zlib.error, TypeError, ValueError):
            _file_again(db, number)
    for table in ("records", "standings"):
        db.execute(f"DELETE FROM {table} WHERE result NOT IN (SELECT id FROM results)")
    schema.count_totals(db)


def _file_again(db: sqlite3.Connection, number: int) -> None:
    """Play a game's record through, and file it afresh under the number that it had."""
    player, data = db.execute("SELECT player, data FROM records WHERE result = ?", (number,)).fetchone()
    text = zlib.decompressobj().decompress(data, record.MOST_BYTES)
    game, match, *_ = record.load(text.decode(), find_game)
    # A record does not say when it ended, so the time that it took to play must do.
    finished = min(match.setup.started + match.millis // 1000, record.LAST_SECOND)
    digest = digest_of(str(player), text)
    if known := db.execute("SELECT finished, digest FROM results WHERE id = ?", (number,)).fetchone():
        finished, digest = known
        db.execute("DELETE FROM results WHERE id = ?", (number,))  # which takes its record too
        db.execute("INSERT INTO records VALUES (?, ?, ?)", (number, player, data))
    add_result(db, game, match, player, finished, digest, number)
