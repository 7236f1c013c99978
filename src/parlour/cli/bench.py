"""Measure a bot, ours or your own, over many games played through the real rules."""

import argparse
import json
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from parlour.app.results.replay import replay
from parlour.app.visit import Visit
from parlour.cli.parser import Parser, command, seconds, seed_text, whole_number
from parlour.core import record
from parlour.core.errors import ParlourError, UsageError
from parlour.core.game import Benchmark, Effort, GameSpec
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Offer, Text
from parlour.games import all_games, find_game

if TYPE_CHECKING:
    from parlour.bots.bench import Outcome

_MOST_GAMES = 10**6
_MOST_JOBS = 256
_COUNT = whole_number(1, _MOST_GAMES)
_OFFERS = (Offer("watch", "watch it", ENTER), Offer("skip", "skip it", ("Tab",)), Offer(BACK, "leave", LEAVE))


def configure(parser: Parser) -> None:
    parser.expect_commands(dest="game", required=True, metavar="GAME")
    for game in all_games():
        if game.benchmark:
            about = f"see `parlour bench {game.name} --help`"
            _configure_game(parser.add_command(game.name, about), game, game.benchmark)


def _configure_game(parser: Parser, game: GameSpec, benchmark: Benchmark) -> None:
    command(game.name).add_rules(parser)
    add = parser.add_argument
    parser.set_defaults(against=None, program=None, against_program=None, seconds=None, stop=0)
    add("--bot", metavar="MODULE:FUNCTION", help="your own bot, in place of Parlour's")
    if game.computer:
        add("--against", metavar="MODULE:FUNCTION", help="another bot, in place of the computer")
        add("--program", metavar="COMMAND", help="like --bot, for a program in any language")
        add("--against-program", metavar="COMMAND", help="like --against, for a program")
        add("--seconds", metavar="S", type=seconds, help="for each move of a program (2)")
    add("--games", metavar="N", type=_COUNT, default=10, help="how many (10)")
    add("--seed", metavar="S", type=seed_text, default="1", help="picks the games (1)")
    add("--only", metavar="N", type=whole_number(0, _MOST_GAMES), help="play only game N; the first is 0")
    if benchmark.limit:
        field, usual = benchmark.limit
        add(
            "--stop",
            metavar="N",
            type=_COUNT,
            default=usual,
            help=f"the {field} at which a game stops ({usual})",
        )
    add("--jobs", metavar="N", type=whole_number(1, _MOST_JOBS), default=1, help="games to play at once (1)")
    add("--json", action="store_true", help="print one line of JSON")
    add("--each", action="store_true", help="also give each game's result and seed")
    parser.files.append(add("--records", metavar="DIR", help="write each game's record in this folder"))
    add("--watch", action="store_true", help="then replay the games")


def run(args: argparse.Namespace) -> None:
    from parlour.bots.bench import Run, bench, totals
    from parlour.bots.loader import BotFailure, showing_traceback

    _check_bots(args)
    wanted = Run(
        args.game,
        command(args.game).choices(args),
        args.seed,
        bot=args.bot,
        against=args.against,
        program=args.program,
        against_program=args.against_program,
        seconds=args.seconds or Effort().seconds,
        stop=args.stop,
        folder=None if args.records is None else Path(args.records).expanduser(),
        to_watch=args.watch,
        command=_repeating_command(),
    )
    numbers = range(args.games) if args.only is None else range(args.only, args.only + 1)
    with showing_traceback():
        try:
            outcomes = bench(wanted, numbers, args.jobs)
        except BotFailure as failure:
            if failed_game := failure.record:
                with suppress(ParlourError):  # that there is no terminal matters less than the failure
                    args.at_terminal(lambda visit: _replay(visit, failed_game))
            raise
    rows = [outcome.row() for outcome in outcomes] if args.each else []
    _print({"game": args.game, **totals(outcomes)}, rows, args.json)
    if args.watch:
        args.at_terminal(lambda visit: _watch(visit, outcomes))


def _check_bots(args: argparse.Namespace) -> None:
    if args.bot and args.program is not None:
        raise UsageError("give --bot or --program, not both")
    if args.against and args.against_program is not None:
        raise UsageError("give --against or --against-program, not both")
    if "" in (args.program, args.against_program):
        raise UsageError("the command of a program is empty")
    if args.seconds and not (args.program or args.against_program):
        raise UsageError("--seconds is for a --program; a function has no time limit")


def _watch(visit: Visit, outcomes: list["Outcome"]) -> None:
    """Replay each game. Where there are several, say first how it went, so that it can be skipped."""
    for outcome in outcomes:
        choice = "watch"
        if len(outcomes) > 1:
            title = f"Game {outcome.number}: {outcome.result}, with a score of {outcome.score}"
            choice = visit.decide(Text(title, _OFFERS))
        if choice == BACK:
            return
        if choice == "watch":
            _replay(visit, outcome.record)


def _replay(visit: Visit, its_record: str) -> None:
    found = record.load(its_record, find_game)
    replay(visit, found.game, found.match)


def _repeating_command() -> str:
    """What was typed, ending in an `--only` that wants its number."""
    only = argparse.ArgumentParser(add_help=False)
    only.add_argument("--only")
    _, others = only.parse_known_args(sys.argv[1:])
    return shlex.join(["parlour", *others, "--only"])


def _print(report: dict[str, Any], rows: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps({**report, "results": rows} if rows else report), flush=True)
        return
    for row in rows:
        print(", ".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in row.items()))
    for key, value in report.items():
        if value is not None:
            print(f"{key}: {value}", flush=True)
