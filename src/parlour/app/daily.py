"""Today's challenge: the same game for everyone, and the first attempt counts."""

from collections.abc import Mapping
from contextlib import suppress

from parlour.app.play import series, unfinished
from parlour.app.play.request import Request, require_room
from parlour.app.results import dailies, score_tables, scoreboard
from parlour.app.results.replay import own_game
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.pages import Entry, Menu, Text
from parlour.core.scores import SECOND_ATTEMPT
from parlour.core.text import plural
from parlour.games import all_games, find_game
from parlour.store import days
from parlour.store.journal_files import FINISHED, UNFINISHED, journals
from parlour.store.scores.rows import Daily

_FATES = {UNFINISHED: "It is still going on elsewhere", FINISHED: "Its score waits to be entered"}
_REFRESH = 60  # seconds, so that the menu's countdown keeps up
_AFTERWARDS = (
    Entry("practise", "Practise", "the same game again; it does not count", key="p"),
    Entry("share", "Share", "the text to paste into a chat", key="s"),
    Entry("table", "Table", "how everyone did today", key="t"),
)


def choose(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit), _REFRESH, place="/daily"):
        name, _, day = chosen.action.partition("@")
        try:
            if day == days.today():
                visit.front.at(f"/daily/{name}")
                play(visit, name)
            else:  # that entry was yesterday's, and must not spend today's attempt
                visit.tell("A new day has begun, with a new challenge.")
        except ParlourError as error:
            visit.apologise(error)


def play(visit: Visit, name: str) -> None:
    game = find_game(name)
    if game.daily is None:
        raise ParlourError(f"{game.name} has no daily challenge")
    day = days.today()
    request = Request(game, game.daily.choices, dailies.seed_of(day))
    if journal := unfinished.claim_latest(visit, f"{game.name}-{day}"):
        series.play_one(visit, request, journal.match, journal)
        return
    played = dailies.days_played(visit.profile, game, visit.warn)
    begun = journals(visit.profile.games, prefix=f"{game.name}-{day}-")
    if day in played:
        attempt = None
        with suppress(ParlourError):  # its record may be gone
            attempt = own_game(visit.profile, played[day].number).match
        to_share = dailies.share_text(game, day, played, attempt, visit.web_address)
        _afterwards(visit, request, played[day].summary, to_share)
    elif begun:
        _afterwards(visit, request, _FATES.get(begun[0].suffix, "It could not be read"), [])
    elif visit.hall and visit.hall.ticket.merges:  # today's attempt may be among them
        raise ParlourError("your games as a guest have yet to follow you; please come back in a minute")
    else:
        match = _match(visit, request, "it is the daily challenge", day)
        require_room(visit, game, match)
        series.play_one(visit, request, match)


def _menu(visit: Visit) -> Menu:
    day = days.today()
    entries = []
    for number, game in enumerate([game for game in all_games() if game.daily], 1):
        played = dailies.days_played(visit.profile, game, visit.warn)
        detail = "begun" if journals(visit.profile.games, prefix=f"{game.name}-{day}-") else "not played yet"
        if attempt := played.get(day):
            detail = attempt.summary + _rank_in_words(visit, attempt)
        weeks = _last_weeks(played, day)
        entries.append(Entry(f"{game.name}@{day}", game.title, detail, str(number), more=weeks))
    title = f"The daily challenge of {day}: your first attempt counts"
    return Menu(title, entries, logo="DAILY", footer=f"The next begins in {dailies.until_the_next()}")


def _rank_in_words(visit: Visit, attempt: Daily) -> str:
    if not dailies.earns_a_place(attempt.score, attempt.moved):
        return ""
    if visit.profile.guest:
        return " · take a name for a place" if visit.take_a_name else ""
    with suppress(ParlourError):
        if rank := visit.profile.scores().daily_rank(attempt.number):
            return " · place {} of {}".format(*rank)
    return ""


def _last_weeks(played: Mapping[str, Daily], today: str) -> str:
    """A mark for each day, up to today: a star for a first place among several, a square for any other."""
    marks = ""
    for ago in reversed(range(7 * dailies.WEEKS_SHOWN)):
        attempt = played.get(dailies.day_after(today, -ago))
        if attempt is None or not attempt.moved:
            marks += "·"
        elif attempt.won and dailies.earns_a_place(attempt.score, attempt.moved):
            marks += "★"
        else:
            marks += "■"
        if ago % 7 == 0:
            marks += " "
    streak = dailies.streak_of(played, today)
    return f"{marks} {plural(streak, 'day')} running" if streak else marks


def _afterwards(visit: Visit, request: Request, first_attempt: str, share: list[str]) -> None:
    visit.last_words = [*share]
    entries = [entry for entry in _AFTERWARDS if share or entry.action != "share"]
    menu = Menu(f"You have had today's attempt at {request.game.name}", entries, footer=first_attempt)
    while chosen := visit.choose(lambda: menu):
        if chosen.action == "share":
            visit.decide(Text("\n".join(share), to_share=True))
        elif chosen.action == "table":
            scoreboard.browse(visit, request.game, score_tables.DAILY)
        else:
            while series.play_one(visit, request, _match(visit, request, SECOND_ATTEMPT)):
                pass
            return


def _match(visit: Visit, request: Request, unranked: str, day: str = "") -> Match:
    match = request.match(visit, request.plan(visit))
    match.setup = match.setup._replace(unranked=unranked, daily=day)
    return match
