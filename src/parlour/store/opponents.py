"""A player's tally against each person whom they have played, in acquaintances.json.

A hall counts its matches instead, and shows these for the games of releases that kept none.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.files import write_text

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
    return _read(folder).get(name, Tally())


def keep_tally(folder: Path, name: str, tally: Tally) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise ParlourError(f"that cannot be kept: {error.strerror}") from error
    _write(folder, {**_read(folder), name: tally})


def absorb(folder: Path, other: Path) -> None:
    """Take over another folder's tallies against those whom this one has none against."""
    if theirs := _read(other):
        _write(folder, {**theirs, **_read(folder)})


def rename(players: Path, old: str, new: str) -> None:
    """Change an opponent's name in every player's file."""
    for path in players.glob(f"*/{_FILE}"):
        tallies = _read(path.parent)
        if old in tallies:
            tallies[new] = tallies.pop(old)
            _write(path.parent, tallies)


def _read(folder: Path) -> dict[str, Tally]:
    """Other fields are passed over, such as `blocked`, which release 1.1.0 kept here."""
    with suppress(OSError, ValueError, TypeError, AttributeError):  # no game is refused for want of this
        everyone = json.loads((folder / _FILE).read_bytes())
        return {
            name: Tally(*(known.get(field, 0) for field in Tally._fields)) for name, known in everyone.items()
        }
    return {}


def _write(folder: Path, tallies: dict[str, Tally]) -> None:
    text = json.dumps({name: tally._asdict() for name, tally in tallies.items()})
    write_text(folder / _FILE, text, private=True)
