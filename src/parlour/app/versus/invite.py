"""Inviting another user of this machine to a game, or accepting."""

import socket
from contextlib import closing
from pathlib import Path

from parlour.app.play import series
from parlour.app.play.request import Request, require_room
from parlour.app.versus import dropped
from parlour.app.versus.rematches import STOP, Rematches, new_match, receive_game, rejoin, wait_for
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.pages import BACK, Text
from parlour.duel import doorbell, notice
from parlour.duel.connection import HELLO, Connection
from parlour.duel.meeting import Meeting
from parlour.duel.people import Person, find_person
from parlour.games import CATALOGUE, versus_of

_REPEAT = 30  # seconds between notices, as the manual says
_MESSAGES_VERSION = 1
_HAS_DROPPED = "+"  # after the version in a greeting


def invite(visit: Visit, request: Request, login: str, tty: str | None = None) -> None:
    """Invite someone, or accept their invitation, and play."""
    game = request.game
    if visit.hall:  # whose visitors are no users of the machine
        from parlour.app.matches import challenge

        challenge.at_once(visit, visit.hall, game.name, f"{login} {tty}" if tty else login)
        return
    me, them = find_person(visit.profile.player), find_person(login)
    terminal = notice.find_terminal(them, tty) if tty else None
    series.check_record_file(visit, request)
    versus = versus_of(game.name)
    mine = versus.greeting({**visit.profile.settings.choices(), **request.choices}, me.name)
    # Nobody should be kept waiting for a game that this screen cannot show.
    require_room(visit, game, new_match(visit, game, versus.agree(mine, mine), ("first", "second")))
    if rejoin(visit, them, request.record_to):
        return
    with closing(Meeting(me, them, game.name)) as meeting:
        sock = _wait(visit, game.name, meeting, me, them, terminal)
        if sock is None:
            return
        with closing(Connection(sock, them.name, visit.front)) as connection:
            unfinished = dropped.take(visit, game.name, them.name)
            answer = _exchange_greetings(visit, game, connection, mine, has_dropped=unfinished is not None)
            if answer is None:
                return
            theirs, they_have_dropped = answer
            if unfinished and they_have_dropped and _is_their_game_too(visit, connection, unfinished):
                Rematches(visit, request, connection, them).play(unfinished)
            else:
                connection.name = them.name
                sides = [(me.name, mine), (them.name, theirs)]
                _begin(visit, request, connection, them, sides, meeting.inviting)


def _is_their_game_too(visit: Visit, connection: Connection, mine: Match) -> bool:
    opponent = connection.name
    connection.send_game(mine)
    theirs = receive_game(visit, connection)
    return theirs is not None and dropped.reconcile(mine, theirs, opponent)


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
    reply = f"{CATALOGUE[game].program} 2 {me.name}"
    text = f"Message from Parlour: {me.name} invites you to {game}. To accept, type: {reply}"
    if notice.notify(them, text, terminal) or rang:
        return f"{waiting}\nThey accept with: {reply}"
    return f"No terminal of {them.name} could be reached. Ask them to type:\n\n{reply}\n\nStill waiting."


def _exchange_greetings(
    visit: Visit, game: GameSpec, connection: Connection, mine: str, has_dropped: bool
) -> tuple[str, bool] | None:
    """Returns their greeting and whether they have a dropped game, or None if this player stops waiting."""
    protocol = f"{_MESSAGES_VERSION}.{game.version}"
    connection.send(HELLO, f"{protocol}{_HAS_DROPPED if has_dropped else ''} {mine}")
    if not (message := wait_for(visit, connection, f"Waiting for {connection.name} to answer.")):
        return None
    kind, text = message
    their_protocol, _, theirs = text.partition(" ")
    if kind != HELLO or their_protocol.removesuffix(_HAS_DROPPED) != protocol:
        raise ParlourError(f"{connection.name} has a version of Parlour that cannot play with this one")
    return theirs, their_protocol.endswith(_HAS_DROPPED)
