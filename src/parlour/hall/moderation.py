"""What a hall's operator does. Each method gives the words to print.

It works on the folder, so the hall need not be running. One that is running is told, and acts at once.
"""

import os
import shutil
import time
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.core.text import plural, printable
from parlour.files import open_private, read_text
from parlour.hall import control
from parlour.hall.ssh.authorized_keys import read_keys
from parlour.store import opponents
from parlour.store.hall import bans, codes
from parlour.store.hall.folder import existing_folder
from parlour.store.hall.names import RULE, Names, games_folder, is_guest, is_name
from parlour.store.profile import Profile, login
from parlour.store.scores.store import Scores

THEIR_ADDRESS = ""  # for `ban`: wherever they are calling from now
_LONGEST_SAYING = 300
_LARGEST_KEY_FILE = 10**6  # bytes
_LOG = "operator.log"
_BACKED_UP = ("host_key", "hall.toml", "bans.json", _LOG, "names", "players")  # and the scores


def reader_of(folder_name: str) -> Profile:
    """For an operator who reads a hall's scores and records. They may name files, and have no games there."""
    folder = existing_folder(folder_name)
    return Profile("the operator", folder / "guests" / "the operator", folder)


class Operator:
    def __init__(self, folder_name: str | None) -> None:
        self._folder = existing_folder(folder_name)
        self._names = Names(self._folder)
        self._scores = Scores(self._folder)

    def who(self) -> list[dict[str, str]]:
        visitors: list[dict[str, str]] = control.ask(self._folder, "who")
        return visitors

    def say(self, text: str) -> str:
        text = printable(" ".join(text.split()))
        if not 0 < len(text) <= _LONGEST_SAYING:
            raise ParlourError(f"say from 1 to {_LONGEST_SAYING} characters")
        listeners = control.ask(self._folder, "say", text)
        return self._done(f"Said to {plural(listeners, 'visitor')}: {text}")

    def kick(self, name: str) -> str:
        name = _name(name)
        if not control.ask(self._folder, "kick", name, "The operator has shown you out."):
            raise ParlourError(f"{name} is not in the hall")
        return self._done(f"Kicked {name}.")

    def ban(self, name: str, address: str | None = None) -> str:
        """An address alone may stand for the name."""
        self._require_hall()
        if not is_name(name.lower()):
            bans.add(self._folder, _network(name), bans.Ban(addresses=[_network(name)]))
            return self._done(f"Banned {_network(name)}.")
        name = name.lower()
        keys = [device.key for device in self._names.devices(name)]
        addresses = [] if address is None else self._addresses(name, address)
        if is_guest(name) and not addresses:
            raise ParlourError("a guest has no name to lose; ban their address with --address")
        bans.add(self._folder, name, bans.Ban(keys, addresses))
        doubt = "" if keys or is_guest(name) else " Nobody holds that name, so check its spelling."
        return self._done(f"Banned {_described(name, bans.Ban(keys, addresses))}.{doubt}")

    def unban(self, name: str) -> str:
        self._require_hall()
        name = name.lower() if is_name(name.lower()) else _network(name)
        bans.lift(self._folder, name)
        return self._done(f"Lifted the ban on {name}.")

    def bans(self) -> str:
        lines = [_described(name, ban) for name, ban in bans.read(self._folder).items()]
        return "\n".join(lines) or "Nobody is banned."

    def rename(self, old: str, new: str) -> str:
        old, new = _name(old), _own_name(new)
        old_games, new_games = games_folder(self._folder, old), games_folder(self._folder, new)
        if not self._names.devices(old):
            raise ParlourError(f"no key holds the name {old!r}")
        if self._names.devices(new) or self._scores.history(new) or any(new_games.glob("*")):
            raise ParlourError(f"the name {new} is taken, or still has scores or games")
        if new in bans.read(self._folder):
            raise ParlourError(f"the name {new} is banned")
        was_told = self._ask_if_running("kick", old, f"The operator has renamed you. Come back as {new}.")
        self._names.rename(old, new)
        codes.cancel(self._folder, old)
        try:
            if self._scores.history(old):
                self._scores.rename(old, new)
        except ParlourError:
            self._names.rename(new, old)
            raise
        if old_games.exists():
            old_games.rename(new_games)
        opponents.rename(new_games.parent, old, new)
        reminder = "" if was_told else " They are not here, so tell them their new name."
        return self._done(f"Renamed {old} to {new}, with their devices, scores and games.{reminder}")

    def add_key(self, name: str, file: str) -> str:
        self._require_hall()
        name = _own_name(name)
        text = read_text(file, _LARGEST_KEY_FILE, errors="replace")
        try:
            devices = read_keys(text)
        except ParlourError as error:
            raise ParlourError(f"{file}: {error}") from None
        added = self._names.add(name, devices)
        return self._done(
            f"Added {plural(added, 'key')} to {name}, who has {len(self._names.devices(name))}."
        )

    def release(self, name: str) -> str:
        self._require_hall()
        name = name.lower()
        self._names.release(name)
        codes.cancel(self._folder, name)
        return self._done(f"Released {name}. The next key to use the name gets its scores and games.")

    def games(self, name: str) -> str:
        """With the numbers that `strike` takes."""
        player = self._player(name)
        lines = [
            f"{past.number:>7}  {time.strftime('%Y-%m-%d %H:%M', time.localtime(past.finished))}"
            f"  {past.game}: {past.summary}"
            for past in self._scores.history(player)
        ]
        return "\n".join(map(printable, lines)) or f"{player} has no games."

    def strike_game(self, number: int) -> str:
        past = self._scores.strike(number)
        return self._done(f"Struck game {number}, {past.player}'s {past.game}: {past.summary}.")

    def strike_player(self, name: str) -> str:
        player = self._player(name)
        if not self._scores.history(player):
            raise ParlourError(f"{player} has no games")
        return self._done(f"Struck {plural(self._scores.strike_player(player), 'game')} of {player}.")

    def backup(self, name: str) -> str:
        """The copy is itself a hall's folder."""
        copy = Path(name).expanduser().resolve()
        if copy.is_relative_to(self._folder):
            raise ParlourError(f"{copy} is in the hall's own folder; keep the copy somewhere else")
        if any(copy.glob("*")):
            raise ParlourError(f"{copy} is not empty; give each backup a folder of its own")
        copy.mkdir(parents=True, exist_ok=True)
        copy.chmod(0o700)
        # Journals go first. A game that ends meanwhile is then in the copy's scores, if not in its journals.
        for part in _BACKED_UP:
            _copy(self._folder / part, copy / part)
        if self._scores.path.exists():
            self._scores.backup(copy / self._scores.path.name)
        return self._done(f"Backed up to {copy}.")

    @property
    def _is_hall(self) -> bool:
        """Whether the folder is a hall's, and not a machine's shared scores."""
        return (self._folder / "names").is_dir()

    def _require_hall(self) -> None:
        if not self._is_hall:
            raise ParlourError(f"{self._folder} has scores, but is not a hall's folder")

    def _player(self, name: str) -> str:
        """A hall's names ignore case, and a machine's logins do not."""
        return name.lower() if self._is_hall else name

    def _addresses(self, name: str, address: str) -> list[str]:
        if address != THEIR_ADDRESS:
            return [_network(address)]
        visitors = self._ask_if_running("who") or []
        if addresses := {visitor["address"] for visitor in visitors if visitor["name"] == name}:
            return sorted(addresses)
        raise ParlourError(f"{name} is not in the hall; give --address the one that its log shows")

    def _ask_if_running(self, request: str, *arguments: str) -> Any:
        with suppress(control.NotRunning):
            return control.ask(self._folder, request, *arguments)
        return None

    def _done(self, what: str) -> str:
        what = printable(what)
        entry = printable(f"operator {os.environ.get('SUDO_USER') or login()}: {what}")
        self._ask_if_running("changed", entry)
        try:
            with open(self._folder / _LOG, "a", encoding="utf-8", opener=open_private) as log:
                log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {entry}\n")
        except OSError as error:
            return f"{what} That could not be added to {_LOG}: {error.strerror}."
        return what


def _name(typed: str) -> str:
    if not is_name(typed.lower()):
        raise ParlourError(f"{typed!r} will not do: {RULE}")
    return typed.lower()


def _own_name(typed: str) -> str:
    if is_guest(_name(typed)):
        raise ParlourError(f"{typed} is a guest's name, which nobody can own")
    return _name(typed)


def _network(typed: str) -> str:
    """Spelt in one way, so that a ban is found again."""
    try:
        network = ip_network(typed, strict=False)
    except ValueError:
        raise ParlourError(f"{typed!r} is neither a name nor an address, such as 192.0.2.0/24") from None
    return str(network.network_address) if network.num_addresses == 1 else str(network)


def _described(name: str, ban: bans.Ban) -> str:
    if not is_name(name):
        return name
    return ", ".join([name, plural(len(ban.keys), "device"), *ban.addresses])


def _copy(source: Path, target: Path) -> None:
    with suppress(FileNotFoundError):  # a hall need not have every part, and journals come and go
        if source.is_dir() and not source.is_symlink():
            target.mkdir(mode=0o700)
            for inner in source.iterdir():
                _copy(inner, target / inner.name)
        else:
            shutil.copy2(source, target, follow_symlinks=False)
