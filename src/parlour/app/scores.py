"""Leaderboards and players' careers: as tables, as JSON, and as a screen to browse."""

from collections.abc import Sequence
from typing import Any

from parlour.app.replay import kept_game, replay
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.pages import BACK, Cell, Scoreboard, Table
from parlour.core.scores import Leaderboard, Row
from parlour.games import all_games
from parlour.store.profile import Profile
from parlour.store.results import Warn, enter_waiting

_PLAYERS = "Players"
_Tab = tuple[Game, Leaderboard | None]  # without a leaderboard, the game's players


def standings(profile: Profile, game: Game, leaderboard: Leaderboard, mine: int | None = None) -> Table:
    """`mine` is the number of a game to point out."""
    return _table(game, leaderboard, profile.scores().table(game, leaderboard), mine)


def careers(profile: Profile, game: Game) -> Table:
    rows: list[Sequence[Cell]] = [
        (player, played, "-" if best is None else best, recent)
        for player, played, best, recent in profile.scores().careers(game)
    ]
    return Table(_PLAYERS, ("Name", "Played", "Best", "Recent games"), rows)


def titled(game: Game, table: Table) -> Table:
    """For a table that is seen away from its game."""
    return table._replace(title=f"{game.title}: {table.title}")


def leaderboards(profile: Profile, game: Game, wanted: Sequence[Leaderboard], warn: Warn) -> list[Table]:
    enter_waiting(profile, warn)
    return [titled(game, standings(profile, game, leaderboard)) for leaderboard in wanted]


def everything(profile: Profile, games: Sequence[Game], warn: Warn) -> list[Table]:
    enter_waiting(profile, warn)
    tables = []
    for game in games:
        tables += [titled(game, standings(profile, game, each)) for each in game.leaderboards]
        players = careers(profile, game)
        if players.rows:
            tables.append(titled(game, players))
    return tables


def as_json(profile: Profile, games: Sequence[Game], warn: Warn) -> dict[str, Any]:
    enter_waiting(profile, warn)
    store = profile.scores()
    return {
        game.name: {
            "tables": {each.name: _rows_as_json(game, store.table(game, each)) for each in game.leaderboards},
            "players": [career._asdict() for career in store.careers(game)],
        }
        for game in games
    }


def browse(visit: Visit, first: Leaderboard | None = None) -> None:
    """The scores screen. By default it opens at the first leaderboard with a score."""
    enter_waiting(visit.profile, visit.warn)
    try:
        _browse(visit, first)
    except ParlourError as error:
        visit.apologise(error)


def _browse(visit: Visit, first: Leaderboard | None) -> None:
    games, store = all_games(), visit.profile.scores()
    titles = [game.title for game in games]
    tabs: list[_Tab] = [(game, each) for game in games for each in (*game.leaderboards, None)]

    def opens_at(game: Game, leaderboard: Leaderboard | None) -> bool:
        if first:
            return leaderboard == first
        return leaderboard is not None and bool(store.table(game, leaderboard))

    at = next((place for place, tab in enumerate(tabs) if opens_at(*tab)), 0)
    while True:
        game, leaderboard = tabs[at]
        start = tabs.index((game, game.leaderboards[0]))
        rows = store.table(game, leaderboard) if leaderboard else []
        table = _table(game, leaderboard, rows) if leaderboard else careers(visit.profile, game)
        names = [*(each.title for each in game.leaderboards), _PLAYERS]
        page = Scoreboard(titles, games.index(game), names, at - start, table, replays=bool(rows))
        verb, _, number = visit.decide(page).partition(" ")
        if verb == BACK:
            return
        if verb == "next":
            at = (at + 1) % len(tabs)
        elif verb == "previous":
            at = (at - 1) % len(tabs)
        elif verb == "tab":
            at = start + int(number)
        elif verb == "game":
            chosen = games[int(number)]
            at = tabs.index((chosen, chosen.leaderboards[0]))
        elif verb == "row":
            replay(visit, kept_game(visit.profile, rows[int(number)].number))


def _table(game: Game, leaderboard: Leaderboard, rows: Sequence[Row], mine: int | None = None) -> Table:
    cells = [
        (rank, row.score, row.player, *(_cell(row.details.get(name, "")) for name in game.columns))
        for rank, row in enumerate(rows, 1)
    ]
    place = next((place for place, row in enumerate(rows) if row.number == mine), None)
    return Table(leaderboard.title, ("#", game.points, "Name", *game.columns), cells, place)


def _cell(detail: object) -> int | str:
    """Other users may write the store, so a detail may be anything."""
    return detail if isinstance(detail, int) else str(detail)


def _rows_as_json(game: Game, rows: Sequence[Row]) -> list[dict[str, Any]]:
    keys = {name.lower().replace(" ", "_"): name for name in game.columns}
    return [
        {"rank": rank, "score": row.score, "player": row.player}
        | {key: row.details.get(name) for key, name in keys.items()}
        for rank, row in enumerate(rows, 1)
    ]
