"""The dots coach: python -m benchmarks.coach

How soon a review is on the screen and how far back it gets, how long a puzzle takes to make, and how often a
casual player beats the practice opponent, beside the fixed levels.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.casual import casual
from benchmarks.terminal import running
from parlour.core import record
from parlour.core.frame import Size
from parlour.core.game import Effort, Requester
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, Setup
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.puzzles import GRADES, new_puzzle
from parlour.games.dots.coach.review import Review
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.game import GAME
from tests.play import play_out
from tests.tmux import BIN

GAMES = 200


def play(choices, seed, learnt):
    plan = GAME.prepare(choices, Requester("casual", Size(24, 80), str, lambda: learnt))
    match = Match(GAME.rules, Setup(GAME.name, GAME.version, seed, plan.players, plan.options))
    return play_out(match, {"casual": casual, COMPUTER: GAME.computer(plan.options, Effort())})


def opponents():
    for name, choices in (
        ("level 0", {"level": 0}),
        ("level 1", {"level": 1}),
        ("practice", {"practice": True}),
    ):
        learnt, won = {}, 0
        for number in range(GAMES):
            match = play(choices, f"benchmark {number}", learnt)
            learnt |= GAME.learn(match)
            won += GAME.result(match, "casual").won
        print(f"the casual player against {name}: won {won} of {GAMES}", flush=True)


def reviews():
    matches = [play({"level": 1}, f"review {number}", {}) for number in range(10)]
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "game"), []
        for match in matches:
            path.write_text(record.dump(match))
            with running([BIN / "parlour", "review", path], b"play on") as (_, _, seconds):
                times.append(seconds)
    print(f"a 5x5 review is on the screen after {median(times):.2f} s (slowest {max(times):.2f} s)")
    for seconds in 0.1, 1, 5:
        reach = [
            60 - min(Review(match, Effort().megabytes).deepen(Clock(seconds).is_up)) for match in matches
        ]
        print(f"proved in {seconds} s: the last {min(reach)} to {max(reach)} lines, median {median(reach)}")


def puzzles():
    for name, grade in GRADES.items():
        rng, times = Rng("benchmark"), []
        for _ in range(100):
            began = time.perf_counter()
            new_puzzle(grade, Judge(16), rng)
            times.append(time.perf_counter() - began)
        print(f"a puzzle, {name}: median {median(times):.3f} s, slowest of 100 {max(times):.3f} s")


if __name__ == "__main__":
    opponents()
    reviews()
    puzzles()
