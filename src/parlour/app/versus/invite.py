"""Inviting someone to a game, or accepting: between users of a machine, or visitors to a hall."""

import socket
from contextlib import closing
from pathlib import Path

from parlour.app.play import series
from parlour.app.play.request import Request, require_room
from parlour.app.versus.rematches import STOP, Rematches, new_match, rejoin, wait_for
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import GameSpec
from parlour.core.pages import BACK, Text
from parlour.duel import doorbell, notice
from parlour.duel.connection import DECLINE, HELLO, Connection
from parlour.duel.meeting import Meeting
from parlour.duel.people import Person, find_person
from parlour.games import CATALOGUE, versus_of
from parlour.hall import presence
from parlour.store.hall.names import is_name

_REPEAT = 30  # seconds between notices, as the manual says
_MESSAGES_VERSION = 1


def invite(visit: Visit, request: Request, login: str, tty: str | None = None) -> None:
    """Invite someone, or accept their invitation, and play."""
    game, hall_folder = request.game, visit.hall_folder
    if hall_folder:
        login = _visitor_name(visit, login, tty)
    me, them = find_person(visit.profile.player, hall_folder), find_person(login, hall_folder)
    terminal = notice.find_terminal(them, tty) if tty else None
    series.check_record_file(visit, request)
    versus = versus_of(game.name)
    mine = versus.greeting({**visit.profile.settings.choices(), **request.choices}, me.name)
    # Nobody should be kept waiting for a game that this screen cannot show.
    require_room(visit, game, new_match(visit, game, versus.agree(mine, mine), ("first", "second")))
    if rejoin(visit, them, request.record_to):
        return
    with closing(Meeting(me, them, game.name)) as meeting:
        visit.show_presence(presence.inviting(them.name, game.name))
        with visit.waiting():
            sock = _wait(visit, game.name, meeting, me, them, terminal)
        visit.show_presence()
        if sock is None:
            return
        with closing(Connection(sock, them.name, visit.front)) as connection:
            theirs = _exchange_greetings(visit, game, connection, mine)
            if theirs is not None:
                sides = [(me.name, mine), (them.name, theirs)]
                _begin(visit, request, connection, them, sides, meeting.inviting)


def _visitor_name(visit: Visit, typed: str, tty: str | None) -> str:
    name = typed.lower()
    if tty or not is_name(name):
        raise ParlourError("in the hall, give a visitor's name and nothing more")
    if name == visit.profile.player:
        raise ParlourError("a name has one seat in the hall; for two at one keyboard, there is Hot seat")
    return name


def _begin(
    visit: Visit,
    request: Request,
    connection: Connection,
    them: Person,
    sides: list[tuple[str, str]],
    inviting: bool,
) -> None:
    """Play the game that two greetings give. `sides` has our name and greeting, and then theirs."""
    (inviter, invitation), (invited, answer) = sides if inviting else reversed(sides)
    try:
        choices = versus_of(request.game.name).agree(invitation, answer)
    except UsageError as error:
        raise ParlourError(f"{them.name} sent a game that cannot be played: {error}") from None
    if invited == inviter:
        invited += " (2)"
    connection.name = invited if inviting else inviter
    match = new_match(visit, request.game, choices, (inviter, invited))
    Rematches(visit, request, connection, them).play(match)


def _wait(
    visit: Visit, game: str, meeting: Meeting, me: Person, them: Person, terminal: Path | None
) -> socket.socket | None:
    """The socket to the other person once they have come, or None if the inviter gives up."""
    front = visit.front
    due, text = front.now(), ""
    meeting.wake_on_call(front.wake)
    while (sock := meeting.accept()) is None:
        if front.now() >= due:
            visit.show(Text(f"Inviting {them.name} to {game}...", STOP))
            due = front.now() + _REPEAT
            text = _send_notice(game, me, them, terminal)
        visit.show(Text(text, STOP))
        if front.wait(due) == BACK:
            return None
    return sock


def _send_notice(game: str, me: Person, them: Person, terminal: Path | None) -> str:
    """Tell someone that they are invited, and return what the inviter should read meanwhile."""
    waiting = f"Waiting for {them.name}, who gets a notice every {_REPEAT} seconds."
    rang = doorbell.ring(me, them, game)
    if them.hall:
        return waiting if rang else f"{them.name} is not in the hall just now.\nStill waiting."
    reply = f"{CATALOGUE[game].program} 2 {me.name}"
    text = f"Message from Parlour: {me.name} invites you to {game}. To accept, type: {reply}"
    if notice.notify(them, text, terminal) or rang:
        return f"{waiting}\nThey accept with: {reply}"
    return f"No terminal of {them.name} could be reached. Ask them to type:\n\n{reply}\n\nStill waiting."


def _exchange_greetings(visit: Visit, game: GameSpec, connection: Connection, mine: str) -> str | None:
    """Send our greeting and return theirs, or None if either player does not want to go on."""
    protocol = f"{_MESSAGES_VERSION}.{game.version}"
    connection.send(HELLO, f"{protocol} {mine}")
    if not (message := wait_for(visit, connection, f"Waiting for {connection.name} to answer.")):
        return None
    kind, text = message
    if kind == DECLINE:
        visit.tell(f"{connection.name} has declined your challenge.")
        return None
    their_protocol, _, theirs = text.partition(" ")
    if kind != HELLO or their_protocol != protocol:
        raise ParlourError(f"{connection.name} has a version of Parlour that cannot play with this one")
    return theirs
