"""Measuring a bot, ours or someone's own, over many games played through the real rules."""

import os
import sys
from collections.abc import Mapping
from importlib import import_module
from statistics import fmean
from traceback import extract_tb
from typing import Any

from tqdm import trange

from parlour.core.errors import IllegalMove, ParlourError, UsageError
from parlour.core.frame import Size
from parlour.core.game import Asker, Choices, Effort, Game
from parlour.core.match import HINT, QUIT, Match
from parlour.core.playout import turns
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, PAUSE, Bot, Setup

_BOT = "bot"
_ASKER = Asker(_BOT, Size(24, 80), os.path.abspath)
_EFFORT = Effort().share(2)  # two engines may play each other
_STALLED = 200_000  # moves without a change of score, after which a game is stopped


def bench(
    game: Game, choices: Choices, games: int, seed: str, bot_name: str | None, stop: int
) -> dict[str, Any]:
    """`stop` is the limit of a game that a good bot could play for ever."""
    own = _load(bot_name) if bot_name else None
    figures = []
    for number in trange(games, unit="game", leave=False):
        # Where there are two seats the bot takes each in turn, unless the choices say which.
        plan = game.prepare({"second": number % 2 == 1, **choices}, _ASKER)
        setup = Setup(game.name, game.version, f"{seed} {number}", plan.players, plan.options)
        match = _play(game, setup, own or game.bot(plan.options, _EFFORT), stop)
        score = match.status().scores[_BOT]
        figures.append({"mean_score": score, **game.benchmark.figures(match.rules.view(_BOT))})
    return {"game": game.name, "games": games, **_totals(figures)}


def _totals(figures: list[dict[str, float]]) -> Mapping[str, float]:
    totals: dict[str, float] = {}
    for name in figures[0]:
        values = [each[name] for each in figures]
        totals[name] = round(fmean(values), 2) if name.startswith("mean") else int(sum(values))
    return totals


def _play(game: Game, setup: Setup, bot: Bot, stop: int) -> Match:
    match = Match(game.rules, setup)
    move = ""

    def checked(view: Any, rng: Rng) -> str:
        nonlocal move
        move = bot(view, rng)
        if move in (QUIT, HINT, PAUSE, *game.benchmark.for_people):
            raise IllegalMove("it is not open to a bot")
        return move

    bots: dict[str, Bot] = {_BOT: checked}
    if game.computer:
        bots[COMPUTER] = game.computer(setup.options, _EFFORT)
    limit = game.benchmark.limit
    scores, scored_at = match.status().scores, 0
    try:
        for player in turns(match, bots, game.house(match) if game.house else None):
            if match.status().scores != scores:
                scores, scored_at = match.status().scores, len(match.moves)
            if len(match.moves) > scored_at + _STALLED:
                break
            if limit and getattr(match.rules.view(player), limit[0]) >= stop:
                break
    except IllegalMove as error:
        raise ParlourError(f"the bot's move {move!r} is illegal: {error} (seed {setup.seed!r})") from None
    return match


def _load(name: str) -> Bot:
    module, _, function = name.partition(":")
    if not (module and function):
        raise UsageError(f"--bot takes MODULE:FUNCTION, such as mybot:play, not {name!r}")
    sys.path.insert(0, os.getcwd())
    try:
        bot = getattr(import_module(module), function)
    except (Exception, SystemExit) as error:
        raise ParlourError(f"cannot load the bot {name}: {_describe(error)}") from None

    def guarded(view: Any, rng: Rng) -> str:
        try:
            move = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise ParlourError(f"the bot failed: {_describe(error)}") from None
        if not isinstance(move, str):
            raise ParlourError(f"the bot returned {move!r}; a move is a string")
        return move

    return guarded


def _describe(error: BaseException) -> str:
    places = [frame for frame in extract_tb(error.__traceback__)[1:] if "importlib" not in frame.filename]
    where = f" at {places[-1].filename}, line {places[-1].lineno}" if places else ""
    return f"{type(error).__name__}: {error}{where}"
