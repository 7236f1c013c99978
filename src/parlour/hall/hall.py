"""The hall itself: who gets a seat, and who must give one up.

A door calls `admit` for each caller, and then at once `run` with the seat that it was given.
"""

import asyncio
import itertools
import logging
import os
import shutil
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.hall import presence
from parlour.hall.policy import Policy
from parlour.hall.slot import Caller, Refusal, Slot
from parlour.hall.workers.client import Ticket
from parlour.hall.workers.processes import ForkServer
from parlour.store.hall import bans, codes, names
from parlour.store.hall.names import GUEST, Names, games_folder, is_guest, is_name

MOST_NAMES = 100_000
CANNOT_ADMIT = "The hall cannot seat you just now. Please try again in a while."
_BANNED = "You are banned from this hall."
_SPARE_CONNECTIONS = 8
_log = logging.getLogger("parlour.hall")


class Hall:
    def __init__(self, folder: Path, policy: Policy, fork_server: ForkServer) -> None:
        self.folder = folder
        self.policy = policy
        self.names = Names(folder)
        self.slots: set[Slot] = set()
        self.closing = False
        self.web_address = ""  # set by that door, if it is open
        self._fork_server = fork_server
        self._connections: Counter[str] = Counter()  # by address, seated or not
        self._guest_numbers = itertools.count(1)
        self._replaced: dict[Slot, list[Slot]] = {}  # the seats that each newcomer waits for
        for leftovers in ("live", "guests", "codes", "links"):
            shutil.rmtree(folder / leftovers, ignore_errors=True)
        for needed in ("live", "names"):
            (folder / needed).mkdir(exist_ok=True)
        self._name_count = len(os.listdir(folder / "names"))

    # What a door calls.

    def connect(self, address: str) -> bool:
        """Count a connection. False if there are too many even to turn this one away politely."""
        self._connections[address] += 1
        swamped = (
            self._connections[address] > 2 * self.policy.per_address + _SPARE_CONNECTIONS
            or self._connections.total() > 2 * self.policy.players + _SPARE_CONNECTIONS
        )
        if swamped:
            self.log_refusal(address, "too many connections")
        return not swamped

    def disconnect(self, address: str) -> None:
        """Once for each `connect`, whatever that answered."""
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def admit(self, caller: Caller, takes_over: bool = True) -> Slot:
        """Raises Refusal, and has then claimed nothing.

        A name has one seat, so any that it had is taken over, unless the caller only wants something printed.
        """
        try:
            own = self.slots_of(caller.name) if caller.key and takes_over else []
            self._check_welcome(caller)
            self._check_room(caller.address, own)
            slot = Slot(self._identify(caller))
        except (OSError, ParlourError) as error:
            _log.error("cannot seat %s: %s", caller.address, error)
            raise Refusal(CANNOT_ADMIT) from error
        for earlier in own:
            earlier.give_way()
        self._replaced[slot] = own
        self.slots.add(slot)
        return slot

    async def run(
        self,
        slot: Slot,
        entry: str,
        words: Sequence[str],
        environment: Mapping[str, str],
        descriptors: Sequence[int],
    ) -> int:
        """Give a seat its process, wait for that to end, and return an exit status. Do not cancel this.

        The descriptors become the process's 0, 1 and 2. They stay the door's to close, afterwards.
        """
        name, key, address, door, _ = slot.caller
        ticket = Ticket(
            name, key, entry, words, environment, self.policy.name, self.policy.motd, self.web_address
        )
        status = None
        try:
            for earlier in self._replaced.pop(slot):
                await earlier.vacated.wait()  # until then it holds the game's journal
            process = await self._fork_server.start(ticket, descriptors)
            slot.occupy(process)
            _log.info("%s came from %s by %s", name, address, door)
            status = await process.wait()
            _log.info("%s %s", name, _how_they_left(slot, status))
        except (OSError, ParlourError) as error:
            _log.error("cannot seat %s: %s", address, error)
            slot.dismiss(CANNOT_ADMIT)
        finally:
            self._vacate(slot)
        return 1 if slot.dismissal or status is None else status

    def give_name(self, slot: Slot, name: str, key: str, code: str) -> None:
        """A guest takes a name, or joins one by its code, and keeps their seat. Raises Refusal."""
        if slot.caller.key or is_guest(name):
            raise Refusal("Please choose a name of your own.")
        caller = slot.caller._replace(name=name, key=key, code=code)
        own = self.slots_of(name)
        try:
            self._check_welcome(caller)
            caller = self._identify(caller)
        except (OSError, ParlourError) as error:
            _log.error("cannot name %s: %s", caller.address, error)
            raise Refusal(CANNOT_ADMIT) from error
        _log.info("%s is now %s", slot.caller.name, name)
        slot.caller = caller
        for earlier in own:
            earlier.give_way()

    def log_refusal(self, who: str, reason: object) -> None:
        _log.info("refused %s: %s", who, reason)

    # What the operator and the clock bring about.

    def slots_of(self, name: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.caller.name == name]

    def say(self, text: str) -> None:
        for slot in self.slots:
            if slot.process:
                slot.process.tell(text)

    def review(self) -> None:
        """Names or bans have changed. Dismiss whoever would not be let in now."""
        banned = bans.read(self.folder)
        for slot in self.slots:
            name, key, address, *_ = slot.caller
            if bans.covers(banned, name, key, address):
                slot.dismiss(_BANNED)
            elif key and not self.names.holds(name, key):
                slot.dismiss(f"This device no longer has the name {name}.")

    def dismiss_the_idle(self) -> None:
        idle = self.policy.idle
        for slot in self.slots:
            if not slot.leaving and time.monotonic() > slot.heard_at + idle:
                slot.dismiss(f"You were idle for {idle} seconds. Come back any time.")

    async def dismiss(self, slots: Sequence[Slot], reason: str) -> None:
        """Return when they have gone."""
        for slot in slots:
            slot.dismiss(reason)
        await asyncio.gather(*(slot.vacated.wait() for slot in slots))

    def _check_welcome(self, caller: Caller) -> None:
        if self.closing:
            raise Refusal("The hall is closing. Come back later.")
        if not is_name(caller.name):
            raise Refusal(f"Please choose another name: {names.RULE}.")
        if bans.covers(bans.read(self.folder), caller.name, caller.key, caller.address):
            raise Refusal(_BANNED)

    def _check_room(self, address: str, own: Sequence[Slot]) -> None:
        others = self.slots.difference(own)
        if len(others) >= self.policy.players:
            raise Refusal("The hall is full. Please try again in a while.")
        if sum(slot.caller.address == address for slot in others) >= self.policy.per_address:
            raise Refusal(f"Your address already has its {self.policy.per_address} seats.")

    def _identify(self, caller: Caller) -> Caller:
        """This is the step that claims a name, or uses up a code, so it comes last."""
        name, key = caller.name, caller.key
        if is_guest(name) or not key:
            if not self.policy.guests:
                raise Refusal("This hall takes no guests. Come with a name and a key of your own.")
            return caller._replace(name=f"{GUEST}-{next(self._guest_numbers)}", key="")
        if self.names.holds(name, key):
            return caller
        if caller.code:
            if not (self.names.devices(name) and codes.redeem(self.folder, name, caller.code)):
                raise Refusal("That code is wrong, used or too old. Ask for another with Add a device.")
            self.names.add(name, [names.new_device(key)])
            _log.info("%s added a device from %s", name, caller.address)
        elif self.names.devices(name) or not self._claim(name, key):
            raise Refusal(taken(name))
        return caller

    def _claim(self, name: str, key: str) -> bool:
        if name in self.policy.reserved:
            raise Refusal(f"The name {name} is reserved. Please choose another.")
        if not self.policy.new_names:
            raise Refusal("This hall takes no new names. Ask its operator to add your key.")
        if self._name_count >= MOST_NAMES:
            raise Refusal(f"The hall has no room for more names. Please come as {GUEST}.")
        self._name_count += 1
        return self.names.claim(name, key)

    def _vacate(self, slot: Slot) -> None:
        self.slots.discard(slot)
        slot.vacated.set()
        if slot.process:
            with suppress(OSError):
                presence.forget(self.folder, slot.process.pid)
        if is_guest(slot.caller.name):
            shutil.rmtree(games_folder(self.folder, slot.caller.name), ignore_errors=True)


def taken(name: str) -> str:
    advice = "Choose another. If it is yours, come with a code from Add a device, on a device that has it."
    return f"The name {name} belongs to another key or browser. {advice}"


def _how_they_left(slot: Slot, status: int | None) -> str:
    if slot.dismissal:
        return f"was dismissed: {slot.dismissal}"
    if slot.leaving:
        return "hung up"
    if status is None:
        return "left: their process was killed"
    return f"left with status {status}" if status else "left"
