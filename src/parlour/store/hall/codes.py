"""The two codes by which a name gains a device.

A device code is shown on a device that the name has, and is good for minutes. A recovery code is written
down, for when there is no such device any more. Each works once.
"""

import os
import time
from hashlib import sha256
from hmac import compare_digest

from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import ID_OF_NAME

MINUTES = 5
TRIES = 3
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # no 0, O, 1 or I; and 32 divides a byte's values evenly
_LENGTH = 6
_RECOVERY_GROUPS = 4  # of four characters: 80 bits, so that it needs no limit on tries


class Codes:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def issue(self, name: str) -> str:
        """Make a device code, in place of any that the name had."""
        code = _random_text(_LENGTH)
        statement = f"INSERT OR REPLACE INTO codes VALUES ({ID_OF_NAME}, ?, ?, ?)"
        self._db.rows(statement, name, code, time.time() + MINUTES * 60, TRIES)
        return code

    def issue_for_recovery(self, name: str) -> str:
        """Make a recovery code, in place of any that the name had. Only its hash is kept."""
        code = "-".join(_random_text(4) for _ in range(_RECOVERY_GROUPS))
        self._set_recovery_hash(name, _hash(code))
        return code

    def note_written_down(self, name: str) -> None:
        self._db.rows("UPDATE members SET needs_recovery_code = 0 WHERE name = ?", name)

    def needs_recovery_code(self, name: str) -> bool:
        """Whether a name's recovery code has been used, or was shown and perhaps never written down."""
        return bool(self._db.value("SELECT needs_recovery_code FROM members WHERE name = ?", name))

    def has_recovery_code(self, name: str) -> bool:
        return self._db.value("SELECT recovery_hash FROM members WHERE name = ?", name) is not None

    def redeem(self, name: str, typed: str) -> bool:
        """Whether this is either of the name's codes. A right one is used up, and a wrong one costs a try."""
        with self._db.transaction():
            recovery_hash = self._db.value("SELECT recovery_hash FROM members WHERE name = ?", name)
            if recovery_hash and compare_digest(recovery_hash, _hash(typed)):
                self._set_recovery_hash(name, None)
                return True
            query = f"SELECT code FROM codes WHERE member = {ID_OF_NAME} AND tries > 0 AND expires > ?"
            code = self._db.value(query, name, time.time())
            if code and compare_digest(_hash(code), _hash(typed)):
                self._db.rows(f"DELETE FROM codes WHERE member = {ID_OF_NAME}", name)
                return True
            self._db.rows(f"UPDATE codes SET tries = tries - 1 WHERE member = {ID_OF_NAME}", name)
            return False

    def _set_recovery_hash(self, name: str, value: str | None) -> None:
        statement = "UPDATE members SET recovery_hash = ?, needs_recovery_code = 1 WHERE name = ?"
        self._db.rows(statement, value, name)


def _random_text(length: int) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in os.urandom(length))


def _hash(code: str) -> str:
    """The hash of a code, however it was typed: in either case, and with or without dashes and spaces."""
    return sha256("".join(filter(str.isalnum, code)).upper().encode()).hexdigest()
