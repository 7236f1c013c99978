"""Records in files that a player names."""

import os
from pathlib import Path

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.files import Unreadable, read_lines, read_text, write_text
from parlour.games import find_game


def read_record(path: Path) -> record.Record:
    try:
        return record.read(read_lines(path, record.MOST_BYTES), find_game)
    except Unreadable:
        raise
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None


def check_writable(path: Path) -> None:
    """Refuse a path that a record could not be written to, so that its game is not played in vain."""
    if path.is_file():  # it will be replaced, by way of its folder
        paths = [path, path.resolve().parent]
    elif path.exists():  # a device or a pipe is written as it is
        paths = [path]
    else:
        paths = [path.parent]
    if path.is_dir() or not all(os.access(each, os.W_OK) for each in paths):
        raise ParlourError(f"cannot write the record to {path}: it is not a file in a writable folder")


def write_record(match: Match, path: Path) -> None:
    write_text(path, record.dump(match))


def save_game(match: Match, path: Path) -> None:
    """Write a save, but not over a file of another kind, which a slip at the prompt must not cost."""
    if path.suffix != ".save" and os.path.isfile(path) and not _is_record(path):
        raise ParlourError(f"{path.name} exists, and is not a saved game")
    write_record(match, path)


def _is_record(path: Path) -> bool:
    text = read_text(path, record.MOST_BYTES, errors="replace")
    return not text or text.startswith('{"parlour"')
