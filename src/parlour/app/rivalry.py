"""Dots between two people who have met: a game, its rematches, and coming back to one after a drop."""

import signal
from contextlib import closing, suppress
from functools import partial

from parlour.app import acquaintances, series
from parlour.app.acquaintances import Acquaintance
from parlour.app.request import Request, require_room
from parlour.app.visit import Visit
from parlour.core import record
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.game import Choices
from parlour.core.keymap import LEAVE
from parlour.core.match import QUIT, Match
from parlour.core.pages import BACK, Offer, Text
from parlour.core.seats import MOVE, Remote, Seat
from parlour.duel import doorbell, notice
from parlour.duel.lifeline import Lifeline, kept_seats
from parlour.duel.link import AGAIN, PAST, RESUME, Dropped, Link, Message
from parlour.duel.people import Person, find_person
from parlour.games import find_game
from parlour.games.dots.game import GAME
from parlour.hall.names import is_guest

STOP = (Offer(BACK, "stop waiting", LEAVE),)
_MOST_PAST = 2000  # lines in a record; the largest board has 1250 moves


class Rivalry:
    def __init__(self, visit: Visit, request: Request, link: Link, them: Person) -> None:
        self._visit = visit
        self._request = request._replace(seed=None)
        self._link = link
        self._me = find_person(visit.profile.player, visit.profile.hall)
        self._them = them
        self._known = acquaintances.find(visit.profile, them.name)

    def new_match(self, board: Choices, people: tuple[str, ...], initials: str) -> Match:
        choices = {"rows": board["rows"], "cols": board["cols"], "people": people, "initials": initials}
        request = self._request._replace(choices={**choices, "remote": True})
        return request.match(self._visit, request.plan(self._visit))

    def play(self, match: Match) -> None:
        """This match, and rematches for as long as both want one."""
        try:
            while self._play_one(match) and self._agree_on_rematch():
                setup = match.setup
                first, second = setup.options.get("initials", "AB")
                match = self.new_match(setup.options, tuple(reversed(setup.people)), second + first)
        except BaseException as error:
            # Only a dropped line is worth waiting for, and a guest has no name to come back under.
            dropped = isinstance(error, Interrupted) and error.signal_number == signal.SIGHUP
            if not dropped or self._visit.profile.guest:
                self._link.send(MOVE, QUIT)
            raise
        finally:
            self._link.close()

    def _play_one(self, match: Match) -> bool:
        visit = self._visit
        visit.front.announce("")  # the invitation has been answered
        require_room(visit, GAME, match)
        lifeline = Lifeline(self._link, match, visit.front, hears_talk=not self._known.blocked)
        lifeline.keep_seat(self._me, self._them, self._remind)
        remote: dict[str, Seat] = {self._link.name: Remote(lifeline)}
        try:
            return series.play_one(
                visit, self._request, match, remote=remote, again="rematch", remarks=self._count
            )
        finally:
            lifeline.give_up_seat()
            self._link = lifeline.link

    def _remind(self) -> None:
        doorbell.ring(self._me, self._them)
        if not self._them.hall:
            name = self._me.name
            notice.notify(
                self._them, f"Message from Parlour: {name} is waiting. To go on, type: dots 2 {name}"
            )

    def _count(self, match: Match) -> list[str]:
        """Enter a game that was played out in the record, and put that into words."""
        profile, name = self._visit.profile, self._link.name
        if self._me == self._them:
            return []
        if not match.quitter:
            self._known = self._known.after(-GAME.result(match, name).score)
            if not (profile.hall and is_guest(name)):  # the next guest is someone else
                with suppress(ParlourError):
                    acquaintances.keep(profile, self._them.name, self._known)
        return _in_words(name, self._known)

    def _agree_on_rematch(self) -> bool:
        self._link.send(AGAIN)
        waiting = f"Waiting for {self._link.name} to play again."
        try:
            # A move may have crossed with our leaving the last game.
            while message := wait_for(self._visit, self._link, waiting):
                if message[0] == AGAIN:
                    return True
        except ParlourError as error:
            self._visit.tell(str(error))
        return False


def rejoin(visit: Visit, request: Request, them: Person) -> bool:
    """Go on with a game that this player dropped out of, and say whether one was waiting.

    In a hall it is found whoever `them` may be.
    """
    me = find_person(visit.profile.player, visit.profile.hall)
    for connection in kept_seats(me, them):
        with closing(Link(connection, them.name, visit.front)) as link:
            try:
                match = _catch_up(visit, link)
            except Dropped:  # that game has just ended
                continue
            if match:
                opponent = them._replace(name=link.name) if them.hall else them
                Rivalry(visit, request, link, opponent).play(match)
            return True
    return False


def wait_for(visit: Visit, link: Link, text: str) -> Message | None:
    """The next message, or None if the player stops waiting."""
    while (message := link.receive()) is None:
        visit.show(Text(text, STOP))
        if visit.front.wait() == BACK:
            return None
    return message


def _catch_up(visit: Visit, link: Link) -> Match | None:
    """The game so far, which also gives the link its name. None if the player stops waiting."""
    waiting = partial(wait_for, visit, link, "Going back to your game of dots.")
    nonsense = ParlourError(f"{link.name} sent a game that cannot be played")
    if not (opening := waiting()):
        return None
    count, _, player = opening[1].partition(" ")
    if opening[0] != RESUME or not (count.isdecimal() and int(count) <= _MOST_PAST):
        raise nonsense
    lines = []
    for _ in range(int(count)):
        if not (message := waiting()):
            return None
        if message[0] != PAST:
            raise nonsense
        lines.append(message[1])
    found = record.load("\n".join(lines), find_game)
    if not _can_be_rejoined(found, player):
        raise nonsense
    [link.name] = (person for person in found.match.setup.people if person != player)
    return found.match


def _can_be_rejoined(found: record.Record, player: str) -> bool:
    people = found.match.setup.people
    between_two = len(set(people)) == 2 and player in people and "".join(people).isprintable()
    return found.game is GAME and between_two and not (found.match.setup.daily or found.match.status().ending)


def _in_words(name: str, known: Acquaintance) -> list[str]:
    if not (known.won or known.lost or known.drawn):
        return []
    drawn = f", {known.drawn} drawn" if known.drawn else ""
    return [f"Against {name}: {known.won} won, {known.lost} lost{drawn}."]
