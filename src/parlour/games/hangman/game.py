"""Arcade hangman: its declaration.

Its choices are `mode`, `language`, `picture`, `quiet` and `splash`; and, in place of the bundled words,
a friend's `word` and `clue`, or `words` (a file). With a file go `word_column`, `clue_column`, and
`header_sets_language` if nobody insists on the language.
"""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from parlour.core.game import Benchmark, Choices, DailySpec, Demo, Effort, GameSpec, Plan, Requester
from parlour.core.match import Match
from parlour.core.pages import BACK, Offer, Text
from parlour.core.rules import Bot, Options, Setup
from parlour.core.scores import BAD, FAIR, GOOD, Leaderboard, Result
from parlour.core.text import plural
from parlour.games.hangman.appearance import ACCENTED, appearance
from parlour.games.hangman.pictures import balloons, gallows
from parlour.games.hangman.rules import (
    COLUMN_OPTIONS,
    FULL,
    GENTLE,
    MODES,
    VERSION,
    Hangman,
    HangmanView,
    deal_move,
)
from parlour.games.hangman.screen import KEYS, HangmanScreen
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, USUAL, language_code
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import Reading, WordList, bundled, read_words

LEADERBOARDS = {mode: Leaderboard(mode, mode.capitalize()) for mode in MODES}


def _prepare(choices: Choices, requester: Requester) -> Plan:
    options = {
        "mode": choices.get("mode", "normal"),
        "quiet": choices.get("quiet", False),
        "language": language_code(choices.get("language", USUAL)),
    }
    if choices.get("picture") == GENTLE:
        options["picture"] = GENTLE
    plan = Plan(options, (requester.name,), splash=_splash(options) if choices.get("splash") else None)
    if "word" in choices:
        return _with_a_friend(plan, choices["word"], choices.get("clue", ""))
    if "words" in choices:
        return _with_a_file(plan, requester.locate(choices["words"]), choices)
    return _with_bundled_words(plan)


def _splash(options: Options) -> Text:
    return Text(
        "Hangman: guess the word, and keep the chain alive",
        (Offer("start", "start"), Offer(BACK, "leave", ("Esc",))),
        logo="HANGMAN",
        picture=balloons(lost=0) if "picture" in options else gallows(lost=FULL),
    )


def _with_options(plan: Plan, **options: Any) -> Plan:
    return plan._replace(options={**plan.options, **options})


def _with_bundled_words(plan: Plan) -> Plan:
    language = plan.options["language"]
    if language not in BUNDLED:  # a setting that suits someone's own files must not stop a plain game
        note = f"Parlour has no {LANGUAGES[language].name} words of its own, so these are English"
        return _with_options(plan, language=USUAL)._replace(note=note)
    return plan if language == USUAL else _with_options(plan, look=ACCENTED)


def _with_a_file(plan: Plan, path: str, choices: Choices) -> Plan:
    plan = _with_options(
        plan, words=path, **{name: choices[name] for name in COLUMN_OPTIONS if name in choices}
    )
    found = _own_words(plan.options)
    named = found.columns.language
    if choices.get("header_sets_language") and named not in ("", found.language):
        plan = _with_options(plan, language=named)
        found = _own_words(plan.options)
    plan = _with_options(plan, total=len(found.clues), **appearance(found.words, letters_of(found.language)))
    if faults := len(found.faults):
        skipped = f"Skipped {plural(faults, 'line')} of {os.path.basename(path)}"
        plan = plan._replace(note=f"{skipped}: `parlour words FILE` shows why")
    elif found.notes:
        plan = plan._replace(note=f"See how {os.path.basename(path)} is read: `parlour words FILE`")
    return plan._replace(unranked="played with a word file")


def _with_a_friend(plan: Plan, word: str, clue: str) -> Plan:
    """The word and the clue are as `cards.typed_card` gives them."""
    letters = letters_of(plan.options["language"])
    plan = _with_options(plan, word=word, clue=clue, total=1, **appearance([word], letters))
    return plan._replace(unranked="a friend chose the word")


def _choices(setup: Setup) -> Choices:
    kept = ("mode", "quiet", "language", "words", *COLUMN_OPTIONS)
    return {name: setup.options[name] for name in kept if name in setup.options}


def _own_words(options: Options, version: int = VERSION) -> WordList:
    """Read a game's word file as its version of the rules spells, since older ones refuse some words."""
    path = options["words"]
    reading = Reading(options.get("language", USUAL), *(options.get(name, "") for name in COLUMN_OPTIONS))
    edited = os.path.getmtime(path) if os.path.isfile(path) else 0
    return _read_once(path, reading, version, edited)


@lru_cache(maxsize=1)
def _read_once(path: str, reading: Reading, version: int, edited: float) -> WordList:
    """Read a word file, cached: the plan, the dealer and the hints all want it, and a large one is slow."""
    return read_words(path, reading, lambda language: letters_of(language, version))


def _bot(options: Options, effort: Effort) -> Bot:
    """Make a bot that knows the word list. A friend's word is as new to it as to the player."""
    from parlour.games.hangman.bot import Guesser

    language = options.get("language", USUAL)
    if "words" in options:
        return Guesser(_own_words(options).words)
    return Guesser(bundled(options["mode"], language) if language in BUNDLED else [])


def _dealer(match: Match) -> Callable[[], str]:
    rules, options = _rules(match), match.setup.options
    language = options.get("language", USUAL)
    clues: dict[str, str] = {}
    if "word" in options:
        clues = {options["word"]: options.get("clue", "")}
    elif "words" in options:
        clues = _own_words(options, match.setup.rules).clues
    dealer = Dealer(list(clues) or bundled(options["mode"], language), match.setup.seed)

    def deal() -> str:
        word = dealer.deal(rules.dealt)
        return deal_move(word, clues.get(word, "") if match.setup.rules > 1 else "")

    return deal


def _rules(match: Match) -> Hangman:
    assert isinstance(match.rules, Hangman)
    return match.rules


def _squares(match: Match) -> str:
    """Return a square for each word: good if flawless, fair if solved at all, and bad if it hanged."""
    replayed, squares = Match(Hangman, match.setup), ""
    for _, player, move in match.moves:
        before = replayed.rules.view(None)
        replayed.play(player, move)
        view = replayed.rules.view(None)
        if view.victories > before.victories:
            squares += FAIR if view.misses else GOOD
    return squares + BAD if match.rules.view(None).hanged else squares


def _figures(view: HangmanView) -> dict[str, float]:
    return {"mean_victories": view.victories, "stopped": not view.hanged}


def _result(match: Match, player: str) -> Result:
    view: HangmanView = match.rules.view(player)
    summary = f"{plural(view.score, 'point')}, {plural(view.victories, 'victory', 'victories')}"
    details: dict[str, int | str] = {
        "Victories": view.victories,
        "Best word": view.best_word,
        "Language": LANGUAGES[view.language].name,
    }
    how = "You ran out of energy" if view.hanged else "You stopped"
    story = f"{how} after solving {plural(view.victories, 'word')}." if not view.done else ""
    return Result(view.score, summary, (LEADERBOARDS[view.mode],), details, story=story)


GAME = GameSpec(
    name="hangman",
    version=VERSION,
    rules=Hangman,
    screen=HangmanScreen,
    keys=KEYS,
    bot=_bot,
    prepare=_prepare,
    choices=_choices,
    daily=DailySpec({"mode": "normal", "language": USUAL}, _squares),
    demo=Demo("plays for flawless streaks", pace=0.6),
    benchmark=Benchmark(_figures, limit=("victories", 100)),
    leaderboards=tuple(LEADERBOARDS.values()),
    columns=("Victories", "Best word", "Language"),
    result=_result,
    house=_dealer,
    reveal=lambda match: _rules(match).given_up(),
)
