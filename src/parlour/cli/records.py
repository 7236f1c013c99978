"""Records in files that the user names."""

import os
from pathlib import Path

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.games import find_game
from parlour.store.files import read_text, write_text


def read_record(path: Path) -> record.Record:
    text = read_text(path, record.MOST_BYTES)
    try:
        return record.load(text, find_game)
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None


def save_game(match: Match, name: str) -> str:
    """Write a save, and say how that went. A slip at the prompt must not cost a file of another kind."""
    path = Path(os.path.expanduser(name))
    try:
        if path.suffix != ".save" and os.path.isfile(path) and not _is_record(path):
            return f"Not saved: {name} exists, and is not a saved game"
        write_text(path, record.dump(match))
    except ParlourError as error:
        return f"Not saved: {error}"
    return f"Saved as {name}"


def _is_record(path: Path) -> bool:
    text = read_text(path, record.MOST_BYTES, errors="replace")
    return not text or text.startswith('{"parlour"')
