"""Escape the robots by making them crash into each other."""

import argparse

from parlour.cli import unfinished
from parlour.cli.parser import add_game_options, field_size
from parlour.cli.playing import Series, new_setup, record_path
from parlour.cli.scores import print_tables
from parlour.cli.sitting import Sitting
from parlour.core.frame import Size
from parlour.core.rules import Options, Setup
from parlour.games.robots.game import GAME
from parlour.games.robots.rules import FIELD, LARGEST, SMALLEST


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    parser.add_argument("--guard", action="store_true", help="refuse a fatal move while there is a safe one")
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        metavar="ROWSxCOLS",
        type=field_size(SMALLEST, LARGEST),
        help="another field than 21x78 (unranked)",
    )


def rules_from(args: argparse.Namespace, terminal: Size) -> Options:
    fitting = min(terminal.rows - 3, FIELD[0]), min(terminal.cols - 2, FIELD[1])
    rows, cols = args.size or (max(side, SMALLEST) for side in fitting)
    return {"rows": rows, "cols": cols}


def run(args: argparse.Namespace) -> None:
    if args.scores:
        print_tables(args, GAME)
    else:
        with Sitting(args) as sitting:
            play(sitting, args)


def play(sitting: Sitting, args: argparse.Namespace) -> None:
    def fresh() -> Setup:
        options = rules_from(args, sitting.terminal.size)
        cramped = "" if (options["rows"], options["cols"]) == FIELD else "the terminal is smaller than 80x24"
        guard = args.guard or sitting.home.settings.guard
        unranked = "started with --size" if args.size else cramped
        return new_setup(sitting, GAME, {**options, "guard": guard}, args.seed, unranked)

    if not args.bare or unfinished.offer(sitting, GAME):
        Series(sitting, GAME, record_path(args)).play(fresh)
