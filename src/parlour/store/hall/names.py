"""Which names there can be, and which of them a newcomer may take."""

import os
import re
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from functools import cache

GUEST = "guest"
LONGEST = 16
RULE = f"a name has 1 to {LONGEST} characters (the letters a to z, digits, - or _), and begins with a letter"
_NAME = re.compile(rf"[a-z][a-z0-9_-]{{0,{LONGEST - 1}}}")
_NOT_A_PERSON = (GUEST, "guests", "computer")
_OFFENSIVE = os.path.join(os.path.dirname(__file__), "offensive_names.txt")
_MOST_VARIANTS = 20
# Ways to read a name's characters as other letters. A 1 may stand for an i or an l, and an l for an I.
_READINGS = (
    str.maketrans("", ""),
    str.maketrans("0134578", "oieastb"),
    str.maketrans("0134578", "oleastb"),
    str.maketrans("0134578l", "oieastbi"),
)


def is_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def is_guest(name: str) -> bool:
    return name == GUEST or name.startswith(f"{GUEST}-")


def objection_to(name: str, reserved: Collection[str]) -> str:
    """Why a newcomer may not take a well-formed name, or nothing if they may."""
    if name in reserved:
        return f"The name {name} is reserved."
    whole = _readings(name)
    for taken in (*reserved, *_NOT_A_PERSON):
        if whole & {_letters(taken), f"the{_letters(taken)}"}:
            return f"The name {name} could pass for {taken}, which is reserved."
    # A number at the end is taken for a number, or ana1 would be refused.
    pieces = [piece.rstrip("0123456789") for piece in (name, *re.split("[-_]", name))]
    readings = {reading for piece in pieces for reading in _readings(piece)}
    if any(fnmatchcase(reading, pattern) for reading in readings for pattern in _offensive_patterns()):
        return "That name could offend people."
    return ""


def names_near(typed: str) -> Iterator[str]:
    """Well-formed names that are like what was typed, the nearest first: zoe, zoe2 and so on for Zoë."""
    from anyascii import anyascii  # its tables are large

    plain = re.sub("[^a-z0-9_-]+", "-", anyascii(typed[: 4 * LONGEST]).lower().replace("'", ""))
    stem = plain.lstrip("0123456789_-")[:LONGEST].rstrip("_-")
    if not stem:
        return
    yield stem
    for number in map(str, range(2, _MOST_VARIANTS)):
        yield stem[: LONGEST - len(number)] + number


def _letters(name: str) -> str:
    return re.sub("[-_]", "", name)


def _readings(name: str) -> set[str]:
    """What a name may be read as, with and without the digits at its end."""
    whole = _letters(name)
    stems = {whole, whole.rstrip("0123456789"), _letters(re.sub("[-_][0-9]+$", "", name))}
    readings = {stem.translate(table) for stem in stems for table in _READINGS}
    return readings | {reading.replace("rn", "m") for reading in readings}


@cache
def _offensive_patterns() -> list[str]:
    with open(_OFFENSIVE, encoding="utf-8") as file:
        return [pattern for line in file if not line.startswith("#") for pattern in line.split()]
