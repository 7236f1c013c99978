"""Today's challenge: the same game for everyone, and the first attempt counts."""

from collections.abc import Mapping
from contextlib import suppress

from parlour.app.play import series, unfinished
from parlour.app.play.request import Request, require_room
from parlour.app.results import dailies, score_tables
from parlour.app.results.replay import kept_game
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.pages import Entry, Menu, Text
from parlour.core.scores import Daily
from parlour.core.text import plural
from parlour.games import all_games, find_game
from parlour.store.journal_files import FINISHED, UNFINISHED, journals

_FATES = {UNFINISHED: "It is still going on elsewhere", FINISHED: "Its score waits to be entered"}
_REFRESH = 20  # seconds, so that the menu's countdown keeps up
_WEEKS = 3  # shown at a glance
_AFTERWARDS = (
    Entry("practise", "Practise", "the same game again; it does not count", key="p"),
    Entry("share", "Share", "the text to paste into a chat", key="s"),
    Entry("table", "Table", "how everyone did today", key="t"),
)


def choose(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit), _REFRESH):
        name, _, day = chosen.action.partition("@")
        try:
            if day == dailies.today():
                visit.front.at(f"/daily/{name}")
                play(visit, name)
            else:  # that entry was yesterday's, and must not spend today's attempt
                visit.tell("A new day has begun, with a new challenge.")
        except ParlourError as error:
            visit.apologise(error)
        visit.front.at("/daily")


def play(visit: Visit, name: str) -> None:
    game = find_game(name)
    if game.daily is None:
        raise ParlourError(f"{game.name} has no daily challenge")
    day = dailies.today()
    request = Request(game, game.daily.choices, dailies.seed_of(day))
    if journal := unfinished.claim_latest(visit, f"{game.name}-{day}"):
        series.play_one(visit, request, journal.match, journal)
        return
    played = dailies.days_played(visit.profile, game, visit.warn)
    begun = journals(visit.profile.games, prefix=f"{game.name}-{day}-")
    if day in played:
        _afterwards(visit, request, played[day].summary, _share_text(visit, game, day, played))
    elif summary := _as_a_guest(visit, game, day):
        _afterwards(visit, request, summary, [])
    elif begun:
        _afterwards(visit, request, _FATES.get(begun[0].suffix, "It could not be read"), [])
    else:
        match = _match(visit, request, "it is the daily challenge", day)
        require_room(visit, game, match)
        series.play_one(visit, request, match)


def _as_a_guest(visit: Visit, game: GameSpec, day: str) -> str:
    """How their attempt went, if they had one before they had a name."""
    return str(visit.memory.recall(dailies.AS_A_GUEST).get(f"{game.name} {day}", ""))


def _menu(visit: Visit) -> Menu:
    day = dailies.today()
    entries = []
    for number, game in enumerate([game for game in all_games() if game.daily], 1):
        played = dailies.days_played(visit.profile, game, visit.warn)
        detail = _as_a_guest(visit, game, day) or "not played yet"
        if attempt := played.get(day):
            detail = f"{attempt.summary} · place {attempt.place} of {attempt.among}"
        weeks = _last_weeks(played, day)
        entries.append(Entry(f"{game.name}@{day}", game.title, detail, str(number), more=weeks))
    title = f"The daily challenge of {day}: your first attempt counts"
    return Menu(title, entries, logo="DAILY", footer=f"The next begins in {dailies.until_the_next()}")


def _last_weeks(played: Mapping[str, Daily], today: str) -> str:
    """A mark for each day, up to today: a star for a first place among several, a square for any other."""
    marks = ""
    for ago in reversed(range(7 * _WEEKS)):
        attempt = played.get(dailies.day_after(today, -ago))
        if attempt is None or not attempt.moved:
            marks += "·"
        else:
            marks += "★" if attempt.place == 1 and attempt.among > 1 else "■"
        if ago % 7 == 0:
            marks += " "
    streak = dailies.streak_of(played, today)
    return f"{marks} {plural(streak, 'day')} running" if streak else marks


def _share_text(visit: Visit, game: GameSpec, day: str, played: Mapping[str, Daily]) -> list[str]:
    match = None
    with suppress(ParlourError):  # its record may be gone
        match = kept_game(visit.profile, played[day].number).match
    return dailies.share_text(game, day, played, match, visit.web_address)


def _afterwards(visit: Visit, request: Request, first_attempt: str, share: list[str]) -> None:
    visit.last_words = [*share]
    entries = [entry for entry in _AFTERWARDS if share or entry.action != "share"]
    menu = Menu(f"You have had today's attempt at {request.game.name}", entries, footer=first_attempt)
    while chosen := visit.choose(lambda: menu):
        if chosen.action == "share":
            visit.decide(Text("\n".join(share), to_share=True))
        elif chosen.action == "table":
            score_tables.browse(visit, request.game, score_tables.DAILY)
        else:
            unranked = "only the first attempt at a daily challenge counts"
            while series.play_one(visit, request, _match(visit, request, unranked)):
                pass
            return


def _match(visit: Visit, request: Request, unranked: str, day: str = "") -> Match:
    match = request.match(visit, request.plan(visit))
    match.setup = match.setup._replace(unranked=unranked, daily=day)
    return match
