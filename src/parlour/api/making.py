"""Making games and bots from a program's arguments."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from parlour.api.game import DotsGame, Game, HangmanGame, WormGame
from parlour.core.errors import ParlourError
from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Asker, Effort
from parlour.core.playout import UNRANKED
from parlour.core.rng import Rng
from parlour.core.rules import Bot, Options, Setup
from parlour.games import find_game
from parlour.games.dots.bot import computer
from parlour.games.dots.rules import LEVELS, Dots, DotsView
from parlour.games.hangman.imagined import ImaginedHangman
from parlour.games.hangman.languages import BUNDLED, language_code
from parlour.games.hangman.rules import HangmanView
from parlour.games.robots.rules import FIELD, Robots, RobotsView
from parlour.games.worm.rules import Worm, WormView

BOT, OPPONENT = "bot", "opponent"  # the players' names in a record
ASKER = Asker(BOT, USUAL_SIZE, os.path.abspath)
EFFORT = Effort().share(2)  # two engines may play each other
_LONGEST_SEED = 200  # as on the command line

# The options of each game, with their usual values. The fields are those of an 80x24 terminal.
_USUAL: Mapping[str, Options] = {
    "hangman": {"mode": "normal", "language": "en", "words": None},
    "robots": {"rows": FIELD[0], "cols": FIELD[1]},
    "dots": {"rows": 5, "cols": 5},
    "worm": {"rows": 18, "cols": 38, "classic": False},
}
_KINDS = {"hangman": HangmanGame, "robots": Game, "dots": DotsGame, "worm": WormGame}


def new_game(name: str, seed: str | int | None = None, **options: Any) -> Game:
    """A game of hangman, robots, dots or worm. With no seed, each is different."""
    seed = os.urandom(12).hex() if seed is None else str(seed)
    if len(seed) > _LONGEST_SEED:
        raise ValueError(f"a seed has at most {_LONGEST_SEED} characters")
    with _checking():
        setup = _setup(name, seed, _completed(name, options))
        return _KINDS[name](setup, find_game(name).rules(setup))


def imagine(view: Any, rng: Rng, *, words: str | os.PathLike[str] | None = None) -> Game:
    """A game that looks just like this view, with all that the view hides drawn afresh.

    `words` is for a game of hangman that has a word file of its own.
    """
    seed = f"{rng.below(2**64):x}"
    if isinstance(view, DotsView):
        setup = _setup("dots", seed, {})._replace(players=view.players)
        return DotsGame(setup, Dots.from_view(view), imagined=True)
    if isinstance(view, WormView):
        setup = _setup("worm", seed, {})
        return WormGame(setup, Worm.from_view(view, setup), imagined=True)
    if isinstance(view, RobotsView):
        setup = _setup("robots", seed, {})
        return Game(setup, Robots.from_view(view, setup), imagined=True)
    if isinstance(view, HangmanView):
        options = {"mode": view.mode, "language": view.language}
        if words is not None:
            options["words"] = os.path.abspath(words)
        setup = _setup("hangman", seed, options)
        with _checking():
            return HangmanGame(setup, ImaginedHangman(view, setup), imagined=True)
    raise TypeError(f"imagine takes a view, not a {type(view).__name__}")


def new_bot(name: str, **options: Any) -> Bot:
    """Parlour's own bot for a game with these options. In dots there is also `level`."""
    level = options.pop("level", LEVELS[-1]) if name == "dots" else None
    new_game(name, **options)  # bad options are refused now, and not at the bot's first move
    if name != "dots":
        return find_game(name).bot(_completed(name, options), EFFORT)
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"level must be a whole number from {LEVELS[0]} to {LEVELS[-1]}")
    return computer(level, EFFORT)


def _completed(name: str, given: Options) -> Options:
    """The options as the rules take them."""
    if name not in _USUAL:
        raise ValueError(f"there is no game called {name!r}; there are {', '.join(_USUAL)}")
    for option in given:
        if option not in _USUAL[name]:
            raise TypeError(f"{name} has no option {option!r}; it has {', '.join(_USUAL[name])}")
    options = {**_USUAL[name], **given}
    return _with_words(options) if name == "hangman" else options


def _with_words(choices: dict[str, Any]) -> Options:
    if choices["words"] is None:
        del choices["words"]
        if language_code(choices["language"]) not in BUNDLED:
            raise ValueError(f"Parlour has words only in {', '.join(BUNDLED)}; for others, give words=PATH")
    return find_game("hangman").prepare(choices, ASKER).options


def _setup(name: str, seed: str, options: Options) -> Setup:
    players = (BOT, OPPONENT) if name == "dots" else (BOT,)
    return Setup(name, find_game(name).version, seed, players, options, unranked=UNRANKED)


@contextmanager
def _checking() -> Iterator[None]:
    """What the rules tell a person, a program is told with Python's own exception."""
    try:
        yield
    except ParlourError as error:
        raise ValueError(str(error)) from None
