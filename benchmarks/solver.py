"""A `parlour solve` program as a bot for one game of dots."""

import json
import resource
import subprocess

from parlour.games.dots.engine.board import Board
from parlour.games.dots.rules import move_for


class Solver:
    def __init__(self, program, seconds):
        command = [program, "solve", "dots", "--seconds", str(seconds)]
        # With our environment, a PYTHONPATH could make it run our code instead of its own.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env={}
        )

    def __call__(self, view, rng):
        # As in the program's own games, a box that is surely best taken is taken without a thought.
        capture = Board(view.rows, view.cols, view.drawn).capture()
        if capture and not capture[1]:
            return move_for(capture[0])
        lead = view.scores[view.turn] - view.scores[1 - view.turn]
        position = {"rows": view.rows, "cols": view.cols, "drawn": sorted(view.drawn), "lead": lead}
        print(json.dumps(position), file=self._process.stdin, flush=True)
        return move_for(json.loads(self._process.stdout.readline())["move"])

    def close(self):
        self._process.communicate()


def solvers_seconds():
    """The processor time of all solvers that have been closed, their start-up included."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
