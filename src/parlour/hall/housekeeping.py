"""Work on the stores that may wait for the disk, and so is kept off the thread that carries the keys."""

import asyncio
import logging
import shutil
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import player_folder
from parlour.store.hall.guests import Guests
from parlour.store.hall.names import is_guest
from parlour.store.hall.timekeeping import forget_old_matches
from parlour.store.hall.word_lists import WordLists
from parlour.store.journal_files import FINISHED, journals
from parlour.store.profile import Profile
from parlour.store.results import enter_waiting

_DELAY = 2.0  # seconds, so that a crowd that arrives together is tidied up after once
_log = logging.getLogger("parlour.hall")


class Housekeeping:
    def __init__(self, folder: Path, most_guests: Callable[[], int], present: Callable[[], set[str]]) -> None:
        self._folder = folder
        self._most_guests = most_guests
        self._present = present
        self._is_due = False
        self._with_ended_games: set[str] = set()  # names

    def note_departure(self, name: str, was_killed: bool) -> None:
        """Enter, soon, any game that ended as the store was busy, or as its process was killed."""
        if was_killed or journals(player_folder(self._folder, name), FINISHED):
            self._with_ended_games.add(name)
            self.do_soon()

    def do_soon(self) -> None:
        """Call this after each of the hall's writes to hall.db, and now and then besides."""
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(_DELAY, self._begin)

    def _begin(self) -> None:
        self._is_due = False
        loop = asyncio.get_running_loop()
        present = self._present()
        loop.run_in_executor(None, tidy_up, self._folder, self._most_guests(), present)
        # Whoever has come back may want their unfinished games, which must not be found locked.
        if absent := self._with_ended_games - present:
            self._with_ended_games -= absent
            loop.run_in_executor(None, enter_ended_games, self._folder, absent)


def tidy_up(folder: Path, most_guests: int, present: Collection[str]) -> None:
    """Forget old matches and lists, and guests who are past their days or the limit, and empty the log."""
    with suppress(ParlourError), closing(HallDatabase(folder, on_trouble=_log.error)) as db:
        for name in Guests(db).forget_the_oldest(most_guests, present):
            shutil.rmtree(player_folder(folder, name), ignore_errors=True)
        forget_old_matches(db)
        WordLists(db).forget_the_old()
        db.rows("PRAGMA wal_checkpoint(PASSIVE)")


def enter_ended_games(folder: Path, names: Collection[str]) -> None:
    for name in names:
        if not is_guest(name):  # only a guest sees their own table, and opening it enters the games
            enter_waiting(Profile(name, player_folder(folder, name), folder), _log.error)
