"""Links for friends. Each is a file, and whoever opens it first leaves their name beside it."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.files import write_text

HOURS = 24
_CODE_BYTES = 6  # too many to guess, and few enough for a QR code that fits a terminal
_MOST_FILES = 10_000


class Invitation(NamedTuple):
    host: str
    game: str
    choices: Mapping[str, Any]


def make(hall: Path, invitation: Invitation) -> str:
    """Store an invitation, and return its link's code."""
    folder, code = hall / "links", os.urandom(_CODE_BYTES).hex()
    try:
        folder.mkdir(exist_ok=True, mode=0o700)
        kept = [path for path in folder.iterdir() if not _drop_if_old(path)]
        if len(kept) >= _MOST_FILES:
            raise ParlourError("the hall has too many links open; please try again later")
        write_text(folder / code, json.dumps(invitation), private=True)
    except OSError as error:
        raise ParlourError(f"the hall cannot write that down: {error.strerror}") from error
    return code


def take(hall: Path, code: str, name: str) -> tuple[Invitation, str]:
    """The invitation, and the name of whoever was first to open it, its host aside."""
    path = hall / "links" / code
    try:
        _drop_if_old(path)
        invitation = Invitation(*json.loads(path.read_text(encoding="utf-8")))
        if name != invitation.host:
            with suppress(FileExistsError):
                os.symlink(name, path.with_suffix(".taken"))  # of two at once, just one succeeds
    except OSError:
        raise ParlourError("that link is no longer good; ask your friend for another") from None
    return invitation, taker(hall, code)


def is_good(hall: Path, code: str) -> bool:
    return not _drop_if_old(hall / "links" / code)


def taker(hall: Path, code: str) -> str:
    with suppress(OSError):
        return os.readlink(hall / "links" / f"{code}.taken")
    return ""


def withdraw(hall: Path, code: str) -> None:
    for name in (code, f"{code}.taken"):
        (hall / "links" / name).unlink(missing_ok=True)


def _drop_if_old(path: Path) -> bool:
    with suppress(FileNotFoundError):
        if path.lstat().st_mtime > time.time() - HOURS * 3600:
            return False
        path.unlink()
    return True
