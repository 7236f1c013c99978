"""Host Parlour for everyone over SSH."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from parlour.cli.parser import whole_number
from parlour.core.errors import ParlourError
from parlour.games import NAMES
from parlour.hall.hall import Hall, Limits
from parlour.hall.names import Names
from parlour.store.lock import lock

_COMMANDS = (*NAMES, "thew", "daily", "scores")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=whole_number(0, 65535), default=2222, help="(%(default)s)")
    parser.add_argument("--folder", metavar="DIR", help="for the host key, names, games and scores")
    for name, metavar, meaning in (
        ("players", "N", "the most players at once"),
        ("per_address", "N", "the most players from one address"),
        ("idle", "SECONDS", "the longest that a player may send nothing"),
    ):
        parser.add_argument(
            f"--{name.replace('_', '-')}", metavar=metavar, type=whole_number(1, 10**6),
            default=Limits._field_defaults[name], help=f"{meaning} (%(default)s)",
        )  # fmt: skip
    parser.add_argument("--release", metavar="NAME", help="let the next key take this name, and exit")


def run(args: argparse.Namespace) -> None:
    folder = Path(args.folder or platformdirs.user_data_path("parlour") / "hall").resolve()
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if args.release is not None:
        Names(folder).release(args.release.lower())
        print(f"Released {args.release.lower()}. The next key to use the name gets its scores and games.")
        return
    if not find_spec("asyncssh"):
        install = f"{sys.executable} -m pip install '.[ssh]'"
        raise ParlourError(f"the hall needs the extra `ssh`: in Parlour's source folder, run {install}")
    if not lock(os.open(folder, os.O_RDONLY)):
        raise ParlourError(f"another hall is using {folder}; give this one its own --folder")

    import asyncio
    import logging
    import warnings

    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers that it offers to load

    from parlour.hall.server import serve

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("parlour").setLevel(logging.INFO)
    limits = Limits(args.players, args.per_address, args.idle)
    hall = Hall(folder, limits, [sys.executable, "-P", "-m", "parlour.cli.visitor"], _COMMANDS)
    asyncio.run(serve(hall, args.host, args.port))
