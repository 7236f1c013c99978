"""The connection between two players. A message is a kind, a space and some text, on one line of UTF-8.

Nothing that arrives is trusted. Length and rate are bounded here, and moves then go through our own rules.
"""

import queue
import socket
import threading
import time
from collections import deque
from contextlib import suppress

from parlour.core import record
from parlour.core.controllers import MOVE, SAY
from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.match import Match

HELLO = "hello"  # and the board
RESUME = "resume"  # to one who has dropped out: how many lines the record has, and which player they are
PAST = "past"  # a line of that record
AGAIN = "again"  # after a game: a rematch is wanted
REPLACED = "replaced"  # the same person has come back on another connection
_OPENINGS = (HELLO, RESUME)
_LATER = (MOVE, SAY, RESUME, PAST, AGAIN, REPLACED)

_LONGEST = 1024  # bytes in a message
_MOST_WAITING = 64
_MOST_TALK, _TALK_SECONDS = 50, 10

Message = tuple[str, str]


class Dropped(ParlourError):
    """The other side has gone without a word."""


class Connection:
    def __init__(self, sock: socket.socket, name: str, front: Front, mid_game: bool = False) -> None:
        self.name = name  # of the player at the other end
        self._socket = sock
        self._front = front
        self._arrived: queue.Queue[Message | ParlourError] = queue.Queue(_MOST_WAITING)
        self._expected: tuple[str, ...] = _LATER if mid_game else _OPENINGS
        sock.setblocking(True)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: str, text: str = "") -> None:
        self._send_all([(kind, text)])

    def send_game(self, match: Match) -> None:
        lines = record.dump(match).splitlines()
        self._send_all([(RESUME, f"{len(lines)} {self.name}"), *((PAST, line) for line in lines)])

    def receive(self) -> Message | None:
        """The next message, if one has come. Raises ParlourError once there can be no more."""
        try:
            message = self._arrived.get_nowait()
        except queue.Empty:
            return None
        if isinstance(message, ParlourError):
            self._arrived.put(message)
            raise message
        return message

    def close(self) -> None:
        self._hang_up()
        self._socket.close()

    def _send_all(self, messages: list[Message]) -> None:
        data = "".join(f"{kind} {text}\n" for kind, text in messages).encode()
        try:
            self._socket.sendall(data, socket.MSG_DONTWAIT)
        except OSError:  # gone, or no longer reading: either way the listener now reports it
            self._hang_up()

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _listen(self) -> None:
        offence = ""
        with suppress(OSError):
            offence = self._read_messages()
        self._hang_up()
        self._deliver(ParlourError(f"{self.name} {offence}") if offence else Dropped(f"{self.name} has left"))

    def _read_messages(self) -> str:
        """Deliver messages until there are no more. Returns what the other side did wrong, if anything."""
        talk: deque[float] = deque(maxlen=_MOST_TALK)
        with self._socket.makefile("rb") as lines:
            while line := lines.readline(_LONGEST):
                kind, _, text = line.decode(errors="replace").removesuffix("\n").partition(" ")
                if kind not in self._expected or not line.endswith(b"\n"):
                    return "sent something that is not Parlour's"
                if kind == SAY:
                    talk.append(time.monotonic())
                    if len(talk) == _MOST_TALK and talk[-1] - talk[0] < _TALK_SECONDS:
                        return "sent a flood of talk"
                if kind == AGAIN:  # nobody reads the connection while the result is shown
                    self._front.announce(f"{self.name} wants a rematch")
                self._deliver((kind, text))
                self._expected = _LATER
        return ""

    def _deliver(self, message: Message | ParlourError) -> None:
        self._arrived.put(message)
        self._front.wake()
