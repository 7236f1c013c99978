"""Arcade hangman, as a host sees it. Its choices are `mode`, `words` (a file), `quiet` and `splash`."""

from collections.abc import Callable
from functools import lru_cache

from parlour.core.game import Asker, Benchmark, Choices, Demo, Effort, Game, Plan
from parlour.core.match import Match
from parlour.core.pages import BACK, Offer, Text
from parlour.core.rules import Bot, Options, Setup
from parlour.core.scores import Leaderboard, Result
from parlour.core.text import plural
from parlour.games.hangman.dealer import Dealer
from parlour.games.hangman.gallows import gallows
from parlour.games.hangman.letters import letters_of
from parlour.games.hangman.rules import DEAL, FULL, MODES, VERSION, Hangman, HangmanView
from parlour.games.hangman.screen import KEYS, HangmanScreen
from parlour.games.hangman.words import bundled, read_words

LEADERBOARDS = {mode: Leaderboard(mode, mode.capitalize()) for mode in MODES}
_SPLASH = Text(
    "Hangman: guess the word, and keep the chain alive",
    (Offer("start", "starts"), Offer(BACK, "leaves", ("Esc",))),
    logo="HANGMAN",
    picture=gallows(lost=FULL),
)

# The plan, the dealer and the hints all want the same file, and a dictionary takes a moment to read.
_own_words = lru_cache(maxsize=1)(read_words)


def _prepare(choices: Choices, asker: Asker) -> Plan:
    options = {"mode": choices.get("mode", "normal"), "quiet": choices.get("quiet", False)}
    plan = Plan(options, (asker.name,), splash=_SPLASH if choices.get("splash") else None)
    if "words" not in choices:
        return plan
    path = asker.locate(choices["words"])
    skipped = _own_words(path, letters_of("en")).account()
    return plan._replace(
        options={**options, "words": path}, unranked="started with --words", note=skipped.capitalize()
    )


def _choices(setup: Setup) -> Choices:
    return {name: setup.options[name] for name in ("mode", "quiet", "words") if name in setup.options}


def _words(options: Options) -> list[str]:
    if "words" in options:
        return _own_words(options["words"], letters_of("en")).words
    return bundled(options["mode"])


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.hangman.bot import Guesser

    return Guesser(_words(options))


def _dealer(match: Match) -> Callable[[], str]:
    rules = match.rules
    assert isinstance(rules, Hangman)
    dealer = Dealer(_words(match.setup.options), match.setup.seed)
    return lambda: DEAL + dealer.deal(rules.dealt)


def _figures(view: HangmanView) -> dict[str, float]:
    return {"mean_victories": view.victories, "stopped": not view.hanged}


def _result(match: Match, player: str) -> Result:
    view: HangmanView = match.rules.view(player)
    summary = f"{plural(view.score, 'point')}, {plural(view.victories, 'victory', 'victories')}"
    details: dict[str, int | str] = {"Victories": view.victories, "Best word": view.best_word}
    return Result(view.score, summary, (LEADERBOARDS[view.mode],), details)


GAME = Game(
    name="hangman",
    title="Hangman",
    version=VERSION,
    rules=Hangman,
    screen=HangmanScreen,
    keys=KEYS,
    bot=_bot,
    prepare=_prepare,
    choices=_choices,
    daily={"mode": "normal"},
    demo=Demo("plays for flawless streaks", pace=0.6),
    benchmark=Benchmark(_figures, limit=("victories", 100)),
    leaderboards=tuple(LEADERBOARDS.values()),
    columns=("Victories", "Best word"),
    result=_result,
    house=_dealer,
)
