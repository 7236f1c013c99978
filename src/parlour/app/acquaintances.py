"""What a player keeps about the people whom they meet: the record against each, and who is blocked."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.hall.folder import write_privately
from parlour.hall.names import GUEST, is_guest
from parlour.store.profile import Profile

_FILE = "acquaintances.json"


class Acquaintance(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0
    blocked: bool = False

    def after(self, margin: int) -> "Acquaintance":
        if margin > 0:
            return self._replace(won=self.won + 1)
        if margin < 0:
            return self._replace(lost=self.lost + 1)
        return self._replace(drawn=self.drawn + 1)


def known_as(profile: Profile, name: str) -> str:
    """A guest has a new number at each visit, so all guests count as one person."""
    return GUEST if profile.hall and is_guest(name) else name


def find(profile: Profile, name: str) -> Acquaintance:
    return _read(profile.games).get(known_as(profile, name), Acquaintance())


def blocked(profile: Profile) -> list[str]:
    return [name for name, known in _read(profile.games).items() if known.blocked]


def keep(profile: Profile, name: str, known: Acquaintance) -> None:
    try:
        profile.games.mkdir(parents=True, exist_ok=True, mode=0o700)
        _write(profile.games, {**_read(profile.games), known_as(profile, name): known})
    except OSError as error:
        raise ParlourError(f"that cannot be kept: {error.strerror}") from error


def rename(players: Path, old: str, new: str) -> None:
    """In everyone's file, so that a new name sheds no block."""
    for path in players.glob(f"*/{_FILE}"):
        everyone = _read(path.parent)
        if old in everyone:
            everyone[new] = everyone.pop(old)
            _write(path.parent, everyone)


def _read(folder: Path) -> dict[str, Acquaintance]:
    with suppress(OSError, ValueError, TypeError, AttributeError):  # no game is refused for want of this
        everyone = json.loads((folder / _FILE).read_bytes())
        return {name: Acquaintance(**known) for name, known in everyone.items()}
    return {}


def _write(folder: Path, everyone: dict[str, Acquaintance]) -> None:
    write_privately(folder / _FILE, json.dumps({name: known._asdict() for name, known in everyone.items()}))
