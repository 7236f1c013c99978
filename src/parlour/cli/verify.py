"""Play a record through the rules, and print its game, its score and whether it was assisted."""

import argparse

from parlour.app.results.replay import verification_report
from parlour.cli.parser import Parser, add_record_options
from parlour.cli.running import chosen_record, say


def configure(parser: Parser) -> None:
    add_record_options(parser)


def run(args: argparse.Namespace) -> None:
    say(verification_report(chosen_record(args, to_be_shown=False), args.file or "the game"))
