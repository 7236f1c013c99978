"""Who is in the hall. Each visitor's process keeps one link in a folder, and its name says it all.

While they play, the link points at the game's journal. The server removes the link when the process ends.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

REFRESH = 2.0  # seconds between looks, for a screen that lists visitors
INVITING = "inviting-"  # and a name
_IDLE = "menu"


class Visitor(NamedTuple):
    name: str
    doing: str  # a game, the menu, or inviting someone
    link: str

    @property
    def playing(self) -> bool:
        return self.doing != _IDLE and not self.doing.startswith(INVITING)

    @property
    def activity(self) -> str:
        if self.playing:
            return f"playing {self.doing}"
        return "at the menu" if self.doing == _IDLE else "waiting"


def show(hall: Path, name: str, game: str, journal: Path | None) -> None:
    link = f"{hall}/live/{name} {game or _IDLE} {os.getpid()}"
    with suppress(OSError):  # a full disk makes a visitor invisible, and no more
        forget(hall, os.getpid())
        os.symlink(journal or "nowhere", link)


def forget(hall: Path, pid: int | None = None) -> None:
    """Remove a process's link, or everyone's."""
    for visitor in visitors(hall):
        if pid is None or visitor.link.endswith(f" {pid}"):
            with suppress(FileNotFoundError):
                os.unlink(visitor.link)


def visitors(hall: Path) -> list[Visitor]:
    links = (link.split() for link in sorted(os.listdir(hall / "live")))
    return [Visitor(name, doing, f"{hall}/live/{name} {doing} {pid}") for name, doing, pid in links]
