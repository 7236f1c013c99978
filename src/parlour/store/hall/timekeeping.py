"""What happens to matches with no player's doing: time runs out, tournaments go on, results are filed.

The hall notes when it was last alive. After a stop, a crash or trouble with the database, every game in play
gets back the time since then. That note is up to a heartbeat old, which errs on the players' side.
"""

import time
from pathlib import Path

from parlour.games import find_game
from parlour.store.hall.bans import Bans
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import player_folder
from parlour.store.hall.match_rows import (
    A_DAY,
    LAPSED,
    LIVE,
    OFFERED,
    OVER,
    PLAYING,
    VOID,
    HallMatch,
    select,
)
from parlour.store.hall.matches import UNTIMED_DAYS, Matches
from parlour.store.hall.members import GUEST_KIND, PERSON, Members
from parlour.store.hall.tournaments import Tournaments
from parlour.store.lock_waiter import LockWaiter
from parlour.store.scores.store import Scores
from parlour.store.trouble import Warn

VOID_DAYS = 14  # for which a void match is kept
# Seconds between two notes that the hall is alive.
_HEARTBEAT_WHEN_LIVE, _HEARTBEAT, _HEARTBEAT_AT_REST = 5, 60, 3600


def keep_time(db: HallDatabase, was_down: bool) -> float:
    """Settle all that is due, and return the seconds until this should be called again."""
    matches = Matches(db)
    with db.transaction():
        now = time.time()
        if was_down:
            _give_back(db, now)
        db.rows("UPDATE hall SET alive_at = ?", now)
        for match in select(db, "state = ? AND deadline <= ?", PLAYING, now):
            matches.time_out(match)
        for offer in select(db, "state = ? AND deadline <= ?", OFFERED, now):
            matches.void(offer, LAPSED)
        for name in Bans(db).of_members():
            matches.withdraw_offers_of(name)
            Tournaments(db).withdraw_from_all(name)
        Tournaments(db).advance_all()
    return max(_next_due(db, now) - now, 0)


def file_results(db: HallDatabase, hall: Path, warn: Warn) -> None:
    """Put each finished match among both players' past games. Filing one again changes nothing."""
    for match in select(db, "state = 'over' AND NOT is_filed"):
        numbers = [_file(db, hall, match, name, warn) for name in match.names]
        statement = "UPDATE matches SET is_filed = 1, result0 = ?, result1 = ? WHERE id = ?"
        db.rows(statement, *numbers, match.id)


def forget_old_matches(db: HallDatabase) -> None:
    """Delete void matches after a while, and those of two forgotten guests. A tournament's all stay."""
    statement = "DELETE FROM matches WHERE state = ? AND finished < ? AND tournament IS NULL"
    db.rows(statement, VOID, time.time() - VOID_DAYS * A_DAY)
    db.rows("DELETE FROM matches WHERE seat0 IS NULL AND state = ? AND seat1 IS NULL", OVER)


def _give_back(db: HallDatabase, now: float) -> None:
    lost = max(now - db.value("SELECT alive_at FROM hall"), 0)
    whole_move = f"coalesce(nullif(seconds_per_move, 0), {UNTIMED_DAYS * A_DAY})"
    statement = f"UPDATE matches SET deadline = min(deadline + ?, ? + {whole_move}) WHERE state = ?"
    db.rows(statement, lost, now, PLAYING)
    db.note_change(*(match.topic for match in select(db, "state = ?", PLAYING)))


def _next_due(db: HallDatabase, now: float) -> float:
    dues = [now + _HEARTBEAT_AT_REST]
    dues += db.column("SELECT min(deadline) FROM matches WHERE state IN (?, ?)", OFFERED, PLAYING)
    dues += db.column("SELECT min(starts) FROM tournaments WHERE state = ?", OFFERED)
    paces = db.column("SELECT DISTINCT seconds_per_move FROM matches WHERE state = ?", PLAYING)
    if any(paces):
        dues.append(now + (_HEARTBEAT_WHEN_LIVE if LIVE in paces else _HEARTBEAT))
    return min(filter(None, dues))


def _file(db: HallDatabase, hall: Path, match: HallMatch, name: str, warn: Warn) -> int | None:
    """File a match for one player, and return its number if that is in the hall's own store."""
    played, kind = Matches(db).replay(match), Members(db).kind_of(name)
    if played is None or match.finished is None or kind not in (PERSON, GUEST_KIND):
        return None
    folder = hall if kind == PERSON else player_folder(hall, name)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    scores = Scores(folder, lock_waiter=LockWaiter(lambda path: False))
    number = scores.file(find_game(match.terms.game), played, name, match.finished, warn)
    return number if kind == PERSON else None
