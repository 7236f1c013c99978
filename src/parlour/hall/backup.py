"""Copying a hall's folder while it runs. The copy is itself a hall's folder."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from parlour.files import open_private
from parlour.store.hall import database
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import NAMES
from parlour.store.scores.store import Scores

# Journals go before the scores. A game that ends meanwhile is then in the copy's scores, if not in its
# journals. A folder of release 1.1.0 is copied as it is, with its bans.json, so that one can go back to it.
_PARTS = ("host_key", "hall.toml", "operator.log", NAMES, "bans.json", "players", "scores.db")


def back_up(folder: Path, copy: Path) -> None:
    copy.mkdir(parents=True, exist_ok=True)
    copy.chmod(0o700)
    if (folder / database.FILE).exists():
        with closing(HallDatabase(folder)) as db:
            db.backup(copy)
    for part in _PARTS:
        _copy(folder / part, copy / part)


def _copy(source: Path, target: Path) -> None:
    with suppress(FileNotFoundError):  # a hall need not have every part, and journals come and go
        if source.is_symlink() and source.name != "scores.db":
            shutil.copy2(source, target, follow_symlinks=False)
        elif source.is_dir():
            target.mkdir(mode=0o700)
            for inner in source.iterdir():
                _copy(inner, target / inner.name)
        elif source.name == "scores.db" and source.exists():  # the hall's, or a guest's own
            with open(target, "xb", opener=open_private) as file:
                file.write(Scores(source.parent).database.snapshot())
        elif source.name != "scores.db-journal":
            shutil.copy2(source, target)
