"""Dots in a program's hands."""

from parlour.core.game import Effort
from parlour.core.rules import Bot, Options
from parlour.core.simulation import BOT, OPPONENT, Factory, Game, bot_setup
from parlour.games.dots.bot import computer
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import LEVELS, Dots, DotsView


class DotsGame(Game):
    """A game of dots in which the caller plays both seats."""

    __slots__ = ()
    _rules: Dots

    _spec = GAME

    # A search asks these three at every move, so they go the short way.

    @property
    def turn(self) -> int:
        return self._rules.turn

    @property
    def over(self) -> bool:
        return not self._rules.open

    def moves(self) -> list[str]:
        return list(self._rules.open)


def _imagine(view: DotsView, seed: str, word_file: str | None) -> Game:
    return DotsGame(bot_setup(GAME, seed, {}, view.players), Dots.from_view(view), imagined=True)


def _make_bot(options: Options, effort: Effort) -> Bot:
    level = options["level"]
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"level must be a whole number from {LEVELS[0]} to {LEVELS[-1]}")
    return computer(level, effort)


FACTORY = Factory(
    DotsGame,
    DotsView,
    {"rows": 5, "cols": 5},
    _imagine,
    player_names=(BOT, OPPONENT),
    default_bot_options={"level": LEVELS[-1]},
    make_bot=_make_bot,
)
