"""The command line's plumbing.

A command is a module with `configure(parser)` and `run(args)`, described by the first line of its docstring.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from parlour import __version__
from parlour.core.errors import ParlourError, UsageError
from parlour.core.text import printable

COMMANDS = (
    "hangman", "robots", "dots", "worm", "daily", "scores", "replay", "verify", "bench", "solve", "irc",
    "serve", "completion",
)  # fmt: skip
PROGRAMS = {"hangman": "hangman", "robots": "robots", "dots": "dots", "thew": "worm"}  # and their commands


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def command(name: str) -> ModuleType:
    """Commands are loaded one at a time, so that none slows the start of another."""
    return import_module(f"parlour.cli.{name}")


def command_name(word: str) -> str:
    """The worm may also be called by the name of its program."""
    return PROGRAMS.get(word, word)


def summary(name: str) -> str:
    return str(command(name).__doc__).partition("\n")[0]


def prepare(parser: argparse.ArgumentParser, name: str) -> argparse.ArgumentParser:
    parser.description = summary(name)
    parser.add_argument("--version", action="version", version=f"Parlour {__version__}")
    command(name).configure(parser)
    return parser


def whole_parser() -> argparse.ArgumentParser:
    """The parser of `parlour` with all its commands."""
    parser = prepare(Parser(prog="parlour"), "menu")
    commands = parser.add_subparsers(metavar="[COMMAND]", title="commands")
    for name in COMMANDS:
        prepare(commands.add_parser(name, help=summary(name)), name)
    return parser


def parse(
    name: str, words: Sequence[str] = (), parser: argparse.ArgumentParser | None = None
) -> argparse.Namespace:
    parser = prepare(parser or Parser(prog=f"parlour {name}"), name)
    parser.set_defaults(bare=not words, home=None)
    # Words may stand among the options, as in `hangman easy --seed 1 quiet`, unless there are subcommands.
    return parser.parse_args(words) if parser._subparsers else parser.parse_intermixed_args(words)


def conclude(program: str, work: Callable[[], None], usage_status: int = 2) -> NoReturn:
    """Do the work and exit; on a failure, with one line that names its cause."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115 (it lasts as long as the process)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        work()
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except (ParlourError, OSError) as error:
        print(f"{program}: {printable(str(error))}", file=sys.stderr)
        sys.exit(usage_status if isinstance(error, UsageError) else 1)
    sys.exit(0)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return read


def field_size(least: int, most: int, even: bool = False) -> Callable[[str], tuple[int, int]]:
    def read(text: str) -> tuple[int, int]:
        rows, cross, cols = text.lower().partition("x")
        if not cross:
            raise argparse.ArgumentTypeError(f"{text!r} is not ROWSxCOLS, such as 12x20")
        size = whole_number(least, most)(rows), whole_number(least, most)(cols)
        if even and (size[0] % 2 or size[1] % 2):
            raise argparse.ArgumentTypeError(f"{text} is odd; the rows and the columns must both be even")
        return size

    return read


def seed_text(text: str) -> str:
    if len(text) > 200:
        raise argparse.ArgumentTypeError("a seed has at most 200 characters")
    return text


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="TEXT", type=seed_text, help="the same game on every machine (unranked)"
    )
    parser.add_argument("--record", metavar="FILE", help="also write the finished game's record to this file")
