"""The code by which a name gains a device: shown on one that it has, and entered on the new one."""

import json
import os
import time
from hmac import compare_digest
from pathlib import Path

from parlour.files import write_text
from parlour.store.hall.folder import changing_names

MINUTES = 5
TRIES = 3
_LENGTH = 6
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # no 0, O, 1 or I; and 32 divides a byte's values evenly


def issue(hall: Path, name: str) -> str:
    """A name has one code at a time."""
    code = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in os.urandom(_LENGTH))
    (hall / "codes").mkdir(exist_ok=True, mode=0o700)
    with changing_names(hall):
        _write(hall, name, code, time.time() + MINUTES * 60, TRIES)
    return code


def redeem(hall: Path, name: str, typed: str) -> bool:
    """Whether this is the name's code. A right one is used up, and a wrong one costs a try."""
    with changing_names(hall):
        try:
            code, expires, tries = json.loads(_path(hall, name).read_text())
        except FileNotFoundError:
            return False
        right = compare_digest(code.encode(), typed.strip().upper().encode(errors="replace"))
        cancel(hall, name)
        if not right and tries > 1:
            _write(hall, name, code, expires, tries - 1)
        return bool(right and time.time() < expires)


def cancel(hall: Path, name: str) -> None:
    _path(hall, name).unlink(missing_ok=True)


def _write(hall: Path, name: str, code: str, expires: float, tries: int) -> None:
    write_text(_path(hall, name), json.dumps([code, expires, tries]), private=True)


def _path(hall: Path, name: str) -> Path:
    return hall / "codes" / name
