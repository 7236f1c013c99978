"""Arcade hangman, as a host sees it."""

from collections.abc import Callable
from functools import lru_cache

from parlour.core.game import Board, Effort, Game, Result
from parlour.core.match import Match
from parlour.core.rules import Bot, Options
from parlour.core.text import plural
from parlour.games.hangman.rules import DEAL, MODES, VERSION, Hangman, HangmanView
from parlour.games.hangman.screen import HangmanScreen
from parlour.games.hangman.words import Dealer, bundled, read_words

BOARDS = {mode: Board(mode, mode.capitalize()) for mode in MODES}

# The command, the dealer and the hints all want the same file, and a dictionary takes a moment to read.
own_words = lru_cache(maxsize=1)(read_words)


def _words(options: Options) -> list[str]:
    return own_words(options["words"])[0] if "words" in options else bundled(options["mode"])


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.hangman.bot import Guesser

    return Guesser(_words(options))


def _dealer(match: Match) -> Callable[[], str]:
    rules = match.rules
    assert isinstance(rules, Hangman)
    dealer = Dealer(_words(match.setup.options), match.setup.seed)
    return lambda: DEAL + dealer.deal(rules.dealt)


def _result(match: Match, player: str) -> Result:
    view: HangmanView = match.rules.view(player)
    summary = f"{plural(view.score, 'point')}, {plural(view.victories, 'victory', 'victories')}"
    details: dict[str, int | str] = {"Victories": view.victories, "Best word": view.best_word}
    return Result(view.score, summary, (BOARDS[view.mode],), details)


GAME = Game(
    "hangman", "Hangman", VERSION, Hangman, HangmanScreen, _bot, tuple(BOARDS.values()),
    ("Victories", "Best word"), _result, house=_dealer,
)  # fmt: skip
