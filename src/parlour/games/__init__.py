"""The catalogue of games. It holds what the title menu shows, so that the menu loads no game."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from parlour.core.errors import TooNew
from parlour.core.game import Choices, Game


class Listing(NamedTuple):
    name: str  # of its folder here, and of its command
    program: str  # what its manual calls it
    about: str
    presets: Mapping[str, Choices] = {}  # by their names in the menu, the usual one first


CATALOGUE = (
    Listing(
        "hangman",
        "hangman",
        "guess words, build chains",
        {"normal": {"mode": "normal"}, "hard": {"mode": "hard"}, "easy": {"mode": "easy"}},
    ),
    Listing(
        "robots",
        "robots",
        "lure them into scrap heaps",
        {"no guard": {"guard": False}, "guard": {"guard": True}},
    ),
    Listing("dots", "dots", "close the boxes"),
    Listing(
        "worm",
        "thew",
        "eat numbers, not yourself",
        {"open edges": {"classic": False}, "classic": {"classic": True}},
    ),
)
NAMES = tuple(listing.name for listing in CATALOGUE)
PROGRAMS = {listing.program: listing.name for listing in CATALOGUE}


def find_game(name: str) -> Game:
    if name not in NAMES:
        raise TooNew(f"there is no game called {name[:40]!r}")
    game: Game = import_module(f"parlour.games.{name}.game").GAME
    return game


def all_games() -> list[Game]:
    return [find_game(name) for name in NAMES]
