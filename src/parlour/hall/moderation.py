"""What a hall's operator does. Each method gives the words to print, or a list of facts.

It works on the folder, so the hall need not be running. One that is running is told, and acts at once.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_network
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.core.text import plural, printable
from parlour.files import open_private, read_text
from parlour.hall import control
from parlour.hall.backup import back_up
from parlour.hall.ssh.authorized_keys import read_keys
from parlour.store import opponents
from parlour.store.hall import database, upgrade
from parlour.store.hall.bans import Ban, Bans
from parlour.store.hall.bots import new_token
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.folder import existing_folder, is_hall, lock, player_folder
from parlour.store.hall.list_report import Report, read_report
from parlour.store.hall.match_rows import OVER, TURNS_OF, HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members
from parlour.store.hall.names import RULE, is_guest, is_name
from parlour.store.hall.repair import is_sound
from parlour.store.hall.tournaments import Tournaments
from parlour.store.hall.word_lists import WordListRow, WordLists
from parlour.store.profile import Profile, login
from parlour.store.scores.store import NoSuchGame, Scores

THEIR_ADDRESS = ""  # for `ban`: wherever they are calling from now
_LONGEST_SAYING = 300
_LARGEST_KEY_FILE = 10**6  # bytes
_LOG = "operator.log"


def reader_of(folder_name: str) -> Profile:
    """The profile of an operator who reads a hall's scores. They may name files, and have no games there."""
    folder = existing_folder(folder_name)
    return Profile("the operator", player_folder(folder, "the operator"), folder)


class Operator:
    def __init__(self, folder_name: str | None) -> None:
        self._folder = existing_folder(folder_name)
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
        """Ban a name, and perhaps an address with it. An address alone may stand for the name."""
        if not is_name(name.lower()):
            Bans(self._db).add(_network(name), Ban(addresses=[_network(name)]))
            return self._done(f"Banned {_network(name)}.")
        name = name.lower()
        keys = [device.key for device in Members(self._db).devices(name)]
        addresses = [] if address is None else self._addresses(name, address)
        if is_guest(name) and not (keys or addresses):
            raise ParlourError("a guest has no name to lose; ban their address with --address")
        Bans(self._db).add(name, Ban(keys, addresses))
        doubt = "" if keys or is_guest(name) else " Nobody holds that name, so check its spelling."
        return self._done(f"Banned {describe_ban(name, len(keys), addresses)}.{doubt}")

    def unban(self, name: str) -> str:
        name = name.lower() if is_name(name.lower()) else _network(name)
        Bans(self._db).lift(name)
        return self._done(f"Lifted the ban on {name}.")

    def members(self) -> list[dict[str, str]]:
        return [
            {"name": name, "kind": kind, "last_seen": control.iso_time(last_seen)}
            for name, kind, last_seen in Members(self._db).all()
        ]

    def bans(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "devices": len(ban.keys), "addresses": ban.addresses}
            for name, ban in Bans(self._db).all().items()
        ]

    def rename(self, old: str, new: str) -> str:
        old, new = _own_name(old), _own_name(new)
        members = Members(self._db)
        old_games, new_games = player_folder(self._folder, old), player_folder(self._folder, new)
        if not members.devices(old):
            raise ParlourError(f"no key holds the name {old!r}")
        has_games = self._scores.history(new) or any(new_games.glob("*")) or Matches(self._db).has_any(new)
        if members.devices(new) or has_games:
            raise ParlourError(f"the name {new} is taken, or still has scores or games")
        if Bans(self._db).cover(new):
            raise ParlourError(f"the name {new} is banned")
        reason = f"The operator has renamed you. Come back as {new}."
        was_told = any(self._ask_if_running("kick", old, reason) or [])
        with self._db.transaction():  # which is undone if the scores refuse
            members.rename(old, new)
            self._db.note_change(TURNS_OF + old)  # a bot may be waiting under that name
            for match in Matches(self._db).current(new):
                Matches(self._db).note_change(match)
            if was_told:
                members.clear_notice(new)
            if self._scores.history(old):
                self._scores.rename(old, new)
        if old_games.exists():
            old_games.rename(new_games)
        opponents.rename(new_games.parent, old, new)
        reminder = "" if was_told else " They are told at their next visit."
        return self._done(f"Renamed {old} to {new}, with their devices, scores and games.{reminder}")

    def add_key(self, name: str, file: str) -> str:
        name = _own_name(name)
        text = read_text(file, _LARGEST_KEY_FILE, errors="replace")
        try:
            devices = read_keys(text)
        except ParlourError as error:
            raise ParlourError(f"{file}: {error}") from None
        added = Members(self._db).add_devices(name, devices)
        return self._done(
            f"Added {plural(added, 'key')} to {name}, who has {len(Members(self._db).devices(name))}."
        )

    def add_bot(self, name: str) -> tuple[str, str]:
        """Returns the bot's token, and then the words, which are logged and so do not hold it."""
        name = _own_name(name)
        if Bans(self._db).cover(name):
            raise ParlourError(f"the name {name} is banned")
        is_new = not Members(self._db).kind_of(name)
        token = new_token(self._db, name)
        return token, self._done(f"Added the bot {name}." if is_new else f"Replaced the token of {name}.")

    def release(self, name: str) -> str:
        name = _own_name(name)
        with self._db.transaction():
            Members(self._db).release(name)
            WordLists(self._db).forget_pupils_of(name)
        return self._done(f"Released {name}. The next key to use the name gets its scores and games.")

    def games(self, name: str) -> list[dict[str, Any]]:
        """A name's kept games, with the numbers that `strike` takes."""
        return [
            {
                "number": past.number,
                "game": past.game,
                "finished": control.iso_time(past.finished),
                "summary": past.summary,
            }
            for past in self._scores.history(self._player(name))
        ]

    def strike_game(self, number: int) -> str:
        past = self._scores.past_game(number)
        self._strike_matches(lambda matches: matches.filed_as(number))
        self._strike_results([number])
        return self._done(f"Struck game {number}, {past.player}'s {past.game}: {past.summary}.")

    def strike_player(self, name: str) -> str:
        player = self._player(name)
        games = self._scores.strike_player(player)
        matches = self._strike_matches(lambda matches: matches.of(player, [OVER]))
        if not (games or matches):
            raise ParlourError(f"{player} has no games")
        return self._done(f"Struck {plural(games or matches, 'game')} of {player}.")

    def tournaments(self) -> list[dict[str, Any]]:
        tournaments = Tournaments(self._db)
        return [
            {
                "number": each.id,
                "title": each.title,
                "owner": each.owner,
                "state": each.state,
                "starts": control.iso_time(each.starts),
                "entrants": [entrant.name for entrant in tournaments.entrants(each.id)],
            }
            for each in tournaments.listed()
        ]

    def cancel(self, number: int) -> str:
        Tournaments(self._db).cancel(number)
        return self._done(f"Cancelled tournament {number}. Its finished games stand.")

    def lists(self) -> list[dict[str, Any]]:
        return [
            {
                "code": row.code,
                "title": row.title,
                "kind": row.kind,
                "owner": row.owner,
                "open": bool(row.is_open),
                "words": row.size,
                "pupils": row.pupils,
            }
            for row in WordLists(self._db).all()
        ]

    def report(self, code: str) -> Report:
        return read_report(self._db, self._word_list(code).id)

    def delete_list(self, code: str) -> str:
        row = self._word_list(code)
        WordLists(self._db).delete(row.id)
        return self._done(f"Deleted the list {row.code}, with the results of {plural(row.pupils, 'pupil')}.")

    def backup(self, name: str) -> str:
        copy = Path(name).expanduser().resolve()
        if copy.is_relative_to(self._folder):
            raise ParlourError(f"{copy} is in the hall's own folder; keep the copy somewhere else")
        if any(copy.glob("*")):
            raise ParlourError(f"{copy} is not empty; give each backup a folder of its own")
        back_up(self._folder, copy)
        if (copy / database.FILE).exists() and not is_sound(copy):
            return self._done(f"Backed up to {copy}, but hall.db is damaged: keep your older backups too.")
        return self._done(f"Backed up to {copy}.")

    @cached_property
    def _db(self) -> HallDatabase:
        """hall.db, into which the folder of an older release is imported first."""
        if not is_hall(self._folder):
            raise ParlourError(f"{self._folder} has scores, but is not a hall's folder")
        if not upgrade.is_up_to_date(self._folder):
            held = lock(self._folder)
            if held is None:
                raise ParlourError(
                    f"an older Parlour is running the hall in {self._folder}; restart it first"
                )
            try:
                upgrade.bring_up_to_date(self._folder)
            finally:
                os.close(held)
        return HallDatabase(self._folder, on_change=lambda topics: self._ask_if_running("wake", *topics))

    def _strike_matches(self, find: Callable[[Matches], list[HallMatch]]) -> int:
        """Strike matches for both of their players, put the ratings right, and say how many there were."""
        if not (self._folder / database.FILE).exists():
            return 0
        matches = Matches(self._db)
        struck = find(matches)
        self._strike_results(matches.strike(struck))
        return len(struck)

    def _strike_results(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            with suppress(NoSuchGame):  # it has gone with its match, or with its player's others
                self._scores.strike(number)

    def _word_list(self, code: str) -> WordListRow:
        if row := WordLists(self._db).find(code):
            return row
        raise ParlourError(f"no list has the code {code!r}; `parlour hall lists` shows them")

    def _player(self, name: str) -> str:
        """A typed name as the store has it: a hall's names ignore case, and a machine's logins do not."""
        return name.lower() if is_hall(self._folder) else name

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
    """An address or a network, spelt in one way so that its ban is found again."""
    try:
        network = ip_network(typed, strict=False)
    except ValueError:
        raise ParlourError(f"{typed!r} is neither a name nor an address, such as 192.0.2.0/24") from None
    return str(network.network_address) if network.num_addresses == 1 else str(network)


def describe_ban(name: str, devices: int, addresses: Sequence[str]) -> str:
    if not is_name(name):
        return name
    return ", ".join([name, plural(devices, "device"), *addresses])
