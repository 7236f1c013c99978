"""Print the score tables, and each player's games, best and recent results."""

import argparse
import json

from parlour.app import scores
from parlour.cli.parser import Parser, command_name
from parlour.cli.running import complain, say
from parlour.games import NAMES, all_games, find_game


def configure(parser: Parser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="only this game")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> None:
    games = [find_game(args.game)] if args.game else all_games()
    if args.json:
        print(json.dumps(scores.as_json(args.profile(), games, complain)))
    else:
        say(scores.everything(args.profile(), games, complain))
