"""Opening a record that the user names."""

from pathlib import Path

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store.files import read_text


def read_record(path: Path) -> record.Record:
    text = read_text(path, record.MOST_BYTES)
    try:
        return record.load(text, find_game)
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
