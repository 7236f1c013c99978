"""Play a recorded game back, or export it as an asciicast."""

import argparse

from parlour.app.replay import find_record, replay
from parlour.cli.parser import Parser
from parlour.cli.running import at_terminal, complain
from parlour.store.files import write_text
from parlour.store.saves import write_record
from parlour.terminal.cast import asciicast


def configure(parser: Parser) -> None:
    parser.add_file("file", nargs="?", help="a record (default: your last game)")
    parser.add_file("--cast", help="write an asciicast to this file, and show nothing")
    parser.add_file("--record", help="write the record to this file, and show nothing")


def run(args: argparse.Namespace) -> None:
    profile = args.profile()
    found = find_record(profile, args.file, complain)
    if args.cast:
        write_text(
            profile.locate(args.cast), "".join(f"{line}\n" for line in asciicast(found.game, found.match))
        )
    if args.record:
        write_record(found.match, profile.locate(args.record))
    if not (args.cast or args.record):
        at_terminal(args.profile(), lambda visit: replay(visit, found))
