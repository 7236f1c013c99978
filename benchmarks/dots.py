"""The strength of dots' levels: python -m benchmarks.dots [positions | fresh | levels | dab | boards]

`positions` and `fresh` count the wins kept in won positions. `levels` and `dab` are matches on 5x5 with seats
alternating. `boards` gives the slowest move and the memory on boards of several sizes.
"""

import argparse
import json
import resource
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks.dab import Dab
from benchmarks.timing import Timed
from parlour.core.game import Effort
from parlour.core.match import Match
from parlour.core.playout import play_out
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.dots.bot import computer
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.rules import VERSION, Dots, move_for
from tests.tmux import Tmux

_HARD = Path(__file__).parent.parent / "tests/games/dots/hard.jsonl"


def _start(rows, cols, seed="", **options):
    return Dots(Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols, **options}))


def _play(bots, seed, rows=5, cols=5):
    """The scores by seat, and the seconds of the slowest move."""
    match = Match(Dots, Setup("dots", VERSION, seed, ("first", "second"), {"rows": rows, "cols": cols}))
    timed = [Timed(bot, time.perf_counter) for bot in bots]
    play_out(match, dict(zip(match.setup.players, timed, strict=True)))
    return match.rules.view(None).scores, max(bot.slowest for bot in timed)


def _match(name, ours, theirs, games):
    margins = []
    for number in range(games):
        seat = number % 2
        bots = [ours(), theirs(seat)][:: -1 if seat else 1]
        scores, _ = _play(bots, f"{name} {number}")
        margins.append(scores[seat] - scores[1 - seat])
    won = sum(margin > 0 for margin in margins)
    print(f"{name}: won {won} of {games}, mean margin {sum(margins) / games:+.1f}", flush=True)


def positions(args):
    for level in 2, 3:
        kept, tried = Counter(), Counter()
        for position in map(json.loads, _HARD.read_text().splitlines()):
            drawn = frozenset(map(tuple, position["drawn"]))
            view = _start(5, 5).view("first")._replace(drawn=drawn)
            # A new player each time, with nothing in its table.
            move = computer(level, Effort(args.seconds))(view, Rng("positions"))
            tried[60 - len(drawn)] += 1
            kept[60 - len(drawn)] += move in map(move_for, position["winning"])
        print(
            f"level {level}:", ", ".join(f"{kept[left]} of {tried[left]} with {left} left" for left in tried)
        )


def fresh(args):
    """Positions that the engine was not tuned on. Its own search, with no hurry, is the judge."""

    def margin(drawn):
        return judge.analyse(Board(5, 5, drawn), 0, Rng("judge"), 3600, polish=3600).value

    judge = Engine(512)
    for left in 42, 44:
        kept = []
        for number in count():
            view = _start(5, 5, f"fresh {number}", opening=60 - left).view("first")
            if margin(view.drawn) > 0:
                move = computer(3, Effort(args.seconds))(view, Rng("positions"))
                line = next(line for line in view.open_lines() if move_for(line) == move)
                kept.append(margin(view.drawn | {line}) < 0)
            if len(kept) == 20:
                break
        print(f"level 3: {sum(kept)} of {len(kept)} with {left} left", flush=True)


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
        scores, slowest = _play(
            [computer(3, Effort(args.seconds)), computer(2, Effort())], "boards", rows, cols
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{rows}x{cols}: {scores[0]}:{scores[1]} against level 2, slowest {slowest:.2f} s, {peak:.0f} MB"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (positions, fresh, levels, dab, boards)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=2.0)
    args = parser.parse_args()
    for part in [parts[args.what]] if args.what else parts.values():
        part(args)
