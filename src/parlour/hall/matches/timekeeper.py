"""Calls `store.hall.timekeeping` whenever it is due, on a thread, since it may have to wait for a lock."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.store.hall import timekeeping
from parlour.store.hall.database import HallDatabase

_LOCK_TIMEOUT = 1.0  # seconds; a longer wait is time that the players get back
_RETRY_DELAY = 2.0
_LEAST_DELAY = 0.2  # between two rounds, so that a busy hall's changes are dealt with together
_LONGEST_LAG = 3.0
_log = logging.getLogger("parlour.hall")


class Timekeeper:
    def __init__(self, folder: Path, changed: Callable[[set[str]], None]) -> None:
        self._folder = folder
        self._changed = changed
        self._was_down = True
        self._last_round_at = 0.0
        self._last_trouble = ""
        self._is_wanted = asyncio.Event()
        self._is_stopping = False

    def look_soon(self) -> None:
        self._is_wanted.set()

    def note_outage(self) -> None:
        """A player could not store a move, so the time since the last round must not count."""
        self._was_down = True

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The first round is over before the block begins, and the last is made after it."""
        task = asyncio.create_task(self._go_round(await self._round()))
        try:
            yield
        finally:
            self._is_stopping = True
            self.look_soon()
            await task

    async def _go_round(self, delay: float) -> None:
        while not self._is_stopping:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_wanted.wait(), delay)
            due = min(self._last_round_at + delay, _uptime()) + _LEAST_DELAY
            await asyncio.sleep(0 if self._is_stopping else _LEAST_DELAY)
            self._is_wanted.clear()
            if _uptime() > due + _LONGEST_LAG:  # the hall has been stopped, or its machine asleep
                self._was_down = True
            delay = await self._round()

    async def _round(self) -> float:
        """Returns the seconds until the next."""
        topics: set[str] = set()
        self._last_round_at = _uptime()
        was_down, self._was_down = self._was_down, False
        try:
            delay = await asyncio.to_thread(self._keep_time, was_down, topics)
        except Exception as error:  # whatever it is, the clocks must not stop for good
            self._log_once(f"the matches' clocks stand still: {error}")
            self._was_down = True
            return _RETRY_DELAY
        self._changed(topics)
        return delay

    def _keep_time(self, was_down: bool, topics: set[str]) -> float:
        with closing(HallDatabase(self._folder, _LOCK_TIMEOUT, on_change=topics.update)) as db:
            delay = timekeeping.keep_time(db, was_down)
            try:
                timekeeping.file_results(db, self._folder, self._log_once)
            except (ParlourError, OSError) as error:  # the matches wait in hall.db, and no clock need stop
                self._log_once(f"finished matches are not filed yet: {error}")
                return min(delay, _RETRY_DELAY)
        return delay

    def _log_once(self, trouble: str) -> None:
        if trouble != self._last_trouble:
            self._last_trouble = trouble
            _log.error("%s", trouble)


def _uptime() -> float:
    """Unlike the loop's clock, this goes on while the machine sleeps."""
    return time.clock_gettime(time.CLOCK_BOOTTIME)
