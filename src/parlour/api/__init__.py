"""The public names of Parlour, for writing bots. docs/api.md describes them."""

from parlour.api.making import imagine, new_bot, new_game
from parlour.core.errors import IllegalMove
from parlour.core.rng import Rng
from parlour.core.simulation import Game
from parlour.games.dots.rules import DotsView
from parlour.games.hangman.rules import HangmanView
from parlour.games.robots.rules import RobotsView
from parlour.games.worm.rules import WormView

__all__ = [
    "DotsView",
    "Game",
    "HangmanView",
    "IllegalMove",
    "Rng",
    "RobotsView",
    "WormView",
    "imagine",
    "new_bot",
    "new_game",
]
