"""The worm in a program's hands."""

from collections import deque

from parlour.core.rules import HOUSE
from parlour.core.simulation import Factory, Game, bot_setup, draw_field
from parlour.games.worm.game import GAME
from parlour.games.worm.rules import STEPS, TICK, Worm, WormView


class WormGame(Game):
    """A game of the worm in which a move is a step: the player steers, and the clock ticks at once."""

    __slots__ = ()

    _spec = GAME

    def moves(self) -> list[str]:
        return [] if self.over else list(STEPS)

    def play(self, move: str) -> None:
        if move not in self.moves():
            raise self._refusal(move, "a step is one of h, j, k and l")
        super().play(move)
        self._play_as(HOUSE, TICK)

    def view(self) -> WormView:
        return _detach(super().view())

    def __str__(self) -> str:
        view = self.view()
        signs = dict.fromkeys(view.body, "o") | {view.body[0]: "@"}
        if view.food:
            signs[view.food] = str(view.number)
        return f"{draw_field(view.rows, view.cols, signs)}\nlength {len(view.body)}, score {view.score}"


def _detach(view: WormView) -> WormView:
    """Copy the body, which a view shares with the rules so that a step costs the same at any length."""
    return view._replace(body=deque(view.body), occupied=set(view.occupied))


def _imagine(view: WormView, seed: str, word_file: str | None) -> Game:
    setup = bot_setup(GAME, seed, {})
    return WormGame(setup, Worm.from_view(view, setup), imagined=True)


FACTORY = Factory(WormGame, WormView, {"rows": 18, "cols": 38, "classic": False}, _imagine, detach=_detach)
