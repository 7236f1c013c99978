"""Today's challenge: the same game for everyone, and the first attempt counts."""

from parlour.app import series, unfinished
from parlour.app.request import Request, require_room
from parlour.app.streaks import days_played, share_text, streak_of, today
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.pages import Entry, Menu
from parlour.core.text import plural
from parlour.games import all_games, find_game
from parlour.store.kept import FINISHED, UNFINISHED, journals

_FATES = {UNFINISHED: "It is still going on elsewhere", FINISHED: "Its score waits to be entered"}


def choose(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit)):
        try:
            play(visit, find_game(chosen.action))
        except ParlourError as error:
            visit.apologise(error)


def play(visit: Visit, game: Game) -> None:
    day = today()
    # No command line can hold a NUL, so --seed cannot rehearse the day.
    request = Request(game, game.daily, seed=f"daily\0{day}")
    if journal := unfinished.claim_latest(visit, f"{game.name}-{day}"):
        series.play_one(visit, request, journal.match, journal)
        return
    days = days_played(visit, game)
    begun = journals(visit.profile.games, f"{game.name}-{day}-*")
    if day in days:
        visit.last_words = [*share_text(game, day, days[day].summary, days)]
        _offer_practice(visit, request, days[day].summary)
    elif begun:
        _offer_practice(visit, request, _FATES.get(begun[0].suffix, "It could not be read"))
    else:
        match = _match(visit, request, "it is the daily challenge", day)
        require_room(visit, game, match)
        series.play_one(visit, request, match)


def _menu(visit: Visit) -> Menu:
    day = today()
    entries = []
    for number, game in enumerate(all_games(), 1):
        days = days_played(visit, game)
        detail = days[day].summary if day in days else "not played yet"
        if streak := streak_of(days, day):
            detail += f" · {plural(streak, 'day')} running"
        entries.append(Entry(game.name, game.title, detail, key=str(number)))
    return Menu(f"The daily challenge of {day}: your first attempt counts", entries, logo="DAILY")


def _offer_practice(visit: Visit, request: Request, first_attempt: str) -> None:
    practise = Entry("practise", "Practise", "the same game again; it does not count", key="p")
    menu = Menu(f"You have had today's attempt at {request.game.name}", [practise], footer=first_attempt)
    wanted = visit.choose(lambda: menu) is not None
    while wanted:
        match = _match(visit, request, "only the first attempt at a daily challenge counts")
        wanted = series.play_one(visit, request, match)


def _match(visit: Visit, request: Request, unranked: str, day: str = "") -> Match:
    match = request.match(visit, request.plan(visit))
    match.setup = match.setup._replace(unranked=unranked, daily=day)
    return match
