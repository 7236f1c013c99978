"""What the referee adds to a move: whole tournaments of 5x5 games, beside bare exchanges of the same lines.

The program is a few lines of C that draw the first open line, so it needs a C compiler.
"""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from parlour.api import new_game
from parlour.bots.entries import Entry
from parlour.bots.program import TimeLimit
from parlour.bots.tournament import Tournament, play_all

ROUNDS = 9
GAMES = 40  # in a round
MOVES = 50  # in a game, after the opening
SOURCE = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char position[4096], line[32];
    while (fgets(position, sizeof position, stdin))
        for (int n = 0; n < 60; n++) {
            if (n < 30) sprintf(line, "[\"h\", %d, %d]", n / 5, n % 5);
            else sprintf(line, "[\"v\", %d, %d]", n / 6 - 5, n % 6);
            if (strstr(position, line)) continue;
            printf("{\"move\": %s}\n", line);
            fflush(stdout);
            break;
        }
}
"""


def positions():
    game = new_game("dots")
    while not game.over:
        yield json.dumps({"rows": 5, "cols": 5, "drawn": sorted(game.view().drawn)}).encode() + b"\n"
        game.play(game.moves()[0])


def bare(program, lines):
    """One process for all the games, so the referee's figure includes starting and ending its own."""
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in lines * GAMES:
            process.stdin.write(line)
            process.stdin.flush()
            process.stdout.readline()


def refereed(program):
    entries = [Entry("a", program), Entry("b", program)]
    results = play_all(Tournament(entries, 5, 5, GAMES, TimeLimit(1), "1", None), 1, lambda result: None)
    assert not any(result.forfeit for result in results)


def milliseconds_a_move(play, *arguments):
    """By the wall's clock, and in this process's processor time."""
    began = time.perf_counter(), time.process_time()
    play(*arguments)
    ended = time.perf_counter(), time.process_time()
    return [1000 * (end - start) / GAMES / MOVES for start, end in zip(began, ended, strict=True)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "first"))
        subprocess.run(["cc", "-O2", "-x", "c", "-", "-o", program], input=SOURCE.encode(), check=True)
        lines = list(positions())[-MOVES:]
        rounds = [
            (*milliseconds_a_move(bare, program, lines), *milliseconds_a_move(refereed, program))
            for _ in range(ROUNDS)
        ]
    bare_wall, bare_processor, wall, processor = map(median, zip(*rounds, strict=True))
    print(f"Bare: {bare_wall:.3f} ms a move, of which {bare_processor:.3f} on the processor")
    print(f"Refereed: {wall:.3f} ms a move, of which {processor:.3f} on the processor")
    print(f"The referee adds {wall - bare_wall:.3f} ms")
