"""The hall, as a visitor's process sees it.

The two share a socket, and speak JSON on it, a value a line. The process sends its pid, and the hall sends
the descriptors and the ticket. After that each line is a list that begins with a word. The process's words
are in `hall/requests.py`, and at last `exit`. The hall's are in `HallClient._receive`.
"""

import json
import socket
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from parlour.core.errors import ParlourError
from parlour.hall import presence
from parlour.store.hall.database import LOCK_TIMEOUT, HallDatabase
from parlour.store.hall.match_rows import TURNS_OF

LENGTH_BYTES = 4  # in which the ticket's length is sent, with the descriptors
_LONGEST_TROUBLE = 300  # characters


class Ticket(NamedTuple):
    """What the hall tells a process about its visitor."""

    name: str = ""
    key: str = ""  # of the device that they came with, if they can be known again
    entry: str = ""  # MODULE:FUNCTION, which the process calls with its HallClient
    words: Sequence[str] = ()  # their command
    environment: Mapping[str, str] = {}  # on top of the hall's own
    hall_name: str = ""
    motd: str = ""
    web_address: str = ""  # empty unless the hall is open to browsers
    notice: str = ""  # what has happened to them since their last visit
    # The names and ids of guests whose files are still to be moved here.
    merges: Sequence[tuple[str, int]] = ()
    could_lose_name: bool = False  # they should be offered a recovery code
    address: str = ""  # from which they have come
    list_code: str = ""  # of the word list on the hall's front page, if it has one
    list_title: str = ""
    has_matches: bool = False  # most visitors have none, and their process need not open hall.db


class Audience(NamedTuple):
    """Who else is at the match that a visitor is playing."""

    players: Sequence[str]  # those of the two who are there
    watchers: int


class HallClient:
    PRESENCE = presence.TOPIC  # for the title menu, which must not load this package outside a hall

    def __init__(self, ticket: Ticket, hall: socket.socket, folder: Path = Path()) -> None:
        """A process runs in the hall's folder, so that no message can say where on the server that is."""
        self.ticket = ticket
        self.folder = folder
        self._socket = hall
        self._listener: threading.Thread | None = None
        self._announce: Callable[[str], None] = lambda text: None
        self._wake: Callable[[], None] = lambda: None
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self.is_guest_refused = False  # the hall was asked to keep this guest, and will not
        self.is_visitor_lost = False  # their browser has gone, and may yet come back
        self.audience: Audience | None = None  # until the hall has said
        self._following = ("", False)  # a topic, and whether as a player
        self._have_turns_changed = ticket.has_matches
        self._has_changed = False
        self._db: HallDatabase | None = None
        self._presence = ""  # this process's link
        self._is_watched = False
        self._is_waiting = False
        self._has_asked_to_be_kept = False
        self._troubles: set[str] = set()

    def listen(self, announce: Callable[[str], None], wake: Callable[[], None]) -> None:
        """From now on, and on another thread, `announce` the hall's notices and `wake` after any change."""
        self._announce, self._wake = announce, wake
        self._start_listening()

    def tell(self, request: str, *arguments: object) -> None:
        with suppress(OSError):  # the hall has gone, and this process will hear of that from its door
            self._socket.sendall(encode([request, *arguments]))

    def ask(self, request: str, *arguments: object) -> Any:
        """Make a request, and wait for its answer."""
        self._start_listening()
        self.tell(request, *arguments)
        answer = self._answers.get()
        if answer is None:
            raise ParlourError("the hall has stopped")
        return answer

    @contextmanager
    def database(self, lock_timeout: float = LOCK_TIMEOUT) -> Iterator[HallDatabase]:
        """A connection to hall.db, whose changes the hall is told of. Within another such block, the same."""
        if self._db:  # opening one costs as much as a move does
            yield self._db
            return
        with closing(HallDatabase(self.folder, lock_timeout, self.report, self._note_stored)) as self._db:
            try:
                yield self._db
            finally:
                self._db = None

    def report(self, trouble: str) -> None:
        """Put trouble with a store or the disk in the hall's log, once."""
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self.tell("report", trouble[:_LONGEST_TROUBLE])

    def keep_guest(self) -> None:
        """Ask the hall to remember this guest, who has done something."""
        if not self._has_asked_to_be_kept:
            self._has_asked_to_be_kept = True
            self.tell("keep_guest")

    def show_presence(self, doing: str = "", journal: Path | None = None) -> None:
        """Let the other visitors see what this one is doing."""
        self._presence = presence.show(self.folder, self.ticket.name, doing, journal, self._presence)
        self.tell("changed", presence.TOPIC, self.ticket.name)

    def show_move(self) -> None:
        """Wake whoever is watching this visitor's game."""
        if self._is_watched:
            self.tell("changed", self.ticket.name)

    def set_waiting(self, is_waiting: bool) -> None:
        """Say whether this visitor waits for someone else, and so is not idle however long that takes."""
        if is_waiting != self._is_waiting:
            self._is_waiting = is_waiting
            self.tell("set_waiting", is_waiting)

    @contextmanager
    def following(self, topic: str, as_player: bool = False) -> Iterator[None]:
        """Within this block the front is woken whenever a topic changes. A visitor's name is a topic too."""
        if topic == self._following[0]:  # as it was, so that a player stays one
            yield
            return
        before, self._following = self._following, (topic, as_player)
        self.audience = None
        self.tell("follow", *self._following)
        try:
            yield
        finally:
            self._following = before
            self._has_changed = True  # what was followed before may have, meanwhile
            self.tell("follow", *before)

    def take_change(self) -> bool:
        """Whether the followed topic has changed since this was last asked."""
        if not self._has_changed:
            return False
        self._has_changed = False
        return True

    def take_turns_change(self) -> bool:
        """Whether what waits for this visitor may have changed since this was last asked."""
        if not self._have_turns_changed:
            return False
        self._have_turns_changed = False
        return True

    def _note_stored(self, topics: set[str]) -> None:
        """The hall wakes the others. Waking this process too would have it draw its page twice."""
        self.tell("stored", *topics)
        if self._following[0] in topics:
            self._has_changed = True
        if TURNS_OF + self.ticket.name in topics:
            self._have_turns_changed = True

    def _start_listening(self) -> None:
        if self._listener is None:
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()

    def _listen(self) -> None:
        with suppress(OSError), self._socket.makefile("rb") as lines:
            for line in lines:
                self._receive(*json.loads(line))
        self._answers.put(None)

    def _receive(self, word: str, value: Any = None) -> None:
        if word == "notice":
            self._announce(value)
        elif word == "not_kept":
            self.is_guest_refused = self._has_changed = True
            self._announce(value)
        elif word == "answer":
            self._answers.put(value)
        elif word == "changed":
            self._has_changed = True
            self._wake()
        elif word == "turns":
            self._have_turns_changed = self._has_changed = True
            self._wake()
        elif word == "audience":
            self.audience = Audience(*value)
            self._wake()
        elif word == "lost":
            self.is_visitor_lost = value
        elif word == "watched":
            self._is_watched = True
            self.show_move()  # one may have been made just before this came


def encode(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"
