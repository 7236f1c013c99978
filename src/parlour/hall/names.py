"""Visitors' names. Each belongs to the first public key that used it, and is a file that holds that key."""

import os
import re
from pathlib import Path

from parlour.core.errors import ParlourError

GUEST = "guest"
RULE = "a name has 1 to 16 letters, digits, - or _, and begins with a letter"
MOST_NAMES = 100_000
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,15}")


def is_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def is_guest(name: str) -> bool:
    return name == GUEST or name.startswith(f"{GUEST}-")


class Names:
    def __init__(self, hall: Path) -> None:
        self._folder = hall / "names"
        self._folder.mkdir(exist_ok=True)
        self._count = len(os.listdir(self._folder))

    def admits(self, name: str, key: bytes) -> bool:
        path = self._folder / name
        return not path.exists() or path.read_bytes().split()[:2] == key.split()[:2]

    def has_room(self, name: str) -> bool:
        return self._count < MOST_NAMES or (self._folder / name).exists()

    def claim(self, name: str, key: bytes) -> bool:
        """Whether the name is now this key's. Raises OSError if that cannot be written down."""
        path = self._folder / name
        if not path.exists():
            draft = self._folder / ".new"
            draft.write_bytes(key)
            draft.replace(path)
            self._count += 1
        return self.admits(name, key)

    def release(self, name: str) -> None:
        if not (is_name(name) and (self._folder / name).exists()):
            raise ParlourError(f"no key holds the name {name!r}")
        (self._folder / name).unlink()
