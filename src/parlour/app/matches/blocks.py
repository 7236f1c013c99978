"""Blocking someone's challenges and talk."""

from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu
from parlour.hall import presence
from parlour.hall.workers.client import HallClient
from parlour.store.hall.blocks import Blocks, blocked_as
from parlour.store.hall.match_rows import OFFERED, PLAYING
from parlour.store.hall.matches import Matches
from parlour.store.hall.names import GUEST
from parlour.store.hall.offers import Offers


def choose(visit: Visit, hall: HallClient) -> None:
    me = visit.profile.player

    def menu() -> Menu:
        with hall.database() as db:
            blocked = Blocks(db).of(me)
            known = [name for match in Matches(db).of(me, [OFFERED, PLAYING]) for name in match.names]
        known += [each.name for each in presence.visitors(hall.folder) if each.doing != presence.IN_CLASS]
        names = {GUEST, *blocked, *(blocked_as(name) for name in known if name not in ("", me))}
        entries = [
            Entry(f"@{name}", "All guests" if name == GUEST else name, "blocked" if name in blocked else "")
            for name in sorted(names)
        ]
        return Menu("Choose someone to block or to unblock", entries)

    while chosen := visit.choose(menu, topic=presence.TOPIC):
        toggle(visit, hall, chosen.action.removeprefix("@"))


def entry(visit: Visit, hall: HallClient, name: str) -> Entry:
    """A menu's entry for blocking or unblocking one visitor, whose action is `block`."""
    with hall.database() as db:
        is_blocked = blocked_as(name) in Blocks(db).of(visit.profile.player)
    whose = "all guests" if blocked_as(name) == GUEST else name
    return Entry("block", "Unblock" if is_blocked else "Block", f"challenges and talk from {whose}", "b")


def toggle(visit: Visit, hall: HallClient, name: str) -> None:
    me = visit.profile.player
    visit.keep_guest()
    with hall.database() as db:
        blocks = Blocks(db)
        if name in blocks.of(me):
            blocks.remove(me, name)
        else:
            blocks.add(me, name)
            Offers(db).decline_the_blocked(me)
