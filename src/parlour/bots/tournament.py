"""A round robin of dots between programs. Each game has two fresh processes, and a thread as its referee."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from parlour.bots.entries import Entry
from parlour.bots.loader import BotFailure
from parlour.bots.processes import check_not_stopping, no_process_left
from parlour.bots.program import Program, TimeLimit
from parlour.core import record
from parlour.core.match import QUIT, Match
from parlour.core.playout import for_replay, turns
from parlour.core.ratings import Rating, after_game
from parlour.core.round_robin import Outcome, pairings, standings
from parlour.core.simulation import bot_setup
from parlour.core.text import first_initial
from parlour.files import write_text
from parlour.games.dots.choices import unlike
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import all_lines

_OPENING_SHARE = 1 / 6  # of the lines: enough to vary the games, and too few to shape the chains
_STDERR_KEPT = 4000  # characters, from the end
_SIGNAL_INTERVAL = 0.2  # seconds; a signal that reaches another thread does not wake the main one


class Tournament(NamedTuple):
    entries: Sequence[Entry]
    rows: int
    cols: int
    games: int  # for each pair
    limit: TimeLimit
    seed: str
    folder: Path | None  # for a record of each game


class Fixture(NamedTuple):
    number: int  # from 1
    entries: tuple[Entry, Entry]  # by seat
    opening: int  # every pair plays the same openings


class Forfeit(NamedTuple):
    name: str
    cause: str
    stderr: str


class Result(NamedTuple):
    fixture: Fixture
    scores: tuple[int, int]
    forfeit: Forfeit | None

    @property
    def outcome(self) -> Outcome:
        first, second = (entry.name for entry in self.fixture.entries)
        if self.forfeit:
            return Outcome((first, second), winner=int(self.forfeit.name == first), is_forfeit=True)
        winner = None if self.scores[0] == self.scores[1] else self.scores.index(max(self.scores))
        return Outcome((first, second), winner)


def fixtures(tournament: Tournament) -> list[Fixture]:
    """List the games: for each opening in turn, every pair in both seats."""
    both_ways = [(pairing.first, pairing.second) for pairing in pairings(tournament.entries)]
    endless = ((entries, opening) for opening in count(1) for entries in both_ways)
    wanted = islice(endless, tournament.games * len(both_ways) // 2)
    return [Fixture(number, *game) for number, game in enumerate(wanted, 1)]


def play_all(tournament: Tournament, jobs: int, on_result: Callable[[Result], object]) -> list[Result]:
    """Play every game. The results come in order of number, to `on_result` as well."""
    if tournament.folder:
        tournament.folder.mkdir(parents=True, exist_ok=True)
    referees = ThreadPoolExecutor(jobs)
    try:
        with no_process_left():
            games = [referees.submit(_play, tournament, fixture) for fixture in fixtures(tournament)]
            for game in games:
                while not game.done():
                    wait([game], _SIGNAL_INTERVAL)
                on_result(game.result())
    finally:
        referees.shutdown(cancel_futures=True)  # quickly, since their programs are dead
    return [game.result() for game in games]


def ratings(results: Sequence[Result]) -> dict[str, Rating]:
    rated: dict[str, Rating] = {}
    for result in results:
        (first, second), winner, _ = result.outcome
        before = rated.get(first, Rating()), rated.get(second, Rating())
        rated[first], rated[second] = after_game(*before, winner)
    return rated


def report(tournament: Tournament, results: Sequence[Result]) -> dict[str, Any]:
    """Return what `--json` prints."""
    rated = ratings(results)
    ranked = standings([entry.name for entry in tournament.entries], [result.outcome for result in results])
    return {
        "game": GAME.name,
        "rows": tournament.rows,
        "cols": tournament.cols,
        "standings": [
            {
                **standing._asdict(),
                "points": standing.points,
                "rating": round(rated[standing.name].mu),
                "uncertainty": round(rated[standing.name].sigma),
            }
            for standing in ranked
        ],
        "results": list(map(_row, results)),
    }


def _row(result: Result) -> dict[str, Any]:
    players, winner, _ = result.outcome
    return {
        "number": result.fixture.number,
        "opening": result.fixture.opening,
        "players": players,
        "scores": result.scores,
        "winner": None if winner is None else players[winner],
        "forfeit": result.forfeit._asdict() if result.forfeit else None,
    }


def _play(tournament: Tournament, fixture: Fixture) -> Result:
    match = _new_match(tournament, fixture)
    stderr = dict.fromkeys(match.setup.players, "")

    def start(entry: Entry) -> Program:
        def keep(text: str) -> None:
            stderr[entry.name] = (stderr[entry.name] + text)[-_STDERR_KEPT:]

        return Program(entry.source, tournament.limit, entry.name, keep)

    mover = cause = ""
    with ExitStack() as running:
        bots = {entry.name: running.enter_context(start(entry)) for entry in fixture.entries}
        try:
            for mover in turns(match, bots):  # noqa: B007 (a failure is that of the last one named)
                pass
        except BotFailure as failure:
            check_not_stopping()  # or it is Parlour that has killed the bot
            cause = str(failure)
            match.play(mover, QUIT)
    forfeit = Forfeit(mover, cause, stderr[mover]) if cause else None
    result = Result(fixture, match.rules.view(None).scores, forfeit)
    if tournament.folder:
        _keep(tournament.folder, result, match)
    return result


def _new_match(tournament: Tournament, fixture: Fixture) -> Match:
    first, second = (entry.name for entry in fixture.entries)
    options = {
        "rows": tournament.rows,
        "cols": tournament.cols,
        "opening": round(_OPENING_SHARE * len(all_lines(tournament.rows, tournament.cols))),
        "initials": first_initial(first) + unlike(first_initial(first), first_initial(second)),
    }
    return Match(
        GAME.rules, bot_setup(GAME, f"{tournament.seed} {fixture.opening}", options, (first, second))
    )


def _keep(folder: Path, result: Result, match: Match) -> None:
    name = "-".join([f"{result.fixture.number:04}", *result.outcome.players])
    moves = ((move.player, move.text) for move in match.moves)
    write_text(folder / f"{name}.jsonl", record.dump(for_replay(GAME, match.setup, moves)))
    if result.forfeit:
        write_text(folder / f"{name}.txt", f"{result.forfeit.cause}\n\n{result.forfeit.stderr}")
