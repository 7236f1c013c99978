"""Dots' level 3 as any version plays it, compiled or not, in a process of its own.

That version's Python runs this very file, so it imports only what all versions have.
"""

import json
import subprocess
import sys
import time
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec
from unittest.mock import patch


class ExpertProcess:
    """A bot whose limit is in processor time. `total` is the time that its moves have taken."""

    def __init__(self, programs, seconds, compiled=True):
        self.total = 0.0
        # Isolated, or a PYTHONPATH could make it run our code instead of its own.
        command = [programs / "python", "-I", __file__, str(seconds), str(compiled)]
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


def _pass_over_compiled_modules():
    [engine] = find_spec("parlour.games.dots.engine").submodule_search_locations
    sys.path_importer_cache[engine] = FileFinder(engine, (SourceFileLoader, [".py"]))


def _serve(seconds):
    # Imported only now that it is settled whether the engine is compiled.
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
    if sys.argv[2] == "False":
        _pass_over_compiled_modules()
    with limit_by_processor_time():
        _serve(float(sys.argv[1]))
