"""A process that thinks at the lowest priority, so that in a hall people's keys come first.

A thread at that priority would not do. It holds Python's lock while it waits for the processor, and in a busy
hall its own player's keys would then wait for seconds.
"""

import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from threading import Thread
from typing import Any, NoReturn

from parlour.core.errors import ParlourError

_LOWEST_NICENESS = 19


class ThinkingProcess:
    def __init__(self, work: Callable[[Connection], None]) -> None:
        """Fork, and call `work` there with the other end of `connection`."""
        self.connection, theirs = Pipe()
        with theirs:
            try:
                self._pid = os.fork()
            except OSError as error:
                raise ParlourError("the hall is too busy to think just now") from error
            if not self._pid:
                _work_apart(work, theirs)

    def receive(self) -> Any:
        try:
            return self.connection.recv()
        except (EOFError, OSError) as error:
            raise ParlourError("the machine's thinking has failed, perhaps for lack of memory") from error

    def close(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        # Even to die it must wait for an idle processor.
        Thread(target=os.waitpid, args=(self._pid, 0), daemon=True).start()


def _work_apart(work: Callable[[Connection], None], connection: Connection) -> NoReturn:
    try:
        # It must not keep the visitor's connection or locks, nor act on the visitor's signals.
        signal.set_wakeup_fd(-1)
        # Not a new session, which Linux would give a full share of the processor, whatever its priority.
        os.setpgid(0, 0)
        os.closerange(0, connection.fileno())
        os.closerange(connection.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        _give_way()
        work(connection)
    finally:
        os._exit(0)


def _give_way() -> None:
    os.nice(_LOWEST_NICENESS)
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        # Priority alone is not enough on a machine with other work, so one core is left to the keys.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[1:] or cores)
