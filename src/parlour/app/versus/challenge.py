"""Challenging another visitor to a hall, answering a challenge, and blocking someone."""

from contextlib import closing

from parlour.app.play.request import Request
from parlour.app.versus.invite import invite
from parlour.app.versus.rematches import rejoin, wait_for
from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu
from parlour.duel.connection import DECLINE, Connection
from parlour.duel.meeting import Meeting
from parlour.duel.people import find_person
from parlour.games import find_game, games_for_two
from parlour.hall import presence
from parlour.hall.workers.client import HallClient
from parlour.store.hall.blocks import Blocks, blocked_as
from parlour.store.hall.names import GUEST


def choose_game(visit: Visit, hall: HallClient) -> None:
    """Ask which game, unless only one is for two, and then whom to play."""
    names = games_for_two()
    if len(names) == 1:
        choose_opponent(visit, hall, Request(find_game(names[0])))
        return
    entries = [Entry(name, name.capitalize(), key=str(number)) for number, name in enumerate(names, 1)]
    if chosen := visit.choose(lambda: Menu("Which game do you want to play?", entries)):
        choose_opponent(visit, hall, Request(find_game(chosen.action)))


def choose_opponent(visit: Visit, hall: HallClient, request: Request) -> None:
    """Challenge someone in the hall, or answer their challenge."""
    if go_back_to_game(visit, hall):
        return
    game = request.game.name
    while chosen := visit.choose(lambda: _menu(visit, hall, game), topic=presence.TOPIC):
        verb, _, name = chosen.action.partition(":")
        if verb == "play":
            invite(visit, request, name)
            return
        if verb == "decline":
            _decline(visit, hall, name, game)
        else:
            _choose_blocks(visit, hall)


def go_back_to_game(visit: Visit, hall: HallClient) -> bool:
    """Go on with a game that this visitor dropped out of, and say whether one was waiting."""
    return rejoin(visit, find_person("your opponent", hall.folder))


def _menu(visit: Visit, hall: HallClient, game: str) -> Menu:
    me, blocked = visit.profile.player, _blocked(hall)
    challengers, others = [], []
    for visitor in presence.visitors(hall.folder):
        name = visitor.name
        if blocked_as(name) in blocked:
            others.append(Entry(f"play:{name}", name, f"{visitor.activity}; blocked"))
        elif visitor.doing == presence.inviting(me, game):
            challengers.append(name)
        elif name != me:
            others.append(Entry(f"play:{name}", name, visitor.activity))
    entries = [Entry(f"play:{name}", name, "challenges you!") for name in challengers]
    if challengers:
        entries.append(
            Entry(f"decline:{challengers[0]}", "Decline", f"{challengers[0]}'s challenge", key="d")
        )
    entries += others
    if entries or blocked:
        entries.append(
            Entry("block", "Block", "someone's challenges and talk, or unblock", key="b", gap=True)
        )
    return Menu(f"Whom do you want to play at {game}?", entries, empty="Nobody else is here")


def _choose_blocks(visit: Visit, hall: HallClient) -> None:
    me = visit.profile.player

    def menu() -> Menu:
        blocked = _blocked(hall)
        here = [visitor.name for visitor in presence.visitors(hall.folder) if visitor.name != me]
        entries = []
        for name in sorted({*blocked, *map(blocked_as, here)}):
            label = "All guests" if name == GUEST else name
            entries.append(Entry(f"@{name}", label, "blocked" if name in blocked else ""))
        return Menu("Choose someone to block or to unblock", entries, empty="Nobody else is here")

    while chosen := visit.choose(menu, topic=presence.TOPIC):
        name = chosen.action.removeprefix("@")
        visit.keep_guest()
        with hall.database() as db:
            blocks = Blocks(db)
            if name in blocks.of(me):
                blocks.remove(me, name)
            else:
                blocks.add(me, name)


def _blocked(hall: HallClient) -> list[str]:
    with hall.database() as db:
        return Blocks(db).of(hall.ticket.name)


def _decline(visit: Visit, hall: HallClient, name: str, game: str) -> None:
    visit.front.announce("")
    me, them = find_person(visit.profile.player, hall.folder), find_person(name, hall.folder)
    with closing(Meeting(me, them, game)) as meeting:
        if sock := meeting.accept():  # unless they have given up meanwhile
            with closing(Connection(sock, name, visit.front)) as connection:
                connection.send(DECLINE)
                wait_for(visit, connection, "Declining.")  # for their greeting, which takes them off the list
