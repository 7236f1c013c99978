"""Go through a game of dots, and find the move that decided it."""

import argparse
import json

from parlour.app.visit import Visit
from parlour.cli.parser import Parser, add_record_options, seconds
from parlour.cli.running import chosen_record

_FOR_JSON = 5.0  # seconds


def configure(parser: Parser) -> None:
    add_record_options(parser)
    about = f"for the proofs (20; with --json, {_FOR_JSON:g})"
    parser.add_argument("--seconds", metavar="S", type=seconds, help=about)
    parser.add_argument("--json", action="store_true", help="print one line of JSON, and show nothing")


def run(args: argparse.Namespace) -> None:
    from parlour.app.dots import review
    from parlour.app.play import series
    from parlour.games.dots.game import GAME

    match = chosen_record(args, of_game=GAME.name).match

    def review_and_play(visit: Visit) -> None:
        if request := review.review(visit, match, args.seconds):
            series.play(visit, request)

    if args.json:
        print(json.dumps(review.as_json(match, args.seconds or _FOR_JSON)))
    else:
        args.at_terminal(review_and_play)
