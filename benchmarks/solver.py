"""Dots' level 3 as an earlier version played it, in a process of its own.

That version's Python runs this very file, so it imports only what both versions have.
"""

import json
import subprocess
import sys
import time
from unittest.mock import patch


class OldExpert:
    """A bot whose limit is in processor time. `total` is the time that its moves have taken."""

    def __init__(self, programs, seconds):
        self.total = 0.0
        # Isolated, or a PYTHONPATH could make it run our code instead of its own.
        command = [programs / "python", "-I", __file__, str(seconds)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __call__(self, view, rng):
        position = [view.rows, view.cols, sorted(view.drawn), view.scores, view.turn, rng.below(2**32)]
        print(json.dumps(position), file=self._process.stdin, flush=True)
        move, seconds = json.loads(self._process.stdout.readline())
        self.total += seconds
        return move

    def anew(self):
        """Forget all that it has found, as for a new game."""
        print("null", file=self._process.stdin, flush=True)
        return self

    def close(self):
        self._process.communicate()


def limit_by_processor_time():
    """Within it the engine's clock counts processor time, so that a busy machine favours neither side."""
    return patch("time.monotonic", time.process_time)


def _serve(seconds):
    # These are the earlier version's modules, which today's may not have.
    from parlour.core.game import Effort
    from parlour.core.rng import Rng
    from parlour.core.rules import Setup
    from parlour.games.dots.bot import computer
    from parlour.games.dots.rules import VERSION, Dots

    bot = computer(3, Effort(seconds))
    for position in map(json.loads, sys.stdin):
        if position is None:
            bot = computer(3, Effort(seconds))
            continue
        rows, cols, drawn, scores, turn, seed = position
        view = Dots(Setup("dots", VERSION, "", ("first", "second"), {"rows": rows, "cols": cols})).view(None)
        view = view._replace(drawn=frozenset(map(tuple, drawn)), scores=scores, turn=turn)
        began = time.process_time()
        move = bot(view, Rng(str(seed)))
        print(json.dumps([move, time.process_time() - began]), flush=True)


if __name__ == "__main__":
    with limit_by_processor_time():
        _serve(float(sys.argv[1]))
