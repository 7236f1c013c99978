"""The hall itself: who gets a slot, and who must give one up.

A door calls `admit` for each caller, and then at once `run` with the slot that it was given.
"""

import asyncio
import logging
import shutil
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.hall import presence
from parlour.hall.followers import Followers
from parlour.hall.housekeeping import Housekeeping
from parlour.hall.matches.timekeeper import Timekeeper
from parlour.hall.membership import BANNED, Membership, NameRefusal
from parlour.hall.policy import Policy
from parlour.hall.requests import Requests
from parlour.hall.slot import Caller, Refusal, Slot
from parlour.hall.workers.processes import ForkServer, Process
from parlour.store.hall.folder import player_folder
from parlour.store.hall.names import is_guest

CANNOT_ADMIT = "The hall cannot seat you just now. Please try again in a while."
CLOSING = "The hall is closing. Come back later."
_SPARE_CONNECTIONS = 8
_log = logging.getLogger("parlour.hall")


class Hall:
    def __init__(self, folder: Path, membership: Membership, fork_server: ForkServer) -> None:
        self.folder = folder
        self.membership = membership
        self.timekeeper = Timekeeper(folder, lambda topics: self.followers.all_changed(topics))
        self.followers: Followers = Followers(self.slots_of, self.timekeeper.look_soon)
        membership.db.on_change = self.followers.all_changed
        self.slots: set[Slot] = set()
        self.closing = False
        self.web_address = ""  # set by that door, if it is open
        self._fork_server = fork_server
        self.housekeeping = Housekeeping(folder, lambda: self.policy.kept_guests, self._names_present)
        self._requests = Requests(
            membership, self.followers, self.slots_of, self.housekeeping, self.timekeeper
        )
        self._connections: Counter[str] = Counter()  # by address, with a slot or not
        self._replaced: dict[Slot, list[Slot]] = {}  # the slots that each newcomer waits for

    @property
    def policy(self) -> Policy:
        return self.membership.policy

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
        """Stop counting a connection. Call it once for each `connect`, whatever that answered."""
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def admit(self, caller: Caller, takes_over: bool = True) -> Slot:
        """Give a caller a slot, or raise Refusal, having then claimed nothing.

        A name has one slot, so any that it had is taken over, unless the caller only wants something printed.
        """
        if self.closing:
            raise Refusal(CLOSING)
        try:
            caller = caller._replace(name=self.membership.members.present_name(caller.name, caller.key))
            own = self.slots_of(caller.name) if caller.key and takes_over else []
            self.membership.check_welcome(caller)
            displaced = self._find_room(caller, own)
            slot = Slot(self.membership.identify(caller))
        except NameRefusal as refusal:
            nearest = self.membership.name_to_offer(refusal, caller.name)
            raise Refusal(f"{refusal} The name {nearest} is free." if nearest else str(refusal)) from None
        except ParlourError as error:
            raise Refusal(CANNOT_ADMIT) from error
        for earlier in own:
            earlier.give_way()
        for absent in displaced:
            absent.hang_up()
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
        """Give a slot its process, wait for that to end, and return an exit status. Do not cancel this.

        The descriptors become the process's 0, 1 and 2. They stay the door's to close, afterwards.
        """
        name, _, address, door, *_ = slot.caller
        status = None
        try:
            for earlier in self._replaced.pop(slot):
                await earlier.vacated.wait()  # until then it holds the game's journal
            ticket = self.membership.ticket_for(slot.caller)._replace(
                entry=entry, words=words, environment=environment, web_address=self.web_address
            )
            process = await self._fork_server.start(ticket, descriptors, lambda: not slot.leaving)
            _log.info("%s came from %s by %s", name, address, door)
            if process:
                status = await self._serve(slot, process)
            _log.info("%s %s", slot.caller.name, _how_they_left(slot, status))
        except (OSError, ParlourError) as error:
            _log.error("cannot seat %s: %s", address, error)
            slot.dismiss(CANNOT_ADMIT)
        finally:
            self._vacate(slot)
        return 1 if slot.dismissal or status is None else status

    def log_refusal(self, who: str, reason: object) -> None:
        _log.info("refused %s: %s", who, reason)

    # What the operator and the clock bring about.

    def slots_of(self, name: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.caller.name == name]

    def say(self, text: str) -> None:
        for slot in self.slots:
            slot.tell("notice", f"Operator: {text}")

    def review(self) -> None:
        """Dismiss whoever would not be let in now, after a change to the names or the bans."""
        self.timekeeper.look_soon()  # the banned leave their tournaments
        for slot in self.slots:
            name, key, address, *_ = slot.caller
            if self.membership.bans.cover(name, key, address):
                slot.dismiss(BANNED)
            elif not is_guest(name) and not self.membership.members.holds(name, key):
                slot.dismiss(f"This device no longer has the name {name}.")

    def dismiss_the_idle(self) -> float:
        """Dismiss those who have sent nothing for too long, and return the seconds until the next is due."""
        idle, now = self.policy.idle, time.monotonic()
        soonest = now + idle
        for slot in self.slots:
            if slot.leaving or slot.is_waiting:
                continue
            if now >= slot.heard_at + idle:
                slot.dismiss(f"You were idle for {idle} seconds. Come back any time.")
            else:
                soonest = min(soonest, slot.heard_at + idle)
        return soonest - now

    async def dismiss(self, slots: Sequence[Slot], reason: str) -> None:
        """Send visitors away, and return when they have gone."""
        for slot in slots:
            slot.dismiss(reason)
        await asyncio.gather(*(slot.vacated.wait() for slot in slots))

    async def _serve(self, slot: Slot, process: Process) -> int | None:
        """Answer a visitor's process until it ends. Returns its exit status, or None if it was killed."""
        slot.occupy(process)
        self._note_visit(slot.caller)
        if self.followers.is_followed(slot.caller.name):
            slot.tell("watched")
        status = await process.serve(partial(self._requests.handle, slot))
        self.housekeeping.note_departure(slot.caller.name, was_killed=status is None)
        return status

    def _names_present(self) -> set[str]:
        return {slot.caller.name for slot in self.slots}

    def _find_room(self, caller: Caller, own: Sequence[Slot]) -> list[Slot]:
        """The slots that must go for this caller to have one: only those of browsers that are away."""
        others = [slot for slot in self.slots if slot not in own and not slot.leaving]
        neighbours = [slot for slot in others if slot.caller.address == caller.address]
        # A browser without cookies cannot come back to its slot, so each reload would take another.
        displaced = [slot for slot in neighbours if slot.lost_at is not None and slot.caller.is_forgetful]
        limits = (
            (
                neighbours,
                self.policy.per_address,
                f"Your address already has its {self.policy.per_address} seats.",
            ),
            (others, self.policy.players, "The hall is full. Please try again in a while."),
        )
        for crowd, most, refusal in limits:
            staying = [slot for slot in crowd if slot not in displaced]
            absent = sorted((slot for slot in staying if slot.lost_at), key=lambda slot: slot.lost_at or 0)
            too_many = max(len(staying) + 1 - most, 0)
            if too_many > len(absent):
                raise Refusal(refusal)
            displaced += absent[:too_many]
        return displaced

    def _note_visit(self, caller: Caller) -> None:
        with suppress(ParlourError):  # it is in the log, and no reason to keep anyone out
            self.membership.members.note_visit(caller.name, caller.device)
        self.housekeeping.do_soon()

    def _vacate(self, slot: Slot) -> None:
        caller = slot.caller
        self.slots.discard(slot)
        slot.vacated.set()
        if slot.process:
            with suppress(OSError):
                presence.forget(self.folder, slot.process.pid)
        self.followers.leave(slot)
        self.followers.changed(presence.TOPIC, caller.name)
        self._note_visit(caller)
        if is_guest(caller.name):
            with suppress(ParlourError):  # in doubt their folder stays, until the next start
                if slot.wants_keeping:
                    self.membership.keep_guest(caller)  # hall.db may have been locked when they asked
                if not self.membership.guests.is_kept(caller.name):
                    shutil.rmtree(player_folder(self.folder, caller.name), ignore_errors=True)
                    self.membership.guests.forget(caller.name)


def _how_they_left(slot: Slot, status: int | None) -> str:
    if slot.dismissal:
        return f"was dismissed: {slot.dismissal}"
    if slot.leaving:
        return "hung up"
    if status is None:
        return "left: their process was killed"
    return f"left with status {status}" if status else "left"
