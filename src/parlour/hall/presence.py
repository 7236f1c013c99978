"""What each visitor is doing. Their process keeps one link in a folder, and its name says it all.

While they play, the link points at the game's journal. The hall removes the link when the process ends.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

REFRESH = 2.0  # seconds between looks, for a screen that lists visitors
INVITING = "inviting-"  # and a name
WATCHING = "watching"
_IDLE = "menu"


class Visitor(NamedTuple):
    name: str
    doing: str  # a game, the menu, watching, or inviting someone
    pid: int
    link: str

    @property
    def playing(self) -> bool:
        return self.doing not in (_IDLE, WATCHING) and not self.doing.startswith(INVITING)

    @property
    def activity(self) -> str:
        if self.playing:
            return f"playing {self.doing}"
        return {_IDLE: "at the menu", WATCHING: WATCHING}.get(self.doing, "waiting")


def show(hall: Path, name: str, doing: str, journal: Path | None) -> None:
    link = f"{hall}/live/{name} {doing or _IDLE} {os.getpid()}"
    with suppress(OSError):  # a full disk makes a visitor invisible, and no more
        forget(hall, os.getpid())
        os.symlink(journal.absolute() if journal else "nowhere", link)


def forget(hall: Path, pid: int) -> None:
    ending = f" {pid}"
    with suppress(FileNotFoundError):
        for link in os.listdir(hall / "live"):
            if link.endswith(ending):
                os.unlink(hall / "live" / link)


def visitors(hall: Path) -> list[Visitor]:
    folder = str(hall / "live")
    found = []
    for link in sorted(os.listdir(folder)):
        name, doing, pid = link.split()
        found.append(Visitor(name, doing, int(pid), f"{folder}/{link}"))
    return found
