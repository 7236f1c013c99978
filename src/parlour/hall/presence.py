"""What each visitor is doing. Their process keeps one symbolic link in a folder, and its name says it all.

While they play, that points at the game's journal. The hall removes it when the process ends.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TOPIC = "who is here"  # for a screen that lists visitors to follow
OFFERING = "offering"  # a game to anyone
WATCHING = "watching"
IN_CLASS = "class"  # only the operator is told of these
_IDLE = "menu"
_NOT_PLAYING = {_IDLE: "at the menu", WATCHING: WATCHING, OFFERING: "waiting", IN_CLASS: "at a word list"}


class Visitor(NamedTuple):
    name: str
    doing: str  # a game, or a key of `_NOT_PLAYING`
    pid: int
    symlink: str
    match: str = ""  # its number, if their game is one

    @property
    def playing(self) -> bool:
        return self.doing not in _NOT_PLAYING

    @property
    def activity(self) -> str:
        return _NOT_PLAYING.get(self.doing, f"playing {self.doing}")


def in_match(game: str, number: int) -> str:
    """What a visitor is doing who plays a match, which has no journal."""
    return f"{game}:{number}"


def show(hall: Path, name: str, doing: str, journal: Path | None, instead_of: str) -> str:
    """Make this process's link in place of its last, and return it."""
    symlink = f"{hall}/live/{name} {doing or _IDLE} {os.getpid()}"
    with suppress(OSError):  # there was none
        os.unlink(instead_of)
    with suppress(OSError):  # a full disk makes a visitor invisible, and no more
        os.symlink(journal.absolute() if journal else "nowhere", symlink)
    return symlink


def forget(hall: Path, pid: int) -> None:
    ending = f" {pid}"
    with suppress(FileNotFoundError):
        for symlink in os.listdir(hall / "live"):
            if symlink.endswith(ending):
                os.unlink(hall / "live" / symlink)


def visitors(hall: Path) -> list[Visitor]:
    folder = str(hall / "live")
    found = []
    for symlink in sorted(os.listdir(folder)):
        name, doing, pid = symlink.split()
        doing, _, match = doing.partition(":")
        found.append(Visitor(name, doing, int(pid), f"{folder}/{symlink}", match))
    return found
