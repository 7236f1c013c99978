"""Steer a growing worm to the numbers, and do not bite yourself."""

import argparse

from parlour.cli import unfinished
from parlour.cli.parser import add_game_options, field_size
from parlour.cli.playing import Series, new_setup, record_path
from parlour.cli.scores import print_tables
from parlour.cli.sitting import Sitting
from parlour.core.frame import Size
from parlour.core.rules import Options, Setup
from parlour.games.worm.game import GAME
from parlour.games.worm.rules import LARGEST, SMALLEST
from parlour.games.worm.screen import field_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-a", "--auto", action="store_true", help="start in auto mode, and play game after game"
    )
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--classic", action="store_true", help="walls kill, and a number adds one cell")
    parser.add_argument(
        "--size",
        metavar="ROWSxCOLS",
        type=field_size(SMALLEST, LARGEST, even=True),
        help="this field, and not the whole terminal (unranked)",
    )


def rules_from(args: argparse.Namespace, terminal: Size) -> Options:
    rows, cols = args.size or (min(max(side, SMALLEST), LARGEST) for side in field_for(terminal))
    return {"rows": rows, "cols": cols, "classic": args.classic}


def run(args: argparse.Namespace) -> None:
    if args.scores:
        print_tables(args, GAME)
    else:
        with Sitting(args) as sitting:
            play(sitting, args)


def play(sitting: Sitting, args: argparse.Namespace) -> None:
    def fresh() -> Setup:
        options = {**rules_from(args, sitting.terminal.size), "auto": args.auto}
        return new_setup(sitting, GAME, options, args.seed, "started with --size" if args.size else "")

    if not args.bare or unfinished.offer(sitting, GAME):
        Series(sitting, GAME, record_path(args), endless=args.auto).play(fresh)
