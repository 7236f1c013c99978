"""Leaderboards, each day's table and players' careers: as tables, as JSON, and as a screen to browse."""

import time
from collections.abc import Sequence
from typing import Any

from parlour.app.results import dailies
from parlour.app.results.replay import kept_game, replay
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.pages import BACK, Cell, Scoreboard, Table
from parlour.core.scores import Leaderboard, Row
from parlour.games import all_games
from parlour.store.profile import Profile
from parlour.store.results import Warn, enter_waiting

# The tabs that follow a game's leaderboards.
DAILY = Leaderboard("daily", "Daily")
_PLAYERS = Leaderboard("players", "Players")


def date_of(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def standings(profile: Profile, game: GameSpec, leaderboard: Leaderboard, mine: int | None = None) -> Table:
    """`mine` is the number of a game to point out."""
    return _leaderboard(game, leaderboard, profile.scores().table(game, leaderboard), mine)


def day_table(game: GameSpec, day: str, rows: Sequence[Row], mine: int | None = None) -> Table:
    """It has none of the game's own columns, since a best word would give the day away."""
    cells = [(rank, row.score, row.player, "yes" if row.helped else "") for rank, row in enumerate(rows, 1)]
    return Table(f"Daily {day}", ("#", game.points, "Name", "Help"), cells, _index_of(mine, rows))


def careers(profile: Profile, game: GameSpec) -> Table:
    rows: list[Sequence[Cell]] = [
        (player, played, "-" if best is None else best, recent)
        for player, played, best, recent in profile.scores().careers(game)
    ]
    return Table(_PLAYERS.title, ("Name", "Played", "Best", "Recent games"), rows)


def titled(game: GameSpec, table: Table) -> Table:
    """For a table that is seen away from its game."""
    return table._replace(title=f"{game.title}: {table.title}")


def leaderboards(profile: Profile, game: GameSpec, wanted: Sequence[Leaderboard], warn: Warn) -> list[Table]:
    enter_waiting(profile, warn)
    return [titled(game, standings(profile, game, leaderboard)) for leaderboard in wanted]


def everything(profile: Profile, games: Sequence[GameSpec], day: str, warn: Warn) -> list[Table]:
    """Every leaderboard, and the other tables if they have anything in them."""
    enter_waiting(profile, warn)
    tables = []
    for game in games:
        for tab in tabs_of(game):
            table, _ = _tab(profile, game, tab, day)
            if table.rows or tab in game.leaderboards:
                tables.append(titled(game, table))
    return tables


def as_json(profile: Profile, games: Sequence[GameSpec], day: str, warn: Warn) -> dict[str, Any]:
    enter_waiting(profile, warn)
    return {game.name: _game_as_json(profile, game, day) for game in games}


def browse(visit: Visit, game: GameSpec | None = None, tab: Leaderboard | None = None) -> None:
    """The scores screen. By default it opens at the first leaderboard with a score."""
    enter_waiting(visit.profile, visit.warn)
    try:
        tabs = [(each, its) for each in all_games() for its in tabs_of(each)]
        _browse(visit, tabs, tabs.index((game, tab)) if game and tab else _first_with_a_score(visit, tabs))
    except ParlourError as error:
        visit.apologise(error)


def _first_with_a_score(visit: Visit, tabs: list[tuple[GameSpec, Leaderboard]]) -> int:
    for index, (game, tab) in enumerate(tabs):
        if tab in game.leaderboards and visit.profile.scores().table(game, tab):
            return index
    return 0


def _browse(visit: Visit, tabs: list[tuple[GameSpec, Leaderboard]], at: int) -> None:
    games, day = all_games(), dailies.today()
    while True:
        game, tab = tabs[at]
        table, rows = _tab(visit.profile, game, tab, day)
        own = tabs_of(game)
        page = Scoreboard(
            games=[each.title for each in games],
            game=games.index(game),
            tabs=[table.title if each == tab else each.title for each in own],
            tab=own.index(tab),
            table=table,
            replays=bool(rows),
            dated=tab == DAILY,
        )
        verb, _, number = visit.decide(page).partition(" ")
        if verb == BACK:
            return
        if verb in ("previous", "next"):
            at = (at + (1 if verb == "next" else -1)) % len(tabs)
        elif verb in ("earlier", "later"):
            day = min(dailies.day_after(day, 1 if verb == "later" else -1), dailies.today())
        elif verb == "tab":
            at = tabs.index((game, own[int(number)]))
        elif verb == "game":
            chosen = games[int(number)]
            at = tabs.index((chosen, tabs_of(chosen)[0]))
        elif verb == "row":
            _replay(visit, rows[int(number)])


def _replay(visit: Visit, row: Row) -> None:
    try:
        found = kept_game(visit.profile, row.number)
    except ParlourError as error:
        visit.apologise(error)
    else:
        replay(visit, found.game, found.match)


def tabs_of(game: GameSpec) -> tuple[Leaderboard, ...]:
    return (*game.leaderboards, *([DAILY] if game.daily else []), _PLAYERS)


def _tab(profile: Profile, game: GameSpec, tab: Leaderboard, day: str) -> tuple[Table, list[Row]]:
    """Its table, with each game's number and date so that it can be checked, and the games in it."""
    if tab == _PLAYERS:
        return careers(profile, game), []
    if tab == DAILY:
        rows = profile.scores().daily_table(game, day)
        table = day_table(game, day, rows)
    else:
        rows = profile.scores().table(game, tab)
        table = _leaderboard(game, tab, rows)
    cells = [(*cells, row.number, date_of(row.finished)) for cells, row in zip(table.rows, rows, strict=True)]
    heading = (*table.heading, "Game", "Date")
    return table._replace(heading=heading, rows=cells, number_column=len(table.heading)), rows


def _leaderboard(
    game: GameSpec, leaderboard: Leaderboard, rows: Sequence[Row], mine: int | None = None
) -> Table:
    cells = [
        (rank, row.score, row.player, *(_cell(row.details.get(name, "")) for name in game.columns))
        for rank, row in enumerate(rows, 1)
    ]
    return Table(leaderboard.title, ("#", game.points, "Name", *game.columns), cells, _index_of(mine, rows))


def _index_of(number: int | None, rows: Sequence[Row]) -> int | None:
    return next((index for index, row in enumerate(rows) if row.number == number), None)


def _cell(detail: object) -> int | str:
    """Other users may write the store, so a detail may be anything."""
    return detail if isinstance(detail, int) else str(detail)


def _game_as_json(profile: Profile, game: GameSpec, day: str) -> dict[str, Any]:
    store = profile.scores()
    columns = {name.lower().replace(" ", "_"): name for name in game.columns}
    tables = {
        leaderboard.name: [
            _row_as_json(rank, row) | {key: row.details.get(name) for key, name in columns.items()}
            for rank, row in enumerate(store.table(game, leaderboard), 1)
        ]
        for leaderboard in game.leaderboards
    }
    daily = [
        _row_as_json(rank, row) | {"helped": row.helped}
        for rank, row in enumerate(store.daily_table(game, day), 1)
    ]
    players = [career._asdict() for career in store.careers(game)]
    return {"tables": tables, "daily": {day: daily}, "players": players}


def _row_as_json(rank: int, row: Row) -> dict[str, Any]:
    return {
        "rank": rank,
        "score": row.score,
        "player": row.player,
        "game": row.number,
        "date": date_of(row.finished),
    }
