"""Find the best move in positions of dots, read as JSON lines from standard input."""

import argparse
import sys

from parlour.cli.parser import Parser, seconds


def configure(parser: Parser) -> None:
    parser.epilog = (
        'A position is {"rows": 2, "cols": 2, "drawn": [["h", 0, 0]]}, with "lead" if the mover is ahead or '
        'behind, and "seconds" if it has a time of its own. Each answer is {"move": ["h", ROW, COL], '
        '"value": MARGIN}; the value is null unless proved.'
    )
    parser.add_argument("game", choices=["dots"])
    parser.add_argument(
        "--seconds", metavar="S", type=seconds, help="the most for each position (its own, or 2)"
    )
    parser.add_argument("--all", action="store_true", help="also give the value of every open line")


def run(args: argparse.Namespace) -> None:
    from parlour.bots.solve import solve

    for answer in solve(sys.stdin.buffer, args.seconds, args.all):
        print(answer, flush=True)
