"""Hangman in a program's hands."""

import os
from collections.abc import Callable
from typing import Self

from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Requester
from parlour.core.match import Match
from parlour.core.rules import HOUSE, Options, Setup
from parlour.core.simulation import BOT, Factory, Game, bot_setup
from parlour.games.hangman.game import GAME
from parlour.games.hangman.imagined import ImaginedHangman
from parlour.games.hangman.rules import Hangman, HangmanView
from parlour.games.hangman.words.languages import BUNDLED, language_code


class HangmanGame(Game):
    """A game of hangman in which the next word is dealt as soon as it is due."""

    __slots__ = ("_dealer",)

    _spec = GAME

    def __init__(self, setup: Setup, rules: Hangman, imagined: bool = False) -> None:
        super().__init__(setup, rules, imagined)
        self._dealer: Callable[[], str] | None = None  # made when it is needed: most copies never deal
        self._deal_if_due()

    def play(self, move: str) -> None:
        super().play(move)
        self._deal_if_due()

    def copy(self) -> Self:
        twin = super().copy()
        twin._dealer = None
        return twin

    def __getstate__(self) -> object:
        return object.__getstate__(self.copy())  # a copy has no dealer, which pickle could not store

    def __str__(self) -> str:
        view: HangmanView = self.view()
        facts = f"energy {view.energy}, victories {view.victories}, score {view.score}"
        return f"{' '.join(view.answer or view.mask)}\nmisses: {' '.join(view.misses) or 'none'}\n{facts}"

    def _deal_if_due(self) -> None:
        if self._rules.status().timer is None:
            return
        if self._dealer is None:
            assert GAME.house
            self._dealer = GAME.house(Match(lambda setup: self._rules, self._setup))
        self._play_as(HOUSE, self._dealer())


def _options_for_rules(options: Options) -> Options:
    choices = dict(options)
    if choices["words"] is None:
        del choices["words"]
        if language_code(choices["language"]) not in BUNDLED:
            raise ValueError(f"Parlour has words only in {', '.join(BUNDLED)}; for others, give words=PATH")
    return GAME.prepare(choices, Requester(BOT, USUAL_SIZE, os.path.abspath)).options


def _imagine(view: HangmanView, seed: str, word_file: str | None) -> Game:
    options = {"mode": view.mode, "language": view.language}
    if word_file is not None:
        options["words"] = word_file
    setup = bot_setup(GAME, seed, options)
    return HangmanGame(setup, ImaginedHangman(view, setup), imagined=True)


FACTORY = Factory(
    HangmanGame,
    HangmanView,
    {"mode": "normal", "language": "en", "words": None},
    _imagine,
    options_for_rules=_options_for_rules,
)
