"""Host Parlour for everyone over SSH."""

import argparse

from parlour.cli.parser import Parser, whole_number
from parlour.hall.hall import Limits


def configure(parser: Parser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=whole_number(0, 65535), default=2222, help="(%(default)s)")
    parser.add_argument("--folder", metavar="DIR", help="for the host key, names, games and scores")
    usual = Limits()
    for flag, metavar, default, meaning in (
        ("--players", "N", usual.players, "the most players at once"),
        ("--per-address", "N", usual.per_address, "the most players from one address"),
        ("--idle", "SECONDS", usual.idle, "the longest that a player may send nothing"),
    ):
        about = f"{meaning} ({default})"
        parser.add_argument(flag, metavar=metavar, type=whole_number(1, 10**6), default=default, help=about)
    parser.add_argument("--release", metavar="NAME", help="let the next key take this name, and exit")


def run(args: argparse.Namespace) -> None:
    from parlour.hall import launch

    if args.release is not None:
        print(launch.release(args.folder, args.release.lower()))
    else:
        launch.open_hall(args.folder, Limits(args.players, args.per_address, args.idle), args.host, args.port)
