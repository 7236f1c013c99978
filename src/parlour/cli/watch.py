"""Seeing who is in the hall, and watching them play.

A watcher's process follows the player's journal and draws the onlooker's view of it. The journal holds the
seed and the hidden word; only frames go to the watcher.
"""

import os
from collections.abc import Callable

from parlour.cli.sitting import Sitting
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.hall import presence
from parlour.terminal.menu import Entry, Menu
from parlour.terminal.replay import watch

_NAMED = 3  # players named in the menu's line


def _playing(sitting: Sitting) -> list[presence.Visitor]:
    assert sitting.home.hall
    return [visitor for visitor in presence.visitors(sitting.home.hall) if visitor.playing]


def who_is_playing(sitting: Sitting) -> tuple[Callable[[], str], float]:
    """What makes the menu's line, and how often to."""

    def line() -> str:
        playing = _playing(sitting)
        names = ", ".join(f"{visitor.name} ({visitor.doing})" for visitor in playing[:_NAMED])
        more = f" and {len(playing) - _NAMED} more" if len(playing) > _NAMED else ""
        return f"Playing now: {names}{more}" if playing else "Nobody is playing yet"

    return line, presence.REFRESH


def choose(sitting: Sitting) -> None:
    menu = Menu(sitting.terminal, "Whom do you want to watch?", empty="Nobody is playing")
    menu.refresh = presence.REFRESH
    playing: list[presence.Visitor] = []

    def entries() -> list[Entry]:
        playing[:] = _playing(sitting)
        return [Entry("", visitor.name, visitor.activity) for visitor in playing]

    while chosen := menu.choose(entries):
        try:
            _follow(sitting, playing[chosen.place].link)
        except (OSError, ParlourError):
            menu.note = "That game has just ended"


def _follow(sitting: Sitting, link: str) -> None:
    with open(link, encoding="utf-8") as journal:
        whole, _, rest = journal.read().rpartition("\n")
        found = record.load(whole, find_game)

        def catch_up() -> bool:
            nonlocal rest
            there = os.path.exists(link)  # asked first, so that the last moves are not missed
            *lines, rest = (rest + journal.read()).split("\n")
            for line in lines:
                record.follow(found, line)
            return there

        watch(sitting.terminal, found.game, found.match, catch_up)
