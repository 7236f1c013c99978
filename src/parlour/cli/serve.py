"""Host Parlour for everyone over SSH."""

import argparse
import warnings
from functools import partial
from importlib.util import find_spec

from parlour.cli.parser import Parser, given, whole_number
from parlour.core.errors import ParlourError
from parlour.hall.policy import LARGEST_LIMIT, Policy

_PREPARATION = "parlour.cli.visitor:prepare"


def configure(parser: Parser) -> None:
    parser.epilog = "hall.toml in the folder has more settings, and `parlour hall` the operator's commands."
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=whole_number(0, 65535), default=2222, help="(%(default)s)")
    parser.add_argument("--folder", metavar="DIR", help="for the host key, names, games and scores")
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
        from parlour.app.moderation import Operator

        print(Operator(args.folder).release(args.release))
    else:
        _serve(args)


def _serve(args: argparse.Namespace) -> None:
    if not find_spec("asyncssh"):
        from parlour.extras import missing_extra

        raise ParlourError(missing_extra("ssh", "the hall"))
    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers that it offers to load

    from parlour.hall import launch, ssh

    doors = [partial(ssh.door, args.host, args.port)]
    launch.open_hall(args.folder, given(args, "players", "per_address", "idle"), doors, [_PREPARATION])
