"""Dots between two people at two front ends: users of a machine, or visitors to a hall."""

from contextlib import closing
from pathlib import Path

from parlour.app import series
from parlour.app.request import Request, require_room
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import Choices
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.core.seats import Remote
from parlour.duel import doorbell, notice
from parlour.duel.link import Link
from parlour.duel.meeting import Meeting
from parlour.duel.people import Person, find_person
from parlour.games.dots.choices import USUAL, initial_of, read_choice, unlike
from parlour.games.dots.game import GAME
from parlour.games.dots.screen import size_for
from parlour.hall import presence
from parlour.hall.names import is_name

_REPEAT = 30  # seconds between notices, as the manual says
_LOOK_EVERY = 0.05  # seconds
_PROTOCOL = f"1.{GAME.version}"  # of the messages, and of the rules
_GREETING = ("rows", "cols", "initial")  # what each side tells the other
_STOP = (Offer(BACK, "stop waiting", LEAVE),)


def choose(visit: Visit, hall: Path, choices: Choices) -> None:
    """Challenge someone in the hall, or accept their challenge."""
    me = visit.profile.player

    def menu() -> Menu:
        others = [visitor for visitor in presence.visitors(hall) if visitor.name != me]
        keen = {visitor.name for visitor in others if visitor.doing == presence.INVITING + me}
        doing = {visitor.name: visitor.activity for visitor in others} | dict.fromkeys(
            keen, "challenges you!"
        )
        names = sorted(doing, key=lambda name: (name not in keen, name))
        # A visitor may be called "back", so a name alone would not do for an action.
        entries = [Entry(f"@{name}", name, doing[name]) for name in names]
        return Menu("Whom do you want to play at dots?", entries, empty="Nobody else is here")

    if chosen := visit.choose(menu, presence.REFRESH):
        invite(visit, Request(GAME, choices), chosen.action.removeprefix("@"))


def invite(visit: Visit, request: Request, login: str, tty: str | None = None) -> None:
    """Invite someone, or accept their invitation, and play."""
    profile = visit.profile
    if profile.hall:
        login = login.lower()
        if tty or not is_name(login):
            raise ParlourError("in the hall, give a visitor's name and nothing more")
    me, them = find_person(profile.player, profile.hall), find_person(login, profile.hall)
    terminal = notice.find_terminal(them, tty) if tty else None
    series.check_record_file(visit, request)
    mine = {**USUAL, **profile.settings.choices(), **request.choices}
    mine["initial"] = initial_of(mine, me.name)
    visit.front.require(size_for(mine["rows"], mine["cols"]))
    with closing(Meeting(me, them)) as meeting:
        visit.show_presence(presence.INVITING + them.name)
        link = _wait(visit, meeting, me, them, terminal)
        visit.show_presence()
        if link is None:
            return
        with closing(link):
            if theirs := _greet(visit, link, mine):
                sides = [(me.name, mine), (them.name, theirs)]
                _play(visit, request, link, sides, meeting.inviting)


def _play(
    visit: Visit, request: Request, link: Link, sides: list[tuple[str, Choices]], inviting: bool
) -> None:
    """Our side is given first. The inviter moves first, and on their own board."""
    (inviter, board), (guest, guest_choices) = sides if inviting else reversed(sides)
    if guest == inviter:
        guest += " (2)"
    link.name = guest if inviting else inviter
    initials = board["initial"] + unlike(board["initial"], guest_choices["initial"])
    request = request._replace(
        choices={**board, "people": (inviter, guest), "initials": initials, "remote": True}, seed=None
    )
    visit.front.announce("")  # the invitation has been answered
    match = request.match(visit, request.plan(visit))
    require_room(visit, GAME, match)
    series.play_one(visit, request, match, remote={link.name: Remote(link)}, again="")


def _wait(visit: Visit, meeting: Meeting, me: Person, them: Person, terminal: Path | None) -> Link | None:
    """None if the inviter gives up."""
    front = visit.front
    due, text = front.now(), ""
    while (connection := meeting.connection()) is None:
        if front.now() >= due:
            visit.show(Text(f"Inviting {them.name} to dots...", _STOP))
            due = front.now() + _REPEAT
            text = _send_notice(me, them, terminal)
        if visit.decide(Text(text, _STOP), _LOOK_EVERY) == BACK:
            return None
    return Link(connection, them.name, front.wake)


def _send_notice(me: Person, them: Person, terminal: Path | None) -> str:
    """Say how that went."""
    waiting = f"Waiting for {them.name}, who gets a notice every {_REPEAT} seconds."
    rang = doorbell.ring(me, them)
    if them.hall:
        if rang:
            return waiting
        if them == me:
            return "You are inviting yourself. Accept from another terminal.\nStill waiting."
        return f"{them.name} is not in the hall just now.\nStill waiting."
    reply = f"dots 2 {me.name}"
    text = f"Message from Parlour: {me.name} invites you to dots. To accept, type: {reply}"
    if notice.notify(them, text, terminal) or rang:
        return f"{waiting}\nThey accept with: {reply}"
    return f"No terminal of {them.name} could be reached. Ask them to type:\n\n{reply}\n\nStill waiting."


def _greet(visit: Visit, link: Link, mine: Choices) -> Choices | None:
    """Exchange boards and initials. None if the player stops waiting."""
    link.send("hello", " ".join([_PROTOCOL, *(str(mine[choice]) for choice in _GREETING)]))
    while (message := link.receive()) is None:
        if visit.decide(Text(f"Waiting for {link.name} to answer.", _STOP), _LOOK_EVERY) == BACK:
            return None
    protocol, *fields = message[1].split(" ")
    if protocol != _PROTOCOL or len(fields) != len(_GREETING):
        raise ParlourError(f"{link.name} has a version of Parlour that cannot play with this one")
    try:
        return {choice: read_choice(choice, text) for choice, text in zip(_GREETING, fields, strict=True)}
    except UsageError as error:
        raise ParlourError(f"{link.name} sent a game that cannot be played: {error}") from None
