"""How two people find each other with no daemon.

A pair has one address. Whoever binds it first is the inviter, and the other finds it taken and connects; so
two who invite at the same moment get one game. If a stranger sits on the address, both move on to the next.
"""

import errno
import select
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.duel.people import ADDRESSES, Person, address, is_from

_BACKLOG = 64
_TRIES, _PAUSE = 3, 0.02  # the other may be between binding and listening, or just leaving


class Meeting:
    def __init__(self, me: Person, them: Person, game: str) -> None:
        self._them = them
        for number in range(ADDRESSES):
            if self._enter(address(game, number, me, them)):
                return
        raise ParlourError("someone else holds every address at which you two could meet")

    def accept(self) -> socket.socket | None:
        """The socket to the other person, once they have come. It never waits."""
        if not self.inviting:
            return self._socket
        with suppress(BlockingIOError):
            for _ in range(_BACKLOG):
                caller, _ = self._socket.accept()
                if is_from(caller, self._them):
                    self.close()
                    return caller
                caller.close()
        return None

    def wake_on_call(self, wake: Callable[[], None]) -> None:
        """Until this is closed, call `wake` on another thread whenever `accept` may have someone."""

        def watch() -> None:
            with suppress(OSError, ValueError):  # the socket is closed
                while select.select([self._socket], [], []):
                    wake()
                    time.sleep(_PAUSE)

        if self.inviting:
            threading.Thread(target=watch, daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # which `close` alone would not tell the thread
        self._socket.close()

    def _enter(self, candidate: bytes) -> bool:
        for _ in range(_TRIES):
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.setblocking(False)
            try:
                self._socket.bind(candidate)
                self._socket.listen(_BACKLOG)
                self.inviting = True
                return True
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            if self._socket.connect_ex(candidate) == 0 and is_from(self._socket, self._them):
                self.inviting = False
                return True
            self._socket.close()
            time.sleep(_PAUSE)
        return False
