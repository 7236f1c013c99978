"""Getting finished games into the score store, however long the store keeps them waiting."""

import time
from contextlib import closing, suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import QUIT, Match
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.journal_files import FINISHED, UNFINISHED, journals
from parlour.store.profile import Profile
from parlour.store.trouble import Warn

# Journals that this process has played through and found unfinished, with their sizes then.
_known_unfinished: set[tuple[Path, int]] = set()


class NotKept(ParlourError):
    """A result is neither in the store nor waiting for it: it exists only in this process's memory."""


def enter_result(
    profile: Profile, game: GameSpec, match: Match, journal: Journal | None, warn: Warn
) -> int | None:
    """Store a game that has just ended, and return its number, or None if it has to wait.

    After NotKept the journal is still open, and the call may be made again.
    """
    if journal:
        with suppress(OSError):  # the store may yet have room
            journal.finish()
    _tell_if_private(profile, warn)
    # Earlier games go first, since a daily's first attempt counts. The store's refusal is told once, below.
    _enter_journals(profile, journals(profile.games, FINISHED), warn, journal)
    try:
        number = profile.scores().file(game, match, profile.player, time.time(), warn)
    except ParlourError as error:
        if not _leave_waiting(profile, match, journal):
            raise NotKept(str(error)) from error
        warn(f"The score is not entered: {error}. It will be entered when that is mended.")
        return None
    if journal:
        journal.delete()
    return number


def end_game(profile: Profile, journal: Journal, warn: Warn) -> None:
    """Store an unfinished game as if its player had quit."""
    match = journal.match
    if not match.status().ending:
        match.play(match.setup.people[0], QUIT, match.millis)
    with closing(journal):
        try:
            enter_result(profile, find_game(match.setup.game), match, journal, warn)
        except NotKept as error:
            warn(f"The score is not entered: {error}. The game is still kept as unfinished.")


def enter_waiting(profile: Profile, warn: Warn) -> None:
    """Before scores are shown, enter those that had to wait, and those whose process died as they ended."""
    _tell_if_private(profile, warn)
    # Claiming a game that has ended renames it as finished, so the unfinished are looked at first.
    for suffix in (UNFINISHED, FINISHED):
        if refusal := _enter_journals(profile, journals(profile.games, suffix), warn):
            warn(f"Some finished games still wait to be entered: {refusal}.")


def _tell_if_private(profile: Profile, warn: Warn) -> None:
    if profile.closed_table:
        warn(f"Your scores are private: you may not write this machine's table, in {profile.closed_table}.")


def _leave_waiting(profile: Profile, match: Match, journal: Journal | None) -> bool:
    """Leave a finished game in a journal for later, and say whether all of it is safe there."""
    try:
        if journal is None:
            with closing(Journal.begin(profile.games, match)) as late:
                late.finish()
        else:
            journal.finish()
            journal.sync()
            journal.close()
    except OSError:
        return False
    return True


def _enter_journals(profile: Profile, paths: list[Path], warn: Warn, but: Journal | None = None) -> str:
    """Enter the journals that have ended, the oldest first. Returns the store's reason, if it refused any."""
    refusal = ""
    for path in reversed(paths):
        if but and path == but.path:
            continue
        try:
            refusal = _enter_journal(profile, path, warn) or refusal
        except FileNotFoundError:
            pass  # another process has entered it
        except ParlourError as error:
            warn(str(error))
        except Exception as error:  # whatever is wrong with one game, it must not hold up the others
            warn(f"The game in {path} cannot be entered: {error!r}.")
    return refusal


def _enter_journal(profile: Profile, path: Path, warn: Warn) -> str:
    facts = path.stat()
    if (path, facts.st_size) in _known_unfinished:
        return ""
    journal = Journal.claim(path, find_game)
    if journal is None:
        return ""
    with closing(journal):
        match = journal.match
        if path.suffix == UNFINISHED and not match.status().ending:
            _known_unfinished.add((path, facts.st_size))
            return ""
        try:
            # It belongs to the week in which it was played.
            profile.scores().file(find_game(match.setup.game), match, profile.player, facts.st_mtime, warn)
        except ParlourError as error:
            return str(error)
        journal.delete()
    return ""
