"""Waiting for a file that another process has locked."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parlour.store.trouble import DatabaseTrouble

Outcome = TypeVar("Outcome")

SQLITE_TIMEOUT = 0.02  # seconds that SQLite may wait for a lock in one attempt, deaf to keys and signals
_UNSEEN = 0.3  # seconds; a wait as short as this is only another player's turn, and not worth a word
_LONGEST = 20
_BETWEEN_TRIES = 0.01


class Busy(DatabaseTrouble):
    """The wait has been given up."""


class LockWaiter:
    """One person's waits for locks. After one in vain, they wait no more until the lock has been let go."""

    def __init__(self, show: Callable[[Path], bool] = lambda path: True) -> None:
        """`show` is called again and again during a long wait, and says whether to go on with it."""
        self._show = show
        self._spent = False

    def until(self, attempt: Callable[[], Outcome | None], path: Path) -> Outcome:
        """Repeat an attempt until it gives something, or raise Busy."""
        began = time.monotonic()
        while not (outcome := attempt()):
            if not self._goes_on(time.monotonic() - began, path):
                self._spent = True
                raise Busy(f"{path} is locked by another program")
            time.sleep(_BETWEEN_TRIES)
        self._spent = False
        return outcome

    def _goes_on(self, waited: float, path: Path) -> bool:
        if self._spent or waited > _LONGEST:
            return False
        return waited < _UNSEEN or self._show(path)
