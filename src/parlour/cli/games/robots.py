"""Escape the robots by making them crash into each other."""

import argparse

from parlour.cli.parser import Parser, add_compact_option, add_game_options, field_size, given
from parlour.cli.running import play, print_scores
from parlour.core.game import Choices
from parlour.games.robots.game import GAME
from parlour.games.robots.rules import LARGEST, SMALLEST


def configure(parser: Parser) -> None:
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    parser.add_argument("--guard", action="store_true", help="refuse a fatal move while there is a safe one")
    add_compact_option(parser, "17x17")
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: Parser) -> None:
    """Add the options that `parlour bench` takes too."""
    size = field_size(SMALLEST, LARGEST)
    parser.add_argument("--size", metavar="ROWSxCOLS", type=size, help="another field than 21x78 (unranked)")


def choices(args: argparse.Namespace) -> Choices:
    return given(args, "size", "field", "guard")


def run(args: argparse.Namespace) -> None:
    if args.scores:
        print_scores(args.profile(), GAME)
    else:
        play(args, GAME, choices(args))
