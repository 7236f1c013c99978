"""Long records and a large score store, beside small ones: python -m benchmarks.records [--release]

Times are CPU time, and memory is a process's peak resident size. With --release the commands of 1.0.0
are measured too, on the smaller records.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.release import release_programs
from parlour.core import record
from parlour.core.frame import Frame, Size
from parlour.core.match import QUIT
from parlour.core.playback import Playback
from parlour.core.rules import HOUSE
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.scores.store import Scores
from tests.play import finished, new_match, new_screen
from tests.tmux import BIN, environment

PLAYERS = 50
SIDE = 250  # of the largest field, on which a worm that sweeps it lasts for millions of moves
# A child starts with its parent's peak of memory, so commands are measured from a process that has little.
METER = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
assert status == 0
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
"""


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def cost(home, *command):
    """Seconds and megabytes."""
    meter = [sys.executable, "-S", "-c", METER, *command]
    done = subprocess.run(meter, env=environment(home), capture_output=True, check=True)
    return map(float, done.stdout.split())


def megabytes(path):
    return os.path.getsize(path) / 1e6


def long_worm(moves, side):
    """It sweeps the field row by row, eating and growing as it goes."""
    match = new_match("worm", rows=side, cols=side)
    while len(match.moves) < moves:
        for turn, ticks in (("l", side - 1), ("j", 1)):
            match.play("ann", turn)
            for _ in range(ticks):
                match.play(HOUSE, "tick", 40 * len(match.moves))
    return match


def write_long_record(home, moves, side):
    match = long_worm(moves, side)
    match.play("ann", QUIT)
    (home / "record").write_text(record.dump(match))
    return home / "record"


def verifying(home, moves, programs=BIN):
    path = write_long_record(home, moves, SIDE)
    time_taken, memory = cost(home, programs / "parlour", "verify", path)
    return {"record, MB": megabytes(path), "verify, s": time_taken, "verify, MB": memory}


def casting(home, moves, programs=BIN):
    path = write_long_record(home, moves, side=100)
    time_taken, memory = cost(home, programs / "parlour", "replay", path, "--cast", home / "cast")
    return {
        "record, MB": megabytes(path),
        "cast, s": time_taken,
        "cast, MB of memory": memory,
        "cast, MB written": megabytes(home / "cast"),
    }


def resuming_and_stepping_back(home, moves):
    match, worm = long_worm(moves, SIDE), find_game("worm")
    journal = Journal.begin(home, match)
    journal.close()
    playback = Playback(worm, match, new_screen("worm", match.setup.options), 0)

    def press(action):
        playback.act(action, 0)
        page = playback.page()
        page.screen.draw(page.view, page.remarks, Frame(Size(SIDE + 10, 2 * SIDE + 10)))

    press("end")
    steps = []
    for _ in range(9):  # places, so that the distance from a bookmark varies
        steps += [seconds(lambda: press("back")) for _ in range(5)]
        press("rewind")
    return {
        "resume, s": seconds(lambda: Journal.claim(journal.path, find_game).close()),
        "slowest step back, ms": 1000 * max(steps),
    }


def scores_screen(folder, games):
    """A hundred games are filed; the rest are copies of their results and their standings."""
    scores, robots = Scores(folder / "scores"), find_game("robots")
    played = [finished("robots", str(number), player=f"player{number % PLAYERS}") for number in range(150)]

    def file_one():
        match = played.pop()
        scores.file(robots, match, match.setup.players[0], time.time(), print)

    for _ in range(100):
        file_one()
    with closing(sqlite3.connect(scores.path)) as db, db:
        for first in range(100, games, 100):
            db.execute(
                "INSERT INTO results SELECT id + ?, randomblob(16), game, player, score, details, summary,"
                " finished, daily, ranked, helped, moved FROM results WHERE id <= 100",
                (first,),
            )
            db.execute(
                "INSERT INTO standings SELECT game, board, week, player, start, score, result + ?, 0"
                " FROM standings WHERE result <= 100",
                (first,),
            )
    tasks = {
        "score tables, ms": lambda: [scores.table(robots, board) for board in robots.leaderboards],
        "players' page, ms": lambda: scores.careers(robots),
        "filing a game, ms": file_one,
    }
    figures = {name: 1000 * median(seconds(task) for _ in range(50)) for name, task in tasks.items()}
    return figures | {"parlour scores, s": next(cost(folder, BIN / "parlour", "scores"))}


def measured(measure, *arguments):
    with tempfile.TemporaryDirectory() as home:
        return measure(Path(home), *arguments)


def compare(measure, small, large, unit, has_release=False):
    print(f"With {small:,} and {large:,} {unit}:")
    less, more = measured(measure, small), measured(measure, large)
    before = measured(measure, small, release_programs()) if has_release and "--release" in sys.argv else {}
    for name in less:
        release = f" (1.0.0, small: {before[name]:.3g})" if before else ""
        print(f"  {name}: {less[name]:.3g}, {more[name]:.3g}: {more[name] / less[name]:.1f}x{release}")


if __name__ == "__main__":
    compare(verifying, 100_000, 1_000_000, "moves", has_release=True)
    compare(casting, 5_000, 50_000, "moves", has_release=True)
    compare(resuming_and_stepping_back, 100_000, 1_000_000, "moves")
    compare(scores_screen, 100, 100_000, "games")
