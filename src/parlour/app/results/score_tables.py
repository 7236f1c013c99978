"""Leaderboards, each day's table and players' careers: as tables, and as JSON."""

import time
from collections.abc import Sequence
from typing import Any

from parlour.core.game import GameSpec
from parlour.core.pages import Cell, Table
from parlour.core.scores import Leaderboard
from parlour.store.profile import Profile
from parlour.store.results import enter_waiting
from parlour.store.scores.rows import ALL_ROWS, Career, Row
from parlour.store.trouble import Warn

# The tabs that follow a game's leaderboards.
DAILY = Leaderboard("daily", "Daily")
_PLAYERS = Leaderboard("players", "Players")
OWN_BESTS = Leaderboard("bests", "Your bests")  # a guest's, who is on no other
PAGE_ROWS = 20


def date_of(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def standings(profile: Profile, game: GameSpec, leaderboard: Leaderboard, mine: int | None = None) -> Table:
    """A public leaderboard. `mine` is the number of a game to point out."""
    return _leaderboard(game, leaderboard, profile.public_scores().table(game, leaderboard), mine)


def day_table(profile: Profile, game: GameSpec, day: str, mine: int | None) -> Table:
    """The page of a day's table that has a certain game, or else its first."""
    store = profile.public_scores()
    rank = store.daily_rank(mine) if mine else None
    skip = (rank[0] - 1) // PAGE_ROWS * PAGE_ROWS if rank else 0
    return _day_table(game, day, store.daily_table(game, day, skip, PAGE_ROWS), skip, mine)


def neighbours(
    profile: Profile, game: GameSpec, leaderboard: Leaderboard, score: int, number: int | None
) -> Table:
    """Where a score stands, with the rows above and below it. One that is not on the table is set in."""
    rank, above, below = profile.public_scores().around(game, leaderboard, score, number)
    rows: list[Sequence[Cell]] = [(rank - 1, row.score, row.player) for row in above]
    rows.append((rank, score, "This game"))
    rows += [(rank + 1, row.score, row.player) for row in below]
    return Table(
        leaderboard.title, ("#", game.points, "Name"), rows, len(above), skipped=rank - 1 - len(above)
    )


def own_bests(profile: Profile, game: GameSpec) -> Table:
    """A guest's best game for each leaderboard, from their own store."""
    rows: list[Sequence[Cell]] = [
        (leaderboard.title, row.score, *_details(game, row), date_of(row.finished))
        for leaderboard in game.leaderboards
        for row in profile.scores().table(game, leaderboard)[:1]
    ]
    return Table(OWN_BESTS.title, ("Table", game.points, *game.columns, "Date"), rows)


def _day_table(game: GameSpec, day: str, rows: Sequence[Row], skip: int, mine: int | None = None) -> Table:
    """A day's table has none of the game's own columns, since a best word would give the day away."""
    cells = [
        (rank, row.score, row.player, "yes" if row.helped else "") for rank, row in enumerate(rows, skip + 1)
    ]
    heading = ("#", game.points, "Name", "Help")
    return Table(f"Daily {day}", heading, cells, _index_of(mine, rows), skipped=skip)


def titled(game: GameSpec, table: Table) -> Table:
    """A table with its game in its title, to be seen away from that game."""
    return table._replace(title=f"{game.title}: {table.title}")


def leaderboards(profile: Profile, game: GameSpec, wanted: Sequence[Leaderboard], warn: Warn) -> list[Table]:
    enter_waiting(profile, warn)
    tables = [(leaderboard, standings(profile, game, leaderboard)) for leaderboard in wanted]
    return [titled(game, table) for leaderboard, table in tables if table.rows or not leaderboard.is_optional]


def everything(profile: Profile, games: Sequence[GameSpec], day: str, warn: Warn) -> list[Table]:
    """Every leaderboard, and the other tables if they have anything in them."""
    enter_waiting(profile, warn)
    tables = []
    for game in games:
        for tab in tabs_of(game):
            table, _ = table_of(profile, game, tab, day, page=None)
            if table.rows or (tab in game.leaderboards and not tab.is_optional):
                tables.append(titled(game, table))
    return tables


def as_json(profile: Profile, games: Sequence[GameSpec], day: str, warn: Warn) -> dict[str, Any]:
    enter_waiting(profile, warn)
    return {game.name: _game_as_json(profile, game, day) for game in games}


def tabs_of(game: GameSpec) -> tuple[Leaderboard, ...]:
    return (*game.leaderboards, *([DAILY] if game.daily else []), _PLAYERS)


def table_of(
    profile: Profile, game: GameSpec, tab: Leaderboard, day: str, page: int | None
) -> tuple[Table, list[Row]]:
    """One page of a tab's table, or with no page all of it; and the public games in its rows."""
    if tab == OWN_BESTS:
        return own_bests(profile, game), []
    store = profile.public_scores()
    # One row more than a page is read, to learn whether another page follows.
    skip, most = (0, ALL_ROWS) if page is None else ((page - 1) * PAGE_ROWS, PAGE_ROWS + 1)
    rows: list[Row] = []
    if tab == _PLAYERS:
        table = _careers_table(store.careers(game, skip, most), skip)
    elif tab == DAILY:
        rows = store.daily_table(game, day, skip, most)
        table = _with_numbers(_day_table(game, day, rows, skip), rows)
    else:
        rows = store.table(game, tab)
        return _with_numbers(_leaderboard(game, tab, rows), rows), rows
    if page is not None:
        table = table._replace(rows=table.rows[:PAGE_ROWS], has_more=len(table.rows) > PAGE_ROWS)
    return table, rows


def _careers_table(careers: Sequence[Career], skip: int) -> Table:
    rows: list[Sequence[Cell]] = [
        (player, played, "-" if best is None else best, recent) for player, played, best, recent in careers
    ]
    return Table(_PLAYERS.title, ("Name", "Played", "Best", "Recent games"), rows, skipped=skip)


def _with_numbers(table: Table, rows: Sequence[Row]) -> Table:
    """A table with each game's number and date, so that it can be checked."""
    cells = [(*cells, row.number, date_of(row.finished)) for cells, row in zip(table.rows, rows, strict=True)]
    heading = (*table.heading, "Game", "Date")
    return table._replace(heading=heading, rows=cells, number_column=len(table.heading))


def _leaderboard(
    game: GameSpec, leaderboard: Leaderboard, rows: Sequence[Row], mine: int | None = None
) -> Table:
    cells = [(rank, row.score, row.player, *_details(game, row)) for rank, row in enumerate(rows, 1)]
    return Table(leaderboard.title, ("#", game.points, "Name", *game.columns), cells, _index_of(mine, rows))


def _index_of(number: int | None, rows: Sequence[Row]) -> int | None:
    return next((index for index, row in enumerate(rows) if row.number == number), None)


def _details(game: GameSpec, row: Row) -> list[int | str]:
    return [_cell(row.details.get(name, "")) for name in game.columns]


def _cell(detail: object) -> int | str:
    """A detail as a number or as text. Other users may write the store, so it may be anything."""
    return detail if isinstance(detail, int) else str(detail)


def _game_as_json(profile: Profile, game: GameSpec, day: str) -> dict[str, Any]:
    store = profile.public_scores()
    columns = {name.lower().replace(" ", "_"): name for name in game.columns}
    tables = {
        leaderboard.name: [
            _row_as_json(rank, row) | {key: row.details.get(name) for key, name in columns.items()}
            for rank, row in enumerate(store.table(game, leaderboard), 1)
        ]
        for leaderboard in game.leaderboards
        if not leaderboard.is_optional or store.table(game, leaderboard)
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
