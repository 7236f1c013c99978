"""A player's past games, to replay or to review."""

from parlour.app.play import series
from parlour.app.results import scoreboard
from parlour.app.results.replay import own_game, replay
from parlour.app.results.score_tables import date_of
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.pages import Entry, Menu
from parlour.games import CATALOGUE, load
from parlour.store.results import enter_waiting
from parlour.store.scores.rows import PastGame

_WAYS = (
    Entry("replay", "Replay", "see it again, move by move", key="r"),
    Entry("review", "Review", "find the move that decided it", key="v"),
)


def scores_and_past_games(visit: Visit) -> None:
    scoreboard.browse(visit, past_games=past_games)


def past_games(visit: Visit) -> None:
    enter_waiting(visit.profile, visit.warn)
    while chosen := visit.choose(lambda: _menu(visit)):
        try:
            _open(visit, visit.profile.scores().past_game(int(chosen.action)))
        except ParlourError as error:
            visit.apologise(error)


def review_and_play(visit: Visit, match: Match, seconds: float | None = None) -> None:
    if request := load(CATALOGUE[match.setup.game].review)(visit, match, seconds):
        series.play(visit, request)


def _menu(visit: Visit) -> Menu:
    games = visit.profile.scores().history(visit.profile.player)
    entries = [Entry(str(game.number), _label(game), game.summary) for game in games]
    return Menu("Your past games", entries, empty="You have finished no game yet")


def _label(game: PastGame) -> str:
    return f"{game.number:>4}  {date_of(game.finished)}  {'daily ' if game.daily else ''}{game.game}"


def _open(visit: Visit, past: PastGame) -> None:
    found = own_game(visit.profile, past.number)
    if not CATALOGUE[found.game.name].review:
        replay(visit, found.game, found.match)
        return
    title = f"{found.game.title} of {date_of(past.finished)}: {past.summary}"
    while chosen := visit.choose(lambda: Menu(title, _WAYS)):
        if chosen.action == "replay":
            replay(visit, found.game, found.match)
        else:
            review_and_play(visit, found.match)
