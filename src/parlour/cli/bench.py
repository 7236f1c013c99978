"""Measure a bot, ours or your own, over many games played through the real rules."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from importlib import import_module
from statistics import fmean
from typing import Any

from parlour.cli.parser import command, seed_text, whole_number
from parlour.core.errors import IllegalMove, ParlourError, UsageError
from parlour.core.frame import Size
from parlour.core.game import Effort, Game
from parlour.core.match import HINT, QUIT, Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, HOUSE, PAUSE, Bot, Setup
from parlour.games import NAMES, find_game
from parlour.games.worm.rules import AUTO, LOCK

_BOT = "bot"
_STALLED = 200_000  # moves without a change of score, after which a game is ended
_FOR_PEOPLE = (QUIT, HINT, PAUSE, LOCK, AUTO)
_EFFORT = Effort(megabytes=Effort().megabytes // 2)  # two engines may share the process
# Besides the score: what each game's last view and the bot's seat tell.
_FIGURES: dict[str, Callable[[Any], dict[str, float]]] = {
    "hangman": lambda view: {"mean_victories": view.victories, "stopped": not view.hanged},
    "robots": lambda view: {"mean_level": view.level, "stopped": not view.eaten},
    "dots": lambda view: {"won": view.scores[view.seat] > view.scores[1 - view.seat]},
    "worm": lambda view: {"won": view.food is None, "mean_steps": view.steps},
}
# A good bot can play these two for ever, so a game stops when a field of its view reaches a limit.
_LIMITS = {"hangman": ("victories", 100), "robots": ("level", 30)}


def configure(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True, metavar="GAME")
    for name in NAMES:
        each = games.add_parser(name, help=f"see `parlour bench {name} --help`")
        command(name).add_rules(each)
        each.add_argument(
            "--games", metavar="N", type=whole_number(1, 10**6), default=10, help="how many (10)"
        )
        each.add_argument("--seed", metavar="S", type=seed_text, default="1", help="picks the games (1)")
        each.add_argument("--json", action="store_true", help="print one line of JSON")
        each.add_argument("--bot", metavar="MODULE:FUNCTION", help="your own bot, in place of Parlour's")
        if name in _LIMITS:
            field, most = _LIMITS[name]
            each.add_argument(
                "--stop",
                metavar="N",
                type=whole_number(1, 10**6),
                default=most,
                help=f"the {field} at which a game stops ({most})",
            )


def run(args: argparse.Namespace) -> None:
    from tqdm import trange

    game = find_game(args.game)
    options = command(game.name).rules_from(args, Size(24, 80))
    own = _load(args.bot) if args.bot else None
    figures = []

    def enough(view: Any) -> bool:
        return game.name in _LIMITS and getattr(view, _LIMITS[game.name][0]) >= args.stop

    for number in trange(args.games, unit="game", leave=False):
        players = (_BOT, COMPUTER) if game.computer else (_BOT,)
        second = game.computer and (args.second or number % 2)
        setup = Setup(
            game.name, game.version, f"{args.seed} {number}", players[:: -1 if second else 1], options
        )
        match = _play_out(game, setup, own or game.bot(options, _EFFORT), enough)
        figures.append(
            {"mean_score": match.status().scores[_BOT], **_FIGURES[game.name](match.rules.view(_BOT))}
        )
    report: dict[str, Any] = {"game": game.name, "games": args.games}
    for key in figures[0]:
        values = [each[key] for each in figures]
        report[key] = int(sum(values)) if not key.startswith("mean") else round(fmean(values), 2)
    print(json.dumps(report) if args.json else "\n".join(f"{key}: {value}" for key, value in report.items()))


def _play_out(game: Game, setup: Setup, bot: Bot, enough: Callable[[Any], bool]) -> Match:
    """A whole game, with the bot in every seat but the computer's. A timed game gives it one move a tick."""
    match = Match(game.rules, setup)
    house = game.house(match) if game.house else None
    bots = {
        player: game.computer(setup.options, _EFFORT) if game.computer and player == COMPUTER else bot
        for player in setup.players
    }
    rng = Rng(setup.seed, "bots")
    scores, scored_at = match.status().scores, 0
    while not (status := match.status()).ending:
        if status.scores != scores:
            scores, scored_at = status.scores, len(match.moves)
        elif len(match.moves) > scored_at + _STALLED:
            break
        if player := next((player for player in setup.players if match.rules.moves(player)), None):
            view = match.rules.view(player)
            if enough(view):
                break
            move = bots[player](view, rng)
            try:
                if move in _FOR_PEOPLE:
                    raise IllegalMove("it is not open to a bot")
                match.play(player, move)
            except IllegalMove as error:
                raise ParlourError(
                    f"the bot's move {move!r} is illegal: {error} (seed {setup.seed!r})"
                ) from None
        if house and match.status().timer is not None:
            match.play(HOUSE, house())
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
    from traceback import extract_tb

    places = [frame for frame in extract_tb(error.__traceback__)[1:] if "importlib" not in frame.filename]
    where = f" at {places[-1].filename}, line {places[-1].lineno}" if places else ""
    return f"{type(error).__name__}: {error}{where}"
