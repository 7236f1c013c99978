"""Dots and boxes, against the computer or another user."""

import argparse
import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from parlour.cli import unfinished
from parlour.cli.home import Home, home_of
from parlour.cli.parser import add_game_options, whole_number
from parlour.cli.playing import Series, new_setup, record_path
from parlour.cli.records import read_record
from parlour.cli.scores import print_tables
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError, UsageError
from parlour.core.frame import Size
from parlour.core.record import Record
from parlour.core.rules import COMPUTER, Options, Setup
from parlour.core.text import is_initial
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import LEVELS, MOST_COLS, MOST_ROWS, SMALLEST

SAVE = "~/dots.save"
RANGES = {"length": (SMALLEST, MOST_ROWS), "width": (SMALLEST, MOST_COLS), "level": (LEVELS[0], LEVELS[-1])}


class Plan(NamedTuple):
    """The game that is asked for."""

    length: int = 5
    width: int = 5
    level: int = 1
    initial: str = ""

    def initial_at(self, home: Home) -> str:
        return self.initial or home.settings.initial or home.player[0].upper()[0]


def configure(parser: argparse.ArgumentParser) -> None:
    forms = ("[LENGTH WIDTH LEVEL [C]] [options]", "2 LOGIN [TTY]", "-r [FILE]", "-s")
    parser.usage = "\n       ".join(f"%(prog)s {form}" for form in forms)
    parser.epilog = (
        "With no arguments, a menu. `2 LOGIN` invites a user of this machine, or accepts their invitation."
    )
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    parser.add_argument(
        "-r",
        "--restore",
        nargs="?",
        const=SAVE,
        metavar="FILE",
        help=f"continue a saved game (default: {SAVE})",
    )
    parser.add_argument("--hotseat", action="store_true", help="two people share the keyboard")
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="LENGTH WIDTH LEVEL [C]",
        help="rows and columns of boxes, the computer's level from 0 to 3, and your initial",
    )
    parser.add_argument("--second", action="store_true", help="the computer moves first")


def read_field(name: str, text: str) -> int | str:
    """One field of a plan, as it was typed."""
    if name == "initial":
        text = unicodedata.normalize("NFC", text)
        if not is_initial(text):
            raise UsageError(f"the initial must be one character, not {text!r}")
        return text
    try:
        return whole_number(*RANGES[name])(text)
    except argparse.ArgumentTypeError as error:
        raise UsageError(f"bad {name}: {error}") from None


def _plan(words: list[str], hotseat: bool = False) -> Plan:
    if len(words) not in (0, 3, 4) and not (hotseat and len(words) == 2):
        raise UsageError("give LENGTH WIDTH LEVEL [C], such as `5 9 0 F`, or 2 LOGIN [TTY]")
    return Plan._make([*map(read_field, Plan._fields, words), *Plan()[len(words) :]])


def rules_from(args: argparse.Namespace, terminal: Size) -> Options:
    plan = _plan(args.words)
    return {"rows": plan.length, "cols": plan.width, "level": plan.level}


def initials(first: str, second: str, keep_first: bool = True) -> str:
    """Two initials that can be told apart."""
    if first.upper() != second.upper():
        return first + second
    other = "X" if first.upper() != "X" else "O"
    return first + other if keep_first else other + second


def run(args: argparse.Namespace) -> None:
    words = args.words
    inviting = len(words) in (2, 3) and words[0] == "2" and not words[1].lstrip("-").isdigit()
    if args.scores:
        print_tables(args, GAME)
    elif args.restore is not None:
        if words:
            raise UsageError("a saved game has its own board and level")
        saved = read_save(args.restore)
        with Sitting(args) as sitting:
            Series(sitting, GAME, record_path(args)).restore(saved)
    elif inviting:
        from parlour.cli.challenge import Challenge

        challenge = Challenge(home_of(args), *words[1:])
        with Sitting(args) as sitting:
            challenge.play(sitting, Plan(), record_path(args))
    else:
        _plan(words, args.hotseat)  # a mistake is an error before the screen is touched
        with Sitting(args) as sitting:
            play(sitting, args)


def play(sitting: Sitting, args: argparse.Namespace) -> None:
    if not args.bare:
        start(sitting, args, _plan(args.words, args.hotseat), args.hotseat)
    elif unfinished.offer(sitting, GAME):
        from parlour.cli.dots_menu import dots_menu

        dots_menu(sitting, args)


def start(sitting: Sitting, args: argparse.Namespace, plan: Plan, hotseat: bool = False) -> None:
    def fresh() -> Setup:
        board, mine = {"rows": plan.length, "cols": plan.width}, plan.initial_at(sitting.home)
        if hotseat:
            options = {**board, "initials": "AB", "hotseat": True}
            return new_setup(sitting, GAME, options, args.seed, players=("Player A", "Player B"))
        both = initials("C", mine, keep_first=False) if args.second else initials(mine, "C")
        players = (sitting.home.player, COMPUTER)[:: -1 if args.second else 1]
        return new_setup(
            sitting, GAME, {**board, "level": plan.level, "initials": both}, args.seed, players=players
        )

    Series(sitting, GAME, record_path(args)).play(fresh)


def read_save(name: str) -> Record:
    game, match, *_ = saved = read_record(Path(os.path.expanduser(name)))
    if game is not GAME:
        raise ParlourError(f"{name} is a game of {game.name}, not of dots")
    if COMPUTER not in match.setup.players:
        raise ParlourError(f"{name} is a game between two people, which cannot be continued")
    if match.status().ending:
        raise ParlourError(f"{name} is a finished game; `parlour replay` shows it")
    return saved
