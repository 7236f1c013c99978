"""Go through a game of dots, and find the move that decided it."""

import argparse
import json
from functools import partial

from parlour.app.visit import Visit
from parlour.cli import dots_games
from parlour.cli.parser import Parser, seconds
from parlour.cli.running import say
from parlour.core.errors import UsageError
from parlour.core.game import Effort
from parlour.core.match import Match

_FOR_JSON = 5.0  # seconds


def configure(parser: Parser) -> None:
    dots_games.add_options(parser, without_a_file="your last game")
    about = f"to think about each game (24; with --json, {_FOR_JSON:g})"
    parser.add_argument("--seconds", metavar="S", type=seconds, help=about)
    parser.add_argument("--json", action="store_true", help="print a line of JSON, and show nothing")
    parser.add_argument("--export", action="store_true", help="only print it in Little Golem's notation")


def run(args: argparse.Namespace) -> None:
    if args.json and args.export:
        raise UsageError("give --json or --export, not both")
    if args.json or args.export:
        _print(args)
    else:
        args.at_terminal(partial(_show, args))


def _show(args: argparse.Namespace, visit: Visit) -> None:
    from parlour.app.play.past_games import review_and_play

    chosen = dots_games.chosen(args, visit)
    if isinstance(chosen, Match):
        review_and_play(visit, chosen, args.seconds)
    else:
        from parlour.app.dots import importing

        importing.open_games(visit, chosen, partial(importing.review_or_analyse, seconds=args.seconds))


def _print(args: argparse.Namespace) -> None:
    from parlour.games.dots.coach import commentary
    from parlour.games.dots.coach.formats.text import write_game
    from parlour.games.dots.coach.judge import Judge, never
    from parlour.games.dots.coach.review import Review
    from parlour.games.dots.coach.transcript import transcript_of

    chosen = dots_games.chosen(args)
    games = [transcript_of(chosen)] if isinstance(chosen, Match) else chosen
    if args.export:
        say("\n\n".join(map(write_game, games)).split("\n"))
        return
    judge = Judge(Effort().megabytes)
    for game in games:
        review = Review(game, judge)
        list(review.work(args.seconds or _FOR_JSON, never))
        print(json.dumps(commentary.as_json(review)), flush=True)
