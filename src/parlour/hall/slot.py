"""One visitor's share of the hall, whichever door they came by."""

import asyncio
import signal
import time
from collections.abc import Callable
from typing import NamedTuple

from parlour.core.token_bucket import TokenBucket
from parlour.hall.workers.processes import Process
from parlour.store.hall.members import Device

_INPUT_RATE = 1000  # bytes a second
_INPUT_BURST = 8000  # bytes at once
# Seconds that a process has to go before it is killed. Even that loses nothing, for it keeps a journal.
_GRACE = 5
_GRACE_WHEN_REPLACED = 1  # its owner is waiting


class Refusal(Exception):
    """What to tell a caller who gets no slot, or no name."""


class Caller(NamedTuple):
    """What a door has found out about someone."""

    name: str  # as asked for, in lower case
    key: str  # of a device that has proved itself. With none they are a guest, of whom nothing is kept.
    address: str
    door: str
    code: str = ""  # by which that device is to join the name
    label: str = ""  # the kind of device, if the door can tell
    is_forgetful: bool = False  # a browser that refuses cookies, and so will never show this key again

    @property
    def device(self) -> Device:
        return Device(self.key, self.label, int(time.time()))


class Slot:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller  # with the name that they were given
        self.since = time.time()
        self.heard_at = time.monotonic()
        self.lost_at: float | None = None  # while their browser is away, and may yet come back
        self.is_waiting = False  # for someone else, or watching them, which is not idling
        self.wants_keeping = False  # a guest who has done something that should be kept
        self.on_named: Callable[[], None] = lambda: None  # for the door, when a guest has taken a name
        self.process: Process | None = None
        self.leaving = False
        self.dismissal = ""  # why the hall sent them away; their door tells them
        self.vacated = asyncio.Event()
        self._input_bucket = TokenBucket(_INPUT_RATE, _INPUT_BURST, self.heard_at)

    def may_send(self, size: int, is_automatic: bool = False) -> bool:
        """Whether a door may pass on so many bytes of input. Too many dismiss the visitor."""
        now = time.monotonic()
        if not is_automatic:  # what a page sends by itself does not keep its visitor from being idle
            self.heard_at = now
        if not self._input_bucket.spend(size, now):
            self.dismiss(f"That was too much input. The limit is {_INPUT_RATE} bytes a second.")
        return not self.leaving

    def occupy(self, process: Process) -> None:
        self.process = process
        if self.leaving:  # while the process was starting
            process.signal(signal.SIGKILL)

    def tell(self, *message: object) -> None:
        """Send a message to the visitor's process, once there is one."""
        if self.process:
            self.process.tell(message)

    def dismiss(self, reason: str) -> None:
        self._end(reason, signal.SIGTERM, _GRACE)

    def give_way(self) -> None:
        """End this visit for another under its name. To the process that is a drop, so an opponent waits."""
        reason = "You have come in from somewhere else, and any game has gone with you."
        self._end(reason, signal.SIGHUP, _GRACE_WHEN_REPLACED)

    def hang_up(self) -> None:
        """End the visit of someone whom the door has lost."""
        self._end("", signal.SIGHUP, _GRACE)

    def _end(self, reason: str, number: int, grace: float) -> None:
        if self.process:
            asyncio.get_running_loop().call_later(grace, self.process.signal, signal.SIGKILL)
        if self.leaving:
            return
        self.leaving = True
        self.dismissal = reason
        if self.process:
            self.process.signal(number)
