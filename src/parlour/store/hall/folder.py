"""The hall's folder. The hall, its visitors' processes and the operator's commands all write there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from parlour.core.errors import ParlourError


def usual_folder() -> Path:
    import platformdirs  # a visitor's process does without it

    return platformdirs.user_data_path("parlour") / "hall"


def existing_folder(name: str | None) -> Path:
    """That of a hall, or of a machine's shared scores. Only `parlour serve` makes one."""
    folder = Path(name or usual_folder()).expanduser().resolve()
    if not ((folder / "names").is_dir() or (folder / "scores.db").exists()):
        raise ParlourError(f"{folder} is not a hall's folder; name the right one with --folder")
    return folder


@contextmanager
def changing_names(folder: Path) -> Iterator[None]:
    """One process at a time reads and then rewrites a name, a code or the bans."""
    import fcntl  # the dots menu loads this module on every system

    descriptor = os.open(folder / "names", os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
