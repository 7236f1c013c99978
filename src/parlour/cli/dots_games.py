"""What `review` and `analyse` are given: a record, a kept game, or a file of games from elsewhere."""

import argparse
from typing import TYPE_CHECKING

from parlour.app.visit import Visit
from parlour.cli.parser import Parser, add_record_options, field_size
from parlour.cli.running import chosen_record
from parlour.core.errors import ParlourError, UsageError
from parlour.core.match import Match

if TYPE_CHECKING:
    from parlour.games.dots.coach.transcript import Transcript


def add_options(parser: Parser, without_a_file: str) -> None:
    about = f"a record, a Little Golem download, a list of moves or a diagram (default: {without_a_file})"
    add_record_options(parser)
    parser.files[-1].help = about
    size = field_size(1, 30)
    parser.add_argument("--size", metavar="ROWSxCOLS", type=size, help="in boxes, if the file does not say")


def chosen(args: argparse.Namespace, visit: Visit | None = None) -> "Match | list[Transcript]":
    """One of our own games, or those of a file from elsewhere. A `visit` can be asked for their size."""
    from parlour.app.results.dailies import check_no_spoiler
    from parlour.core import record
    from parlour.files import read_text
    from parlour.games import find_game

    if args.file is None:
        return _of_dots(chosen_record(args, of_game="dots").match)
    profile = args.profile()
    path = profile.locate(args.file)
    text = read_text(path, record.MOST_BYTES)  # just once, since it may be a pipe
    is_a_record = text.lstrip().startswith("{")
    if is_a_record and args.number is not None:
        raise UsageError("give a record or --game, not both")
    try:
        if not is_a_record:
            return _from_elsewhere(text, args, visit)
        found = record.load(text, find_game)
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
    check_no_spoiler(profile, found.game, found.match.setup)
    return _of_dots(found.match)


def _of_dots(match: Match) -> Match:
    if match.setup.game != "dots":
        raise ParlourError(f"only dots can be reviewed or analysed, and this is a game of {match.setup.game}")
    return match


def _from_elsewhere(text: str, args: argparse.Namespace, visit: Visit | None) -> "list[Transcript]":
    from parlour.app.dots.importing import read_asking
    from parlour.games.dots.coach.formats.size import SizeUnknown, checked_size
    from parlour.games.dots.coach.formats.text import read_games

    try:
        if visit and not args.size:
            games = read_asking(visit, text)
        else:
            games = read_games(text, checked_size(*args.size) if args.size else None)
    except SizeUnknown as error:
        raise ParlourError(f"{error}; give its size in boxes, as in --size 5x5") from None
    if args.number is None or not games:
        return games
    if args.number > len(games):
        raise ParlourError(f"there is no game number {args.number} in it, since it has only {len(games)}")
    return [games[args.number - 1]]
