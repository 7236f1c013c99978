"""What a hall adds to the title menu."""

from pathlib import Path

from parlour.app import devices, invite, naming, watch
from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu
from parlour.hall import ticket

_FOR_ALL = [
    Entry("watch", "Watch", "someone who is playing now", key="w"),
    Entry("challenge", "Challenge", "a visitor to dots", key="v"),
]
_DEVICES = Entry("devices", "Devices", "Add a device, or remove one", key="a")
_NAME = Entry("name", "Your name", "take one, to keep your scores", key="n")


def greet(visit: Visit) -> None:
    """Before the first menu. Someone whose opponent is waiting goes straight back to their game."""
    motd = ticket.held().motd
    if not invite.go_back_to_game(visit) and motd:
        visit.tell(motd)


def furnish(menu: Menu, visit: Visit, hall: Path) -> Menu:
    profile = visit.profile
    hall_name = ticket.held().hall_name
    welcome = f"Welcome to {hall_name}, {profile.player}" if hall_name else f"Welcome, {profile.player}"
    entries = [*menu.entries, *_FOR_ALL]
    if not profile.guest:
        entries.append(_DEVICES)
    elif visit.claim:
        entries.append(_NAME)
    else:
        welcome += ". Come with an SSH key to keep scores"
    return menu._replace(title=welcome, entries=entries, footer=watch.who_is_playing(hall))


def obey(visit: Visit, hall: Path, action: str) -> None:
    if action == "watch":
        watch.choose(visit, hall)
    elif action == "challenge":
        invite.choose(visit, hall, {})
    elif action == "devices" and not visit.profile.guest:
        devices.manage(visit, hall)
    elif action == "name" and visit.profile.guest and visit.claim:
        naming.choose(visit)
