"""What the hall tells a visitor's process, as that process sees it.

The two share a socket, called the line, and speak JSON on it, a value a line. The process sends its pid. The
hall sends the descriptors and the ticket, and later any notices. The process ends by sending its status.
"""

import json
import socket
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

_MOST_DESCRIPTORS = 3  # standard input, output and error


class Ticket(NamedTuple):
    name: str = ""
    key: str = ""  # of the device that they came with; a guest has none
    entry: str = ""  # MODULE:FUNCTION, which the process calls with this ticket
    words: Sequence[str] = ()  # their command
    environment: Mapping[str, str] = {}  # on top of the hall's own
    hall_name: str = ""
    motd: str = ""
    web_address: str = ""  # empty unless the hall is open to browsers


# A process serves one visitor, so these belong to the process.
_ticket = Ticket()
_line: socket.socket | None = None


def encode(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"


def collect(line: socket.socket) -> list[int]:
    """Take this process's ticket from the line, and return the descriptors that came with it."""
    global _ticket, _line
    _, descriptors, _, _ = socket.recv_fds(line, 1, _MOST_DESCRIPTORS)
    with line.makefile("rb", buffering=0) as unbuffered:  # a notice may follow at once
        _ticket = Ticket(*json.loads(unbuffered.readline()))
    _line = line
    return descriptors


def held() -> Ticket:
    """A blank one in a process that no hall started."""
    return _ticket


def amend(name: str, key: str) -> None:
    """The hall has given this guest a name."""
    global _ticket
    _ticket = _ticket._replace(name=name, key=key)


def listen(announce: Callable[[str], None]) -> None:
    """From now on call `announce`, on another thread, with whatever the operator says."""
    if _line:
        threading.Thread(target=_relay, args=(_line, announce), daemon=True).start()


def _relay(line: socket.socket, announce: Callable[[str], None]) -> None:
    with suppress(OSError), line.makefile("rb", buffering=0) as notices:
        for notice in notices:
            announce(json.loads(notice))
