"""Making a hall's folder ready, whatever the last hall or an older release left in it."""

import logging
import shutil
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.hall import presence
from parlour.hall.housekeeping import enter_ended_games
from parlour.store.hall import upgrade
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import player_folder
from parlour.store.hall.guests import Guests
from parlour.store.hall.merging import merge_guest
from parlour.store.hall.names import GUEST
from parlour.store.hall.repair import repair_if_damaged
from parlour.store.profile import Profile

# The hall's one thread carries every visitor's keys, so it cannot wait long for another writer.
_LOCK_TIMEOUT = 0.1  # seconds
_log = logging.getLogger("parlour.hall")


def prepare_folder(folder: Path) -> HallDatabase:
    """Return the hall's own connection to hall.db. The caller holds the folder's lock."""
    repair_if_damaged(folder, _log.error)
    upgrade.bring_up_to_date(folder)
    with suppress(FileNotFoundError, ValueError):  # the hall is new, or a stray file is among the links
        died_with_the_last_hall = {visitor.name for visitor in presence.visitors(folder)}
        enter_ended_games(folder, died_with_the_last_hall)
    for leftovers in ("live", "links"):
        shutil.rmtree(folder / leftovers, ignore_errors=True)
    (folder / "live").mkdir()
    db = HallDatabase(folder, _LOCK_TIMEOUT)
    db.choose_journal_mode()
    db.rows("PRAGMA wal_autocheckpoint = 0")  # it would wait for the disk, so `housekeeping` does it
    guests = Guests(db)
    _finish_merges(folder, guests)
    guests.forget_those_not_kept()
    kept = guests.names()
    for path in folder.glob(f"players/{GUEST}-*"):
        if path.name not in kept:
            shutil.rmtree(path, ignore_errors=True)
    db.on_trouble = _log.error  # until now, trouble has stopped the hall and been printed
    return db


def _finish_merges(folder: Path, guests: Guests) -> None:
    for guest, guest_id, name in guests.unfinished_merges():
        person = Profile(name, player_folder(folder, name), folder)
        try:
            merge_guest(folder, guest, guest_id, person, _log.error)
            guests.forget(guest)
        except ParlourError as error:
            _log.error("%s is not merged into %s yet: %s", guest, name, error)
