"""A bot thinks on a thread, so that the screen stays alive."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Bot

if TYPE_CHECKING:
    from threading import Thread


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
        if self._effort.low_priority and getattr(bot, "thinks_long", False):
            from parlour.app.play.thinking_process import ThinkingProcess  # only a hall needs it

            with closing(ThinkingProcess(lambda asker: asker.send(bot(view, rng)))) as process:
                self._answer = turn, process.receive()
        else:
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
                    think(self._bot)
            except Exception as error:  # for the main thread to raise, once it has restored the terminal
                self._answer = turn, error
            self._wake()

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()
