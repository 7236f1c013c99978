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
    """Asked before a game that is to be recorded, so that it is not played in vain."""
    if path.is_file():  # it will be replaced, by way of its folder
        places = [path, path.resolve().parent]
    elif path.exists():  # a device or a pipe is written as it is
        places = [path]
    else:
        places = [path.parent]
    if path.is_dir() or not all(os.access(place, os.W_OK) for place in places):
        raise ParlourError(f"cannot write the record to {path}: it is not a file in a writable folder")


def write_record(match: Match, path: Path) -> None:
    write_text(path, record.dump(match))


def save_game(match: Match, path: Path) -> None:
    """A slip at the prompt must not cost a file of another kind."""
    if path.suffix != ".save" and os.path.isfile(path) and not _is_record(path):
        raise ParlourError(f"{path.name} exists, and is not a saved game")
    write_record(match, path)


def _is_record(path: Path) -> bool:
    text = read_text(path, record.MOST_BYTES, errors="replace")
    return not text or text.startswith('{"parlour"')
