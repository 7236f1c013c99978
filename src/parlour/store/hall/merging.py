"""Moving all that a guest has earned to the name that they have taken.

hall.db notes the merge before it begins, and forgets the guest only after it. Each step here can be done
twice, so whoever finds the note after a crash simply does the whole again.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.scores import LATE, SECOND_ATTEMPT
from parlour.files import write_text
from parlour.games import find_game
from parlour.store import opponents
from parlour.store.days import today
from parlour.store.hall.folder import player_folder
from parlour.store.journal_files import FINISHED, UNFINISHED, daily_of, journals
from parlour.store.memory import Memory
from parlour.store.profile import Profile
from parlour.store.results import enter_waiting
from parlour.store.saves import read_record
from parlour.store.scores.absorbing import Absorbed, absorb
from parlour.store.scores.database import Repaired
from parlour.store.settings import SETTINGS_FILE, Settings, read_settings, write_settings
from parlour.store.trouble import Warn


class Merged(NamedTuple):
    """What a guest has brought to a name."""

    scores: Absorbed
    unfinished: int  # games
    second_attempts: int  # unfinished dailies that the name had begun too, and that are now practice
    has_notes: bool  # such as progress in the lessons
    has_settings: bool


def merge_guest(hall: Path, guest: str, guest_id: int, person: Profile, warn: Warn) -> Merged:
    """Raises ParlourError if a store or the disk refuses, and what has not moved then stays the guest's."""
    folder = player_folder(hall, guest)
    theirs = person._replace(player=guest, games=folder, score_folder=folder)
    try:
        person.games.mkdir(parents=True, exist_ok=True, mode=0o700)
        enter_waiting(theirs, warn)
        scores = _merge_scores(theirs, person, warn)
        unfinished, second_attempts = _move_journals(folder, person)
        has_notes = Memory(person.games).absorb(Memory(folder), f"guest {guest_id}")
        has_settings = _merge_settings(folder / SETTINGS_FILE, person.games / SETTINGS_FILE)
        opponents.absorb(person.games, folder)
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    except OSError as error:
        raise ParlourError(f"cannot move the games of {guest}: {error.strerror}") from error
    return Merged(scores, unfinished, second_attempts, has_notes, has_settings)


def _merge_scores(guest: Profile, person: Profile, warn: Warn) -> Absorbed:
    own = guest.scores()
    if not own.path.exists():
        return Absorbed({})
    try:
        own.database.repair()
    except Repaired as repair:
        warn(f"{repair}, which now moves to {person.games}")
    for damaged in guest.games.glob("scores.damaged-*"):  # the guest's folder is about to go
        damaged.rename(person.games / damaged.name)
    absorbed = absorb(person.scores(), own, person.player, today(), _dailies_begun(person))
    own.path.unlink()
    return absorbed


def _dailies_begun(person: Profile) -> set[tuple[str, str]]:
    """The game and the day of each daily that this person has begun, and that is not in the store yet."""
    return {daily for path in journals(person.games) if (daily := daily_of(path))}


def _move_journals(folder: Path, person: Profile) -> tuple[int, int]:
    """Returns how many games are unfinished, and how many dailies have become practice."""
    unfinished, second_attempts = journals(folder, UNFINISHED), 0
    for path in (*unfinished, *journals(folder, FINISHED)):
        name, daily = path.name, daily_of(path)
        is_second = daily is not None and _has_attempted(person, *daily)
        if daily and is_second:
            second_attempts += 1
            name = name.replace(daily[1], "game")
        _rewrite(path, person.player, is_second, is_late=daily is not None and daily[1] != today())
        path.rename(person.games / name)
    return len(unfinished), second_attempts


def _has_attempted(person: Profile, game: str, day: str) -> bool:
    begun = (game, day) in _dailies_begun(person)
    return begun or day in person.scores().dailies(person.player, find_game(game))


def _rewrite(path: Path, player: str, as_practice: bool, is_late: bool) -> None:
    """Put a journal under the player's name, where it lies."""
    try:
        found = read_record(path)
    except ParlourError:  # it moves as it is, and its owner hears of the damage when they come to it
        return
    match = record.renamed(found.game, found.match, player)
    if as_practice:
        match.setup = match.setup._replace(daily="", unranked=SECOND_ATTEMPT)
    elif is_late:
        match.setup = match.setup._replace(options={**match.setup.options, LATE: True})
    played_at = path.stat().st_mtime
    write_text(path, record.dump(match), private=True)
    os.utime(path, (played_at, played_at))  # by which Continue finds the latest


def _merge_settings(source: Path, target: Path) -> bool:
    """Adopt each of the guest's settings that the name has left as usual. Says whether there were any."""
    try:
        guest, person = read_settings(source), read_settings(target)
    except ParlourError:  # a damaged file is not to be written to
        return False
    usual = Settings()
    changes: dict[tuple[str, ...], object] = {
        (name,): getattr(guest, name)
        for name in Settings._fields
        if name != "keys" and getattr(guest, name) != getattr(usual, name) == getattr(person, name)
    }
    for game, bindings in guest.keys.items():
        if not person.keys.get(game):  # a mixture of two key maps could give one key two meanings
            changes |= {("keys", game, action): list(keys) for action, keys in bindings.items()}
    if changes:
        write_settings(target, changes)
    return bool(changes)
