"""The worm's autopilot beside a fixed round trip: python -m benchmarks.worm [fill | rescue]

`fill` plays whole games. `rescue` hands the autopilot a game that a stand-in for a person has begun.
Times are CPU time. The rules `twanvl` are those of https://github.com/twanvl/snake, for comparison with the
figures there.
"""

import argparse
from collections import deque
from statistics import mean, stdev

from benchmarks.timing import Timed
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.worm.autopilot.streets import Streets
from parlour.games.worm.bot import Autopilot
from parlour.games.worm.rules import REVERSE, STEPS, TICK, Worm, WormView
from tests.play import play_out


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


class _StrictWorm(Worm):
    """Classic rules with a random start, in which the cell that the tail is leaving kills."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        start = divmod(Rng(setup.seed, "start").below(self._rows * self._cols), self._cols)
        self._body = deque([start])
        self._occupied = {start}
        self._spawn_number()

    def view(self, player):
        # A player who is told that the tail will stay for one more step keeps out of its cell.
        view = super().view(player)
        return view._replace(growth=view.growth + 1)

    def _step(self, step: str) -> None:
        if self.view(None).target(step) in self._occupied:
            self._ending = "bit itself"
        else:
            super()._step(step)


def _start(seed: str, rows: int, cols: int, rules: str) -> Match:
    options = {"rows": rows, "cols": cols, "classic": rules != "default"}
    return Match(_StrictWorm if rules == "twanvl" else Worm, Setup("worm", 1, seed, ("bot",), options))


def _play(match: Match, bot, until=lambda view: False) -> WormView:
    play_out(match, {"bot": bot}, lambda: TICK, lambda player: until(match.rules.view(player)))
    return match.rules.view(None)


def _fill(rows: int, cols: int, rules: str, seeds: list[str]) -> None:
    means = []
    for name, new_bot in ("round trip", lambda: _round_trip), ("autopilot", Autopilot):
        steps, lost, seconds, slowest = [], 0, [], 0.0
        for seed in seeds:
            bot = Timed(new_bot())
            end = _play(_start(seed, rows, cols, rules), bot)
            steps.append(end.steps)
            lost += end.food is not None
            seconds.append(bot.total)
            slowest = max(slowest, bot.slowest)
        means.append(mean(steps))
        print(
            f"  {name:10} {mean(steps):7.0f} ± {stdev(steps) / len(steps) ** 0.5:4.0f} steps"
            f" ({means[-1] / means[0]:.3f} of the round trip's), lost {lost} of {len(seeds)},"
            f" {mean(seconds):.2f} s a game, slowest step {slowest * 1000:.0f} ms",
            flush=True,
        )


def _rescue(rows: int, cols: int, rules: str, seeds: list[str]) -> None:
    streets = Streets(rows, cols)

    def safe(view):
        return not streets.untidy([y * cols + x for y, x in reversed(view.body)])

    for share in 0.05, 0.1, 0.2, 0.3:
        length = share * rows * cols
        waits, lost, circling, slowest = [], 0, 0, 0.0
        for seed in seeds:
            match = _start(seed, rows, cols, rules)
            start = _play(match, _person, lambda view, n=length: len(view.body) >= n or view.steps > 10_000)
            if start.ending or len(start.body) < length:  # it died, or is circling
                continue
            limit = start.steps + 10 * rows * cols
            autopilot = Timed(Autopilot())
            end = _play(match, autopilot, lambda view, limit=limit: view.steps == limit or safe(view))
            slowest = max(slowest, autopilot.slowest)
            if end.ending:
                lost += 1
            elif safe(end):
                waits.append(end.steps - start.steps)
            else:
                circling += 1
        print(
            f"  body {share:3.0%} of the field:"
            f" {len(waits)} safe after {mean(waits or [0]):.0f} steps on average,"
            f" {lost} lost, {circling} still circling, slowest step {slowest * 1000:.0f} ms"
        )


def main() -> None:
    parts = {"fill": _fill, "rescue": _rescue}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=parts, default="fill")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--size", metavar="ROWSxCOLS", nargs="+", default=["12x12", "18x38", "30x30"])
    parser.add_argument(
        "--rules", nargs="+", choices=("classic", "default", "twanvl"), default=["classic", "default"]
    )
    args = parser.parse_args()
    seeds = [f"{args.seed} {game}" for game in range(args.games)]
    for size in args.size:
        rows, cols = map(int, size.split("x"))
        for rules in args.rules:
            print(size, rules)
            parts[args.what](rows, cols, rules, seeds)


if __name__ == "__main__":
    main()
