"""Opening the hall, and releasing a name."""

import asyncio
import logging
import os
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from parlour.core.errors import ParlourError
from parlour.games import NAMES, PROGRAMS
from parlour.hall.hall import Hall, Limits
from parlour.hall.names import Names

_PROGRAM = [sys.executable, "-P", "-m", "parlour.cli.visitor"]
_COMMANDS = tuple(dict.fromkeys([*NAMES, *PROGRAMS, "daily", "scores"]))


def release(folder_name: str | None, name: str) -> str:
    Names(_folder(folder_name)).release(name)
    return f"Released {name}. The next key to use the name gets its scores and games."


def open_hall(folder_name: str | None, limits: Limits, host: str, port: int) -> None:
    folder = _folder(folder_name)
    if not find_spec("asyncssh"):
        install = f"{sys.executable} -m pip install '.[ssh]'"
        raise ParlourError(f"the hall needs the extra `ssh`: in Parlour's source folder, run {install}")
    _lock(folder)
    warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers that it offers to load

    from parlour.hall.server import serve

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("parlour").setLevel(logging.INFO)
    asyncio.run(serve(Hall(folder, limits, _PROGRAM, _COMMANDS), host, port))


def _folder(name: str | None) -> Path:
    folder = Path(name or platformdirs.user_data_path("parlour") / "hall").resolve()
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder


def _lock(folder: Path) -> None:
    """For as long as this process lasts."""
    import fcntl

    try:
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise ParlourError(f"another hall is using {folder}; give this one its own --folder") from None
