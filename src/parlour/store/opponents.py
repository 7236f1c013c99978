"""What a player keeps about the people whom they meet: the record against each, and who is blocked."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.files import write_text
from parlour.store.hall.names import GUEST, is_guest

_FILE = "acquaintances.json"


class Opponent(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0
    blocked: bool = False

    def after(self, margin: int) -> "Opponent":
        if margin > 0:
            return self._replace(won=self.won + 1)
        if margin < 0:
            return self._replace(lost=self.lost + 1)
        return self._replace(drawn=self.drawn + 1)


class Opponents:
    def __init__(self, folder: Path, in_a_hall: bool) -> None:
        self._folder = folder
        self._in_a_hall = in_a_hall

    def known_as(self, name: str) -> str:
        """The name that someone is filed under. In a hall, all guests count as one person."""
        return GUEST if self._in_a_hall and is_guest(name) else name

    def find(self, name: str) -> Opponent:
        return _read(self._folder).get(self.known_as(name), Opponent())

    def blocked(self) -> list[str]:
        return [name for name, known in _read(self._folder).items() if known.blocked]

    def keep(self, name: str, known: Opponent) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise ParlourError(f"that cannot be kept: {error.strerror}") from error
        _write(self._folder, {**_read(self._folder), self.known_as(name): known})


def rename(players: Path, old: str, new: str) -> None:
    """In everyone's file, so that a new name sheds no block."""
    for path in players.glob(f"*/{_FILE}"):
        everyone = _read(path.parent)
        if old in everyone:
            everyone[new] = everyone.pop(old)
            _write(path.parent, everyone)


def _read(folder: Path) -> dict[str, Opponent]:
    with suppress(OSError, ValueError, TypeError, AttributeError):  # no game is refused for want of this
        everyone = json.loads((folder / _FILE).read_bytes())
        return {name: Opponent(**known) for name, known in everyone.items()}
    return {}


def _write(folder: Path, everyone: dict[str, Opponent]) -> None:
    write_text(
        folder / _FILE, json.dumps({name: known._asdict() for name, known in everyone.items()}), private=True
    )
