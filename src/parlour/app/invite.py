"""Inviting someone to dots, or answering their invitation: users of a machine, or visitors to a hall."""

import socket
from contextlib import closing
from pathlib import Path

from parlour.app import acquaintances, series
from parlour.app.request import Request
from parlour.app.rivalry import STOP, Rivalry, rejoin, wait_for
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import Choices
from parlour.core.pages import BACK, Entry, Menu, Text
from parlour.duel import doorbell, notice
from parlour.duel.link import DECLINE, HELLO, Link
from parlour.duel.meeting import Meeting
from parlour.duel.people import Person, find_person
from parlour.games.dots.choices import USUAL, initial_of, read_choice, unlike
from parlour.games.dots.game import GAME
from parlour.games.dots.screen import size_for
from parlour.hall import presence
from parlour.hall.names import GUEST, is_name

_REPEAT = 30  # seconds between notices, as the manual says
_LOOK_EVERY = 0.05  # seconds
_PROTOCOL = f"1.{GAME.version}"  # of the messages, and of the rules
_GREETING = ("rows", "cols", "initial")  # what each side tells the other


def choose(visit: Visit, hall: Path, choices: Choices) -> None:
    """Challenge someone in the hall, or answer their challenge."""
    if go_back_to_game(visit):
        return
    while chosen := visit.choose(lambda: _challenge_menu(visit, hall), presence.REFRESH):
        verb, _, name = chosen.action.partition(":")
        if verb == "play":
            invite(visit, Request(GAME, choices), name)
            return
        if verb == "decline":
            _decline(visit, name)
        else:
            _choose_blocks(visit, hall)


def go_back_to_game(visit: Visit) -> bool:
    """Whether someone in the hall was waiting for this visitor to come back."""
    return rejoin(visit, Request(GAME), find_person("your opponent", visit.profile.hall))


def invite(visit: Visit, request: Request, login: str, tty: str | None = None) -> None:
    """Invite someone, or accept their invitation, and play."""
    profile = visit.profile
    if profile.hall:
        login = login.lower()
        if tty or not is_name(login):
            raise ParlourError("in the hall, give a visitor's name and nothing more")
        if login == profile.player:
            raise ParlourError("a name has one seat in the hall; for two at one keyboard, there is Hot seat")
    me, them = find_person(profile.player, profile.hall), find_person(login, profile.hall)
    terminal = notice.find_terminal(them, tty) if tty else None
    series.check_record_file(visit, request)
    mine = {**USUAL, **profile.settings.choices(), **request.choices}
    mine["initial"] = initial_of(mine, me.name)
    visit.front.require(size_for(mine["rows"], mine["cols"]))
    if rejoin(visit, request, them):
        return
    with closing(Meeting(me, them)) as meeting:
        visit.show_presence(presence.INVITING + them.name)
        connection = _wait(visit, meeting, me, them, terminal)
        visit.show_presence()
        if connection is None:
            return
        with closing(Link(connection, them.name, visit.front)) as link:
            if theirs := _greet(visit, link, mine):
                sides = [(me.name, mine), (them.name, theirs)]
                _begin(Rivalry(visit, request, link, them), link, sides, meeting.inviting)


def _challenge_menu(visit: Visit, hall: Path) -> Menu:
    profile = visit.profile
    blocked = acquaintances.blocked(profile)
    keen, others = [], []
    for visitor in presence.visitors(hall):
        name = visitor.name
        if acquaintances.known_as(profile, name) in blocked:
            others.append(Entry(f"play:{name}", name, f"{visitor.activity}; blocked"))
        elif visitor.doing == presence.INVITING + profile.player:
            keen.append(Entry(f"play:{name}", name, "challenges you!"))
        elif name != profile.player:
            others.append(Entry(f"play:{name}", name, visitor.activity))
    answers = []
    if keen:
        answers.append(Entry(f"decline:{keen[0].label}", "Decline", f"{keen[0].label}'s challenge", key="d"))
    block = []
    if keen or others or blocked:
        block.append(Entry("block", "Block", "someone's challenges and talk, or unblock", key="b", gap=True))
    entries = [*keen, *answers, *others, *block]
    return Menu("Whom do you want to play at dots?", entries, empty="Nobody else is here")


def _choose_blocks(visit: Visit, hall: Path) -> None:
    profile = visit.profile

    def menu() -> Menu:
        blocked = acquaintances.blocked(profile)
        here = [visitor.name for visitor in presence.visitors(hall) if visitor.name != profile.player]
        entries = []
        for name in sorted({*blocked, *(acquaintances.known_as(profile, name) for name in here)}):
            label = "All guests" if name == GUEST else name
            entries.append(Entry(f"@{name}", label, "blocked" if name in blocked else ""))
        return Menu("Choose someone to block or to unblock", entries, empty="Nobody else is here")

    while chosen := visit.choose(menu, presence.REFRESH):
        name = chosen.action.removeprefix("@")
        known = acquaintances.find(profile, name)
        acquaintances.keep(profile, name, known._replace(blocked=not known.blocked))


def _decline(visit: Visit, name: str) -> None:
    profile = visit.profile
    visit.front.announce("")
    me, them = find_person(profile.player, profile.hall), find_person(name, profile.hall)
    with closing(Meeting(me, them)) as meeting:
        if connection := meeting.connection():  # unless they have given up meanwhile
            with closing(Link(connection, name, visit.front)) as link:
                link.send(DECLINE)
                wait_for(visit, link, "Declining.")  # for their greeting, after which they are off the list


def _begin(rivalry: Rivalry, link: Link, sides: list[tuple[str, Choices]], inviting: bool) -> None:
    """Our side is given first. The inviter moves first, and on their own board."""
    (inviter, board), (invited, their_choices) = sides if inviting else reversed(sides)
    if invited == inviter:
        invited += " (2)"
    link.name = invited if inviting else inviter
    initials = board["initial"] + unlike(board["initial"], their_choices["initial"])
    rivalry.play(rivalry.new_match(board, (inviter, invited), initials))


def _wait(
    visit: Visit, meeting: Meeting, me: Person, them: Person, terminal: Path | None
) -> socket.socket | None:
    """None if the inviter gives up."""
    front = visit.front
    due, text = front.now(), ""
    while (connection := meeting.connection()) is None:
        if front.now() >= due:
            visit.show(Text(f"Inviting {them.name} to dots...", STOP))
            due = front.now() + _REPEAT
            text = _send_notice(me, them, terminal)
        if visit.decide(Text(text, STOP), _LOOK_EVERY) == BACK:
            return None
    return connection


def _send_notice(me: Person, them: Person, terminal: Path | None) -> str:
    """Say how that went."""
    waiting = f"Waiting for {them.name}, who gets a notice every {_REPEAT} seconds."
    rang = doorbell.ring(me, them)
    if them.hall:
        return waiting if rang else f"{them.name} is not in the hall just now.\nStill waiting."
    reply = f"dots 2 {me.name}"
    text = f"Message from Parlour: {me.name} invites you to dots. To accept, type: {reply}"
    if notice.notify(them, text, terminal) or rang:
        return f"{waiting}\nThey accept with: {reply}"
    return f"No terminal of {them.name} could be reached. Ask them to type:\n\n{reply}\n\nStill waiting."


def _greet(visit: Visit, link: Link, mine: Choices) -> Choices | None:
    """Exchange boards and initials. None if either player does not want to go on."""
    link.send(HELLO, " ".join([_PROTOCOL, *(str(mine[choice]) for choice in _GREETING)]))
    if not (message := wait_for(visit, link, f"Waiting for {link.name} to answer.")):
        return None
    kind, text = message
    if kind == DECLINE:
        visit.tell(f"{link.name} has declined your challenge.")
        return None
    protocol, *fields = text.split(" ")
    if kind != HELLO or protocol != _PROTOCOL or len(fields) != len(_GREETING):
        raise ParlourError(f"{link.name} has a version of Parlour that cannot play with this one")
    try:
        return {choice: read_choice(choice, text) for choice, text in zip(_GREETING, fields, strict=True)}
    except UsageError as error:
        raise ParlourError(f"{link.name} sent a game that cannot be played: {error}") from None
