"""A game for two from which both players have dropped out.

Each side's journal outlasts a drop. When the two meet again they show each other theirs, and go on if both
tell of the same game. It is no save: it serves only that, and only for a day.
"""

import time
from contextlib import suppress

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.journal_files import DUEL, UNFINISHED, journals

_KEPT_SECONDS = 86400


def begin_journal(visit: Visit, match: Match, opponent: str) -> Journal | None:
    """Begin the journal of a game, in the place of any that was dropped against this opponent."""
    for earlier in _claim(visit, match.setup.game, opponent):
        earlier.delete()
    with suppress(OSError):  # whoever plays the game tries again, and says what is wrong
        return Journal.begin(visit.profile.games, match, DUEL)
    return None


def take(visit: Visit, game: str, opponent: str) -> Match | None:
    """The latest game against someone that this player has dropped out of. It gets this one chance."""
    found = _claim(visit, game, opponent)
    for journal in found:
        journal.delete()
    # With one user on both sides, nothing tells which side a journal is.
    return found[0].match if found and opponent != visit.profile.player else None


def reconcile(mine: Match, theirs: Match, opponent: str) -> bool:
    """Whether two records are of one game. If so, ours gains the opponent's moves that never arrived."""
    if (mine.setup.players, mine.setup.options) != (theirs.setup.players, theirs.setup.options):
        return False
    if any(ours[1:] != other[1:] for ours, other in zip(mine.moves, theirs.moves, strict=False)):
        return False
    only_theirs, only_mine = theirs.moves[len(mine.moves) :], mine.moves[len(theirs.moves) :]
    # A move is in its maker's journal before it is sent, so nobody can know of one that its maker does not.
    if any(move.player != opponent for move in only_theirs):
        return False
    if any(move.player == opponent for move in only_mine):
        return False
    for millis, player, text in only_theirs:
        mine.play(player, text, millis)
    return True


def _claim(visit: Visit, game: str, opponent: str) -> list[Journal]:
    """Take up the dropped games against someone, the latest first. Old ones, against anyone, are deleted."""
    found = []
    for path in journals(visit.profile.games, UNFINISHED, prefix=f"{game}-{DUEL}-"):
        with suppress(ParlourError, OSError):
            is_old = path.stat().st_mtime < time.time() - _KEPT_SECONDS
            journal = Journal.claim(path, find_game)
            if journal and is_old:
                journal.delete()
            elif journal and opponent in journal.match.setup.people:
                found.append(journal)
            elif journal:
                journal.close()
    return found
