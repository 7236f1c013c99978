"""Runs a Python function or one of the computer's levels as a process, for `program.Program`.

    python -m parlour.bots.adapter SOURCE SECONDS

Pickled views come in, and answers go out as any program's do.
"""

import json
import os
import pickle
import sys

from parlour.bots.loader import BotFailure, load_bot
from parlour.bots.program import FUNCTION, LEVEL
from parlour.core.rules import Bot
from parlour.core.simulation import EFFORT
from parlour.games.dots.bot import computer


def _bot(source: str, seconds: float) -> Bot:
    if source.startswith(LEVEL):
        return computer(int(source.removeprefix(LEVEL)), EFFORT._replace(seconds=seconds))
    return load_bot(source.removeprefix(FUNCTION), "dots")


def _serve(source: str, seconds: float) -> None:
    # Whatever the bot prints, even from C, goes to standard error.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    bot = _bot(source, seconds)
    while True:
        try:
            view, rng = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        print(json.dumps({"move": bot(view, rng)}), file=answers, flush=True)


if __name__ == "__main__":
    try:
        _serve(sys.argv[1], float(sys.argv[2]))
    except BotFailure as failure:
        sys.exit(f"{failure.traceback}{failure}")
