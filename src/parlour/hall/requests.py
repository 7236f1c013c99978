"""What a visitor's process may ask of the hall. `workers/client.py` is the other side."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.hall.followers import Followers
from parlour.hall.housekeeping import Housekeeping
from parlour.hall.matches.timekeeper import Timekeeper
from parlour.hall.membership import Membership, NameRefusal
from parlour.hall.slot import Refusal, Slot
from parlour.store.hall.match_rows import TURNS_OF
from parlour.store.hall.names import is_guest, is_name

_BETWEEN_BATCHES = 0.1  # seconds
_log = logging.getLogger("parlour.hall")


class Requests:
    def __init__(
        self,
        membership: Membership,
        followers: Followers,
        slots_of: Callable[[str], list[Slot]],
        housekeeping: Housekeeping,
        timekeeper: Timekeeper,
    ) -> None:
        self._membership = membership
        self._followers = followers
        self._slots_of = slots_of
        self._housekeeping = housekeeping
        self._timekeeper = timekeeper
        self._guests_to_keep: list[Slot] = []
        self._has_just_kept = False

    async def handle(self, slot: Slot, request: str, *arguments: Any) -> None:
        match request, arguments:
            case "follow", [topic, as_player]:
                self._followers.follow(slot, topic, as_player)
                for watched in self._slots_of(topic) if is_name(topic) else ():
                    watched.tell("watched")
            case "changed", topics:
                self._followers.changed(*topics)
            case "stored", topics:
                self._followers.changed(*topics, known_to=slot)
            case "move_delayed", []:
                self._timekeeper.note_outage()
            case "set_waiting", [is_waiting]:
                slot.is_waiting, slot.heard_at = is_waiting, time.monotonic()
            case "report", [trouble]:
                _log.error("trouble for %s: %s", slot.caller.name, printable(trouble))
            case "keep_guest", []:
                self._keep_guest(slot)
            case "take_name", [name, code]:
                slot.tell("answer", await self._give_name(slot, name, code))
            case "merged", [guest]:
                with suppress(ParlourError):  # the merge is then done again, which changes nothing
                    self._membership.guests.forget(guest)
            case "notice_read", []:
                with suppress(ParlourError):
                    self._membership.members.clear_notice(slot.caller.name)

    def _keep_guest(self, slot: Slot) -> None:
        if not slot.caller.key:  # an SSH guest, whom the menu has told
            return
        slot.wants_keeping = True
        self._guests_to_keep.append(slot)
        if not self._has_just_kept:
            self._keep_waiting_guests()

    def _keep_waiting_guests(self) -> None:
        """Keep one guest at once, and those close behind together, which costs a quarter as much each."""
        slots, self._guests_to_keep = self._guests_to_keep, []
        self._has_just_kept = bool(slots)
        if not slots:
            return
        asyncio.get_running_loop().call_later(_BETWEEN_BATCHES, self._keep_waiting_guests)
        guests = [slot for slot in slots if is_guest(slot.caller.name) and not slot.vacated.is_set()]
        with suppress(ParlourError):  # it is tried again when each of them leaves
            refusals = self._membership.keep_guests([slot.caller for slot in guests])
            for slot, why_not in zip(guests, refusals, strict=True):
                slot.wants_keeping = False
                if why_not:
                    slot.tell("not_kept", why_not)
        self._housekeeping.do_soon()

    async def _give_name(self, slot: Slot, typed: str, code: str) -> dict[str, Any]:
        """A guest takes a name, or joins one by its code. The answer has a new `ticket`, or a `refusal`."""
        guest, caller = slot.caller.name, slot.caller._replace(name=typed.lower(), code=code)
        try:
            if not (is_guest(guest) and caller.key):
                raise Refusal("Only a guest with a browser can take a name here.")
            if is_guest(caller.name):
                raise NameRefusal("Please choose a name of your own.")
            self._membership.check_welcome(caller)
            self._membership.name_guest(guest, caller)
            ticket = self._membership.ticket_for(caller)
        except Refusal as refusal:
            _log.info("refused %s: %s", caller.address, refusal)
            return {"refusal": str(refusal), "nearest": self._membership.name_to_offer(refusal, typed)}
        except ParlourError:
            return {"refusal": "The hall cannot write that down just now. Please try again.", "nearest": ""}
        _log.info("%s is now %s", guest, caller.name)
        earlier = self._slots_of(caller.name)
        slot.caller = caller
        slot.on_named()
        for other in earlier:
            other.give_way()
        for other in earlier:
            await other.vacated.wait()  # so that the merge has the name's files to itself
        self._followers.changed(guest, TURNS_OF + caller.name)
        return {"ticket": ticket}
