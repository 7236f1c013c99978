"""The one list of games. Each is loaded only when asked for, which keeps the others off its start-up."""

from importlib import import_module

from parlour.core.errors import TooNew
from parlour.core.game import Game

NAMES = ("hangman", "robots", "dots", "worm")


def find_game(name: str) -> Game:
    if name not in NAMES:
        raise TooNew(f"there is no game called {name[:40]!r}")
    game: Game = import_module(f"parlour.games.{name}.game").GAME
    return game
