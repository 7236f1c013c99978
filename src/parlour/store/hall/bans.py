"""Who may not come in. Each ban is filed under what the operator named, and is lifted as a whole."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.names import is_guest


class Ban(NamedTuple):
    keys: Sequence[str] = ()
    addresses: Sequence[str] = ()  # each may be a network, such as 192.0.2.0/24


class Bans:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def all(self) -> dict[str, Ban]:
        """Every ban, by the name that it is filed under, the oldest first."""
        values: dict[str, dict[str, list[str]]] = {}
        for name, kind, value in self._db.rows("SELECT name, kind, value FROM bans ORDER BY rowid"):
            values.setdefault(name, {}).setdefault(kind, []).append(value)
        return {name: Ban(kinds.get("key", []), kinds.get("address", [])) for name, kinds in values.items()}

    def cover(self, name: str, key: str = "", address: str = "") -> bool:
        query = "SELECT 1 FROM bans WHERE kind = ? AND value = ?"
        # A guest's number may go to someone else once the guest is forgotten.
        if (not is_guest(name) and self._db.rows(query, "name", name)) or self._db.rows(query, "key", key):
            return True
        networks = self._db.column("SELECT value FROM bans WHERE kind = 'address'")
        return any(_is_within(address, network) for network in networks)

    def of_members(self) -> list[str]:
        """The banned names that have a row. A guest's is left out, since it may be another guest's by now."""
        query = "SELECT value FROM bans JOIN members ON members.name = value WHERE bans.kind = 'name'"
        return [name for name in self._db.column(query) if not is_guest(name)]

    def add(self, name: str, ban: Ban) -> None:
        rows = [("name", name)]
        rows += [("key", key) for key in ban.keys]
        rows += [("address", address) for address in ban.addresses]
        with self._db.transaction():
            for kind, value in rows:
                self._db.rows("INSERT OR IGNORE INTO bans VALUES (?, ?, ?)", name, kind, value)

    def lift(self, name: str) -> None:
        if name not in self.all():
            raise ParlourError(f"{name!r} is not banned; `parlour hall bans` lists those who are")
        self._db.rows("DELETE FROM bans WHERE name = ?", name)


def _is_within(address: str, network: str) -> bool:
    # A caller who has already gone has no address, and an older release's bans could be mistyped by hand.
    with suppress(ValueError):
        return ip_address(address) in ip_network(network, strict=False)
    return False
