"""The hall, as a visitor's process sees it.

The two share a socket, and speak JSON on it, a value a line. The process sends its pid. The hall sends the
descriptors and the ticket, and later any notices. The process ends by sending its exit status.
"""

import json
import socket
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from parlour.hall import presence


class Ticket(NamedTuple):
    """What the hall tells a process about its visitor."""

    name: str = ""
    key: str = ""  # of the device that they came with; a guest has none
    entry: str = ""  # MODULE:FUNCTION, which the process calls with its HallClient
    words: Sequence[str] = ()  # their command
    environment: Mapping[str, str] = {}  # on top of the hall's own
    hall_name: str = ""
    motd: str = ""
    web_address: str = ""  # empty unless the hall is open to browsers


class HallClient:
    def __init__(self, ticket: Ticket, hall: socket.socket, folder: Path = Path()) -> None:
        """A process runs in the hall's folder, so that no message can say where on the server that is."""
        self.ticket = ticket
        self.folder = folder
        # Given a name and perhaps a code, it gives this guest the name, or raises ParlourError.
        self.claim_name: Callable[[str, str], None] | None = None
        self._socket = hall

    def show_presence(self, doing: str = "", journal: Path | None = None) -> None:
        """Let the other visitors see what this one is doing."""
        presence.show(self.folder, self.ticket.name, doing, journal)

    def listen(self, announce: Callable[[str], None]) -> None:
        """From now on call `announce`, on another thread, with whatever the operator says."""
        threading.Thread(target=self._relay, args=(announce,), daemon=True).start()

    def _relay(self, announce: Callable[[str], None]) -> None:
        with suppress(OSError), self._socket.makefile("rb", buffering=0) as notices:
            for notice in notices:
                announce(json.loads(notice))


def encode(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"
