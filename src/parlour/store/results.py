"""Getting finished games into the score store, however long the store keeps them waiting."""

import time
from collections.abc import Callable
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import QUIT, Match
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.kept import FINISHED, journals
from parlour.store.profile import Profile

Warn = Callable[[str], None]


def enter_result(
    profile: Profile, game: Game, match: Match, journal: Journal | None, warn: Warn
) -> int | None:
    """Store a game that has just ended, and return its number if it could be."""
    waiting = False
    if journal:
        with suppress(OSError):
            journal.finish()
            waiting = True
    number = None
    try:
        if not profile.guest:
            _enter_waiting(profile, warn)
            number = profile.scores().file(game, match, profile.player, time.time(), warn)
    except ParlourError as error:
        fate = "It will be entered when that is mended." if waiting else "It could not be kept anywhere else."
        warn(f"The score is not entered: {error}. {fate}")
        if journal:
            journal.close()
    else:
        if journal:
            journal.delete()
    return number


def end_game(profile: Profile, journal: Journal, warn: Warn) -> None:
    """Store an unfinished game as if its player had quit."""
    match = journal.match
    if not match.status().ending:
        match.play(match.setup.people[0], QUIT, match.millis)
    enter_result(profile, find_game(match.setup.game), match, journal, warn)


def enter_waiting(profile: Profile, warn: Warn) -> None:
    """Before scores are shown, enter those that had to wait."""
    try:
        _enter_waiting(profile, warn)
    except ParlourError as error:
        warn(f"Some finished games still wait to be entered: {error}.")


def _enter_waiting(profile: Profile, warn: Warn) -> None:
    for path in reversed(journals(profile.games, f"*{FINISHED}")):
        try:
            journal = Journal.claim(path, find_game)
        except ParlourError as error:
            warn(str(error))
            continue
        if journal:
            try:
                game = find_game(journal.match.setup.game)
                # It belongs to the week in which it was played.
                profile.scores().file(game, journal.match, profile.player, path.stat().st_mtime, warn)
                journal.delete()
            finally:
                journal.close()
