"""The strength of dots' levels: python -m benchmarks.dots [PART]

release     matches against the engine of the first release, at a short time a move
positions   the wins kept in the won positions of the tests
fresh       the same in new ones
empty       the time to prove the value of an empty board
levels      each level against the one below, on 5x5
dab         level 3 against BSD dab
boards      the slowest move and the memory, on boards of several sizes
"""

import argparse
import io
import json
import resource
import tempfile
import time
from collections import Counter
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

from benchmarks.dab import Dab
from benchmarks.release import release_programs
from benchmarks.solver import Solver, solvers_seconds
from benchmarks.timing import Timed
from parlour.bots.solve import solve
from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.bot import computer
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.intuition import Intuition, learnt_weights
from parlour.games.dots.engine.search import Search
from parlour.games.dots.engine.transpositions import Transpositions
from parlour.games.dots.rules import VERSION, Dots, move_for
from tests.play import play_out
from tests.tmux import Tmux

_HARD = Path(__file__).parent.parent / "tests/games/dots/hard.jsonl"
# The board, and how many times our time the release gets.
_AGAINST_RELEASE = {
    "5x5": (5, 5, 1),
    "5x5-odds": (5, 5, 10),
    "5x9": (5, 9, 1),
    "5x9-odds": (5, 9, 4),
    "7x7": (7, 7, 1),
}


def _start(rows, cols, seed="", **options):
    return Dots(Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols, **options}))


def _play(bots, seed, rows=5, cols=5):
    """The scores by seat."""
    match = Match(Dots, Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols}))
    play_out(match, dict(zip(match.setup.players, bots, strict=True)))
    return match.rules.view(None).scores


def _match(name, ours, theirs, games, rows=5, cols=5):
    """`theirs` is told our seat, and gives a bot to use in a `with`. Returns our processor time."""
    margins = []
    seconds = 0
    for number in range(games):
        seat = number % 2
        our_bot = Timed(ours())
        with theirs(seat) as their_bot:
            bots = [our_bot, their_bot] if seat == 0 else [their_bot, our_bot]
            scores = _play(bots, f"{name} {number}", rows, cols)
        margins.append(scores[seat] - scores[1 - seat])
        seconds += our_bot.total
    won = len([margin for margin in margins if margin > 0])
    print(f"{name}: won {won} of {games}, mean margin {sum(margins) / games:+.1f}", flush=True)
    return seconds


def release(args):
    program = release_programs() / "parlour"
    for name in args.rows:
        rows, cols, odds = _AGAINST_RELEASE[name]
        before = solvers_seconds()
        ours = _match(
            f"{rows}x{cols} against the first release with {odds} times the time",
            lambda: computer(3, Effort(args.short)),
            lambda _, odds=odds: closing(Solver(program, args.short * odds)),
            args.games,
            rows,
            cols,
        )
        print(
            f"  processor time: ours {ours:.0f} s, the release's {solvers_seconds() - before:.0f} s",
            flush=True,
        )


def positions(args):
    for level in 2, 3:
        kept, tried = Counter(), Counter()
        for position in map(json.loads, _HARD.read_text().splitlines()):
            drawn = frozenset(map(tuple, position["drawn"]))
            view = _start(5, 5).view("first")._replace(drawn=drawn)
            # A new player each time, with nothing in its table.
            move = computer(level, Effort(args.seconds))(view, Rng("positions"))
            left = len(view.open_lines())
            tried[left] += 1
            if move in map(move_for, position["winning"]):
                kept[left] += 1
        print(
            f"level {level}:", ", ".join(f"{kept[left]} of {tried[left]} with {left} left" for left in tried)
        )


def fresh(args):
    """Positions that the engine was not tuned on. Its exact search, with no hurry, is the judge."""
    judge = Search(Transpositions(512), Intuition(learnt_weights()))

    def is_won(drawn):
        taken, offer, left = Board(5, 5, drawn).take_all()
        if judge.reaches(left.chains(), 1 - taken, lambda: False):
            return True
        return offer and not judge.reaches(left.chains(), taken - 2 * offer.boxes, lambda: False)

    kept = lost = 0
    for number in count():
        view = _start(5, 5, f"fresh {number}", opening=60 - args.lines).view("first")
        move = computer(3, Effort(args.seconds))(view, Rng("positions"))
        line = next(line for line in view.open_lines() if move_for(line) == move)
        if not is_won(view.drawn | {line}):
            kept += 1
        elif is_won(view.drawn):
            lost += 1
        if kept + lost == args.positions:
            break
    print(f"level 3: {kept} of {args.positions} with {args.lines} left", flush=True)


def empty(args):
    """As `parlour solve dots --seconds 600` would."""
    for name in args.boards:
        rows, cols = map(int, name.split("x"))
        position = json.dumps({"rows": rows, "cols": cols, "drawn": []})
        began = time.process_time()
        [answer] = solve(io.BytesIO(position.encode()), 600)
        print(f"the empty {name}: {answer} in {time.process_time() - began:.1f} s", flush=True)


def levels(args):
    for level in 1, 2, 3:
        _match(
            f"level {level} against {level - 1}",
            lambda level=level: computer(level, Effort(args.seconds)),
            lambda _, level=level: nullcontext(computer(level - 1, Effort())),
            args.games,
        )


def dab(args):
    with tempfile.TemporaryDirectory() as home, closing(Tmux(Path(home))) as tmux:
        _match(
            "level 3 against dab",
            lambda: computer(3, Effort(args.seconds)),
            lambda our_seat: nullcontext(Dab(tmux, first=our_seat == 1)),
            args.games,
        )


def boards(args):
    for rows, cols in (3, 3), (5, 5), (5, 9), (9, 18), (20, 30):
        expert = Timed(computer(3, Effort(args.seconds)), time.perf_counter)
        scores = _play([expert, computer(2, Effort())], "boards", rows, cols)
        slowest = expert.slowest
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{rows}x{cols}: {scores[0]}:{scores[1]} against level 2, slowest {slowest:.2f} s, {peak:.0f} MB"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (release, positions, fresh, empty, levels, dab, boards)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=2.0, help="a move")
    parser.add_argument("--short", type=float, default=0.05, help="seconds a move against the release")
    parser.add_argument(
        "--rows", nargs="+", choices=_AGAINST_RELEASE, default=_AGAINST_RELEASE, help="for release"
    )
    parser.add_argument("--positions", type=int, default=20, help="for fresh")
    parser.add_argument("--lines", type=int, default=44, help="left, for fresh")
    parser.add_argument("--boards", nargs="+", default=["3x4", "3x5", "4x4"], help="for empty")
    args = parser.parse_args()
    for part in [parts[args.what]] if args.what else parts.values():
        part(args)
