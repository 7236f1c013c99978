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


def write_privately(path: Path, text: str) -> None:
    """Replace a file in one step."""
    draft = path.with_name(f".new-{os.urandom(6).hex()}")
    try:
        with open(_create(draft, os.O_EXCL), "w", encoding="utf-8") as file:
            file.write(text)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def append_privately(path: Path, text: str) -> None:
    with open(_create(path, os.O_APPEND | os.O_NOFOLLOW), "a", encoding="utf-8") as file:
        file.write(text)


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


def _create(path: Path, flags: int) -> int:
    is_new = not path.exists()
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | flags, 0o600)
    if is_new and os.geteuid() == 0:  # an operator under sudo must leave files that the hall can read
        owner = path.parent.stat()
        os.fchown(descriptor, owner.st_uid, owner.st_gid)
    return descriptor
