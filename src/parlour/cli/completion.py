"""Print a shell's completion script for Parlour's commands."""

import argparse

from parlour.cli.parser import PROGRAMS, Parser, prepare, whole_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))
    parser.add_argument("program", nargs="?", choices=("parlour", *PROGRAMS), help="only this one")


def run(args: argparse.Namespace) -> None:
    import shtab

    parsers = [whole_parser(), *(prepare(Parser(prog=program), name) for program, name in PROGRAMS.items())]
    for parser in parsers:
        if args.program in (None, parser.prog):
            _mark_files(parser, shtab.FILE)
            print(shtab.complete(parser, args.shell))


def _mark_files(parser: argparse.ArgumentParser, files: object) -> None:
    for action in parser._actions:
        if action.metavar == "FILE":
            action.complete = files  # type: ignore[attr-defined]
        elif isinstance(action.choices, dict):
            for inner in action.choices.values():
                _mark_files(inner, files)
