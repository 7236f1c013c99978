"""Today's challenge: the same game for everyone, and the first attempt counts."""

import argparse

from parlour.app import daily
from parlour.cli.parser import Parser, command_name
from parlour.cli.running import at_terminal
from parlour.games import NAMES, find_game


def configure(parser: Parser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="go straight to this game")


def run(args: argparse.Namespace) -> None:
    if args.game:
        at_terminal(args.profile(), lambda visit: daily.play(visit, find_game(args.game)))
    else:
        at_terminal(args.profile(), daily.choose)
