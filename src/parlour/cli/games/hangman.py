"""Guess words, arcade style: build chains, win flawless streaks, and keep your energy up."""

import argparse

from parlour.cli.parser import Parser, add_game_options, given
from parlour.cli.running import play, print_scores
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import Choices
from parlour.games.hangman.game import GAME, LEADERBOARDS
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, language_code

_WORDS = ("splash", "easy", "hard", "rank", "quiet")


def configure(parser: Parser) -> None:
    parser.usage = "%(prog)s [s<plash>] [e<asy> | h<ard>] [r<ank>] [q<uiet>] [options]"
    add_rules(parser)
    add_game_options(parser)


def add_rules(parser: Parser) -> None:
    """Add the options that `parlour bench` takes too."""
    parser.add_argument(
        "switches",
        nargs="*",
        type=_word,
        metavar="WORD",
        help="splash: show a splash screen; easy, hard: the mode, otherwise normal; rank: print the scores "
        "and exit; quiet: no sound. The first letters are enough.",
    )
    add_language(parser)
    parser.add_file("--words", help="your own words, one a line and perhaps with clues, in UTF-8 (unranked)")


def add_language(parser: Parser) -> None:
    others = ", ".join(sorted(LANGUAGES.keys() - BUNDLED.keys()))
    about = f"the language: {', '.join(BUNDLED)}; or, for your own words, {others}"
    parser.add_argument("--language", metavar="CODE", type=language, choices=LANGUAGES, help=about)


def language(text: str) -> str:
    try:
        return language_code(text)
    except ParlourError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _word(text: str) -> str:
    for word in _WORDS:
        if text and word.startswith(text.lower()):
            return word
    raise argparse.ArgumentTypeError(f"{text!r} is none of {', '.join(_WORDS)}")


def choices(args: argparse.Namespace) -> Choices:
    if "easy" in args.switches and "hard" in args.switches:
        raise UsageError("choose easy or hard, not both")
    if args.language not in (None, *BUNDLED) and args.words is None:
        name = LANGUAGES[args.language].name
        raise UsageError(f"Parlour has no {name} words of its own: give yours with --words")
    chosen = given(args, "words", "language")
    for word in args.switches:
        if word in LEADERBOARDS:
            chosen["mode"] = word
        else:
            chosen[word] = True
    return chosen


def run(args: argparse.Namespace) -> None:
    chosen = choices(args)
    if "rank" not in chosen:
        play(args, GAME, chosen)
    elif "mode" in chosen:
        print_scores(args.profile(), GAME, [LEADERBOARDS[chosen["mode"]]])
    else:
        print_scores(args.profile(), GAME)
