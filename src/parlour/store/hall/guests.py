"""Guests that the hall keeps: browsers that have done something, and have no name yet."""

import time
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import A_DAY
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import GUEST_KIND, ID_OF_NAME, Device, Members
from parlour.store.hall.names import GUEST
from parlour.store.hall.word_lists import WordLists

KEPT_DAYS = 90  # after the last visit
_IPV6_PREFIX = 64  # bits; one subscriber has all the addresses below


class Guests:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db
        self._members = Members(db)

    def names(self) -> set[str]:
        return set(self._db.column("SELECT name FROM members WHERE kind = ?", GUEST_KIND))

    def highest_number(self) -> int:
        return max((int(name.removeprefix(f"{GUEST}-")) for name in self.names()), default=0)

    def is_kept(self, name: str) -> bool:
        """Whether a visitor can come back. One who cannot may still have a row, for this visit's blocks."""
        return bool(self._members.devices(name))

    def forget_those_not_kept(self) -> None:
        """Remove the rows of guests who cannot come back, when nobody is in the hall."""
        statement = """DELETE FROM members
            WHERE kind = ? AND merged_into IS NULL AND id NOT IN (SELECT member FROM devices)"""
        self._db.rows(statement, GUEST_KIND)

    def keep(self, name: str, device: Device, address: str, most_a_day: int) -> bool:
        """Make a guest a member, unless their address has made too many in the last day."""
        now, network = int(time.time()), network_of(address)
        with self._db.transaction():
            query = "SELECT count(*) FROM new_guests WHERE network = ? AND at > ?"
            if self._db.value(query, network, now - A_DAY) >= most_a_day:
                return False
            self._db.rows("INSERT INTO new_guests VALUES (?, ?)", network, now)
            self._members.ensure(name, GUEST_KIND)
            self._members.add_devices(name, [device._replace(last_used=now)])
        return True

    def forget_the_oldest(self, most: int, present: Collection[str]) -> list[str]:
        """Forget those past their days or past the limit, and return their names. Their folders remain."""
        now = int(time.time())
        oldest_first = "SELECT name FROM members WHERE kind = ? AND merged_into IS NULL AND last_seen < ?"
        oldest_first += " ORDER BY last_seen, id LIMIT ?"
        with self._db.transaction():
            self._db.rows("DELETE FROM new_guests WHERE at <= ?", now - A_DAY)
            expired = self._db.column(oldest_first, GUEST_KIND, now - KEPT_DAYS * A_DAY, -1)
            names = [name for name in expired if name not in present]
            excess = self._db.value("SELECT count(*) FROM members WHERE kind = ?", GUEST_KIND) - most
            if excess > len(names):
                oldest = self._db.column(oldest_first, GUEST_KIND, now + A_DAY, excess + len(present))
                names = [name for name in oldest if name not in present][:excess]
            for name in names:
                self.forget(name)
        return names

    def forget(self, name: str) -> None:
        with self._db.transaction():
            Matches(self._db).withdraw_offers_of(name)
            self._db.rows("DELETE FROM members WHERE name = ? AND kind = ?", name, GUEST_KIND)

    def begin_merge(self, guest: str, name: str) -> None:
        """Note that a guest has become this person. The row stays until `merging` has moved their files."""
        with self._db.transaction():
            self._members.ensure(guest, GUEST_KIND)
            self._db.rows(f"DELETE FROM devices WHERE member = {ID_OF_NAME}", guest)
            self._db.rows(f"UPDATE members SET merged_into = {ID_OF_NAME} WHERE name = ?", name, guest)
            move_blocks = f"""UPDATE OR IGNORE blocks SET member = {ID_OF_NAME}
                WHERE member = {ID_OF_NAME} AND blocked IS NOT {ID_OF_NAME}"""
            self._db.rows(move_blocks, name, guest, name)
            Matches(self._db).hand_over(guest, name)
            WordLists(self._db).hand_over(guest, name)

    def unfinished_merges(self, name: str | None = None) -> list[tuple[str, int, str]]:
        """Each guest's name and id, and whom they have become: for one person, or for all."""
        query = """SELECT guest.name, guest.id, person.name FROM members guest
            JOIN members person ON person.id = guest.merged_into
            WHERE guest.merged_into IS NOT NULL AND person.name = coalesce(?, person.name)"""
        return self._db.rows(query, name)


def network_of(address: str) -> str:
    with suppress(ValueError):
        parsed = ip_address(address)
        if isinstance(parsed, IPv6Address):
            return str(parsed.ipv4_mapped or IPv6Network((int(parsed), _IPV6_PREFIX), strict=False))
    return address
