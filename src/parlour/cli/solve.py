"""Find the best move in positions of dots, read as JSON lines from standard input."""

import argparse
import os
import sys

from parlour.cli.parser import Parser, seconds, whole_number

_MOST_JOBS = 256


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
    parser.add_argument(
        "--jobs", metavar="N", type=whole_number(1, _MOST_JOBS), help="cores for a hard proof (all)"
    )


def run(args: argparse.Namespace) -> None:
    from parlour.bots.solve import solve

    cores = args.jobs or os.cpu_count() or 1
    for answer in solve(sys.stdin.buffer, args.seconds, args.all, cores):
        print(answer, flush=True)
