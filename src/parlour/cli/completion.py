"""Print a shell's completion script for Parlour's commands."""

import argparse

from parlour.cli.parser import Parser, prepare, whole_parser
from parlour.games import PROGRAMS


def configure(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))
    parser.add_argument("program", nargs="?", choices=("parlour", *PROGRAMS), help="only this one")


def run(args: argparse.Namespace) -> None:
    import shtab

    parsers = [whole_parser(), *(prepare(Parser(prog=program), name) for program, name in PROGRAMS.items())]
    for parser in parsers:
        if args.program in (None, parser.prog):
            _mark_files(parser, shtab.FILE)
            print(shtab.complete(parser, args.shell))


def _mark_files(parser: Parser, files: object) -> None:
    for argument in parser.files:
        argument.complete = files  # type: ignore[attr-defined]
    for inner in parser.commands.values():
        _mark_files(inner, files)
