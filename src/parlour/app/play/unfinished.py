"""Games that were left in the middle, and the offer to continue them."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.app.play import series
from parlour.app.play.request import Request, last_choices
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.pages import Entry, Menu
from parlour.games import find_game
from parlour.store.journal_files import UNFINISHED, journals, unclaimed

if TYPE_CHECKING:
    from parlour.store.journal import Journal

_ENTRIES = (
    Entry("continue", "Continue", "where you left off", key="c"),
    Entry("new", "New game", "and keep this one for later", key="n"),
    Entry("end", "End it", "record its score, and start a new game", key="e"),
)


def waiting(visit: Visit, name: str = "") -> Iterator[Path]:
    """The unfinished games that no other copy of Parlour is playing, the latest first."""
    return unclaimed(journals(visit.profile.games, UNFINISHED, prefix=name))


def claim_latest(visit: Visit, name: str = "", seed: str | None = None) -> "Journal | None":
    """Take up the latest unfinished game, or with a seed only the one that was begun from it."""
    for path in waiting(visit, name):
        from parlour.store.journal import Journal  # most starts find nothing to read

        try:
            journal = Journal.claim(path, find_game)
        except ParlourError as error:
            visit.apologise(error)
            continue
        if journal is None:
            continue
        if len(journal.match.setup.people) > 1 and not visit.hall:
            journal.delete()  # it was left behind by a killed process
        elif seed not in (None, journal.match.setup.seed):
            journal.close()
        else:
            return journal
    return None


def continue_latest(visit: Visit) -> None:
    if journal := claim_latest(visit):
        series.resume(visit, find_game(journal.match.setup.game), journal)


def play_at_once(visit: Visit, name: str) -> None:
    """Go on with a game's unfinished match if there is one, and else begin one like the last."""
    game = find_game(name)
    if journal := claim_latest(visit, f"{name}-game"):
        series.resume(visit, game, journal)
    else:
        series.play(visit, Request(game, last_choices(visit, name)))


def ask_then_play(visit: Visit, name: str) -> None:
    """Offer to continue a game's unfinished match, and else begin one like the last."""
    game = find_game(name)
    if offer(visit, game):
        series.play(visit, Request(game, last_choices(visit, name)))


def offer(visit: Visit, game: GameSpec) -> bool:
    """Offer to continue the latest unfinished game, if there is one. True if a new game is wanted."""
    journal = claim_latest(visit, game.name)
    if journal is None:
        return True
    setup = journal.match.setup
    kind = f"{game.name} (the daily of {setup.daily})" if setup.daily else game.name
    when = time.strftime("%d %b %H:%M", time.localtime(setup.started))
    summary = game.result(journal.match, setup.people[0]).summary
    try:
        chosen = visit.choose(lambda: Menu(f"Unfinished {kind} of {when}: {summary}", _ENTRIES))
        if chosen is None:
            return False
        if chosen.action == "continue":
            series.resume(visit, game, journal)
            return False
        if chosen.action == "end":
            from parlour.store.results import end_game

            end_game(visit.profile, journal, visit.warn)
        return True
    finally:
        journal.close()
