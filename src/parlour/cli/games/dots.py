"""Dots and boxes, against the computer or another user."""

import argparse
import sys

from parlour.app.play.request import Request
from parlour.app.play.series import restore
from parlour.cli.parser import Parser, add_game_options, given
from parlour.cli.running import play, print_scores
from parlour.core.errors import UsageError
from parlour.core.game import Choices
from parlour.games.dots.choices import HOTSEAT, MANUAL_NAMES, SAVE, read_choice
from parlour.games.dots.game import GAME


def configure(parser: Parser) -> None:
    forms = ["[LENGTH WIDTH LEVEL [C]] [options]", "2 LOGIN [TTY]", "-r [FILE]", "-s"]
    inviting = "`2 LOGIN` invites a user of this machine"
    if parser.hide_files:  # in a hall
        forms = [forms[0], "2 NAME", "-s"]
        inviting = "`2 NAME` invites another visitor"
    parser.usage = "\n       ".join(f"%(prog)s {form}" for form in forms)
    parser.epilog = f"With no arguments, a menu. {inviting}, or accepts their invitation."
    parser.add_argument("-s", "--scores", action="store_true", help="print the scores and exit")
    parser.add_file("-r", "--restore", nargs="?", const=SAVE, help=f"continue a saved game (default: {SAVE})")
    parser.add_argument("--hotseat", action="store_true", help="two people share the keyboard")
    parser.add_argument(
        "--practice", action="store_true", help="with a coach, and an opponent who adapts to you (unranked)"
    )
    parser.add_module("--bot", dest="against", help="play against a bot of your own (unranked)")
    in_any_language = argparse.SUPPRESS if parser.hide_files else "like --bot, for a program in any language"
    parser.add_argument("--program", metavar="COMMAND", help=in_any_language)
    add_rules(parser)
    parser.set_defaults(needs_level=True)  # as the manual says; `parlour bench` does without
    add_game_options(parser)


def add_rules(parser: Parser) -> None:
    """Add the options that `parlour bench` takes too."""
    parser.add_argument(
        "words",
        nargs="*",
        metavar="LENGTH WIDTH LEVEL [C]",
        help="rows and columns of boxes, the computer's level from 0 to 3, and your initial",
    )
    parser.add_argument("--second", action="store_true", help="the computer moves first")


def choices(args: argparse.Namespace) -> Choices:
    hotseat = getattr(args, "hotseat", False)
    practice = getattr(args, "practice", False)
    if hotseat and practice:
        raise UsageError("practice is against the computer, so it cannot be --hotseat")
    needs_level = getattr(args, "needs_level", False) and not (hotseat or practice or _has_own_bot(args))
    counts = (0, 3, 4) if needs_level else (0, 2, 3, 4)
    if len(args.words) not in counts:
        raise UsageError("give LENGTH WIDTH LEVEL, such as `5 5 1`; --help has the other forms")
    chosen = {
        choice: read_choice(choice, word) for choice, word in zip(MANUAL_NAMES, args.words, strict=False)
    }
    return {**chosen, **HOTSEAT} if hotseat else {**chosen, **given(args, "second", "practice")}


def run(args: argparse.Namespace) -> None:
    words = args.words
    request = Request(GAME, record_to=args.record)
    inviting = len(words) in (2, 3) and words[0] == "2" and not words[1].lstrip("-").isdigit()
    if _has_own_bot(args):
        if args.against is not None and args.program is not None:
            raise UsageError("give --bot or --program, not both")
        if args.scores or args.hotseat or args.practice or inviting or args.restore is not None:
            raise UsageError("--bot and --program start a new game between you and the bot, and nothing else")
        _play_own_bot(args, request._replace(choices=choices(args), seed=args.seed))
    elif args.scores:
        print_scores(args.profile(), GAME)
    elif args.restore is not None:
        if words:
            raise UsageError("a saved game has its own board and level")
        args.at_terminal(lambda visit: restore(visit, request, args.restore))
    elif inviting:
        from parlour.app.versus.invite import invite

        args.at_terminal(lambda visit: invite(visit, request, *words[1:]))
    else:
        play(args, GAME, choices(args))


def _has_own_bot(args: argparse.Namespace) -> bool:
    return args.against is not None or args.program is not None


def _play_own_bot(args: argparse.Namespace, request: Request) -> None:
    from io import StringIO

    from parlour.app.dots.own_bot import load_opponent, play_against_bot
    from parlour.bots.loader import showing_traceback

    printed = StringIO()
    with showing_traceback():
        opponent = load_opponent(args.profile(), args.against, args.program)
        try:
            args.at_terminal(lambda visit: play_against_bot(visit, request, opponent, printed))
        finally:
            sys.stderr.write(printed.getvalue())
