"""A bot thinks on a thread, so that the screen stays alive."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Bot

if TYPE_CHECKING:
    from threading import Thread

# A thread cannot take its priority back, and while it waits for the processor it may hold Python's lock, and
# so hold up its own player's screen. A quick thought is therefore better left alone.
_QUICK = 0.05  # seconds


class BotThread:
    """One bot, with one thought at a time."""

    def __init__(self, make_bot: Callable[[], Bot], wake: Callable[[], None], effort: Effort) -> None:
        self._make_bot = make_bot  # called on the thread, since a bot may take a moment to load
        self._bot: Bot | None = None
        self._wake = wake
        self._effort = effort
        self._thread: Thread | None = None
        self._asked = -1  # the length of the match when it was last looked at
        self._answer: tuple[int, str | Exception] = -1, ""  # with the turn that it is for

    def move(self, match: Match, player: str) -> str | None:
        turn = len(match.moves)
        if self._asked != turn:
            view, rng = match.rules.view(player), Rng(match.setup.seed, f"bot {turn}")
            self._start(turn, lambda bot: self._choose(bot, view, rng, turn))
        answered, answer = self._answer
        if answered != turn:
            return None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def ponder(self, match: Match, player: str) -> None:
        turn = len(match.moves)
        if self._asked != turn:
            view = match.rules.view(player)
            self._start(turn, lambda bot: self._ponder(bot, view, turn))

    def stop(self) -> None:
        self._asked = -1

    def _choose(self, bot: Bot, view: Any, rng: Rng, turn: int) -> None:
        self._answer = turn, bot(view, rng)

    def _ponder(self, bot: Bot, view: Any, turn: int) -> None:
        if hasattr(bot, "ponder"):  # few bots can
            bot.ponder(view, lambda: self._asked != turn)

    def _start(self, turn: int, think: Callable[[Bot], None]) -> None:
        from threading import Thread  # not before the first frame

        self._asked = turn
        before = self._thread

        def run() -> None:
            if before:
                before.join()
            try:
                self._bot = self._bot or self._make_bot()
                if self._asked == turn:
                    with thinking_priority(self._effort):
                        think(self._bot)
            except Exception as error:  # for the main thread to raise, once it has restored the terminal
                self._answer = turn, error
            self._wake()

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()


@contextmanager
def thinking_priority(effort: Effort) -> Iterator[None]:
    """Lower this thread's priority for good if it thinks long, and its effort says so.

    A hall asks for that, so that people's keys come first. Elsewhere any busy program would starve the bot.
    """
    if not effort.low_priority:
        yield
        return
    import threading

    timer = threading.Timer(_QUICK, _lower_priority, [threading.get_native_id()])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _lower_priority(thread: int) -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        with suppress(OSError):  # it has just ended
            os.sched_setscheduler(thread, os.SCHED_IDLE, os.sched_param(0))
