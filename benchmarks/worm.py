"""The worm's autopilot beside a fixed round trip: python -m benchmarks.worm [fill | rescue]

`fill` plays whole games. `rescue` hands the autopilot a game that a stand-in for a person has begun.
Times are CPU time.
"""

import argparse
import time
from statistics import mean, stdev

from parlour.core.rng import Rng
from parlour.core.rules import HOUSE, Bot, Setup
from parlour.games.worm.bot import Autopilot
from parlour.games.worm.rules import FULL, REVERSE, STEPS, Worm, WormView
from parlour.games.worm.streets import Streets


def _round_trip(view: WormView, rng: Rng) -> str:
    """To and fro down the field, and back up its first column."""
    y, x = view.body[0]
    if x == 0:
        return "k" if y else "l"
    if y % 2:
        return "h" if x > 1 or y == view.rows - 1 else "j"
    return "l" if x < view.cols - 1 else "j"


def _person(view: WormView, rng: Rng) -> str:
    """Makes for the number with few turns, and looks ahead only for room to hold the body."""

    def merit(step):
        cell = view.target(step)
        if cell is None or cell in view.occupied or (len(view.body) > 1 and step == REVERSE[view.heading]):
            return (0,)
        room, queue = {cell}, [cell]
        for here in queue:
            if len(room) > len(view.body):
                break
            for near in map(view._replace(body=[here]).target, STEPS):
                if near and near not in room and near not in view.occupied:
                    room.add(near)
                    queue.append(near)
        distance = abs(cell[0] - view.food[0]) + abs(cell[1] - view.food[1])
        whim = rng.below(30) == 0  # or it would go round in circles
        return min(len(room), len(view.body)), whim, -distance, step == view.heading

    return max(STEPS, key=merit)


def _start(seed: str, rows: int, cols: int, classic: bool) -> Worm:
    return Worm(
        Setup("worm", 1, seed, ("bot",), {"rows": rows, "cols": cols, "classic": classic, "auto": True})
    )


def _play(game: Worm, bot: Bot, rng: Rng, until=lambda view: False) -> float:
    """Returns the seconds of the slowest step."""
    slowest = 0.0
    while not (view := game.view("bot")).ending and not until(view):
        start = time.process_time()
        step = bot(view, rng)
        slowest = max(slowest, time.process_time() - start)
        game.play(HOUSE, step)
    return slowest


def _fill(rows: int, cols: int, classic: bool, seeds: list[str]) -> None:
    means = []
    for name, player in ("round trip", lambda: _round_trip), ("autopilot", Autopilot):
        games = [_start(seed, rows, cols, classic) for seed in seeds]
        start = time.process_time()
        slowest = max(_play(game, player(), Rng("")) for game in games)
        seconds = (time.process_time() - start) / len(games)
        steps = [game.view(None).steps for game in games]
        means.append(mean(steps))
        print(
            f"  {name:10} {mean(steps):7.0f} ± {stdev(steps) / len(steps) ** 0.5:4.0f} steps"
            f" ({means[-1] / means[0]:.3f} of the round trip's),"
            f" lost {sum(game.status().ending != FULL for game in games)} of {len(games)},"
            f" {seconds:.2f} s a game, slowest step {slowest * 1000:.0f} ms"
        )


def _rescue(rows: int, cols: int, classic: bool, seeds: list[str]) -> None:
    streets = Streets(rows, cols)

    def safe(view):
        return not streets.untidy([y * cols + x for y, x in reversed(view.body)])

    for share in 0.05, 0.1, 0.2, 0.3:
        waits, lost, circling, slowest = [], 0, 0, 0.0
        for seed in seeds:
            game, rng = _start(seed, rows, cols, classic), Rng(seed)
            length = share * rows * cols
            _play(
                game,
                _person,
                rng,
                lambda view, length=length: len(view.body) >= length or view.steps > 10_000,
            )
            if game.status().ending or len(game.view(None).body) < length:  # it died, or is circling
                continue
            start = game.view(None).steps
            limit = start + 10 * rows * cols
            slowest = max(
                slowest,
                _play(game, Autopilot(), rng, lambda view, limit=limit: view.steps == limit or safe(view)),
            )
            end = game.view(None)
            if end.ending:
                lost += 1
            elif safe(end):
                waits.append(end.steps - start)
            else:
                circling += 1
        print(
            f"  body {share:3.0%} of the field:"
            f" {len(waits)} safe after {mean(waits or [0]):.0f} steps on average,"
            f" {lost} lost, {circling} still circling, slowest step {slowest * 1000:.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=("fill", "rescue"), default="fill")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--size", metavar="ROWSxCOLS", nargs="+", default=["12x12", "18x38", "30x30"])
    parser.add_argument("--rules", nargs="+", choices=("classic", "default"), default=["classic", "default"])
    args = parser.parse_args()
    seeds = [f"{args.seed} {game}" for game in range(args.games)]
    for size in args.size:
        rows, cols = map(int, size.split("x"))
        for rules in args.rules:
            print(size, rules)
            (_fill if args.what == "fill" else _rescue)(rows, cols, rules == "classic", seeds)


if __name__ == "__main__":
    main()
