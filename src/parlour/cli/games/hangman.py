"""Guess words, arcade style: build chains, win flawless streaks, and keep your energy up."""

import argparse

from parlour.cli.parser import Parser, add_game_options, given
from parlour.cli.running import play, print_scores
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import Choices
from parlour.games.hangman.game import GAME, LEADERBOARDS
from parlour.games.hangman.rules import COLUMN_OPTIONS
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, language_code
from parlour.games.hangman.words.word_list import Reading

_WORDS = ("splash", "easy", "normal", "hard", "rank", "quiet")


def configure(parser: Parser) -> None:
    parser.usage = "%(prog)s [s<plash>] [e<asy> | n<ormal> | h<ard>] [r<ank>] [q<uiet>] [options]"
    add_rules(parser)
    add_columns(parser)
    add_game_options(parser)


def add_rules(parser: Parser) -> None:
    """Add the options that `parlour bench` takes too."""
    parser.add_argument(
        "switches",
        nargs="*",
        type=_word,
        metavar="WORD",
        help="splash: show a splash screen; easy, normal, hard: the mode, otherwise normal; rank: print the "
        "scores and exit; quiet: no sound. The first letters are enough. With no arguments at all, the mode "
        "is the one last chosen in the menu.",
    )
    add_language(parser)
    parser.add_file("--words", help="your own words and clues: a list, a table or a workbook (unranked)")


def add_language(parser: Parser) -> None:
    others = ", ".join(sorted(LANGUAGES.keys() - BUNDLED.keys()))
    about = f"the language: {', '.join(BUNDLED)}; or, for your own words, {others}"
    parser.add_argument("--language", metavar="CODE", type=language, choices=LANGUAGES, help=about)


def add_columns(parser: Parser) -> None:
    for flag, content in (("--word-column", "words"), ("--clue-column", "clues; 0 for none")):
        about = f"the name or number of the column with the {content}"
        parser.add_argument(flag, metavar="COLUMN", help=argparse.SUPPRESS if parser.hide_files else about)


def reading_of(args: argparse.Namespace, path: str | None) -> Reading:
    """How the flags say that the word file at this path is to be read."""
    if path is None and given(args, *COLUMN_OPTIONS):
        raise UsageError("--word-column and --clue-column go with --words")
    return Reading(args.language or "", args.word_column or "", args.clue_column or "")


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
    modes = [word for word in _WORDS if word in args.switches and word in LEADERBOARDS]
    if len(modes) > 1:
        raise UsageError(f"choose {modes[0]} or {modes[-1]}, not both")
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
    reading = reading_of(args, args.words)
    chosen = {**choices(args), **given(args, *COLUMN_OPTIONS), "header_sets_language": not reading.language}
    if "rank" not in chosen:
        play(args, GAME, chosen)
    elif "mode" in chosen:
        print_scores(args.profile(), GAME, [LEADERBOARDS[chosen["mode"]]])
    else:
        print_scores(args.profile(), GAME)
