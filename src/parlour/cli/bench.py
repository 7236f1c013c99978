"""Measure a bot, ours or your own, over many games played through the real rules."""

import argparse
import json

from parlour.cli.parser import Parser, command, seed_text, whole_number
from parlour.games import all_games, find_game

_COUNT = whole_number(1, 10**6)


def configure(parser: Parser) -> None:
    parser.expect_commands(dest="game", required=True, metavar="GAME")
    for game in all_games():
        each = parser.add_command(game.name, f"see `parlour bench {game.name} --help`")
        command(game.name).add_rules(each)
        each.add_argument("--games", metavar="N", type=_COUNT, default=10, help="how many (10)")
        each.add_argument("--seed", metavar="S", type=seed_text, default="1", help="picks the games (1)")
        each.add_argument("--json", action="store_true", help="print one line of JSON")
        each.add_argument("--bot", metavar="MODULE:FUNCTION", help="your own bot, in place of Parlour's")
        each.set_defaults(stop=0)
        if game.benchmark.limit:
            field, usual = game.benchmark.limit
            about = f"the {field} at which a game stops ({usual})"
            each.add_argument("--stop", metavar="N", type=_COUNT, default=usual, help=about)


def run(args: argparse.Namespace) -> None:
    from parlour.app.bench import bench

    choices = command(args.game).choices(args)
    report = bench(find_game(args.game), choices, args.games, args.seed, args.bot, args.stop)
    print(json.dumps(report) if args.json else "\n".join(f"{key}: {value}" for key, value in report.items()))
