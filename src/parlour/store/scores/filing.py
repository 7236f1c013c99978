"""The rows that a finished game adds to scores.db. Each function is a step of its caller's transaction."""

import json
import sqlite3
from hashlib import blake2b

from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.scores import LATE, Leaderboard
from parlour.store.scores.schema import add_standing, start_of, week_of

_LATEST = 100  # records kept for each player, besides those high on a table
_HIGH = 40  # places; twice the longest table, so that games that move up after a strike can be replayed too


def digest_of(player: str, record_text: bytes) -> bytes:
    """By which a game that is filed a second time is known."""
    return blake2b(player.encode() + record_text, digest_size=16).digest()


def number_of(db: sqlite3.Connection, digest: bytes) -> int | None:
    filed = db.execute("SELECT id FROM results WHERE digest = ?", (digest,)).fetchone()
    return int(filed[0]) if filed else None


def add_result(
    db: sqlite3.Connection,
    game: GameSpec,
    match: Match,
    player: str,
    finished: int,
    digest: bytes,
    number: int | None = None,
) -> int:
    """Add a game, with its totals and its standings. Unless it had a number before, it gets the next."""
    setup = match.setup
    # A save may have been made, or a game begun, under another name.
    seat = player if player in setup.people else setup.people[0]
    result = game.result(match, seat)
    solo = len(setup.people) == 1  # between two people there is a record, but no score
    ranked = solo and not match.unranked and bool(result.leaderboards)
    values = {
        "id": number,
        "digest": digest,
        "game": game.name,
        "player": player,
        "score": result.score if solo else None,
        "details": json.dumps(result.details),
        "summary": game.summary(match) if solo else result.summary,
        "finished": finished,
        "daily": daily_unless_played(db, player, game.name, setup.daily),
        "late": bool(setup.options.get(LATE)),
        "ranked": ranked,
        "helped": match.status().assisted,
        "moved": match.has_moved(seat),
    }
    marks = ", ".join(f":{column}" for column in values)
    number = db.execute(f"INSERT INTO results ({', '.join(values)}) VALUES ({marks})", values).lastrowid
    assert number is not None
    if solo:
        add_to_totals(db, game.name, player, result.score if ranked else None)
    if ranked and result.score > 0:
        for board in result.leaderboards:
            # A saved game can be finished many times, and has one place for them all.
            start = "" if board.personal else start_of(setup.started, setup.seed)
            week = week_on(board, finished)
            add_standing(db, (game.name, board.name, week, player, start, result.score, number))
    return number


def week_on(board: Leaderboard, moment: float) -> str:
    """The week that a moment counts for on a leaderboard, or nothing on one that is not weekly."""
    return week_of(moment) if board.weekly else ""


def add_to_totals(db: sqlite3.Connection, game: str, player: str, ranked_score: int | None) -> None:
    db.execute(
        "INSERT INTO totals VALUES (:game, :player, 1, :best) ON CONFLICT (game, player) DO UPDATE"
        " SET played = played + 1, best = max(coalesce(best, :best), coalesce(:best, best))",
        {"game": game, "player": player, "best": ranked_score},
    )


def daily_unless_played(db: sqlite3.Connection, player: str, game: str, day: str) -> str | None:
    query = "SELECT 1 FROM results WHERE player = ? AND game = ? AND daily = ?"
    if not day or db.execute(query, (player, game, day)).fetchone():
        return None
    return day


def drop_old_records(db: sqlite3.Connection, player: str) -> None:
    query = """
        DELETE FROM records WHERE player = :player
        AND result <= (
            SELECT result FROM records WHERE player = :player ORDER BY result DESC LIMIT 1 OFFSET :latest)
        AND NOT EXISTS (
            SELECT 1 FROM standings mine WHERE mine.result = records.result AND mine.result IN (
                SELECT result FROM standings
                WHERE game = mine.game AND board = mine.board AND week = mine.week AND shown
                ORDER BY score DESC, result LIMIT :high))"""
    db.execute(query, {"player": player, "latest": _LATEST, "high": _HIGH})
