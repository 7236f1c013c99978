"""A judge that thinks in a process of its own, at the lowest priority, for a hall.

A thread at that priority would hold Python's lock while it waits for the processor. With many people
analysing, each one's own keys would then wait for seconds.
"""

import mmap
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, Pipe
from threading import Thread
from typing import Any, NoReturn, cast

from parlour.core.errors import ParlourError
from parlour.games.dots.coach.judge import Comparison, Judge, Stopped, never
from parlour.games.dots.rules import DotsView, Line

_POLL = 0.05  # seconds between looks at whether the asker has stopped
_LOWEST_NICENESS = 19
_ANSWER, _END = "answer", "end"
_THINK, _STOP, _WAIT = range(3)  # the orders that a judge may get in the middle of a question


class JudgeProcess(Judge):
    def __init__(self, megabytes: int, is_reader_lost: Callable[[], bool]) -> None:
        """While `is_reader_lost`, the judge waits where it is."""
        super().__init__(megabytes)
        self._is_reader_lost = is_reader_lost
        self._order = mmap.mmap(-1, 1)  # a byte that both processes see
        self._connection, theirs = Pipe()
        parent = os.getpid()
        try:
            self._pid = os.fork()
        except OSError as error:
            raise ParlourError("the hall is too busy to analyse just now") from error
        if not self._pid:
            _serve(Judge(megabytes), theirs, lambda: self._must_stop(parent))
        theirs.close()

    def margin(self, view: DotsView, seat: int, stopped: Stopped = never) -> int | None:
        [margin] = self._ask("margin", (view, seat), stopped)
        return cast(int | None, margin)

    def chance(self, view: DotsView, seconds: float) -> float | None:
        [chance] = self._ask("chance", (view, seconds), never)
        return cast(float | None, chance)

    def margins(self, view: DotsView, stopped: Stopped = never) -> Iterator[tuple[Line, int]]:
        return self._ask("margins", (view,), stopped)

    def compare(
        self, view: DotsView, worse: Line, better: Line | None = None, stopped: Stopped = never
    ) -> Comparison | None:
        [comparison] = self._ask("compare", (view, worse, better), stopped)
        return cast(Comparison | None, comparison)

    def close(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        # Even to die it must wait for an idle processor.
        Thread(target=os.waitpid, args=(self._pid, 0), daemon=True).start()

    def _ask(self, method: str, arguments: tuple[Any, ...], stopped: Stopped) -> Iterator[Any]:
        """Yield a method's answers. They must all be read, or the next question would get the rest."""
        self._order[0] = _THINK
        try:
            self._connection.send((method, arguments))
            while True:
                if stopped():
                    self._order[0] = _STOP
                else:
                    self._order[0] = _WAIT if self._is_reader_lost() else _THINK
                if self._connection.poll(_POLL):
                    kind, answer = self._connection.recv()
                    if kind == _END:
                        return
                    yield answer
        except (EOFError, OSError) as error:
            raise ParlourError("the analysis has failed, perhaps for lack of memory") from error

    def _must_stop(self, parent: int) -> bool:
        """Obey the order. This alone runs in the judge's process."""
        while self._order[0] == _WAIT and os.getppid() == parent:
            time.sleep(_POLL)
        return self._order[0] == _STOP or os.getppid() != parent


def _serve(judge: Judge, connection: Connection, stopped: Stopped) -> NoReturn:
    try:
        # It must not keep the visitor's connection or locks, nor act on the visitor's signals.
        signal.set_wakeup_fd(-1)
        # Not a new session, which Linux would give a full share of the processor, whatever its priority.
        os.setpgid(0, 0)
        os.closerange(0, connection.fileno())
        os.closerange(connection.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        _give_way()
        while True:
            method, arguments = connection.recv()
            for answer in _answers(judge, method, arguments, stopped):
                connection.send((_ANSWER, answer))
            connection.send((_END, None))
    finally:
        os._exit(0)


def _give_way() -> None:
    os.nice(_LOWEST_NICENESS)
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        # Priority alone is not enough on a machine with other work, so one core is left to the keys.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[1:] or cores)


def _answers(judge: Judge, method: str, arguments: tuple[Any, ...], stopped: Stopped) -> Iterator[Any]:
    if method == "margins":
        yield from judge.margins(arguments[0], stopped)
    elif method == "chance":
        yield judge.chance(*arguments)
    else:
        yield getattr(judge, method)(*arguments, stopped)
