"""Who can be invited, and where their Parlour listens.

Addresses are in Linux's abstract namespace: they need no folder or set-up, and vanish with their process.
Anyone can bind or reach one, so the kernel's word on who is at the other end is checked every time.
"""

import socket
import struct
import sys
from hashlib import blake2b
from typing import NamedTuple

from parlour.core.errors import ParlourError

ADDRESSES = 16  # addresses to try, since a stranger or another copy of Parlour may hold the first
CREDENTIALS = struct.Struct("iII")  # process, user, group


class Person(NamedTuple):
    name: str
    uid: int


def find_person(name: str) -> Person:
    if sys.platform != "linux":
        raise ParlourError("playing another user needs Linux; --hotseat works everywhere")
    import pwd

    try:
        return Person(name, pwd.getpwnam(name).pw_uid)
    except (KeyError, ValueError):
        raise ParlourError(f"there is no user called {name!r} on this machine") from None


def is_from(sock: socket.socket, person: Person) -> bool:
    credentials = sock.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, CREDENTIALS.size)
    _, uid, _ = CREDENTIALS.unpack(credentials)
    return bool(uid == person.uid)


def address(purpose: str, number: int, *people: Person) -> bytes:
    """Return the socket address that these people use, which does not depend on their order."""
    names = sorted(str(person.uid) for person in people)
    return (
        f"\0parlour-{purpose}-{blake2b(ascii(names).encode(), digest_size=12).hexdigest()}-{number}".encode()
    )
