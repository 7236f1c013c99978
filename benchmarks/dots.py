"""The strength of dots' levels: python -m benchmarks.dots [PART]

baseline    matches against an earlier version of level 3, at a short time a move
estimates   how often the engine's estimate names the winner, in its own games with 46 lines left
positions   the wins kept in the won positions of the tests, beside the earlier version
fresh       the same in new ones
empty       the time that `parlour solve` takes to prove the value of an empty board
levels      each level against the one below, on 5x5
dab         level 3 against BSD dab
boards      the slowest move and the memory, on boards of several sizes

All limits are in processor time, except in `empty` and `boards`.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

from benchmarks.dab import Dab
from benchmarks.dots_referee import Referee
from benchmarks.release import RELEASE_1_1, release_programs
from benchmarks.solver import ExpertProcess, limit_by_processor_time
from benchmarks.timing import Timed
from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.bot import computer
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.rules import VERSION, Dots, move_for
from tests.play import play_out
from tests.tmux import Tmux

_HARD = Path(__file__).parent.parent / "tests/games/dots/hard.jsonl"
# The referee's verdicts: on positions from level 3's own games, and on those that `fresh` has met.
_OWN_GAMES = Path(__file__).with_name("dots_own_games.jsonl")
_FRESH = Path(__file__).with_name("dots_fresh.jsonl")
_OUR_PROGRAMS = Path(sys.executable).parent
_ESTIMATE_SECONDS = 0.2


def _start(rows, cols, seed="", **options):
    return Dots(Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols, **options}))


def _play(bots, seed, rows=5, cols=5):
    """The scores by seat."""
    match = Match(Dots, Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols}))
    play_out(match, dict(zip(match.setup.players, bots, strict=True)))
    return match.rules.view(None).scores


def _match(name, ours, theirs, games, rows=5, cols=5):
    """`ours` gives a bot for a game. So does `theirs`, which is told our seat."""
    margins = []
    for number in range(games):
        seat = number % 2
        bots = [ours(), theirs(seat)]
        scores = _play(bots[::-1] if seat else bots, f"{name} {number}", rows, cols)
        margins.append(scores[seat] - scores[1 - seat])
    won = len([margin for margin in margins if margin > 0])
    print(f"{name}: won {won} of {games}, mean margin {sum(margins) / games:+.1f}", flush=True)


def baseline(args):
    programs = release_programs(args.commit)
    compiled = not args.uncompiled
    for name in args.boards or ["5x5", "5x9", "7x7"]:
        rows, cols = map(int, name.split("x"))
        new = ExpertProcess(_OUR_PROGRAMS, args.short * args.odds, compiled)
        old = ExpertProcess(programs, args.short, compiled)
        with closing(new), closing(old):
            title = f"{name} against {args.commit}{args.seed}"
            _match(title, new.anew, lambda _, old=old: old.anew(), args.games, rows, cols)
        print(f"  processor time: ours {new.total:.0f} s, theirs {old.total:.0f} s", flush=True)


def estimates(args):
    referee = Referee(_OWN_GAMES)
    known = referee.positions
    for number in range(len(known), args.positions or 0):
        view = _own_game(f"own game {number}", args.short)
        referee.is_won(view.drawn, lead=view.scores[view.turn] - view.scores[1 - view.turn])
    named = squared_error = 0
    for position in known:
        board = Board(5, 5, set(map(tuple, position["drawn"])))
        chance = Engine(16).win_chance(board, position["lead"], _ESTIMATE_SECONDS)
        named += (chance > 0.5) == position["won"]
        squared_error += (chance - position["won"]) ** 2
    won = sum(position["won"] for position in known)
    print(f"named the winner in {named} of {len(known)}, Brier score {squared_error / len(known):.3f}")
    print(f"  the mover wins {won}, so naming the commoner winner scores {max(won, len(known) - won)}")


def _own_game(seed, seconds):
    """The view with 46 lines left of a game of level 3 against itself."""
    bot, rng = computer(3, Effort(seconds)), Rng(seed)
    match = Match(Dots, Setup("dots", VERSION, seed, ("first", "second"), {"rows": 5, "cols": 5}))
    while len((view := match.rules.view(None)).open_lines()) > 46:
        match.play(match.setup.players[view.turn], bot(view, rng))
    return view


def positions(args):
    hard = [json.loads(line) for line in _HARD.read_text().splitlines()]
    with closing(ExpertProcess(release_programs(args.commit), args.seconds)) as old:
        players = {
            "level 2": lambda: computer(2, Effort()),
            "level 3": lambda: computer(3, Effort(args.seconds)),
            args.commit: old.anew,
        }
        for name, new_player in players.items():
            kept, tried = Counter(), Counter()
            for position in hard:
                view = _start(5, 5).view("first")._replace(drawn=frozenset(map(tuple, position["drawn"])))
                move = new_player()(view, Rng("positions"))  # with nothing in its table
                left = len(view.open_lines())
                tried[left] += 1
                kept[left] += move in map(move_for, position["winning"])
            print(f"{name}:", ", ".join(f"{kept[left]} of {tried[left]} with {left} left" for left in tried))


def fresh(args):
    """Random safe openings that the engine was not tuned on. Only those that are won count."""
    referee = Referee(_FRESH)
    views = (_start(5, 5, f"fresh {number}", opening=60 - args.lines).view("first") for number in count())

    def keeps_win(bot, view):
        move = bot(view, Rng("positions"))
        line = next(line for line in view.open_lines() if move_for(line) == move)
        return not referee.is_won(view.drawn | {line}, lead=0)

    won = ours = theirs = 0
    with closing(ExpertProcess(release_programs(args.commit), args.seconds)) as old:
        while won < (args.positions or 100):
            view = next(views)
            # A move that keeps the win proves that there was one, and sooner than the referee alone would.
            kept = keeps_win(computer(3, Effort(args.seconds)), view)
            if kept or referee.is_won(view.drawn, lead=0):
                won += 1
                ours += kept
                theirs += keeps_win(old.anew(), view)
                print(f"of {won} wins, level 3 kept {ours} and {args.commit} {theirs}", flush=True)


def empty(args):
    """Run it on a quiet machine. A value of null means that the limit came first."""
    jobs = ["--jobs", args.jobs] if args.jobs else []
    versions = {"ours": (_OUR_PROGRAMS, ["--seconds", args.limit, *jobs])}
    if not args.alone:
        versions[args.commit] = release_programs(args.commit), ["--seconds", args.old_limit or args.limit]
    for board in args.boards or ["3x4", "3x5", "4x4"]:
        rows, cols = map(int, board.split("x"))
        position = json.dumps({"rows": rows, "cols": cols, "drawn": []})
        for version, (programs, flags) in versions.items():
            # Isolated, or a PYTHONPATH could make the earlier version run our code.
            command = [programs / "python", "-I", programs / "parlour", "solve", "dots", *flags]
            began, before = time.perf_counter(), _time_of_children()
            answer = subprocess.check_output(command, input=position, text=True).strip()
            wall, processor = time.perf_counter() - began, _time_of_children() - before
            took = f"{wall:.1f} s, and {processor:.1f} s of processor time"
            print(f"the empty {board}, {version}: {answer} in {took}", flush=True)


def _time_of_children():
    times = os.times()
    return times.children_user + times.children_system


def levels(args):
    for level in 1, 2, 3:
        _match(
            f"level {level} against {level - 1}",
            lambda level=level: computer(level, Effort(args.seconds)),
            lambda _, level=level: computer(level - 1, Effort()),
            args.games,
        )


def dab(args):
    with tempfile.TemporaryDirectory() as home, closing(Tmux(Path(home))) as tmux:
        _match(
            "level 3 against dab",
            lambda: computer(3, Effort(args.seconds)),
            lambda our_seat: Dab(tmux, first=our_seat == 1),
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
    parts = {
        part.__name__: part for part in (baseline, estimates, positions, fresh, empty, levels, dab, boards)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=2.0, help="a move")
    parser.add_argument(
        "--short", type=float, default=0.05, help="seconds a move, for baseline and estimates"
    )
    parser.add_argument(
        "--odds", type=float, default=1, help="our limit over the baseline's, to even the time"
    )
    parser.add_argument("--uncompiled", action="store_true", help="both sides, for baseline")
    parser.add_argument("--seed", default="", help="for other games in baseline, as when tuning")
    parser.add_argument("--commit", default=RELEASE_1_1, help="the earlier version")
    parser.add_argument("--alone", action="store_true", help="without the earlier version, for empty")
    parser.add_argument("--limit", default="600", help="seconds, for empty")
    parser.add_argument("--old-limit", help="the same for the earlier version, if it is to differ")
    parser.add_argument("--jobs", help="our cores, for empty (all)")
    parser.add_argument("--positions", type=int, help="for estimates and fresh")
    parser.add_argument("--lines", type=int, default=44, help="left, for fresh")
    parser.add_argument("--boards", nargs="+", help="such as 5x5, for baseline and empty")
    args = parser.parse_args()
    for part in [parts[args.what]] if args.what else parts.values():
        with nullcontext() if part is boards else limit_by_processor_time():
            part(args)
