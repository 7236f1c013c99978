"""Measuring a bot, ours or someone's own, over many games played through the real rules."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, redirect_stdout, suppress
from functools import partial
from math import sqrt
from multiprocessing.pool import IMapIterator
from multiprocessing.process import BaseProcess
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from tqdm import tqdm

from parlour.bots.loader import BotFailure, illegal_move, load_bot
from parlour.bots.processes import no_process_left
from parlour.bots.program import Program, TimeLimit
from parlour.core import record
from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Choices, GameSpec, Requester
from parlour.core.match import HINT, QUIT, Match
from parlour.core.playout import UNRANKED, for_replay, turns
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, PAUSE, Bot, Setup
from parlour.core.simulation import BOT, EFFORT, OPPONENT
from parlour.files import write_text
from parlour.games import find_game

_STALLED = 200_000  # moves without a change of score, after which a game is stopped
_POLL_INTERVAL = 0.2  # seconds
_RESULTS = ("won", "drawn", "lost")  # figures that say more of a game than its ending does


class Run(NamedTuple):
    """The games that a benchmark plays. This is plain data, since it may be sent to other processes."""

    game: str
    choices: Choices
    seed: str
    bot: str | None = None  # MODULE:FUNCTION, or None for Parlour's own
    against: str | None = None  # the same form; it plays in place of the computer
    program: str | None = None  # a command, in place of `bot`
    against_program: str | None = None  # likewise, in place of `against`
    seconds: float = EFFORT.seconds  # for a program's move
    stop: int = 0  # the limit of a game that a good bot could play for ever
    folder: Path | None = None  # for a record of each game
    to_watch: bool = False
    command: str = ""  # the command line that repeats one game, once that game's number is added


class Outcome(NamedTuple):
    """How one game went for the bot."""

    number: int
    seed: str
    score: int
    result: str
    figures: Mapping[str, float]
    record: str  # empty unless the game is to be watched

    def row(self) -> dict[str, Any]:
        measures = {
            name.removeprefix("mean_"): value for name, value in self.figures.items() if _is_mean(name)
        }
        return {
            "number": self.number,
            "seed": self.seed,
            "result": self.result,
            "score": self.score,
            **measures,
        }


def bench(run: Run, numbers: range, jobs: int) -> list[Outcome]:
    if run.folder:
        run.folder.mkdir(parents=True, exist_ok=True)
    outcomes = _outcomes(run, numbers, jobs)
    if not sys.stderr.isatty():  # a bar is drawn with control characters
        return list(outcomes)
    with tqdm(outcomes, total=len(numbers), unit="game", leave=False) as with_progress:
        return list(with_progress)


def totals(outcomes: list[Outcome]) -> dict[str, Any]:
    scores = [outcome.score for outcome in outcomes]
    report: dict[str, Any] = {"games": len(scores), "mean_score": round(fmean(scores), 2)}
    # One game tells nothing of the spread.
    report["standard_error"] = round(stdev(scores) / sqrt(len(scores)), 2) if len(scores) > 1 else None
    for name in outcomes[0].figures:
        values = [outcome.figures[name] for outcome in outcomes]
        report[name] = round(fmean(values), 2) if _is_mean(name) else int(sum(values))
    return report


def _is_mean(figure: str) -> bool:
    return figure.startswith("mean_")


def _outcomes(run: Run, numbers: range, jobs: int) -> Iterator[Outcome]:
    """Play the games and yield their outcomes in order of number, however many jobs play them."""
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield from map(partial(_play_one, run), numbers)
        return
    # ^C is left to this process, which ends the jobs as it leaves the pool.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        workers = multiprocessing.active_children()
        outcomes = pool.imap(partial(_play_one, run), numbers)
        for _ in numbers:
            yield _await(outcomes, workers)


def _await(outcomes: "IMapIterator[Outcome]", workers: Sequence[BaseProcess]) -> Outcome:
    """Wait for the next outcome, or raise if a job has died: a pool by itself would wait for ever."""
    while all(worker.is_alive() for worker in workers):
        with suppress(multiprocessing.TimeoutError):
            return outcomes.next(timeout=_POLL_INTERVAL)
    raise ParlourError("one of the jobs died: the bot crashed Python, or memory ran out")


def _play_one(run: Run, number: int) -> Outcome:
    game = find_game(run.game)
    match = Match(game.rules, _setup(game, run, number))
    with redirect_stdout(sys.stderr), ExitStack() as running:  # standard output is for the report alone
        bots = _bots(game, run, match.setup, running)
        try:
            _play(game, match, bots, run.stop)
        except BotFailure as failure:
            advice = f"To repeat this game (seed {match.setup.seed!r}): {run.command} {number}"
            raise failure.with_advice(advice, _keep_record(game, run, number, match)) from None
    status = match.status()
    assert game.benchmark
    figures = game.benchmark.figures(match.rules.view(BOT))
    result = next((name for name in _RESULTS if figures.get(name)), status.ending or "stopped")
    return Outcome(
        number, match.setup.seed, status.scores[BOT], result, figures, _keep_record(game, run, number, match)
    )


def _setup(game: GameSpec, run: Run, number: int) -> Setup:
    # Where there are two seats the bot takes each in turn, unless the choices say which.
    choices = {"second": number % 2 == 1, **run.choices}
    against_a_bot = run.against or run.against_program
    if against_a_bot and choices["second"]:
        choices |= {"people": (OPPONENT, BOT), "initials": "OB"}
    elif against_a_bot:
        choices |= {"people": (BOT, OPPONENT), "initials": "BO"}
    plan = game.prepare(choices, Requester(BOT, USUAL_SIZE, os.path.abspath))
    return Setup(
        game.name, game.version, f"{run.seed} {number}", plan.players, plan.options, unranked=UNRANKED
    )


def _bots(game: GameSpec, run: Run, setup: Setup, running: ExitStack) -> dict[str, Bot]:
    """Make the bots for one game. Those that are programs end with `running`."""
    assert game.bot
    bots: dict[str, Bot] = {}
    limit = TimeLimit(run.seconds)
    if run.program or run.against_program:
        running.enter_context(no_process_left())
    if run.program:
        bots[BOT] = running.enter_context(Program(run.program, limit))
    else:
        bots[BOT] = load_bot(run.bot, game.name) if run.bot else game.bot(setup.options, EFFORT)
    if run.against_program:
        bots[OPPONENT] = running.enter_context(Program(run.against_program, limit, "the opponent"))
    elif run.against:
        bots[OPPONENT] = load_bot(run.against, game.name, "the opponent")
    elif game.computer:
        bots[COMPUTER] = game.computer(setup.options, EFFORT)
    return bots


def _play(game: GameSpec, match: Match, bots: Mapping[str, Bot], stop: int) -> None:
    assert game.benchmark
    player = move = ""
    for_people = (QUIT, HINT, PAUSE, *game.benchmark.for_people)
    # People compare runs by their seeds, so the label of the measured bot's chance must never change.
    measured = Rng(match.setup.seed, "bots")

    def checked(view: Any, rng: Rng) -> str:
        nonlocal move
        move = bots[player](view, measured if player == BOT else rng)
        if move in for_people:
            raise IllegalMove("it is not open to a bot")
        return move

    limit = game.benchmark.limit
    scores, scored_at = match.status().scores, 0
    try:
        for player in turns(match, dict.fromkeys(bots, checked), game.house(match) if game.house else None):
            if match.status().scores != scores:
                scores, scored_at = match.status().scores, len(match.moves)
            if len(match.moves) > scored_at + _STALLED:
                return
            if limit and getattr(match.rules.view(player), limit[0]) >= stop:
                return
    except IllegalMove as error:
        legal = [each for each in match.rules.moves(player) if each not in for_people]
        raise illegal_move(player, move, error, legal) from None


def _keep_record(game: GameSpec, run: Run, number: int, match: Match) -> str:
    """Write the game's record to the run's folder, if any. Return it if the game is to be watched."""
    if not (run.folder or run.to_watch):
        return ""
    text = record.dump(for_replay(game, match.setup, ((move.player, move.text) for move in match.moves)))
    if run.folder:
        write_text(run.folder / f"{game.name}-{number}.jsonl", text)
    return text if run.to_watch else ""
