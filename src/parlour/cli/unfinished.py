"""Games that were left in the middle, and the offer to continue them."""

import time
from collections.abc import Iterator
from pathlib import Path

from parlour.cli.filing import end_game
from parlour.cli.playing import Series
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.games import find_game
from parlour.store.journal import UNFINISHED, Journal, journals, unclaimed
from parlour.terminal.dialogs import tell
from parlour.terminal.menu import Entry, Menu

_CONTINUE = Entry("c", "Continue", "where you left off")
_NEW = Entry("n", "New game", "and keep this one for later")
_END = Entry("e", "End it", "record its score, and start a new game")


def waiting(sitting: Sitting, name: str = "*") -> Iterator[Path]:
    """The unfinished games that no other copy of Parlour is playing, the latest first."""
    return unclaimed(journals(sitting.home.games, f"{name}-*{UNFINISHED}"))


def claim(sitting: Sitting, path: Path) -> Journal | None:
    """The game, unless it is taken, damaged or not one to continue."""
    try:
        journal = Journal.claim(path, find_game)
    except ParlourError as error:
        tell(sitting.terminal, f"Sorry, {error}")
        return None
    if journal and len(journal.match.setup.people) > 1:  # left behind by a killed process
        journal.delete()
        return None
    return journal


def offer(sitting: Sitting, game: Game) -> bool:
    """Offer to continue the latest unfinished game, if there is one. True if a new game is wanted."""
    journal = next(filter(None, (claim(sitting, path) for path in waiting(sitting, game.name))), None)
    if journal is None:
        return True
    match = journal.match
    player = match.setup.people[0]
    when = time.strftime("%d %b %H:%M", time.localtime(match.setup.started))
    title = f"Unfinished {game.name}{' (daily)' if match.setup.daily else ''} of {when}: "
    try:
        menu = Menu(sitting.terminal, title + game.result(match, player).summary)
        chosen = menu.choose(lambda: [_CONTINUE, _NEW, _END])
        if chosen and chosen.entry is _CONTINUE:
            Series(sitting, game).resume(match, journal)
        elif chosen and chosen.entry is _END:
            end_game(sitting.home, journal, sitting.warn)
    finally:
        journal.close()
    return chosen is not None and chosen.entry is not _CONTINUE
