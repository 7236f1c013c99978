"""The title menu, to which a person comes back from every route."""

import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from parlour.app.home.routes import ROUTES
from parlour.app.play.request import step_preset
from parlour.app.visit import Visit
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.pages import Menu

if TYPE_CHECKING:
    from parlour.hall.workers.client import HallClient

_REFRESH = 600  # seconds, so that a page that is left open comes to show the new day's challenges


def arrive(visit: Visit, place: str = "/") -> None:
    """Begin a visit at a place. In place of the menu, a player goes back to their live game."""
    if visit.hall:
        visit.front.at(place)
        with _back_to_the_menu(visit):
            place = _greet(visit, visit.hall, place)
    go(visit, place)


def go(visit: Visit, place: str) -> None:
    """Show the screen at a place, if this person has such a route, and then the title menu."""
    for route in ROUTES if place != "/" else ():
        if re.fullmatch(route.place, place) and route.is_open_to(visit):
            with _back_to_the_menu(visit):
                route.follow(visit, place)
            break
    _title_menu(visit)


def _greet(visit: Visit, hall: "HallClient", place: str) -> str:
    """Show what comes first in a hall, and return the place to go to afterwards."""
    from parlour.app.matches.visiting import go_back_to_a_live_game

    if place == "/" and go_back_to_a_live_game(visit, hall):
        return "/"
    if place == "/" and hall.ticket.motd:
        visit.tell(hall.ticket.motd)
    return place


def _title_menu(visit: Visit) -> None:
    refresh = None if visit.front.keyboard else _REFRESH
    topic = visit.hall.PRESENCE if visit.hall else ""
    while chosen := visit.choose(lambda: _menu(visit), refresh, topic, place="/"):
        with _back_to_the_menu(visit):
            if chosen.change:
                step_preset(visit, *chosen)
            else:
                _follow_entry(visit, chosen.action)


def _follow_entry(visit: Visit, action: str) -> None:
    for route in ROUTES:
        if route.entry and route.entry.action == action and route.is_open_to(visit):
            route.follow(visit, route.place)
            return
    if visit.hall:
        from parlour.app.matches.play_someone import answer_turn

        answer_turn(visit, visit.hall, action)


@contextmanager
def _back_to_the_menu(visit: Visit) -> Iterator[None]:
    try:
        yield
    except ParlourError as error:
        visit.apologise(error)
    except Interrupted as interruption:
        # A visitor has no shell to come back from, so their ^C leaves the game and not the hall.
        if not visit.hall or interruption.signal_number != signal.SIGINT:
            raise
        visit.show_presence()


def _menu(visit: Visit) -> Menu:
    entries = [
        entry
        for route in ROUTES
        if route.entry and route.is_open_to(visit) and (entry := route.fill_in(visit, route.entry))
    ]
    menu = Menu("Classic terminal games", entries, logo="PARLOUR", leave="quit")
    if not visit.hall:
        return menu
    from parlour.app.hall.watch import who_is_here
    from parlour.app.matches import turns

    return menu._replace(
        title=_welcome(visit, visit.hall.ticket.hall_name),
        entries=[*turns.menu_entries(visit, visit.hall), *entries],
        text="" if visit.front.keyboard else visit.hall.ticket.hall_name,  # there the title is not seen
        footer=who_is_here(visit.hall),
    )


def _welcome(visit: Visit, hall_name: str) -> str:
    player = visit.profile.player
    welcome = f"Welcome to {hall_name}, {player}" if hall_name else f"Welcome, {player}"
    if visit.profile.keeps_nothing:
        welcome += ". Nothing is kept without an SSH key"
    return welcome
