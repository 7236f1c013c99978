"""A player's tally against each person whom they have played, in acquaintances.json.

A hall counts its matches instead, and shows these for the games of releases that kept none. Whatever else
the file holds is left in it, such as `blocked`, which release 1.1.0 kept here.
"""

from pathlib import Path
from typing import Any, NamedTuple

from parlour.store.json_file import read_object, write_object

_FILE = "acquaintances.json"


class Tally(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    def after(self, margin: int) -> "Tally":
        if margin > 0:
            return self._replace(won=self.won + 1)
        if margin < 0:
            return self._replace(lost=self.lost + 1)
        return self._replace(drawn=self.drawn + 1)

    def __str__(self) -> str:
        return f"{self.won} won, {self.lost} lost{f', {self.drawn} drawn' if self.drawn else ''}"


def tally_against(folder: Path, name: str) -> Tally:
    known = _entry(read_object(folder / _FILE), name)
    counts = (known.get(field) for field in Tally._fields)
    return Tally(*(count if isinstance(count, int) else 0 for count in counts))


def keep_tally(folder: Path, name: str, tally: Tally) -> None:
    everyone = read_object(folder / _FILE)
    everyone[name] = _entry(everyone, name) | tally._asdict()
    write_object(folder / _FILE, everyone)


def blocked_in_release_1_1(folder: Path) -> list[str]:
    everyone = read_object(folder / _FILE)
    return [name for name in everyone if _entry(everyone, name).get("blocked")]


def absorb(folder: Path, other: Path) -> None:
    """Take over another folder's tallies against those whom this one has none against."""
    if theirs := read_object(other / _FILE):
        write_object(folder / _FILE, theirs | read_object(folder / _FILE))


def rename(players: Path, old: str, new: str) -> None:
    """Change an opponent's name in every player's file."""
    for path in players.glob(f"*/{_FILE}"):
        everyone = read_object(path)
        if old in everyone:
            everyone[new] = everyone.pop(old)
            write_object(path, everyone)


def _entry(everyone: dict[str, Any], name: str) -> dict[str, Any]:
    known = everyone.get(name)
    return known if isinstance(known, dict) else {}
