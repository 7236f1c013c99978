"""The days of the daily challenge: which it is, a player's streak, the text to share, and no spoilers."""

from collections.abc import Mapping
from datetime import date, timedelta

from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.rules import Setup
from parlour.core.text import plural
from parlour.games import find_game
from parlour.store import days
from parlour.store.journal_files import journals
from parlour.store.lock_waiter import LockWaiter
from parlour.store.profile import Profile
from parlour.store.results import enter_waiting
from parlour.store.scores.rows import Daily
from parlour.store.trouble import Warn

WEEKS_SHOWN = 3  # at a glance, in the menu
_SQUARES_A_ROW, _MOST_ROWS = 10, 5  # of the picture that is shared


def day_after(day: str, count: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days=count)).isoformat()


def seed_of(day: str) -> str:
    return f"daily\0{day}"  # no command line can hold a NUL, so --seed cannot rehearse the day


def until_the_next() -> str:
    moment = days.now()
    hours, minutes = divmod(24 * 60 - 60 * moment.hour - moment.minute, 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def days_played(profile: Profile, game: GameSpec, warn: Warn) -> dict[str, Daily]:
    """How each of a player's daily challenges went, by date."""
    enter_waiting(profile, warn)
    try:
        return profile.scores().dailies(profile.player, game, day_after(days.today(), -7 * WEEKS_SHOWN))
    except ParlourError:  # play goes on without the store, and the end screen says what is wrong with it
        return {}


def check_no_spoiler(profile: Profile, game: GameSpec, setup: Setup) -> None:
    """Refuse to show someone else's game of today's challenge, or practice of it, to one who could use it.

    That is anyone who has yet to play it, and any guest, since a guest can begin again as another.
    """
    day = days.today()
    if setup.seed != seed_of(day):
        return
    if profile.guest:
        raise ParlourError(f"that is today's challenge in {game.name}, which guests can see from tomorrow")
    if day not in profile.scores().dailies(profile.player, game):
        raise ParlourError(f"that is today's challenge in {game.name}, which you have yet to play")


def earns_a_place(score: int, moved: bool) -> bool:
    """Whether an attempt is told its place. A loss at dots, which is below zero, is."""
    return moved and score != 0


def streak_of(played: Mapping[str, Daily], last: str) -> int:
    """Count the days played in a row up to the last, or up to the day before if the last is still open."""
    day = last if last in played else day_after(last, -1)
    length = 0
    while day in played and played[day].moved:
        length += 1
        day = day_after(day, -1)
    return length


def share_text(
    game: GameSpec, day: str, played: Mapping[str, Daily], match: Match | None, site: str
) -> list[str]:
    """The lines that share one day's result, from its match, or with no picture from `played` alone."""
    squares = ""
    if match:
        moved = match.has_moved(match.setup.people[0])
        played = {day: Daily(0, game.summary(match), 0, moved), **played}  # in case the store has failed
        squares = game.daily.squares(match) if moved and game.daily else ""
    rows = [squares[start : start + _SQUARES_A_ROW] for start in range(0, len(squares), _SQUARES_A_ROW)]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 2 : -1] = ["..."]
    streak = plural(streak_of(played, day), "day")
    lines = [f"Parlour daily {game.name}, {day}", played[day].summary, *rows, f"Streak: {streak}"]
    if site:
        lines.append(f"{site}/daily/{game.name}")
    return lines


def state_today(profile: Profile, name: str) -> str:
    """How a player stands with today's challenge in a game, in a word or two."""
    day = days.today()
    if journals(profile.games, prefix=f"{name}-{day}-"):
        return "begun"
    try:
        at_once = profile._replace(lock_waiter=LockWaiter(lambda path: False))  # a menu must not wait
        score = at_once.scores().daily_score(profile.player, find_game(name), day)
    except ParlourError:
        return ""
    return "new" if score is None else f"✓ {score}"
