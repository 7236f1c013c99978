"""A connection that outlasts a drop.

For as long as a game goes on, each side listens for the other at an address of its own. Whoever comes back
there is sent the record so far, and plays on from it. `app/versus/dropped.py` is for when both have gone.
"""

import math
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from parlour.core.controllers import MOVE, NOTE, SAY
from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.match import Match
from parlour.duel.connection import REPLACED, Connection, Dropped, Message
from parlour.duel.people import ADDRESSES, Person, address, is_from

COMEBACK_TIMEOUT = 120  # seconds
_REMIND_EVERY = 30  # seconds, as with an invitation


class Reconnector:
    def __init__(self, connection: Connection, match: Match, front: Front) -> None:
        self.connection = connection  # the latest
        self._match = match
        self._front = front
        self._listener = socket.socket(socket.AF_UNIX)
        self._comeback: socket.socket | None = None  # left by the listener's thread, for `receive` to take up
        self._gives_up_at: float | None = None  # while they are away
        self._remind: Callable[[], object] = lambda: None
        self._is_closed = threading.Event()
        self._note = ""

    def listen(self, me: Person, them: Person, remind: Callable[[], object]) -> None:
        """Listen for their coming back. `remind` tells them how to, and is called on another thread."""
        self._remind = remind
        for number in range(ADDRESSES):
            with suppress(OSError):
                self._listener.bind(_comeback_address(number, them, me))
                self._listener.listen()
                threading.Thread(target=self._await_comeback, args=(me, them), daemon=True).start()
                return

    def send(self, kind: str, text: str) -> None:
        self.connection.send(kind, text)  # a move that is lost here is in the record that they will get

    def receive(self) -> Message | None:
        if self._gives_up_at is None:
            try:
                if message := self._hear():
                    return message
            except Dropped:
                self._gives_up_at = time.monotonic() + COMEBACK_TIMEOUT
                threading.Thread(target=self._count_down, args=(self._gives_up_at,), daemon=True).start()
        if self._comeback:
            self._take_back(self._comeback)
            self._comeback = None
        note = self._how_they_stand()
        if note == self._note:
            return None
        self._note = note
        return NOTE, note

    def stop_listening(self) -> None:
        self._is_closed.set()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)  # which `close` alone would not tell the thread
        self._listener.close()
        if self._comeback:
            self._comeback.close()

    def _hear(self) -> Message | None:
        message = self.connection.receive()
        if message and message[0] == REPLACED:
            raise ParlourError("The game goes on at your other terminal")
        if message and message[0] not in (MOVE, SAY):
            raise ParlourError(f"{self.connection.name} sent something that is not Parlour's")
        return message

    def _how_they_stand(self) -> str:
        if self._gives_up_at is None:
            return ""
        left = math.ceil(self._gives_up_at - time.monotonic())
        if left <= 0:
            raise ParlourError(f"{self.connection.name} did not come back")
        return f"{self.connection.name} has dropped out. Waiting {left // 60}:{left % 60:02}"

    def _take_back(self, sock: socket.socket) -> None:
        name = self.connection.name
        self.connection.send(REPLACED)  # after a silent drop, their old process does not know
        self.connection.close()
        self.connection = Connection(sock, name, self._front, mid_game=True)
        self.connection.send_game(self._match)
        self._gives_up_at = None

    def _await_comeback(self, me: Person, them: Person) -> None:
        with suppress(OSError):  # the listener is closed
            while True:
                self._answer(self._listener.accept()[0], me, them)

    def _count_down(self, gives_up_at: float) -> None:
        """While they are away, have the time left shown each second, and remind them now and then."""
        reminded_at = -math.inf
        while self._gives_up_at == gives_up_at and not self._match.status().ending:
            self._front.wake()
            if time.monotonic() > reminded_at + _REMIND_EVERY:
                reminded_at = time.monotonic()
                self._remind()
            if self._is_closed.wait(1):
                return

    def _answer(self, caller: socket.socket, me: Person, them: Person) -> None:
        # With one user on both sides, only a drop shows which of the two listeners a caller means.
        awaited = self._gives_up_at is not None or me != them
        if awaited and is_from(caller, them) and not self._comeback and not self._match.status().ending:
            self._comeback = caller
            self._front.wake()
        else:
            caller.close()


def waiting_games(me: Person, by: Person) -> Iterator[socket.socket]:
    """A socket to each game that someone holds for me to come back to."""
    for number in range(ADDRESSES):
        sock = socket.socket(socket.AF_UNIX)
        sock.setblocking(False)
        if sock.connect_ex(_comeback_address(number, me, by)) == 0 and is_from(sock, by):
            yield sock
        else:
            sock.close()


def _comeback_address(number: int, owner: Person, keeper: Person) -> bytes:
    return address(f"seat-{owner.uid}", number, owner, keeper)
