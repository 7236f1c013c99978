"""Visitors' names. A name is a file that lists its devices, one a line, in the form of authorized_keys."""

import re
import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.files import write_text
from parlour.store.hall.folder import changing_names

GUEST = "guest"
RULE = "a name has 1 to 16 letters, digits, - or _, and begins with a letter"
MOST_DEVICES = 50
_BROWSER = "browser"
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,15}")


class Device(NamedTuple):
    key: str  # an SSH key's type and base64, or what `browser_key` gives
    label: str = ""

    @property
    def description(self) -> str:
        """For an SSH key, with the fingerprint that `ssh-keygen -l` shows."""
        kind, _, data = self.key.partition(" ")
        if kind == _BROWSER:
            return f"browser {data[:8]}"
        fingerprint = b64encode(sha256(b64decode(data)).digest()).decode().rstrip("=")
        return f"key SHA256:{fingerprint}"


def browser_key(token: str) -> str:
    """A browser proves itself with a secret token, so only its hash is kept."""
    return f"{_BROWSER} {sha256(token.encode()).hexdigest()}"


def new_device(key: str) -> Device:
    return Device(key, time.strftime("added %Y-%m-%d"))


def is_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def is_guest(name: str) -> bool:
    return name == GUEST or name.startswith(f"{GUEST}-")


def games_folder(hall: Path, name: str) -> Path:
    return hall / ("guests" if is_guest(name) else "players") / name


class Names:
    """Nothing is remembered between calls, since other processes change the files too."""

    def __init__(self, hall: Path) -> None:
        self._hall = hall

    def devices(self, name: str) -> list[Device]:
        """A name that is free has none."""
        try:
            lines = self._path(name).read_text(encoding="utf-8", errors="replace").splitlines()
        except FileNotFoundError:
            return []
        return [Device(" ".join(words[:2]), " ".join(words[2:])) for words in map(str.split, lines) if words]

    def holds(self, name: str, key: str) -> bool:
        return any(device.key == key for device in self.devices(name))

    def claim(self, name: str, key: str) -> bool:
        """Give a name to a device if it is free. Return whether it is now that device's."""
        with changing_names(self._hall):
            if not self.devices(name):
                self._write(name, [new_device(key)])
        return self.holds(name, key)

    def add(self, name: str, devices: Sequence[Device]) -> int:
        """Return how many of them were new."""
        with changing_names(self._hall):
            before = self.devices(name)
            by_key: dict[str, Device] = {}
            for device in (*before, *devices):
                by_key.setdefault(device.key, device)
            if len(by_key) > MOST_DEVICES:
                raise ParlourError(f"a name can have at most {MOST_DEVICES} devices")
            self._write(name, list(by_key.values()))
        return len(by_key) - len(before)

    def remove(self, name: str, key: str) -> None:
        with changing_names(self._hall):
            others = [device for device in self.devices(name) if device.key != key]
            if not others:
                raise ParlourError("that is your only device, and without it anyone could take your name")
            self._write(name, others)

    def release(self, name: str) -> None:
        with changing_names(self._hall):
            if not self.devices(name):
                raise ParlourError(f"no key holds the name {name!r}")
            self._path(name).unlink()

    def rename(self, old: str, new: str) -> None:
        with changing_names(self._hall):
            if self.devices(new):
                raise ParlourError(f"the name {new} is taken")
            self._path(old).rename(self._path(new))

    def _path(self, name: str) -> Path:
        if not is_name(name):
            raise ParlourError(f"{name!r} will not do: {RULE}")
        return self._hall / "names" / name

    def _write(self, name: str, devices: Sequence[Device]) -> None:
        write_text(self._path(name), "".join(f"{key} {label}\n" for key, label in devices), private=True)
