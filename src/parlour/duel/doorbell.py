"""How an invitation reaches every Parlour that the invited person has open."""

import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from parlour.duel.people import ADDRESSES, CREDENTIALS, Person, address

_LONGEST_RING = 64  # bytes
_QUIET = 1  # seconds after a ring, so that ringing without end costs nothing


def listen(me: Person, announce: Callable[[str, str], None]) -> None:
    """From now on call `announce`, on another thread, with the name of anyone who rings and their game."""
    bell = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    bell.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
    for number in range(ADDRESSES):
        with suppress(OSError):
            bell.bind(address("bell", number, me))
            threading.Thread(target=_answer, args=(bell, announce), daemon=True).start()
            return
    bell.close()


def ring(me: Person, them: Person, game: str) -> bool:
    """Invite them to a game. Returns whether any Parlour of theirs was open, other than this one."""
    reached = 0
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        for number in range(ADDRESSES):
            with suppress(OSError):
                sender.sendto(f"{me.name} {game}".encode(), address("bell", number, them))
                reached += 1
    own = 1 if me == them else 0  # someone who invites themselves also rings this very copy
    return reached > own


def _answer(bell: socket.socket, announce: Callable[[str, str], None]) -> None:
    import pwd

    while True:
        data, extras, _, _ = bell.recvmsg(_LONGEST_RING, socket.CMSG_SPACE(CREDENTIALS.size))
        pid, uid, _ = CREDENTIALS.unpack(extras[0][2])
        if pid != os.getpid():
            _, _, game = data.decode(errors="replace").partition(" ")
            with suppress(KeyError):
                announce(pwd.getpwuid(uid).pw_name, game)  # the name that was sent could be anyone's
        time.sleep(_QUIET)
