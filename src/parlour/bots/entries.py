"""A tournament's entries, as they are typed or as they lie in a folder."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from parlour.bots.loader import split_name
from parlour.bots.program import FUNCTION, LEVEL
from parlour.core.errors import UsageError
from parlour.core.text import normalise
from parlour.games.dots.choices import read_choice

_LONGEST_NAME = 40
_NOT_IN_A_NAME = re.compile(r"[^\w.+-]")  # names become parts of file names
_INTERPRETERS = {
    ".py": [sys.executable],
    ".js": ["node"],
    ".mjs": ["node"],
    ".jar": ["java", "-jar"],
    ".sh": ["sh"],
}
_FORMS = "an entry is NAME=COMMAND, NAME=py:MODULE:FUNCTION, NAME=level:N or a folder of programs"


class Entry(NamedTuple):
    name: str
    source: str  # as `Program` takes it


def read_entries(words: Sequence[str], warn: Callable[[str], object]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for word in words:
        for entry in _in_folder(Path(word), warn) if os.path.isdir(word) else [_typed(word)]:
            # Where file names ignore case, their records would overwrite each other.
            if entries.setdefault(entry.name.casefold(), entry) is not entry:
                raise UsageError(f"two entries are called {entry.name}")
    if len(entries) < 2:
        raise UsageError(f"a tournament needs at least two entries; {_FORMS}")
    return list(entries.values())


def _typed(word: str) -> Entry:
    name, _, source = word.partition("=")
    name = normalise("NFC", name)
    if not (name and source.strip()):
        raise UsageError(f"{_FORMS}, and not {word!r}; put a command with spaces in quotes")
    if len(name) > _LONGEST_NAME or _NOT_IN_A_NAME.search(name):
        raise UsageError(
            f"a name has up to {_LONGEST_NAME} letters, digits and signs of ._+- unlike {name!r}"
        )
    if source.startswith(LEVEL):
        read_choice("level", source.removeprefix(LEVEL))
    elif source.startswith(FUNCTION):
        split_name(source.removeprefix(FUNCTION))
    return Entry(name, source)


def _in_folder(folder: Path, warn: Callable[[str], object]) -> Iterator[Entry]:
    # An entry called random.py would be what its neighbours get for `import random`, and would play for them.
    hides_a_module = any(file.stem in sys.stdlib_module_names for file in folder.glob("*.py"))
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__")):
            continue
        files = sorted(path.glob("run*")) if path.is_dir() else [path]
        programs = [file for file in files if _command(file) and (file == path or file.stem == "run")]
        if not programs:
            why = "it holds no program called run" if path.is_dir() else "it is no program"
            warn(f"Leaving out {path}: {why}.")
            continue
        name = _NOT_IN_A_NAME.sub("_", normalise("NFC", path.name if path.is_dir() else path.stem))
        command = _command(programs[0])
        if hides_a_module and path.is_file() and path.suffix == ".py":
            command.insert(1, "-P")  # Python then imports nothing from the program's folder
        yield Entry(name[:_LONGEST_NAME], _in_a_folder(programs[0].parent, command))


def _command(file: Path) -> list[str]:
    """Return the words that run a file, or none if it is no program."""
    if not file.is_file():
        return []
    if file.suffix in _INTERPRETERS:
        return [*_INTERPRETERS[file.suffix], os.path.abspath(file)]
    # Files from a memory stick or from Windows are all executable, so the suffix must fit too.
    is_program = file.suffix in ("", ".exe", ".out") and os.access(file, os.X_OK)
    return [os.path.abspath(file)] if is_program else []


def _in_a_folder(place: Path, command: list[str]) -> str:
    """Return a line for the shell that runs a program where it finds its other files."""
    folder = os.path.abspath(place)
    if sys.platform == "win32":
        return f'cd /d "{folder}" && ' + " ".join(f'"{word}"' for word in command)
    return f"cd {shlex.quote(folder)} && exec {shlex.join(command)}"
