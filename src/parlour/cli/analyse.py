"""Play both sides of a position of dots, and see what each line leads to."""

import argparse
from functools import partial

from parlour.app.visit import Visit
from parlour.cli import dots_games
from parlour.cli.parser import Parser, seconds
from parlour.core.match import Match

_USUAL_SIZE = 5, 5


def configure(parser: Parser) -> None:
    dots_games.add_options(parser, without_a_file="an empty board")
    parser.add_argument("--seconds", metavar="S", type=seconds, help="to think about each position (24)")


def run(args: argparse.Namespace) -> None:
    from parlour.app.dots import importing
    from parlour.games.dots.coach.formats.size import checked_size
    from parlour.games.dots.coach.transcript import transcript_of

    def analyse(visit: Visit) -> None:
        if args.file is None and args.number is None:
            games = [importing.empty_board(checked_size(*args.size or _USUAL_SIZE))]
        else:
            chosen = dots_games.chosen(args, visit)
            games = [transcript_of(chosen)] if isinstance(chosen, Match) else chosen
        importing.open_games(visit, games, partial(importing.open_board, seconds=args.seconds))

    args.at_terminal(analyse)
