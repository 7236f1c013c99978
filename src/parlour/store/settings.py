"""The settings file."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import is_initial, normalise
from parlour.store.files import read_text

THEMES = ("auto", "dark", "light", "mono")
_MOST_BYTES = 64_000


class Settings(NamedTuple):
    theme: str = "auto"
    sound: bool = True
    initial: str = ""  # empty for the first letter of the player's name
    guard: bool = False

    def choices(self) -> dict[str, Any]:
        """What games are asked for, unless a command says otherwise."""
        return {"initial": self.initial, "guard": self.guard}


def read_settings(path: Path) -> Settings:
    if not os.path.exists(path):
        return Settings()
    import tomllib  # most players have no file, and need not wait for this

    try:
        table = tomllib.loads(normalise("NFC", read_text(path, _MOST_BYTES)))
    except (ValueError, RecursionError) as error:
        raise ParlourError(f"{path}: this is not TOML: {error}") from error
    values: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key not in Settings._fields:
            raise ParlourError(f"{path}: unknown key {written!r}; the keys are {', '.join(Settings._fields)}")
        values[key] = value.strip() if isinstance(value, str) else value
        if key == "theme" and isinstance(value, str):
            values[key] = values[key].lower()
        if wanted := _wanted(key, values[key]):
            raise ParlourError(f"{path}: {key} must be {wanted}, not {value!r}")
    return Settings(**values)


def _wanted(key: str, value: Any) -> str:
    """What the value should be, if it is not."""
    if key == "theme":
        return "" if value in THEMES else f"one of {', '.join(THEMES)}"
    if key == "initial":
        return "" if isinstance(value, str) and is_initial(value) else "one character in quotes"
    return "" if isinstance(value, bool) else "true or false, without quotes"
