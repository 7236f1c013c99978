"""A bot thinks on a thread, so that the screen stays alive."""

import threading
import time
from collections.abc import Callable
from typing import Any

from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Bot


class Thinker:
    """One bot, with one thought at a time."""

    def __init__(self, make_bot: Callable[[], Bot], wake: Callable[[], None]) -> None:
        self._make_bot = make_bot  # called on the thread, since a bot may take a moment to load
        self._bot: Bot | None = None
        self._wake = wake
        self._thread: threading.Thread | None = None
        self._asked = -1  # the length of the match when it was last looked at
        self._answer: tuple[int, str | Exception] | None = None

    def move(self, match: Match, player: str, pace: float = 0) -> str | None:
        """The bot's move, once it is ready and `pace` seconds have passed. The first call starts it."""
        turn = len(match.moves)
        if self._asked != turn:
            view, rng = match.rules.view(player), Rng(match.setup.seed, f"bot {turn}")
            self._start(turn, lambda bot: self._choose(bot, view, rng, turn, time.monotonic() + pace))
        if self._answer is None or self._answer[0] != turn:
            return None
        if isinstance(self._answer[1], Exception):
            raise self._answer[1]
        return self._answer[1]

    def ponder(self, match: Match, player: str) -> None:
        """Let a bot that can think in its opponent's time do so."""
        turn = len(match.moves)
        if self._asked != turn:
            view = match.rules.view(player)
            self._start(turn, lambda bot: self._ponder(bot, view, turn))

    def stop(self) -> None:
        self._asked = -1

    def _choose(self, bot: Bot, view: Any, rng: Rng, turn: int, due: float) -> None:
        move = bot(view, rng)
        time.sleep(max(due - time.monotonic(), 0))
        self._answer = turn, move

    def _ponder(self, bot: Bot, view: Any, turn: int) -> None:
        if hasattr(bot, "ponder"):
            bot.ponder(view, lambda: self._asked != turn)

    def _start(self, turn: int, think: Callable[[Bot], None]) -> None:
        self._asked = turn
        before = self._thread

        def run() -> None:
            if before:
                before.join()
            try:
                self._bot = self._bot or self._make_bot()
                if self._asked == turn:
                    think(self._bot)
            except Exception as error:  # for the main thread to raise, once it has restored the terminal
                self._answer = turn, error
            self._wake()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
