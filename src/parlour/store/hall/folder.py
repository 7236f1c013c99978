"""The hall's folder. The hall, its visitors' processes and the operator's commands all write there."""

import os
from pathlib import Path

from parlour.core.errors import ParlourError

NAMES = "names"  # a folder up to release 1.1.0, and now a file that makes those releases refuse to start


def usual_folder() -> Path:
    import platformdirs  # a visitor's process does without it

    return platformdirs.user_data_path("parlour") / "hall"


def is_hall(folder: Path) -> bool:
    """Whether a folder is a hall's, of any release, and not just a machine's shared scores."""
    return (folder / NAMES).exists() or (folder / "hall.db").exists()


def existing_folder(name: str | None) -> Path:
    """The folder of a hall, or of a machine's shared scores. Only `parlour serve` makes one."""
    folder = Path(name or usual_folder()).expanduser().resolve()
    if not (is_hall(folder) or (folder / "scores.db").exists()):
        raise ParlourError(f"{folder} is not a hall's folder; name the right one with --folder")
    return folder


def player_folder(hall: Path, name: str) -> Path:
    """Where a visitor's journals and settings are, and a guest's own scores."""
    return hall / "players" / name


def lock(folder: Path) -> int | None:
    """Take the lock that a running hall holds. Returns a descriptor to close, or None if it is taken."""
    import fcntl  # the dots menu loads this module on every system

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor
