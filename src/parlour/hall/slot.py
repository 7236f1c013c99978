"""One visitor's place in the hall, whichever door they came by."""

import asyncio
import signal
import time
from typing import NamedTuple

from parlour.core.token_bucket import TokenBucket
from parlour.hall.workers.processes import Process

_INPUT_RATE = 1000  # bytes a second
_INPUT_BURST = 8000  # bytes at once
# Seconds that a process has to go before it is killed. Even that loses nothing, for it keeps a journal.
_GRACE = 5
_GRACE_WHEN_REPLACED = 1  # its owner is waiting
_GRACE_AFTER_HANG_UP = 30  # it may be waiting its turn at the score store


class Refusal(Exception):
    """What to tell a caller who gets no seat."""


class Caller(NamedTuple):
    """What a door has found out."""

    name: str  # as asked for, in lower case
    key: str  # of a device that has proved itself; with none, they are a guest
    address: str
    door: str
    code: str = ""  # by which that device is to join the name


class Slot:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller  # with the name that they were given
        self.since = time.time()
        self.heard_at = time.monotonic()
        self.process: Process | None = None
        self.leaving = False
        self.dismissal = ""  # why the hall sent them away; their door tells them
        self.vacated = asyncio.Event()
        self._input_bucket = TokenBucket(_INPUT_RATE, _INPUT_BURST, self.heard_at)

    def may_send(self, size: int) -> bool:
        """A door asks before it passes on so many bytes of input."""
        self.heard_at = time.monotonic()
        if not self._input_bucket.spend(size, self.heard_at):
            self.dismiss(f"That was too much input. The limit is {_INPUT_RATE} bytes a second.")
        return not self.leaving

    def occupy(self, process: Process) -> None:
        self.process = process
        if self.leaving:  # while the process was starting
            process.signal(signal.SIGKILL)

    def dismiss(self, reason: str) -> None:
        self._end(reason, signal.SIGTERM, _GRACE)

    def give_way(self) -> None:
        """Its name has come in again. To the process that is a dropped line, so an opponent will wait."""
        reason = "You have come in from somewhere else, and your game has gone with you."
        self._end(reason, signal.SIGHUP, _GRACE_WHEN_REPLACED)

    def hang_up(self) -> None:
        """The door has lost them."""
        self._end("", signal.SIGHUP, _GRACE_AFTER_HANG_UP)

    def _end(self, reason: str, number: int, grace: float) -> None:
        if self.process:
            asyncio.get_running_loop().call_later(grace, self.process.signal, signal.SIGKILL)
        if self.leaving:
            return
        self.leaving = True
        self.dismissal = reason
        if self.process:
            self.process.signal(number)
