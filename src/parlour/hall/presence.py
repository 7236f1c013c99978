"""What each visitor is doing. Their process keeps one symbolic link in a folder, and its name says it all.

While they play, that points at the game's journal. The hall removes it when the process ends.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TOPIC = "who is here"  # for a screen that lists visitors to follow
_INVITING = "inviting-"
WATCHING = "watching"
_IDLE = "menu"


class Visitor(NamedTuple):
    name: str
    doing: str  # a game, the menu, watching, or inviting someone
    pid: int
    symlink: str

    @property
    def playing(self) -> bool:
        return self.doing not in (_IDLE, WATCHING) and not self.doing.startswith(_INVITING)

    @property
    def activity(self) -> str:
        if self.playing:
            return f"playing {self.doing}"
        return {_IDLE: "at the menu", WATCHING: WATCHING}.get(self.doing, "waiting")


def inviting(name: str, game: str) -> str:
    """What a visitor is doing who waits for someone to accept a game."""
    return f"{_INVITING}{game}-{name}"


def show(hall: Path, name: str, doing: str, journal: Path | None) -> None:
    symlink = f"{hall}/live/{name} {doing or _IDLE} {os.getpid()}"
    with suppress(OSError):  # a full disk makes a visitor invisible, and no more
        forget(hall, os.getpid())
        os.symlink(journal.absolute() if journal else "nowhere", symlink)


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
        found.append(Visitor(name, doing, int(pid), f"{folder}/{symlink}"))
    return found
