"""Print the score tables, and each player's games, best and recent results."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from parlour.cli.filing import file_waiting
from parlour.cli.home import Home, home_of
from parlour.cli.parser import command_name
from parlour.cli.sitting import Sitting
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import Board, Game, Row
from parlour.core.text import printable
from parlour.games import NAMES, find_game
from parlour.terminal.dialogs import tell
from parlour.terminal.look import ascii_locale
from parlour.terminal.standings import career_lines, table_lines

_Tables = Sequence[tuple[Board, list[Row]]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="only this game")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> None:
    home = home_of(args)
    file_waiting(home, complain)
    games = [find_game(name) for name in NAMES if args.game in (None, name)]
    if args.json:
        print(json.dumps({game.name: _as_json(home, game) for game in games}))
        return
    lines: list[str] = []
    for game in games:
        lines += printed(game, _tables(home, game, game.boards))
        if careers := home.scores().careers(game):
            lines += ["", f"{game.title}: Players", *map(str.rstrip, career_lines(careers, ascii_locale()))]
    print("\n".join(lines[1:]))


def print_tables(args: argparse.Namespace, game: Game, boards: Sequence[Board] = ()) -> None:
    """What a game's own option for its scores prints."""
    home = home_of(args)
    file_waiting(home, complain)
    print("\n".join(list(printed(game, _tables(home, game, boards or game.boards)))[1:]))


def printed(game: Game, tables: _Tables) -> Iterator[str]:
    """The lines of the tables, with an empty one before each."""
    for board, rows in tables:
        yield from ("", f"{game.title}: {board.title}")
        yield from map(str.rstrip, table_lines(game, rows)) if rows else ["No scores yet"]


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


def browse(sitting: Sitting, first: Board | None = None) -> None:
    """The scores screen."""
    from parlour.terminal.replay import Replay
    from parlour.terminal.scoreboard import show_scores

    store = sitting.home.scores()

    def replay(number: int) -> None:
        game, match, *_ = record.load(store.record(number), find_game)
        Replay(sitting.terminal, game, match).run()

    file_waiting(sitting.home, sitting.warn)
    try:
        show_scores(sitting.terminal, store, [find_game(name) for name in NAMES], replay, first)
    except ParlourError as error:
        tell(sitting.terminal, f"Sorry, {error}")


def _tables(home: Home, game: Game, boards: Sequence[Board]) -> _Tables:
    return [(board, home.scores().table(game, board)) for board in boards]


def _as_json(home: Home, game: Game) -> dict[str, Any]:
    def row_as_json(rank: int, row: Row) -> dict[str, Any]:
        details = {name.lower().replace(" ", "_"): row.details.get(name) for name in game.columns}
        return {"rank": rank, "score": row.score, "player": row.player, **details}

    return {
        "tables": {
            board.name: [row_as_json(rank, row) for rank, row in enumerate(rows, 1)]
            for board, rows in _tables(home, game, game.boards)
        },
        "players": [career._asdict() for career in home.scores().careers(game)],
    }
