"""A player's days of the daily challenge, and the text that tells others of one."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.scores import Daily
from parlour.core.text import plural
from parlour.store.results import enter_waiting

_DAY = timedelta(days=1)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def days_played(visit: Visit, game: Game) -> dict[str, Daily]:
    """How each went, by date."""
    enter_waiting(visit.profile, visit.warn)
    try:
        return visit.profile.scores().dailies(visit.profile.player, game)
    except ParlourError:  # play goes on without the store, and the end screen says what is wrong with it
        return {}


def streak_of(days: Mapping[str, Daily], last: str) -> int:
    """The days in a row up to the last; or up to the one before, since the last may yet be played."""
    day = date.fromisoformat(last)
    if last not in days:
        day -= _DAY
    length = 0
    while day.isoformat() in days and days[day.isoformat()].moved:
        length += 1
        day -= _DAY
    return length


def share_text(game: Game, day: str, summary: str, days: Mapping[str, Daily]) -> list[str]:
    """The summary stands in if the store has none for the day."""
    days = {day: Daily(0, summary, 0, 0, 0, moved=True), **days}
    streak = streak_of(days, day)
    return [f"Parlour daily {game.name}, {day}", days[day].summary, f"Streak: {plural(streak, 'day')}"]
