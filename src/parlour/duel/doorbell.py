"""How an invitation reaches every Parlour that the invited person has open."""

import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from parlour.duel.people import CREDENTIALS, SLOTS, Person, address

_LONGEST_NAME = 64  # bytes
_QUIET = 1  # seconds after a ring, so that ringing without end costs nothing


def listen(me: Person, announce: Callable[[str], None]) -> None:
    """From now on call `announce`, on another thread, with the name of anyone who rings."""
    bell = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    bell.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
    for slot in range(SLOTS):
        with suppress(OSError):
            bell.bind(address("bell", slot, me))
            threading.Thread(target=_answer, args=(bell, me, announce), daemon=True).start()
            return
    bell.close()


def ring(me: Person, them: Person) -> bool:
    """Whether any Parlour of theirs was open, other than this one."""
    reached = 0
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as finger:
        finger.setblocking(False)
        for slot in range(SLOTS):
            with suppress(OSError):
                finger.sendto(me.name.encode(), address("bell", slot, them))
                reached += 1
    own = 1 if me == them else 0  # someone who invites themselves also rings this very copy
    return reached > own


def _answer(bell: socket.socket, me: Person, announce: Callable[[str], None]) -> None:
    import pwd

    while True:
        claim, extras, _, _ = bell.recvmsg(_LONGEST_NAME, socket.CMSG_SPACE(CREDENTIALS.size))
        pid, uid, _ = CREDENTIALS.unpack(extras[0][2])
        # In a hall only its own user may ring, and the name is taken on trust. Elsewhere the kernel gives it.
        if pid != os.getpid() and (uid == me.uid or not me.hall):
            with suppress(KeyError):
                announce(claim.decode(errors="replace") if me.hall else pwd.getpwuid(uid).pw_name)
        time.sleep(_QUIET)
