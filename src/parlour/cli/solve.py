"""Find the best move in positions of dots, read as JSON lines from standard input."""

import argparse
import sys

from parlour.cli.parser import Parser, seconds


def configure(parser: Parser) -> None:
    parser.epilog = (
        'A position is {"rows": 2, "cols": 2, "drawn": [["h", 0, 0]]}, with "lead" if the mover is ahead or '
        'behind. Each answer is {"move": ["h", ROW, COL], "value": MARGIN}; the value is null unless proved.'
    )
    parser.add_argument("game", choices=["dots"])
    parser.add_argument("--seconds", metavar="S", type=seconds, default=2.0, help="for each position (2)")


def run(args: argparse.Namespace) -> None:
    from parlour.bots.solve import solve

    for answer in solve(sys.stdin.buffer, args.seconds):
        print(answer, flush=True)
