"""Print the score tables, and each player's games, best and recent results."""

import argparse
import json
from datetime import date

from parlour.app.results import score_tables
from parlour.cli.parser import Parser, command_name
from parlour.cli.running import complain, say
from parlour.games import NAMES, all_games, find_game
from parlour.store import days


def configure(parser: Parser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="only this game")
    parser.add_argument("--day", metavar="DATE", type=_day, help="of the daily challenge's table (today)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_hall_folder()


def _day(word: str) -> str:
    try:
        return date.fromisoformat(word).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{word!r} is not a date such as 2026-03-01") from None


def run(args: argparse.Namespace) -> None:
    games = [find_game(args.game)] if args.game else all_games()
    day = args.day or days.today()
    if args.json:
        print(json.dumps(score_tables.as_json(args.profile(), games, day, complain)))
    else:
        say(score_tables.everything(args.profile(), games, day, complain))
