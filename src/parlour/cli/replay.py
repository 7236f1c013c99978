"""Play a recorded game back, or export it as an asciicast."""

import argparse

from parlour.app.results.replay import replay
from parlour.cli.parser import Parser, add_record_options
from parlour.cli.running import chosen_record
from parlour.files import write_pieces
from parlour.store.saves import write_record
from parlour.terminal.cast import asciicast


def configure(parser: Parser) -> None:
    add_record_options(parser)
    parser.add_file("--cast", help="write an asciicast to this file, and show nothing")
    parser.add_file("--record", help="write the record to this file, and show nothing")


def run(args: argparse.Namespace) -> None:
    profile = args.profile()
    found = chosen_record(args)
    if args.cast:
        write_pieces(profile.locate(args.cast), asciicast(found.game, found.match))
    if args.record:
        write_record(found.match, profile.locate(args.record))
    if not (args.cast or args.record):
        args.at_terminal(lambda visit: replay(visit, found.game, found.match))
