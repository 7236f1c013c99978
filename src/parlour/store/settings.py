"""The settings file, which the player may edit by hand or through the Settings screen."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.keymap import DIRECTION_SETS, MANUAL, NAMED_KEYS, Bindings, KeyMap, is_key
from parlour.core.text import is_initial
from parlour.files import read_toml, read_toml_text, write_text
from parlour.games import NAMES, find_game

# The settings that are one of a few words. The first is the usual one.
WORDS = {
    "theme": ("auto", "dark", "light", "mono"),
    "lines": ("solid", "manual"),
    "directions": DIRECTION_SETS,
    "language": ("en", "fr", "de", "es"),
    "picture": ("gallows", "gentle"),
    "field": ("auto", "compact", "full"),
}
# New values, or None to remove one, by the names that lead to them: ("theme",), ("keys", "robots", "zap").
Changes = Mapping[tuple[str, ...], object]
SETTINGS_FILE = "settings.toml"


class Settings(NamedTuple):
    theme: str = "auto"
    sound: bool = True
    initial: str = ""  # empty for the first letter of the player's name
    guard: bool = False
    safe_cells: bool = False
    lines: str = "solid"
    directions: str = MANUAL
    language: str = "en"
    picture: str = "gallows"
    field: str = "auto"  # of robots and the worm
    keys: Mapping[str, Bindings] = {}  # by game, those that differ from its direction set's

    def choices(self) -> dict[str, Any]:
        """What games are asked for, unless a command says otherwise."""
        return {
            "initial": self.initial,
            "guard": self.guard,
            "language": self.language,
            "picture": self.picture,
            "field": self.field,
        }

    def look(self) -> dict[str, Any]:
        """Options for screens. They belong to whoever is looking, and so are in no record."""
        return {"safe_cells": self.safe_cells, "lines": self.lines, "picture": self.picture}

    def keys_for(self, game: GameSpec) -> KeyMap:
        return game.keys.for_directions(self.directions).rebound(self.keys.get(game.name, {}))


def read_settings(path: Path) -> Settings:
    table = read_toml(path)
    try:
        return Settings(**{name.lower(): _checked(name, value) for name, value in table.items()})
    except ValueError as error:
        raise ParlourError(f"{path}: {error}") from None


def write_settings(path: Path, changes: Changes) -> None:
    """Change some settings in a file, and leave the rest of it as the player wrote it."""
    import tomlkit

    read_settings(path)  # it may have been edited since the start, and a damaged file is not to be written to
    document = tomlkit.parse(read_toml_text(path) if os.path.exists(path) else "")
    for (*parents, name), value in changes.items():
        table: Any = document
        for parent in parents:
            table = table.setdefault(_as_written(table, parent), {})
        if value is None:
            table.pop(_as_written(table, name), None)
        else:
            table[_as_written(table, name)] = value
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise ParlourError(f"cannot write {path}: {error.strerror}") from error
    write_text(path, tomlkit.dumps(document))


def _as_written(table: Mapping[str, Any], name: str) -> str:
    return next((written for written in table if written.lower() == name), name)


def _checked(written: str, value: Any) -> Any:
    """A setting's value as Parlour keeps it. Raises ValueError, with a message, for a bad one."""
    name = written.lower()
    if name not in Settings._fields:
        raise ValueError(f"unknown key {written[:40]!r}; the keys are {', '.join(Settings._fields)}")
    if name == "keys":
        return {game.lower(): _bindings(game.lower(), table) for game, table in _table(name, value).items()}
    text = value.strip() if isinstance(value, str) else ""
    if name in WORDS:
        value, right, wanted = text.lower(), text.lower() in WORDS[name], f"one of {', '.join(WORDS[name])}"
    elif name == "initial":
        value, right, wanted = text, is_initial(text), "one character in quotes"
    else:
        right, wanted = isinstance(value, bool), "true or false, without quotes"
    if not right:
        found = f", not {text[:40]!r}" if text else ""
        raise ValueError(f"{name} must be {wanted}{found}")
    return value


def _table(name: str, value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f'{name} must be a table, such as [keys.robots] with zap = "x" below it')
    return value


def _bindings(name: str, table: Any) -> Bindings:
    if name not in NAMES:
        raise ValueError(f"keys.{name[:40]} is no game; the games are {', '.join(NAMES)}")
    usual = find_game(name).keys
    bindings: dict[str, tuple[str, ...]] = {}
    owners: dict[str, str] = {}
    for written, value in _table(f"keys.{name}", table).items():
        action = written.lower()
        where = f"keys.{name}.{action[:40]}"
        if action not in usual.bindings:
            raise ValueError(f"{where} is no action; the actions are {', '.join(usual.bindings)}")
        bindings[action] = tuple(_key(where, key) for key in (value if isinstance(value, list) else [value]))
        for key in bindings[action]:
            if usual.spells and len(key) == 1 and key.isalpha():
                raise ValueError(f"{where} cannot be {key!r}, since letters are guesses")
            if owners.setdefault(key, action) != action:
                raise ValueError(f"{where} has the key {key!r}, and so has {owners[key]}")
    return bindings


def _key(where: str, written: Any) -> str:
    if isinstance(written, str):
        names = {name.lower(): name for name in NAMED_KEYS} | {" ": "Space"}
        key = written.upper() if written.startswith("^") else names.get(written.lower(), written)
        if is_key(key):
            return key
    raise ValueError(f'{where} must be keys in quotes: characters, "^X", or {", ".join(NAMED_KEYS)}')
