"""Making games and bots from a program's arguments."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.core.simulation import EFFORT, Factory, Game, bot_setup
from parlour.games import CATALOGUE, find_game, load

_LONGEST_SEED = 200  # as on the command line


def new_game(name: str, seed: str | int | None = None, **options: Any) -> Game:
    """Start a game of hangman, robots, dots or worm. With no seed, each game is different."""
    seed = os.urandom(12).hex() if seed is None else str(seed)
    if len(seed) > _LONGEST_SEED:
        raise ValueError(f"a seed has at most {_LONGEST_SEED} characters")
    factory = factory_of(name)
    for option in options:
        if option not in factory.default_options:
            raise TypeError(f"{name} has no option {option!r}; it has {', '.join(factory.default_options)}")
    with _as_value_error():
        game, for_rules = find_game(name), factory.options_for_rules({**factory.default_options, **options})
        setup = bot_setup(game, seed, for_rules, factory.player_names)
        return factory.game_class(setup, game.rules(setup))


def imagine(view: Any, rng: Rng, *, words: str | os.PathLike[str] | None = None) -> Game:
    """Make a game that looks just like this view, with all that the view hides drawn afresh.

    `words` is for a game of hangman that has a word file of its own.
    """
    seed = f"{rng.below(2**64):x}"
    word_file = None if words is None else os.path.abspath(words)
    for factory in _factories().values():
        if isinstance(view, factory.view_type):
            with _as_value_error():
                return factory.imagine(view, seed, word_file)
    raise TypeError(f"imagine takes a view, not a {type(view).__name__}")


def new_bot(name: str, **options: Any) -> Bot:
    """Make Parlour's own bot for a game with these options. Dots also takes `level`."""
    factory = factory_of(name)
    bot_options = {
        option: options.pop(option, usual) for option, usual in factory.default_bot_options.items()
    }
    new_game(name, **options)  # bad options are refused now, and not at the bot's first move
    make_bot = factory.make_bot or find_game(name).bot
    assert make_bot
    return make_bot(factory.options_for_rules({**factory.default_options, **options, **bot_options}), EFFORT)


def factory_of(name: str) -> Factory:
    factories = _factories()
    if name not in factories:
        raise ValueError(f"there is no game called {name!r}; there are {', '.join(factories)}")
    return factories[name]


@cache
def _factories() -> dict[str, Factory]:
    return {listing.name: load(listing.api) for listing in CATALOGUE.values() if listing.api}


@contextmanager
def _as_value_error() -> Iterator[None]:
    """Turn a ParlourError, which is meant for a person, into the ValueError that a program expects."""
    try:
        yield
    except ParlourError as error:
        raise ValueError(str(error)) from None
