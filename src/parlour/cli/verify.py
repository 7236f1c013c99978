"""Play a record through the rules, and print its game, its score and whether it was assisted."""

import argparse
from pathlib import Path

from parlour.app.replay import verdict
from parlour.cli.parser import Parser
from parlour.cli.running import say
from parlour.store.saves import read_record


def configure(parser: Parser) -> None:
    parser.add_file("file", help="a record, as --record writes it")


def run(args: argparse.Namespace) -> None:
    say(verdict(read_record(Path(args.file)), args.file))
