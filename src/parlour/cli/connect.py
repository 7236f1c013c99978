"""Play a bot for dots in a hall, where people can challenge it."""

import argparse
import os
from contextlib import suppress
from urllib.parse import urlsplit

from parlour.cli.parser import Parser, seconds, whole_number
from parlour.cli.running import complain
from parlour.core.errors import UsageError
from parlour.games.dots.rules import LEVELS

_MOST_JOBS = 50  # as many games as a member may have
_GRACE = 30  # seconds; the hall keeps the clock, so only a bot that is stuck is stopped


def configure(parser: Parser) -> None:
    parser.epilog = "Give one of --bot, --program and --level, and put the bot's token in PARLOUR_TOKEN."
    add = parser.add_argument
    add("url", metavar="URL", help="the hall's address for browsers")
    parser.add_module("--bot", help="a Python function")
    add("--program", metavar="COMMAND", help="a program in any language")
    add("--level", metavar="N", type=whole_number(LEVELS[0], LEVELS[-1]), help="the computer, from 0 to 3")
    add("--seconds", metavar="S", type=seconds, default=2.0, help="for each move (2)")
    add(
        "--jobs",
        metavar="N",
        type=whole_number(1, _MOST_JOBS),
        default=4,
        help="moves to think of at once (4)",
    )
    add("--tournaments", action="store_true", help="also join every tournament that allows bots")


def run(args: argparse.Namespace) -> None:
    from parlour.bots.api_client import ApiClient
    from parlour.bots.connect import Connection
    from parlour.bots.program import TimeLimit

    source = _source(args)
    hall = ApiClient(_checked_url(args.url), _token())
    Connection(hall, source, TimeLimit(args.seconds, grace=_GRACE), args.jobs, complain).run(args.tournaments)


def _source(args: argparse.Namespace) -> str:
    from parlour.bots.loader import split_name
    from parlour.bots.program import FUNCTION, LEVEL

    if [args.bot, args.program, args.level].count(None) != 2:
        raise UsageError("give one of --bot, --program and --level")
    if args.bot is not None:
        split_name(args.bot)
        return f"{FUNCTION}{args.bot}"
    return f"{LEVEL}{args.level}" if args.program is None else str(args.program)


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username or " " in url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            return url
    raise UsageError(f"{url!r} is not a hall's address, such as https://games.example.org, with no path")


def _token() -> str:
    token = os.environ.pop("PARLOUR_TOKEN", "").strip()  # taken out, since the bot has no need of it
    if not (token.isascii() and token.isalnum()):
        raise UsageError("PARLOUR_TOKEN must hold the token that `parlour hall add-bot` printed")
    return token
