"""Guess words, arcade style: build chains, win flawless streaks, and keep your energy up."""

import argparse
import os

from parlour.cli import unfinished
from parlour.cli.parser import add_game_options
from parlour.cli.playing import Series, new_setup, record_path
from parlour.cli.scores import print_tables
from parlour.cli.sitting import Sitting
from parlour.core.errors import UsageError
from parlour.core.frame import Size, legend
from parlour.core.rules import Options
from parlour.games.hangman.gallows import draw_gallows
from parlour.games.hangman.game import BOARDS, GAME, own_words
from parlour.games.hangman.rules import FULL
from parlour.terminal.driver import Terminal
from parlour.terminal.menu import draw_logo

WORDS = ("splash", "easy", "hard", "rank", "quiet")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [s<plash>] [e<asy> | h<ard>] [r<ank>] [q<uiet>] [options]"
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "choices",
        nargs="*",
        type=_word,
        metavar="WORD",
        help="splash: show a splash screen; easy, hard: the mode, otherwise normal; rank: print the scores "
        "and exit; quiet: no sound. The first letters are enough.",
    )
    parser.add_argument("--words", metavar="FILE", help="your own words, one a line, in UTF-8 (unranked)")


def _word(text: str) -> str:
    for word in WORDS:
        if text and word.startswith(text.lower()):
            return word
    raise argparse.ArgumentTypeError(f"{text!r} is none of {', '.join(WORDS)}")


def _mode(args: argparse.Namespace) -> str | None:
    modes = [mode for mode in BOARDS if mode in args.choices]
    if len(modes) > 1:
        raise UsageError("choose easy or hard, not both")
    return modes[0] if modes else None


def rules_from(args: argparse.Namespace, terminal: Size) -> Options:
    words = {} if args.words is None else {"words": os.path.abspath(args.words)}
    return {"mode": _mode(args) or "normal", **words}


def run(args: argparse.Namespace) -> None:
    mode = _mode(args)
    if "rank" in args.choices:
        print_tables(args, GAME, (BOARDS[mode],) if mode else ())
        return
    if args.words is not None:
        own_words(os.path.abspath(args.words))  # a bad file is an error before the screen is touched
    with Sitting(args) as sitting:
        play(sitting, args)


def play(sitting: Sitting, args: argparse.Namespace) -> None:
    options = {**rules_from(args, sitting.terminal.size), "quiet": "quiet" in args.choices}
    series = Series(sitting, GAME, record_path(args))
    unranked = ""
    if "words" in options:
        unranked = "started with --words"
        if skipped := own_words(options["words"])[1]:
            sitting.warn(f"{args.words}: {skipped}")
            series.note = skipped.capitalize()
    if "splash" in args.choices and not _splash(sitting.terminal):
        return
    if not args.bare or unfinished.offer(sitting, GAME):
        series.play(lambda: new_setup(sitting, GAME, options, args.seed, unranked))


def _splash(terminal: Terminal) -> bool:
    """Whether the player wants to go on."""
    while True:
        frame = terminal.frame()
        frame.focus(Size(21, 78))
        draw_logo(frame, 0, "HANGMAN")
        frame.centre(6, ("Hangman: guess the word, and keep the chain alive", "faint"))
        draw_gallows(frame, 9, 31, FULL)
        frame.centre(20, *legend(("Any key", "starts"), ("Esc", "leaves")))
        terminal.paint(frame)
        if key := terminal.key():
            return key != "Esc"
