"""Play a recorded game back, or export it as an asciicast."""

import argparse
from pathlib import Path

from parlour.cli.filing import file_waiting
from parlour.cli.home import Home, home_of
from parlour.cli.records import read_record
from parlour.cli.scores import complain
from parlour.cli.sitting import Sitting
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store.files import write_text
from parlour.terminal.cast import asciicast
from parlour.terminal.replay import Replay


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a record (default: your last game)")
    parser.add_argument("--cast", metavar="FILE", help="write an asciicast to this file, and show nothing")
    parser.add_argument("--record", metavar="FILE", help="write the record to this file, and show nothing")


def run(args: argparse.Namespace) -> None:
    game, match, *_ = last_game(home_of(args)) if args.file is None else read_record(Path(args.file))
    if args.cast:
        write_text(Path(args.cast), "".join(f"{line}\n" for line in asciicast(game, match)))
    if args.record:
        write_text(Path(args.record), record.dump(match))
    if not (args.cast or args.record):
        with Sitting(args) as sitting:
            Replay(sitting.terminal, game, match).run()


def last_game(home: Home) -> record.Record:
    file_waiting(home, complain)
    number = home.scores().last_game(home.player)
    if number is None:
        raise ParlourError("you have no finished game to replay yet")
    return record.load(home.scores().record(number), find_game)
