"""Who a caller is: a member, a guest, or someone who takes a name now. This is the hall's use of hall.db."""

import itertools
import logging
from collections.abc import Sequence
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.hall.policy import Policy
from parlour.hall.slot import Caller, Refusal
from parlour.hall.workers.client import Ticket
from parlour.store.hall import names
from parlour.store.hall.bans import Bans
from parlour.store.hall.codes import Codes
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.guests import Guests
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members, TooManyDevices
from parlour.store.hall.names import GUEST, is_guest, is_name

MOST_NAMES = 100_000
BANNED = "You are banned from this hall."
_log = logging.getLogger("parlour.hall")


class NameRefusal(Refusal):
    """The name is at fault, so another one might do."""


class Membership:
    """Any method may raise ParlourError, if hall.db cannot be used."""

    def __init__(self, db: HallDatabase, policy: Policy) -> None:
        self.policy = policy
        self.members, self.guests, self.bans, self.codes = Members(db), Guests(db), Bans(db), Codes(db)
        self.matches = Matches(db)
        self.hall_id: str = db.value("SELECT id FROM hall")
        self.list_code = self.list_title = ""  # of the word list on the front page; set as the hall opens
        self.db = db
        self._guest_numbers = itertools.count(self.guests.highest_number() + 1)

    def check_welcome(self, caller: Caller) -> None:
        if not is_name(caller.name):
            raise NameRefusal(f"Please choose another name: {names.RULE}.")
        if self.bans.cover(caller.name, caller.key, caller.address):
            raise Refusal(BANNED)

    def identify(self, caller: Caller) -> Caller:
        """The caller, with the name that they get. This is the step that takes a name or uses up a code."""
        if is_guest(caller.name) or not caller.key:
            return self._as_a_guest(caller)
        if not self.members.holds(caller.name, caller.key):
            self._add_device(caller)
        return caller

    def name_guest(self, guest: str, caller: Caller) -> None:
        """Give a guest's device the caller's name, and begin to merge the two, in one transaction."""
        if not self.members.holds(caller.name, caller.key):
            self._add_device(caller, guest)
        else:
            self.guests.begin_merge(guest, caller.name)

    def ticket_for(self, caller: Caller) -> Ticket:
        """What a caller's process is told of them and of the hall."""
        name = caller.name
        has_one_device = not is_guest(name) and len(self.members.devices(name)) == 1
        is_unprotected = has_one_device and not self.codes.has_recovery_code(name)
        return Ticket(
            name,
            caller.key,
            address=caller.address,
            list_code=self.list_code,
            list_title=self.list_title,
            hall_name=self.policy.name,
            motd=self.policy.motd,
            notice=self.members.notice(name),
            merges=[(guest, guest_id) for guest, guest_id, _ in self.guests.unfinished_merges(name)],
            could_lose_name=is_unprotected or self.codes.needs_recovery_code(name),
            has_matches=self.matches.has_any(name),
        )

    def name_to_offer(self, refusal: Refusal, typed: str) -> str:
        """A free name like the typed one, if another name would help; or else nothing."""
        with suppress(ParlourError):
            if isinstance(refusal, NameRefusal):
                return self._nearest_free_name(typed)
        return ""

    def keep_guests(self, callers: Sequence[Caller]) -> list[str]:
        """Call `keep_guest` for several, in one transaction."""
        with self.db.transaction():
            return [self.keep_guest(caller) for caller in callers]

    def keep_guest(self, caller: Caller) -> str:
        """Make a guest a member. Returns why they cannot be one, or nothing."""
        if self.guests.is_kept(caller.name):
            return ""
        if caller.is_forgetful:
            return "This browser refuses cookies, so nothing of yours can be kept after this visit."
        if not self.guests.keep(
            caller.name, caller.device, caller.address, self.policy.new_guests_per_address
        ):
            _log.info("refused to keep %s: too many new guests from %s", caller.name, caller.address)
            return "Your address has brought too many new guests today. Take a name to keep your games."
        return ""

    def _nearest_free_name(self, typed: str) -> str:
        for name in names.names_near(typed) if self.policy.new_names else ():
            if is_guest(name) or names.objection_to(name, self.policy.reserved):
                return ""  # a number at its end would not make it better
            if not (self.members.devices(name) or self.bans.cover(name)):
                return name
        return ""

    def _as_a_guest(self, caller: Caller) -> Caller:
        if not self.policy.guests:
            raise Refusal("This hall takes no guests. Come with a name and a key of your own.")
        if caller.key and self.members.holds(caller.name, caller.key):
            return caller
        return caller._replace(name=f"{GUEST}-{next(self._guest_numbers)}")

    def _add_device(self, caller: Caller, guest: str = "") -> None:
        name = caller.name
        with self.db.transaction():
            if not caller.code:
                self._check_free(name)
            # A wrong code is refused only after the commit, since it must cost a try.
            is_let_in = not caller.code or (
                self.members.devices(name) and self.codes.redeem(name, caller.code)
            )
            if is_let_in:
                self._add_or_refuse(caller)
            if is_let_in and guest:
                self.guests.begin_merge(guest, name)
        if not is_let_in:
            raise Refusal("That code is wrong, used or too old. Ask for another with Add a device.")
        if caller.code:
            _log.info("%s added a device from %s", name, caller.address)

    def _add_or_refuse(self, caller: Caller) -> None:
        if caller.is_forgetful:
            raise Refusal(
                "This browser refuses cookies, so it would lose the name at once. Please allow them."
            )
        try:
            self.members.add_devices(caller.name, [caller.device])
        except TooManyDevices as error:
            raise Refusal(f"Sorry, {error}.") from None

    def _check_free(self, name: str) -> None:
        if self.members.devices(name):
            raise NameRefusal(taken(name))
        if objection := names.objection_to(name, self.policy.reserved):
            raise NameRefusal(f"{objection} Please choose another.")
        if not self.policy.new_names:
            raise Refusal("This hall takes no new names. Ask its operator to add your key.")
        if self.members.count_names() >= MOST_NAMES:
            raise Refusal(f"The hall has no room for more names. Please come as {GUEST}.")


def taken(name: str) -> str:
    advice = "Choose another. If it is yours, come with a code from Add a device, or with your recovery code."
    return f"The name {name} belongs to another key or browser. {advice}"
