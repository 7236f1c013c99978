"""Today's challenge: the same game for everyone, and the first attempt counts."""

import argparse

from parlour.app import daily
from parlour.cli.parser import Parser, command_name
from parlour.games import NAMES


def configure(parser: Parser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="go straight to this game")


def run(args: argparse.Namespace) -> None:
    if args.game:
        args.at_terminal(lambda visit: daily.play(visit, args.game))
    else:
        args.at_terminal(daily.choose)
