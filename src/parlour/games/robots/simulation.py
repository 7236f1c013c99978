"""Robots in a program's hands."""

from parlour.core.simulation import Factory, Game, bot_setup, draw_field
from parlour.games.robots.game import GAME
from parlour.games.robots.rules import FIELD, Robots, RobotsView


class RobotsGame(Game):
    __slots__ = ()

    _spec = GAME

    def __str__(self) -> str:
        view: RobotsView = self.view()
        signs = dict.fromkeys(view.heaps, "@") | dict.fromkeys(view.robots, "=")
        signs[view.player] = "*" if view.eaten else "I"
        facts = f"level {view.level}, score {view.score}, charges {view.charges}"
        return f"{draw_field(view.rows, view.cols, signs)}\n{facts}"


def _imagine(view: RobotsView, seed: str, word_file: str | None) -> Game:
    setup = bot_setup(GAME, seed, {})
    return RobotsGame(setup, Robots.from_view(view, setup), imagined=True)


FACTORY = Factory(RobotsGame, RobotsView, {"rows": FIELD[0], "cols": FIELD[1]}, _imagine)
