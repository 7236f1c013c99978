"""Robots in a program's hands."""

from parlour.core.simulation import Factory, Game, bot_setup
from parlour.games.robots.game import GAME
from parlour.games.robots.rules import FIELD, Robots, RobotsView


class RobotsGame(Game):
    __slots__ = ()

    _spec = GAME


def _imagine(view: RobotsView, seed: str, word_file: str | None) -> Game:
    setup = bot_setup(GAME, seed, {})
    return RobotsGame(setup, Robots.from_view(view, setup), imagined=True)


FACTORY = Factory(RobotsGame, RobotsView, {"rows": FIELD[0], "cols": FIELD[1]}, _imagine)
