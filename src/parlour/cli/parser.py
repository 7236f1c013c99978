"""Parsing the command line.

A command is a module with `configure(parser)` and `run(args)`, described by the first line of its docstring.
Besides the command's own arguments, `args.profile()` gives the profile of whoever typed it, and
`args.at_terminal(flow)` runs a flow of `app` on their terminal.
"""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from parlour import __version__
from parlour.core import text
from parlour.core.errors import UsageError
from parlour.games import NAMES, PROGRAMS

_GROUPS = {
    "to play": (*NAMES, "daily"),
    "to look back": ("scores", "replay", "review", "analyse", "verify"),
    "for teachers": ("words",),
    "for hosts and admins": ("serve", "hall", "irc", "completion"),
    "for bot writers": ("bench", "tournament", "connect", "solve"),
}
COMMANDS = tuple(name for group in _GROUPS.values() for name in group)
_ABOUT = "Classic terminal games: hangman, robots, dots and the worm.\nWith no command, a menu."
# Flags that begin as one of an earlier release does. An abbreviation still means the earlier one.
_LATER_FLAGS = {
    "hangman": {"--word-column"},
    "serve": {"--word-column"},
    "irc": {"--language", "--word-column"},
    "dots": {"--program"},
    "worm": {"--compact"},
    "review": {"--size"},
    "bench": {"--against-program", "--jobs", "--seconds", "--watch"},
}
_LONGEST_SEED = 200
_A_DAY = 86400


class Parser(argparse.ArgumentParser):
    def __init__(self, hide_files: bool = False, **settings: Any) -> None:
        """With `hide_files`, the help leaves out the options that name a file or a module."""
        self.arguments: list[argparse.Action] = []
        self.files: list[argparse.Action] = []  # those of the arguments that name a file
        self.commands: dict[str, Parser] = {}
        self.hide_files = hide_files
        self.later_flags: set[str] = set()
        self._subcommands: Any = None
        super().__init__(**settings)

    def add_argument(self, *flags: str, **settings: Any) -> argparse.Action:
        self.arguments.append(super().add_argument(*flags, **settings))
        return self.arguments[-1]

    def add_file(self, *flags: str, **settings: Any) -> None:
        if self.hide_files:
            settings["help"] = argparse.SUPPRESS
        self.files.append(self.add_argument(*flags, metavar="FILE", **settings))

    def add_module(self, *flags: str, **settings: Any) -> None:
        if self.hide_files:
            settings["help"] = argparse.SUPPRESS
        self.add_argument(*flags, metavar="MODULE:FUNCTION", **settings)

    def add_hall_folder(self) -> None:
        if not self.hide_files:
            self.add_argument(
                "--folder", dest="hall_folder", metavar="DIR", help="read from this hall's folder"
            )

    def add_version(self) -> None:
        self.add_argument("--version", action="version", version=f"Parlour {__version__}")

    def expect_commands(self, **settings: Any) -> None:
        self._subcommands = self.add_subparsers(**settings)

    def add_command(self, name: str, about: str) -> "Parser":
        self.commands[name] = self._subcommands.add_parser(name, help=about)
        return self.commands[name]

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def command(name: str) -> ModuleType:
    """A command's module. They are loaded one at a time, so that none slows the start of another."""
    return import_module(f"parlour.cli.games.{name}" if name in NAMES else f"parlour.cli.{name}")


def command_name(word: str) -> str:
    """The name of a game's command, given that or the name of its program, such as thew."""
    return PROGRAMS.get(word, word)


def summary(name: str) -> str:
    return str(command(name).__doc__).partition("\n")[0]


def prepare(parser: Parser, name: str) -> Parser:
    parser.description = summary(name)
    parser.later_flags = _LATER_FLAGS.get(name, set())
    parser.add_version()
    command(name).configure(parser)
    return parser


def whole_parser(commands_help: str | None = None) -> Parser:
    """The parser of `parlour` with all its commands."""
    parser = Parser(
        prog="parlour",
        usage="%(prog)s [COMMAND] ...",
        description=_ABOUT,
        epilog=f"{_commands_by_group()}\n\nEach command has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_version()
    parser.expect_commands(prog="parlour", metavar="COMMAND", help=commands_help)
    for name in COMMANDS:
        prepare(parser.add_command(name, summary(name)), name)
    return parser


def _commands_by_group() -> str:
    """The help's list of commands, in groups, which argparse cannot make."""
    import textwrap

    lines = []
    for title, names in _GROUPS.items():
        lines.append(f"\n{title}:")
        for name in names:
            lines += textwrap.wrap(f"  {name:12}{summary(name)}", 79, subsequent_indent=" " * 14)
    return "\n".join(lines).strip()


@cache
def parser_of(name: str, program: str, hide_files: bool) -> Parser:
    """One command's parser. It is cached, so that a hall's visitors share the fork server's."""
    return prepare(Parser(prog=program, hide_files=hide_files), name)


def parse(parser: Parser, words: Sequence[str]) -> argparse.Namespace:
    innermost = next((parser.commands[word] for word in words if word in parser.commands), parser)
    flags = [flag for argument in innermost.arguments for flag in argument.option_strings]
    words = [_spelt_out(word, flags, parser.later_flags) for word in words]
    if parser.commands:
        return parser.parse_args(words)
    return parser.parse_intermixed_args(words)  # as in `hangman easy --seed 1 quiet`


def _spelt_out(word: str, flags: Sequence[str], later_flags: set[str]) -> str:
    """A word, with an abbreviation that only a later flag has made ambiguous written in full."""
    start, equals, value = word.partition("=")
    fitting = {flag for flag in flags if flag.startswith(start)}
    older = fitting - later_flags
    if len(start) > len("--") and start not in flags and len(older) == 1 < len(fitting):
        return older.pop() + equals + value
    return word


def explain(words: Sequence[str]) -> NoReturn:
    """Answer words that name no command, which are --help, --version or a mistake."""
    parser = whole_parser(argparse.SUPPRESS)  # the epilog lists them, in groups
    parser.parse_args(words)
    parser.error("the command comes first")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        try:
            return text.whole_number(word, least, most)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def field_size(least: int, most: int, even: bool = False) -> Callable[[str], tuple[int, int]]:
    def read(word: str) -> tuple[int, int]:
        sides = word.lower().split("x", 1)
        if len(sides) != 2:
            raise argparse.ArgumentTypeError(f"{word!r} is not ROWSxCOLS, such as 12x20")
        rows, cols = map(whole_number(least, most), sides)
        if even and (rows % 2 or cols % 2):
            raise argparse.ArgumentTypeError(f"{word} is odd; the rows and the columns must both be even")
        return rows, cols

    return read


def seconds(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) <= _A_DAY:
            return float(word)
    raise argparse.ArgumentTypeError(f"{word!r} is not a number of seconds above 0, up to {_A_DAY}")


def seed_text(word: str) -> str:
    if len(word) > _LONGEST_SEED:
        raise argparse.ArgumentTypeError(f"a seed has at most {_LONGEST_SEED} characters")
    return word


def add_game_options(parser: Parser) -> None:
    parser.add_argument(
        "--seed", metavar="TEXT", type=seed_text, help="the same game on every machine (unranked)"
    )
    parser.add_file("--record", help="also write the finished game's record to this file")


def add_compact_option(parser: Parser, size: str) -> None:
    about = f"a field of {size}, with its own tables"
    parser.add_argument("--compact", dest="field", action="store_const", const="compact", help=about)


def add_record_options(parser: Parser) -> None:
    parser.add_file("file", nargs="?", help="a record (default: your last game)")
    parser.add_argument(
        "--game",
        dest="number",
        metavar="NUMBER",
        type=whole_number(1, 10**15),
        help="a kept game, by its number in `parlour scores`",
    )
    parser.add_hall_folder()


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that were given, as choices. What is left out, the settings may decide."""
    return {name: value for name in names if (value := getattr(args, name, None)) not in (None, False)}
