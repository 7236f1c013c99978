"""Matches in words, for menus, public pages and the operator. `reader` is the visitor who is told."""

import time
from collections.abc import Sequence

from parlour.core.match import Match
from parlour.core.text import plural
from parlour.games import versus_of
from parlour.store.hall import match_rows as rows
from parlour.store.hall.match_rows import A_DAY, LIVE, OFFERED, PLAYING, UNTIMED, VOID, HallMatch, Terms
from parlour.store.hall.matches import UNTIMED_DAYS

_WHY_VOID = {
    rows.DECLINED: "The offer was declined",
    rows.WITHDRAWN: "The offer was withdrawn",
    rows.LAPSED: "The offer has lapsed",
    rows.NO_MOVE: "The game is void: one side never moved",
    rows.ABANDONED: f"The game is void: no move in {UNTIMED_DAYS} days",
    rows.CANCELLED: "The game is void: its tournament was cancelled",
    rows.SAME_PLAYER: "The game is void: one person has both seats",
    rows.STRUCK: "The operator has struck this game",
}
_HOW_LOST = {rows.RESIGNED: "resigned", rows.TIMED_OUT: "ran out of time", rows.FORFEITED: "forfeited"}


def pace(seconds_per_move: int) -> str:
    if seconds_per_move in (LIVE, UNTIMED):
        return "live" if seconds_per_move else "untimed"
    return f"{plural(seconds_per_move // A_DAY, 'day')} a move"


def terms(agreed: Terms) -> str:
    """Such as "dots 5x5, 3 days a move, rated"."""
    game = f"{agreed.game} {versus_of(agreed.game).describe(agreed.board)}".strip()
    return f"{game}, {pace(agreed.seconds_per_move)}{', rated' if agreed.rated else ''}"


def time_until(moment: float | None) -> str:
    """To the nearest day, hour or minute."""
    left = max((moment or 0) - time.time(), 0)
    if left > 1.5 * A_DAY:
        return plural(round(left / A_DAY), "day")
    if left > 1.5 * 3600:
        return plural(round(left / 3600), "hour")
    return plural(max(round(left / 60), 1), "minute")


def opponent(match: HallMatch, reader: str) -> str:
    seat = 1 - match.require_seat(reader)
    if match.names[seat] or match.state not in (OFFERED, VOID):
        return match.labels[seat]
    return "a friend" if match.code else "anyone"


def players(match: HallMatch) -> str:
    return " against ".join(match.labels)


def headline(match: HallMatch, played: Match | None = None) -> str:
    """How a match has ended. With the game itself, the score is given too."""
    if match.state == VOID:
        return _WHY_VOID[match.reason]
    scores = sorted(played.status().scores.values(), reverse=True) if played else []
    if match.winner is None:
        return f"A draw: {scores[0]} each" if scores else "A draw"
    wins = f"{match.labels[match.winner]} wins"
    if match.reason in _HOW_LOST:
        return f"{wins}: {match.labels[1 - match.winner]} {_HOW_LOST[match.reason]}"
    return f"{wins}: {scores[0]} to {scores[1]}" if scores else wins


def state(match: HallMatch, reader: str = "") -> str:
    """How a match stands, in a few words."""
    if match.state == OFFERED:
        return "waits for your answer" if match.waits_for(reader) else "your offer"
    if match.state != PLAYING:
        return headline(match)
    assert match.turn is not None
    whose = "your move" if match.waits_for(reader) else f"{match.labels[match.turn]} to move"
    return f"{whose}, {time_until(match.deadline)} left" if match.terms.seconds_per_move else whose


def call(match: HallMatch, reader: str) -> str:
    """What is wanted of a member for whom a match waits."""
    if match.state == OFFERED:
        return f"{opponent(match, reader)} challenges you to {terms(match.terms)}"
    return f"Your move against {opponent(match, reader)} at {match.terms.game}"


def calls(waiting: Sequence[HallMatch], reader: str) -> str:
    if len(waiting) > 1:
        return f"{len(waiting)} games and offers wait for you"
    return call(waiting[0], reader) if waiting else ""
