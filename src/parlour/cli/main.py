"""The five programs that Parlour installs."""

import sys
from typing import NoReturn

from parlour.cli.parser import COMMANDS, Parser, command, command_name, conclude, parse, whole_parser


def parlour() -> NoReturn:
    words = sys.argv[1:]
    if not words:
        _run("parlour", "menu", [])
    if (name := command_name(words[0])) in COMMANDS:
        _run(f"parlour {words[0]}", name, words[1:])
    conclude("parlour", lambda: _explain(words))


def hangman() -> NoReturn:
    _run("hangman", "hangman", sys.argv[1:])


def robots() -> NoReturn:
    _run("robots", "robots", sys.argv[1:])


def dots() -> NoReturn:
    _run("dots", "dots", sys.argv[1:])


def thew() -> NoReturn:
    _run("thew", "worm", sys.argv[1:])


def _run(program: str, name: str, words: list[str]) -> NoReturn:
    conclude(program, lambda: command(name).run(parse(name, words, Parser(prog=program))))


def _explain(words: list[str]) -> None:
    """What names no command is --help, --version or a mistake."""
    parser = whole_parser()
    parser.parse_args(words)
    parser.error("the command comes first")
