"""Play a record through the rules, and print its game, its score and whether it was assisted."""

import argparse
from pathlib import Path

from parlour.cli.records import read_record
from parlour.core.errors import ParlourError
from parlour.core.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, as --record writes it")


def run(args: argparse.Namespace) -> None:
    found = read_record(Path(args.file))
    setup, status = found.match.setup, found.match.status()
    scores = ", ".join(f"{score} ({player})" for player, score in status.scores.items())
    if not found.has_result:
        raise ParlourError(
            f"{args.file}: line {found.lines + 1}: the record stops before its result; "
            f"so far it is a legal game of {setup.game} with the score {scores}"
        )
    print(f"game: {setup.game}")
    print(printable(f"score: {scores}"))
    print(f"ending: {status.ending}")
    print(f"moves: {len(found.match.moves)}")
    print(f"assisted: {'yes' if status.assisted else 'no'}")
    if setup.unranked:
        print(printable(f"unranked: {setup.unranked[:100]}"))
