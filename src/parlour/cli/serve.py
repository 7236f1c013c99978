"""Host Parlour for everyone, over SSH and in browsers."""

import argparse
import os
import warnings
from functools import partial
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import PurePath
from typing import TYPE_CHECKING

from parlour.cli.games.hangman import add_columns, add_language, reading_of
from parlour.cli.parser import Parser, given, whole_number
from parlour.cli.running import complain
from parlour.core.errors import ParlourError, UsageError
from parlour.core.text import printable
from parlour.hall.policy import LARGEST_LIMIT, Policy

if TYPE_CHECKING:
    from parlour.hall.launch import Door

_PORT = whole_number(0, 65535)
_MOST_WORD_BYTES = 1_000_000  # each visitor who plays the list holds it in memory


def configure(parser: Parser) -> None:
    parser.epilog = "hall.toml in the folder has more settings, and `parlour hall` the operator's commands."
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=_PORT, default=2222, help="for SSH (%(default)s)")
    parser.add_argument("--web", metavar="PORT", type=_PORT, help="let browsers in too, on this port")
    parser.add_argument("--public-url", metavar="URL", help="where browsers reach it, behind a proxy")
    parser.add_argument(
        "--proxy", metavar="ADDRESS", type=ip_address, help="believe this proxy's X-Forwarded-For"
    )
    parser.add_argument("--folder", metavar="DIR", help="for the host key, names, games and scores")
    parser.add_file("--words", help="a list for hangman to put on the front page, such as a class's")
    add_language(parser)
    add_columns(parser)
    usual = Policy()
    for flag, metavar, about in (
        ("--players", "N", f"the most players at once ({usual.players})"),
        ("--per-address", "N", f"the most players from one address ({usual.per_address})"),
        ("--idle", "SECONDS", f"the longest that a player may send nothing ({usual.idle})"),
    ):
        parser.add_argument(flag, metavar=metavar, type=whole_number(1, LARGEST_LIMIT), help=about)
    parser.add_argument("--release", metavar="NAME", help="the same as `parlour hall release NAME`")


def run(args: argparse.Namespace) -> None:
    if args.release is not None:
        from parlour.hall.moderation import Operator

        print(Operator(args.folder).release(args.release))
    else:
        _serve(args)


def _serve(args: argparse.Namespace) -> None:
    from parlour.hall import launch

    if args.web is None and (args.public_url or args.proxy):
        raise UsageError("--public-url and --proxy go with --web")
    doors, preparations = [_own_list(args)], ["parlour.cli.ssh_visitor:prepare"]
    if args.web is None or find_spec("asyncssh"):  # a hall for browsers alone does without that extra
        doors.append(_ssh_door(args))
    if args.web is not None:
        doors.append(_web_door(args))
        preparations.insert(0, "parlour.cli.web_visitor:prepare")
    launch.open_hall(args.folder, given(args, "players", "per_address", "idle"), doors, preparations)


def _own_list(args: argparse.Namespace) -> "Door":
    """Read the word file, if one is named, and tell the operator how it was read."""
    from parlour.cli.words import describe
    from parlour.files import read_bytes
    from parlour.games.hangman.words.word_list import require_words, survey
    from parlour.hall.own_list import offered
    from parlour.store.hall.word_lists import Deck

    reading = reading_of(args, args.words)
    if args.words is None:
        if args.language:
            raise UsageError("--language goes with --words")
        return partial(offered, "", None)
    path = os.path.expanduser(args.words)
    found = survey(read_bytes(path, _MOST_WORD_BYTES), path, reading)
    require_words(path, found)
    for line in describe(found):
        complain(line)
    return partial(offered, printable(PurePath(path).stem), Deck(found.clues, found.language))


def _ssh_door(args: argparse.Namespace) -> "Door":
    _require("ssh", "the hall", "asyncssh", "anyascii")
    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers that it offers to load

    from parlour.hall.ssh import server

    return partial(server.door, args.host, args.port)


def _web_door(args: argparse.Namespace) -> "Door":
    _require("web", "--web", "aiohttp", "anyascii", "ifaddr", "segno")

    from parlour.app.home import routes
    from parlour.app.results.public import PublicRecords
    from parlour.web.guards import Site
    from parlour.web.server import door

    site = Site(args.host, args.web, args.public_url, args.proxy and str(args.proxy))
    entry = "parlour.cli.web_visitor:in_a_browser"
    return lambda hall: door(site, entry, routes.PLACES, PublicRecords(hall.folder), hall)


def _require(extra: str, by: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        from parlour.extras import missing_extra

        raise ParlourError(missing_extra(extra, by))
