"""A link that outlasts a drop.

For as long as a game goes on, each side keeps a seat for the other: an address at which it listens. Whoever
comes back there is sent the record so far, and plays on from it. So the game lives as long as one side does.
"""

import math
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.match import Match
from parlour.core.seats import MOVE, NOTE, SAY
from parlour.duel.link import ABSENT, PAST, PRESENT, REPLACED, RESUME, Dropped, Link, Message
from parlour.duel.people import SLOTS, Person, address, is_from

PATIENCE = 120  # seconds
_REMIND_EVERY = 30  # seconds, as with an invitation


class Lifeline:
    def __init__(self, link: Link, match: Match, front: Front, hears_talk: bool) -> None:
        self.link = link  # the latest
        self._match = match
        self._front = front
        self._hears_talk = hears_talk
        self._seat = socket.socket(socket.AF_UNIX)
        self._comeback: socket.socket | None = None  # left by the seat's thread, for `receive` to take up
        self._gives_up_at: float | None = None  # while they are away
        self._note = ""
        # A browser's process outlives its connection, so the link stays up and has to say who is there.
        self._i_am_absent = False
        self._they_are_absent = False

    def keep_seat(self, me: Person, them: Person, remind: Callable[[], object]) -> None:
        """`remind` tells them how to come back. It is called on another thread."""
        for slot in range(SLOTS):
            with suppress(OSError):
                self._seat.bind(_seat_address(slot, them, me))
                self._seat.listen()
                self._seat.settimeout(1)  # the pace of the countdown
                threading.Thread(target=self._watch_seat, args=(me, them, remind), daemon=True).start()
                return

    def send(self, kind: str, text: str) -> None:
        self.link.send(kind, text)  # a move that is lost here is in the record that they will get

    def receive(self) -> Message | None:
        if self._front.absent != self._i_am_absent:
            self._i_am_absent = self._front.absent
            self.link.send(ABSENT if self._i_am_absent else PRESENT)
        if self._gives_up_at is None:
            try:
                if message := self._hear():
                    return message
            except Dropped:
                self._gives_up_at = time.monotonic() + PATIENCE
        if self._comeback:
            self._take_back(self._comeback)
            self._comeback = None
        note = self._how_they_stand()
        if note == self._note:
            return None
        self._note = note
        return NOTE, note

    def give_up_seat(self) -> None:
        with suppress(OSError):
            self._seat.shutdown(socket.SHUT_RDWR)  # which `close` alone would not tell the thread
        self._seat.close()
        if self._comeback:
            self._comeback.close()

    def _hear(self) -> Message | None:
        while message := self.link.receive():
            kind, _ = message
            if kind == REPLACED:
                raise ParlourError("The game goes on at your other terminal")
            if kind in (ABSENT, PRESENT):
                self._they_are_absent = kind == ABSENT
            elif kind not in (MOVE, SAY):
                raise ParlourError(f"{self.link.name} sent something that is not Parlour's")
            elif kind == MOVE or self._hears_talk:
                return message
        return None

    def _how_they_stand(self) -> str:
        if self._gives_up_at is None:
            return f"{self.link.name} has lost the connection. Waiting" if self._they_are_absent else ""
        left = math.ceil(self._gives_up_at - time.monotonic())
        if left <= 0:
            raise ParlourError(f"{self.link.name} did not come back")
        return f"{self.link.name} has dropped out. Waiting {left // 60}:{left % 60:02}"

    def _take_back(self, connection: socket.socket) -> None:
        name = self.link.name
        self.link.send(REPLACED)  # after a silent drop, their old process does not know
        self.link.close()
        self.link = Link(connection, name, self._front, mid_game=True)
        lines = record.dump(self._match).splitlines()
        self.link.send_all([(RESUME, f"{len(lines)} {name}"), *((PAST, line) for line in lines)])
        self._gives_up_at = None
        self._i_am_absent = self._they_are_absent = False  # as the new link takes it

    def _watch_seat(self, me: Person, them: Person, remind: Callable[[], object]) -> None:
        reminded_at = -math.inf
        with suppress(OSError):  # the seat is given up
            while not self._match.status().ending:
                with suppress(TimeoutError):
                    self._answer(self._seat.accept()[0], me, them)
                if self._gives_up_at is not None and not self._comeback:
                    self._front.wake()
                    if time.monotonic() > reminded_at + _REMIND_EVERY:
                        reminded_at = time.monotonic()
                        remind()
        self.give_up_seat()

    def _answer(self, caller: socket.socket, me: Person, them: Person) -> None:
        # With one user on both sides, only a drop shows which of the two seats a caller means.
        awaited = self._gives_up_at is not None or me != them
        if awaited and is_from(caller, them) and not self._comeback and not self._match.status().ending:
            self._comeback = caller
            self._front.wake()
        else:
            caller.close()


def kept_seats(me: Person, by: Person) -> Iterator[socket.socket]:
    """A connection to each seat that is kept for me. In a hall, that is by anyone."""
    for slot in range(SLOTS):
        connection = socket.socket(socket.AF_UNIX)
        connection.setblocking(False)
        if connection.connect_ex(_seat_address(slot, me, by)) == 0 and is_from(connection, by):
            yield connection
        else:
            connection.close()


def _seat_address(slot: int, owner: Person, keeper: Person) -> bytes:
    if owner.hall:  # a visitor has one game at a time, and need not remember with whom
        return address("seat", slot, owner)
    return address(f"seat-{owner.uid}", slot, owner, keeper)
