"""Long records and a large score store, beside small ones: python -m benchmarks.records"""

import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from parlour.core import record
from parlour.core.match import QUIT
from parlour.core.rules import HOUSE
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.scores import Scores
from tests.play import finished, new_match
from tests.tmux import environment

PLAYERS = 50


def seconds(work, runs):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return median(times)


def long_worm(moves):
    """It sweeps a large field row by row, eating and growing as it goes."""
    match = new_match("worm", rows=250, cols=250)
    while len(match.moves) < moves:
        for turn, ticks in (("l", 249), ("j", 1)):
            match.play("ann", turn)
            for _ in range(ticks):
                match.play(HOUSE, "tick", 40 * len(match.moves))
    return match


def long_record(home, moves):
    match = long_worm(moves)
    journal = Journal.begin(home, match)
    journal.close()
    match.play("ann", QUIT)
    (home / "record").write_text(record.dump(match))
    command = ["parlour", "verify", home / "record"]
    verify = seconds(
        lambda: subprocess.run(command, env=environment(home), capture_output=True, check=True), 3
    )
    return verify, seconds(lambda: Journal.claim(journal.path, find_game).close(), 3)


def scores_screen(folder, games):
    """A hundred games are filed; the rest are copies of their results, which is what a store grows by."""
    scores, robots = Scores(folder), find_game("robots")
    for number in range(100):
        name = f"player{number % PLAYERS}"
        scores.file(robots, finished("robots", str(number), player=name), name, time.time(), print)
    with closing(sqlite3.connect(scores.path)) as db, db:
        for _ in range(games // 100 - 1):
            db.execute(
                "INSERT INTO results SELECT NULL, randomblob(16), game, player, score, details, summary,"
                " finished, daily FROM results WHERE id <= 100"
            )
    env = {**environment(folder), "PARLOUR_SCORES": str(folder)}
    return (
        seconds(lambda: [scores.table(robots, board) for board in robots.leaderboards], 50),
        seconds(lambda: scores.careers(robots), 50),
        seconds(lambda: subprocess.run(["parlour", "scores"], env=env, capture_output=True, check=True), 15),
    )


def compare(names, measure, sizes, unit):
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        times = measure(Path(small), sizes[0]), measure(Path(large), sizes[1])
    for name, less, more in zip(names, *times, strict=True):
        print(
            f"{name}: {less * 1000:.1f} ms with {sizes[0]} {unit},"
            f" {more * 1000:.1f} ms with {sizes[1]}: {more / less:.1f}x"
        )


if __name__ == "__main__":
    compare(("parlour verify", "resume"), long_record, (100_000, 1_000_000), "moves")
    compare(("score tables", "players' page", "parlour scores"), scores_screen, (100, 100_000), "games")
