"""Two people who have met: a game, its rematches, and coming back to one after a drop."""

import signal
from contextlib import closing, suppress
from functools import partial

from parlour.app.play import series
from parlour.app.play.request import Request, require_room
from parlour.app.play.runner import play_to_the_end
from parlour.app.versus import dropped
from parlour.app.visit import Visit
from parlour.core import record
from parlour.core.controllers import MOVE, Controller, Remote
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.game import Choices, GameSpec
from parlour.core.keymap import LEAVE
from parlour.core.match import QUIT, Match
from parlour.core.pages import BACK, Offer, Text
from parlour.duel import doorbell, notice
from parlour.duel.connection import AGAIN, PAST, RESUME, Connection, Dropped, Message
from parlour.duel.people import Person, find_person
from parlour.duel.reconnect import Reconnector, waiting_games
from parlour.games import CATALOGUE, find_game, games_for_two, versus_of
from parlour.store.journal import Journal
from parlour.store.opponents import keep_tally, tally_against

STOP = (Offer(BACK, "stop waiting", LEAVE),)
_MOST_PAST = 2000  # lines in a record; the largest board has 1250 moves


class Rematches:
    def __init__(self, visit: Visit, request: Request, connection: Connection, them: Person) -> None:
        self._visit = visit
        self._request = request
        self._connection = connection
        self._me = find_person(visit.profile.player)
        self._them = them
        self._tally = tally_against(visit.profile.games, them.name)
        self._journal: Journal | None = None

    def play(self, match: Match) -> None:
        """Play this match, and rematches for as long as both want one."""
        game = self._request.game
        try:
            while self._play_one(match) and self._agree_on_rematch():
                choices = versus_of(game.name).rematch(match.setup.options)
                match = new_match(self._visit, game, choices, tuple(reversed(match.setup.people)))
        except BaseException as error:
            has_dropped = isinstance(error, Interrupted) and error.signal_number == signal.SIGHUP
            if not has_dropped:  # only a dropped line is worth waiting for
                self._connection.send(MOVE, QUIT)
                if self._journal and not self._journal.match.status().ending:
                    self._journal.delete()
            raise
        finally:
            self._connection.close()

    def _play_one(self, match: Match) -> bool:
        visit = self._visit
        visit.front.announce("")  # the invitation has been answered
        require_room(visit, self._request.game, match)
        reconnector = Reconnector(self._connection, match, visit.front)
        reconnector.listen(self._me, self._them, self._remind)
        remote: dict[str, Controller] = {self._connection.name: Remote(reconnector)}
        self._journal = dropped.begin_journal(visit, match, self._connection.name)
        try:
            finished = play_to_the_end(visit, self._request, match, self._journal, others=remote)
            return series.wants_another(visit, finished, again="rematch", remarks=self._count(match))
        finally:
            reconnector.stop_listening()
            self._connection = reconnector.connection

    def _remind(self) -> None:
        game, name = self._request.game.name, self._me.name
        doorbell.ring(self._me, self._them, game)
        command = f"{CATALOGUE[game].program} 2 {name}"
        notice.notify(self._them, f"Message from Parlour: {name} is waiting. To go on, type: {command}")

    def _count(self, match: Match) -> list[str]:
        """Add a game that was played out to the tally against this opponent, and give the tally in words."""
        name = self._connection.name
        if self._me == self._them:
            return []
        if not match.quitter:
            scores = match.status().scores
            [me] = (player for player in scores if player != name)
            self._tally = self._tally.after(scores[me] - scores[name])
            with suppress(ParlourError):
                keep_tally(self._visit.profile.games, self._them.name, self._tally)
        return [f"Against {name}: {self._tally}."] if any(self._tally) else []

    def _agree_on_rematch(self) -> bool:
        self._connection.send(AGAIN)
        waiting = f"Waiting for {self._connection.name} to play again."
        try:
            # A move may have crossed with our leaving the last game.
            while message := wait_for(self._visit, self._connection, waiting):
                if message[0] == AGAIN:
                    return True
        except ParlourError as error:
            self._visit.tell(str(error))
        return False


def new_match(visit: Visit, game: GameSpec, choices: Choices, people: tuple[str, ...]) -> Match:
    request = Request(game, {**choices, "people": people})
    return request.match(visit, request.plan(visit))


def rejoin(visit: Visit, them: Person, record_to: str | None = None) -> bool:
    """Go on with a game that this player dropped out of, and say whether one was waiting."""
    me = find_person(visit.profile.player)
    for sock in waiting_games(me, them):
        with closing(Connection(sock, them.name, visit.front)) as connection:
            try:
                match = receive_game(visit, connection)
            except Dropped:  # that game has just ended
                continue
            if match:
                request = Request(find_game(match.setup.game), record_to=record_to)
                Rematches(visit, request, connection, them).play(match)
            return True
    return False


def wait_for(visit: Visit, connection: Connection, text: str) -> Message | None:
    """The next message, or None if the player stops waiting."""
    while (message := connection.receive()) is None:
        visit.show(Text(text, STOP))
        if visit.front.wait() == BACK:
            return None
    return message


def receive_game(visit: Visit, connection: Connection) -> Match | None:
    """Receive the game so far, and name the connection by it. None if the player stops waiting."""
    waiting = partial(wait_for, visit, connection, "Going back to your game.")
    nonsense = ParlourError(f"{connection.name} sent a game that cannot be played")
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
    [connection.name] = (person for person in found.match.setup.people if person != player)
    return found.match


def _can_be_rejoined(found: record.Record, player: str) -> bool:
    people = found.match.setup.people
    between_two = len(set(people)) == 2 and player in people and "".join(people).isprintable()
    is_open = not (found.match.setup.daily or found.match.status().ending)
    return found.game.name in games_for_two() and between_two and is_open
