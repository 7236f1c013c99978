"""A judge that thinks in a process of its own, for a hall."""

import mmap
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn, cast

from parlour.app.play.thinking_process import ThinkingProcess
from parlour.games.dots.coach.judge import Comparison, Judge, Stopped, never
from parlour.games.dots.rules import DotsView, Line

_POLL = 0.05  # seconds between looks at whether the asker has stopped
_ANSWER, _END = "answer", "end"
_THINK, _STOP, _WAIT = range(3)  # the orders that a judge may get in the middle of a question


class JudgeProcess(Judge):
    def __init__(self, megabytes: int, is_reader_lost: Callable[[], bool]) -> None:
        """While `is_reader_lost`, the judge waits where it is."""
        super().__init__(megabytes)
        self._is_reader_lost = is_reader_lost
        self._order = mmap.mmap(-1, 1)  # a byte that both processes see
        self._asker = os.getpid()
        self._process = ThinkingProcess(lambda asker: _serve(Judge(megabytes), asker, self._must_stop))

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
        self._process.close()

    def _ask(self, method: str, arguments: tuple[Any, ...], stopped: Stopped) -> Iterator[Any]:
        """Yield a method's answers. They must all be read, or the next question would get the rest."""
        self._give_order(stopped)
        with suppress(OSError):  # it has died, as the next read will find
            self._process.connection.send((method, arguments))
        while True:
            self._give_order(stopped)
            if self._process.connection.poll(_POLL):
                kind, answer = self._process.receive()
                if kind == _END:
                    return
                yield answer

    def _give_order(self, stopped: Stopped) -> None:
        if stopped():
            self._order[0] = _STOP
        else:
            self._order[0] = _WAIT if self._is_reader_lost() else _THINK

    def _must_stop(self) -> bool:
        """Obey the order. This runs in the judge's process, which is orphaned if the asker is killed."""
        while self._order[0] == _WAIT and os.getppid() == self._asker:
            time.sleep(_POLL)
        return self._order[0] == _STOP or os.getppid() != self._asker


def _serve(judge: Judge, asker: Connection, stopped: Stopped) -> NoReturn:
    while True:
        method, arguments = asker.recv()
        for answer in _answers(judge, method, arguments, stopped):
            asker.send((_ANSWER, answer))
        asker.send((_END, None))


def _answers(judge: Judge, method: str, arguments: tuple[Any, ...], stopped: Stopped) -> Iterator[Any]:
    if method == "margins":
        yield from judge.margins(arguments[0], stopped)
    elif method == "chance":
        stopped()  # an estimate cannot be interrupted, so any waiting for a lost reader comes first
        yield judge.chance(*arguments)
    else:
        yield getattr(judge, method)(*arguments, stopped)
