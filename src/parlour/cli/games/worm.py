"""Steer a growing worm to the numbers, and do not bite yourself."""

import argparse

from parlour.cli.parser import Parser, add_compact_option, add_game_options, field_size, given
from parlour.cli.running import play, print_scores
from parlour.core.game import Choices
from parlour.games.worm.game import GAME
from parlour.games.worm.rules import LARGEST, SMALLEST


def configure(parser: Parser) -> None:
    parser.add_argument(
        "-a", "--auto", action="store_true", help="start in auto mode, and play game after game"
    )
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    add_compact_option(parser, "16x16")
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: Parser) -> None:
    """Add the options that `parlour bench` takes too."""
    parser.add_argument("--classic", action="store_true", help="walls kill, and a number adds one cell")
    parser.add_argument(
        "--size",
        metavar="ROWSxCOLS",
        type=field_size(SMALLEST, LARGEST, even=True),
        help="this field, and not the whole terminal (unranked)",
    )


def choices(args: argparse.Namespace) -> Choices:
    return given(args, "size", "field", "classic", "auto")


def run(args: argparse.Namespace) -> None:
    if args.scores:
        print_scores(args.profile(), GAME)
    else:
        play(args, GAME, choices(args))
