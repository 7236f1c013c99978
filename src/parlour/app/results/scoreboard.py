"""The Scores screen: one table at a time, under tabs for the games and for each game's tables."""

from collections.abc import Callable

from parlour.app.results import dailies
from parlour.app.results.replay import kept_game, replay
from parlour.app.results.score_tables import DAILY, OWN_BESTS, own_bests, table_of, tabs_of
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.pages import BACK, HIGHER, LOWER, PAST_GAMES, Scoreboard
from parlour.core.scores import Leaderboard
from parlour.games import all_games
from parlour.store import days
from parlour.store.results import enter_waiting
from parlour.store.scores.rows import Row


def browse(
    visit: Visit,
    game: GameSpec | None = None,
    tab: Leaderboard | None = None,
    past_games: Callable[[Visit], None] | None = None,
) -> None:
    """Show the screen at one table, or by default at the first leaderboard with a score."""
    enter_waiting(visit.profile, visit.warn)
    try:
        tabs = [(each, its) for each in all_games() for its in _tabs(visit, each)]
        at = tabs.index((game, tab)) if game and tab else _first_with_a_score(visit, tabs)
        _browse(visit, tabs, at, past_games)
    except ParlourError as error:
        visit.apologise(error)


def _tabs(visit: Visit, game: GameSpec) -> tuple[Leaderboard, ...]:
    has_own_bests = visit.profile.guest and not visit.profile.keeps_nothing and game.leaderboards
    return (*tabs_of(game), OWN_BESTS) if has_own_bests else tabs_of(game)


def _first_with_a_score(visit: Visit, tabs: list[tuple[GameSpec, Leaderboard]]) -> int:
    for index, (game, tab) in enumerate(tabs):
        if tab == OWN_BESTS and own_bests(visit.profile, game).rows:
            return index
        if tab in game.leaderboards and visit.profile.public_scores().table(game, tab):
            return index
    return 0


def _browse(
    visit: Visit,
    tabs: list[tuple[GameSpec, Leaderboard]],
    at: int,
    past_games: Callable[[Visit], None] | None,
) -> None:
    games, day = all_games(), days.today()
    page_number = 1
    while True:
        game, tab = tabs[at]
        table, rows = table_of(visit.profile, game, tab, day, page_number)
        own = _tabs(visit, game)
        page = Scoreboard(
            games=[each.title for each in games],
            game=games.index(game),
            tabs=[table.title if each == tab else each.title for each in own],
            tab=own.index(tab),
            table=table,
            replays=bool(rows),
            dated=tab == DAILY,
            has_past_games=past_games is not None,
            page=page_number,
        )
        verb, _, number = visit.decide(page).partition(" ")
        if verb == BACK:
            return
        if verb in (HIGHER, LOWER):
            page_number += 1 if verb == LOWER else -1
        elif verb != "row":
            page_number = 1
        if verb in ("previous", "next"):
            at = (at + (1 if verb == "next" else -1)) % len(tabs)
        elif verb in ("earlier", "later"):
            day = min(dailies.day_after(day, 1 if verb == "later" else -1), days.today())
        elif verb == "tab":
            at = tabs.index((game, own[int(number)]))
        elif verb == "game":
            chosen = games[int(number)]
            at = tabs.index((chosen, tabs_of(chosen)[0]))
        elif verb == PAST_GAMES and past_games:
            past_games(visit)
        elif verb == "row":
            _replay(visit, rows[int(number)])


def _replay(visit: Visit, row: Row) -> None:
    try:
        found = kept_game(visit.profile, row.number)
    except ParlourError as error:
        visit.apologise(error)
    else:
        replay(visit, found.game, found.match)
