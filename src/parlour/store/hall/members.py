"""The hall's members and their devices. A member is a person with a name, a guest that is kept, or a bot."""

import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.names import is_guest

PERSON, GUEST_KIND, BOT = "person", "guest", "bot"
MOST_DEVICES = 50
ID_OF_NAME = "(SELECT id FROM members WHERE name = ?)"  # a piece of SQL
_BROWSER = "browser"


class TooManyDevices(ParlourError):
    """A name has as many devices as it may."""


class Member(NamedTuple):
    name: str
    kind: str
    last_seen: int  # Unix time


class Device(NamedTuple):
    key: str  # an SSH key's type and base64, or what `browser_key` gives
    label: str = ""  # an SSH key's comment, or a browser's kind, such as "Firefox on Android"
    last_used: int | None = None  # Unix time

    @property
    def is_browser(self) -> bool:
        return self.key.startswith(f"{_BROWSER} ")

    @property
    def description(self) -> str:
        """A browser's kind, or the fingerprint that `ssh-keygen -l` shows for a key."""
        if self.is_browser:
            return self.label or "A browser"
        digest = sha256(b64decode(self.key.partition(" ")[2])).digest()
        return f"SSH key SHA256:{b64encode(digest).decode().rstrip('=')}"


def browser_key(token: str) -> str:
    """The key of a browser, which proves itself with a secret token. Only the token's hash is kept."""
    return f"{_BROWSER} {sha256(token.encode()).hexdigest()}"


class Members:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def all(self) -> list[Member]:
        """Everyone who has a device, by name."""
        query = (
            "SELECT name, kind, last_seen FROM members WHERE id IN (SELECT member FROM devices) ORDER BY name"
        )
        return [Member(*row) for row in self._db.rows(query)]

    def kind_of(self, name: str) -> str:
        """A member's kind, or nothing if there is no such member."""
        return str(
            self._db.value("SELECT kind FROM members WHERE name = ? AND merged_into IS NULL", name) or ""
        )

    def count_names(self) -> int:
        return int(self._db.value("SELECT count(*) FROM members WHERE kind = ?", PERSON))

    def devices(self, name: str) -> list[Device]:
        """A name's devices, the oldest first. A name that is free has none."""
        query = f"SELECT key, label, last_used FROM devices WHERE member = {ID_OF_NAME} ORDER BY rowid"
        return [Device(*row) for row in self._db.rows(query, name)]

    def holds(self, name: str, key: str) -> bool:
        return bool(
            self._db.rows(f"SELECT 1 FROM devices WHERE member = {ID_OF_NAME} AND key = ?", name, key)
        )

    def names_of(self, key: str) -> list[str]:
        """The names that a device holds, the latest first."""
        query = (
            "SELECT name FROM devices JOIN members ON id = member WHERE key = ? ORDER BY devices.rowid DESC"
        )
        return self._db.column(query, key)

    def present_name(self, name: str, key: str) -> str:
        """The name that a device means by this one, which differs if the operator has renamed it."""
        if self.holds(name, key):
            return name
        query = "SELECT name FROM members JOIN devices ON id = member WHERE former_name = ? AND key = ?"
        return str(self._db.value(query, name, key) or name)

    def ensure(self, name: str, kind: str = PERSON) -> None:
        """Give a name a row, unless it has one."""
        statement = "INSERT OR IGNORE INTO members (name, kind, last_seen) VALUES (?, ?, ?)"
        self._db.rows(statement, name, kind, int(time.time()))

    def ensure_visitor(self, name: str) -> None:
        """Give a visitor a row of their kind. A guest has none until the hall keeps them."""
        self.ensure(name, GUEST_KIND if is_guest(name) else PERSON)

    def add_devices(self, name: str, devices: Sequence[Device]) -> int:
        """Give devices to a name, which may be new, and return how many of them it did not have."""
        with self._db.transaction():
            self.ensure(name)
            self._refuse_a_bot(name)
            added = 0
            for device in devices:
                if not self.holds(name, device.key):
                    self.require_room_for_a_device(name)
                    self._db.rows(f"INSERT INTO devices VALUES ({ID_OF_NAME}, ?, ?, ?)", name, *device)
                    added += 1
        return added

    def require_room_for_a_device(self, name: str) -> None:
        if len(self.devices(name)) >= MOST_DEVICES:
            raise TooManyDevices(f"a name can have at most {MOST_DEVICES} devices; remove one first")

    def remove_device(self, name: str, key: str) -> None:
        """Take a device from a name, and with it the codes that the device may have asked for."""
        with self._db.transaction():
            self._db.rows(f"DELETE FROM devices WHERE member = {ID_OF_NAME} AND key = ?", name, key)
            if not self.devices(name):
                raise ParlourError("that is your only device, and without it anyone could take your name")
            self._cancel_codes(name)

    def release(self, name: str) -> None:
        with self._db.transaction():
            self._refuse_a_bot(name)
            if not self.devices(name):
                raise ParlourError(f"no key holds the name {name!r}")
            self._db.rows(f"DELETE FROM devices WHERE member = {ID_OF_NAME}", name)
            self._db.rows("UPDATE members SET former_name = NULL, notice = '' WHERE name = ?", name)
            self._cancel_codes(name)
            # The name's next holder may be a stranger to those who spoke.
            theirs = f"SELECT id FROM matches WHERE seat0 = {ID_OF_NAME} OR seat1 = {ID_OF_NAME}"
            self._db.rows(f"DELETE FROM talk WHERE match IN ({theirs})", name, name)

    def rename(self, old: str, new: str) -> None:
        """Change a member's name, and leave a notice of that for their next visit."""
        with self._db.transaction():
            if self.devices(new):
                raise ParlourError(f"the name {new} is taken")
            self._db.rows("DELETE FROM members WHERE name = ?", new)  # left by a member who was released
            notice = f"The operator has changed your name from {old} to {new}. All that was yours still is."
            statement = "UPDATE members SET name = ?, former_name = ?, notice = ? WHERE name = ?"
            self._db.rows(statement, new, old, notice, old)

    def note_visit(self, name: str, device: Device) -> None:
        """Note that a member is here now, with this device. Its label is renewed if one is given."""
        now = int(time.time())
        with self._db.transaction():
            self._db.rows("UPDATE members SET last_seen = ? WHERE name = ?", now, name)
            statement = f"""UPDATE devices SET last_used = ?, label = coalesce(nullif(?, ''), label)
                WHERE member = {ID_OF_NAME} AND key = ?"""
            self._db.rows(statement, now, device.label, name, device.key)

    def notice(self, name: str) -> str:
        return str(self._db.value("SELECT notice FROM members WHERE name = ?", name) or "")

    def clear_notice(self, name: str) -> None:
        self._db.rows("UPDATE members SET notice = '' WHERE name = ?", name)

    def _refuse_a_bot(self, name: str) -> None:
        if self.kind_of(name) == BOT:  # a person with its name would be marked as one, and have its rating
            raise ParlourError(f"{name} is a bot; `add-bot` replaces its token, and `ban` shuts it out")

    def _cancel_codes(self, name: str) -> None:
        self._db.rows(f"DELETE FROM codes WHERE member = {ID_OF_NAME}", name)
        self._db.rows("UPDATE members SET recovery_hash = NULL WHERE name = ?", name)
