"""Seeing who is in the hall, and watching them play.

A watcher's process follows the player's journal and shows the onlooker's view of it. The journal holds the
seed and the hidden word; only pages go to the watcher.
"""

import os
from contextlib import suppress

from parlour.app.matches.visiting import open_match
from parlour.app.results.dailies import check_no_spoiler
from parlour.app.visit import Visit
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.keymap import LEAVE
from parlour.core.pages import Entry, Menu, Offer, Text
from parlour.core.playback import onlooker_page
from parlour.games import find_game
from parlour.hall import presence
from parlour.hall.workers.client import HallClient

_NAMED = 3  # players named in the title menu's line


def who_is_here(hall: HallClient) -> str:
    """The title menu's line about the other visitors."""
    here = presence.visitors(hall.folder)
    if offering := [visitor.name for visitor in here if visitor.doing == presence.OFFERING]:
        return f"Looking for a game: {', '.join(offering[:_NAMED])}. See Play someone"
    if playing := [f"{visitor.name} ({visitor.doing})" for visitor in here if visitor.playing]:
        return f"Playing now: {_first_few(playing)}"
    others = [visitor for visitor in here if visitor.name != hall.ticket.name]
    if not others:
        return "Nobody else is here yet"
    names = sorted({visitor.name for visitor in others if visitor.doing != presence.IN_CLASS})
    return f"Also here: {_first_few(names)}" if names else ""


def _first_few(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def choose(visit: Visit, hall: HallClient) -> None:
    listed: dict[str, presence.Visitor] = {}  # by the action of their entry

    def menu() -> Menu:
        entries = []
        for visitor in _playing(hall):
            action = str(visitor.pid)  # a visitor may be called "back", so a name would not do
            listed[action] = visitor
            entries.append(Entry(action, visitor.name, visitor.activity))
        return Menu("Whom do you want to watch?", entries, empty="There is no game to watch just now")

    while chosen := visit.choose(menu, topic=presence.TOPIC):
        visitor = listed[chosen.action]
        try:
            if visitor.match:
                open_match(visit, hall, visitor.match)
                visit.front.at("/watch")
            else:
                follow_player(visit, hall, visitor.name, visitor.doing)
        except ParlourError as error:
            visit.apologise(error)


def follow_player(visit: Visit, hall: HallClient, name: str, game: str) -> None:
    """Watch someone's game once it has begun, and then each next one. Between two, the last stays on show."""
    text = f"{name} is not playing {game} just now. You will see it here when they are."
    hall.show_presence(presence.WATCHING)
    try:
        with hall.following(name), visit.waiting():
            if not _journal_of(hall, name, game):
                visit.show(Text(text, (Offer("quit", "stop waiting", LEAVE),)))
            finished = None  # a game that has been shown to its end, and whose journal may linger
            while True:
                symlink = _journal_of(hall, name, game)
                journal = _target_of(symlink)
                if not journal or journal == finished:
                    if visit.front.wait() == "quit":
                        return
                elif not _follow(visit, symlink):
                    return
                elif _target_of(symlink) == journal:
                    finished = journal
    finally:
        hall.show_presence()


def _journal_of(hall: HallClient, name: str, game: str) -> str:
    """The symbolic link to the journal of a visitor's game, or nothing if they are not playing it."""
    paths = (each.symlink for each in _playing(hall) if (each.name, each.doing) == (name, game))
    return next((symlink for symlink in paths if os.path.exists(symlink)), "")


def _target_of(symlink: str) -> str:
    """The journal that a visitor's symbolic link points at, or nothing. Each game has another."""
    with suppress(OSError):
        return os.readlink(symlink)
    return ""


def _playing(hall: HallClient) -> list[presence.Visitor]:
    return [visitor for visitor in presence.visitors(hall.folder) if visitor.playing]


def _follow(visit: Visit, symlink: str) -> bool:
    """Show a game until it ends or its player leaves. Returns False if the watcher leaves first."""
    try:
        journal = open(symlink, encoding="utf-8")  # noqa: SIM115 (the next statement closes it)
    except OSError:  # it has just ended
        return True
    with journal:
        whole, _, rest = journal.read().rpartition("\n")  # the rest is a line that is still being written
        found = record.load(whole, find_game)
        check_no_spoiler(visit.profile, found.game, found.match.setup)
        screen = visit.screen(found.game, found.match.setup.options)
        shown, followed = "", _target_of(symlink)
        while True:
            # Asked first, so that the last moves are not missed.
            there = os.path.exists(symlink) and _target_of(symlink) == followed
            *lines, rest = (rest + journal.read()).split("\n")
            for line in lines:
                record.follow(found, line)
            caption = _state(found, there)
            if lines or caption != shown:
                visit.show(onlooker_page(screen, found.match, caption))
                shown = caption
            if not there or found.match.status().ending:
                return True
            if visit.front.wait() == "quit":
                return False


def _state(found: record.Record, there: bool) -> str:
    people = found.match.setup.people
    if found.match.status().ending:
        return f"Game over for {people[0]}: {found.game.summary(found.match)}"
    names = " and ".join(people)
    return f"Watching {names}" if there else f"{names} left"
