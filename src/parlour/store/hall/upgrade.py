"""Giving a folder its hall.db: an empty one, or one imported from the files of release 1.0.0 or 1.1.0.

A process may be killed at any step, and the next begins again. From the first step on those releases refuse
the folder. Otherwise they would find no names in it, and let anyone take any.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.files import write_text
from parlour.store import opponents
from parlour.store.hall import database
from parlour.store.hall.bans import Ban, Bans
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import NAMES, player_folder
from parlour.store.hall.members import Device, Members
from parlour.store.hall.names import is_guest, is_name

_SIGNPOST = "The names are now in hall.db. This file keeps an older Parlour from using the folder.\n"


def is_up_to_date(folder: Path) -> bool:
    return (folder / NAMES).is_file() and not (folder / "live").is_file()


def bring_up_to_date(folder: Path) -> None:
    """Make sure that there is a hall.db. The caller holds the folder's lock."""
    if (folder / NAMES).is_file():
        _require_database(folder)
    else:
        old_bans = _read_bans(folder)  # if they are damaged, the folder is left as it is
        # An old release stops if either `live` or NAMES is no folder. NAMES cannot change in one step.
        shutil.rmtree(folder / "live", ignore_errors=True)
        write_text(folder / "live", _SIGNPOST, private=True)
        _import(folder, old_bans)
        for old in (NAMES, "codes", "guests"):
            shutil.rmtree(folder / old, ignore_errors=True)
        (folder / "bans.json").unlink(missing_ok=True)
        write_text(folder / NAMES, _SIGNPOST, private=True)
    if (folder / "live").is_file():
        (folder / "live").unlink()


def _require_database(folder: Path) -> None:
    if (folder / database.FILE).exists():
        with closing(HallDatabase(folder)) as db:
            if db.version():
                return
    raise ParlourError(f"{folder / database.FILE} is missing or empty, and holds the names; restore a backup")


def _import(folder: Path, old_bans: dict[str, Ban]) -> None:
    database.create_file(folder)
    with closing(HallDatabase(folder)) as db, db.transaction():
        if db.version():  # an earlier run got this far
            return
        db.create_tables()
        if (folder / NAMES).is_dir():
            _import_names(db, folder)
        for name, ban in old_bans.items():
            Bans(db).add(name, ban)
        for player in folder.glob("players/*"):
            for other in filter(is_name, opponents.blocked_in_release_1_1(player)):
                Blocks(db).add(player.name, other)


def _import_names(db: HallDatabase, folder: Path) -> None:
    """Each name was a file with a line for each device: two words for its key, and then its label."""
    for path in sorted((folder / NAMES).iterdir()):
        if not is_name(path.name) or is_guest(path.name):  # such as a draft that was never put in place
            continue
        lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
        devices = [
            Device(" ".join(words[:2]), " ".join(words[2:])) for words in map(str.split, lines) if words
        ]
        # A browser's label was the day on which it was added. It gets its kind at its next visit.
        devices = [device._replace(label="") if device.is_browser else device for device in devices]
        Members(db).add_devices(path.name, devices)
        changed = [each.stat().st_mtime for each in (path, player_folder(folder, path.name)) if each.exists()]
        db.rows("UPDATE members SET last_seen = ? WHERE name = ?", int(max(changed)), path.name)


def _read_bans(folder: Path) -> dict[str, Ban]:
    path = folder / "bans.json"
    try:
        bans = json.loads(path.read_bytes())
        return {name: Ban(_texts(ban, "keys"), _texts(ban, "addresses")) for name, ban in bans.items()}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise ParlourError(f"{path} is damaged: {error}") from error


def _texts(ban: dict[str, object], field: str) -> list[str]:
    values = ban.get(field, [])
    if not isinstance(values, list):
        raise TypeError(f"{field} must be a list")
    return list(map(str, values))
