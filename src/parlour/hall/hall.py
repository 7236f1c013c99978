"""The hall itself: its folder, its limits, and who has a seat."""

import itertools
import os
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from parlour.hall import presence
from parlour.hall.names import GUEST, Names, is_guest


class Seated(Protocol):
    """A visitor's session, as the hall sees it."""

    address: str

    def dismiss(self, reason: str) -> None: ...

    def dismiss_if_idle(self) -> None: ...


class Limits(NamedTuple):
    players: int = 250
    per_address: int = 20
    idle: int = 900  # seconds without a key


def games_folder(hall: Path, name: str) -> Path:
    return hall / ("guests" if is_guest(name) else "players") / name


class Hall:
    def __init__(self, folder: Path, limits: Limits, program: Sequence[str], commands: Sequence[str]) -> None:
        """`program` is run for each visitor, with the folder, their name and their command after it."""
        self.folder, self.limits, self.program, self.commands = folder, limits, program, commands
        self.names = Names(folder)
        self.seats: set[Seated] = set()
        self.connections: Counter[str] = Counter()  # by address, seated or not
        self._guests = itertools.count(1)
        (folder / "live").mkdir(exist_ok=True)
        presence.forget(folder)
        shutil.rmtree(folder / "guests", ignore_errors=True)

    def guest_name(self) -> str:
        return f"{GUEST}-{next(self._guests)}"

    def why_full(self, address: str) -> str:
        if len(self.seats) >= self.limits.players:
            return "The hall is full. Please try again in a while."
        if sum(seat.address == address for seat in self.seats) >= self.limits.per_address:
            return f"Your address already has its {self.limits.per_address} seats."
        return ""

    def is_swamped(self, address: str) -> bool:
        """Past this there are too many callers even to turn them away politely."""
        limits = self.limits
        return (
            self.connections[address] > 2 * limits.per_address + 8
            or self.connections.total() > 2 * limits.players + 8
        )

    def environment(self, term: str, ascii_only: bool) -> dict[str, str]:
        """Ours, less what describes the operator's own terminal."""
        ours = {
            k: v for k, v in os.environ.items() if not k.startswith(("LC_", "LINES", "COLUMNS", "NO_COLOR"))
        }
        return {**ours, "TERM": term, "LC_ALL": "C" if ascii_only else "C.UTF-8"}

    def tidy_after(self, name: str, pid: int) -> None:
        presence.forget(self.folder, pid)
        if is_guest(name):
            shutil.rmtree(games_folder(self.folder, name), ignore_errors=True)
