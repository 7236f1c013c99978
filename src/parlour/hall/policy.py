"""What the operator has decided, in hall.toml."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.files import read_toml

LARGEST_LIMIT = 10**6
_LONGEST = {"name": 40, "motd": 1000}  # characters


class Policy(NamedTuple):
    name: str = ""  # of the hall
    motd: str = ""
    guests: bool = True
    new_names: bool = True
    reserved: Sequence[str] = (
        "admin",
        "administrator",
        "hall",
        "moderator",
        "operator",
        "parlour",
        "root",
        "staff",
        "sysop",
    )
    players: int = 500
    per_address: int = 80  # two classes behind a school's one address
    idle: int = 900  # seconds without a key
    kept_guests: int = 50_000
    # In a day. Over the 90 days for which a guest is kept, one address cannot fill the limit above.
    new_guests_per_address: int = 400


def read_policy(hall: Path) -> Policy:
    path = hall / "hall.toml"
    table = read_toml(path)
    try:
        return Policy(**dict(_setting(key, value) for key, value in table.items()))
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None


def _setting(written: str, value: Any) -> tuple[str, Any]:
    key = written.lower().replace("-", "_")  # as the flag --per-address is spelt
    if key not in Policy._fields:
        raise ParlourError(f"unknown key {written[:40]!r}; the keys are {', '.join(Policy._fields)}")
    if wanted := _wanted(key, value):
        is_short = isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 10**20)
        raise ParlourError(f"{key} must be {wanted}" + (f", not {value!r:.60}" if is_short else ""))
    if key == "name":
        value = printable(" ".join(value.split()))
    elif key == "motd":
        value = "\n".join(printable(" ".join(line.split())) for line in value.strip().splitlines())
    elif key == "reserved":
        value = tuple(name.strip().lower() for name in value)
    return key, value


def _wanted(key: str, value: Any) -> str:
    """What a setting's value should be, or nothing if it is that."""
    if key in _LONGEST:
        fits = isinstance(value, str) and len(value) <= _LONGEST[key]
        wanted = f"text in quotes, of at most {_LONGEST[key]} characters"
    elif key == "reserved":
        fits = isinstance(value, list) and all(isinstance(name, str) for name in value)
        wanted = 'a list of names, such as ["admin", "root"]'
    elif key in ("guests", "new_names"):
        fits = isinstance(value, bool)
        wanted = "true or false, without quotes"
    else:
        fits = type(value) is int and 1 <= value <= LARGEST_LIMIT
        wanted = f"a whole number from 1 to {LARGEST_LIMIT}, without quotes"
    return "" if fits else wanted
