"""The robots bot beside a one-move look-ahead: python -m benchmarks.robots

Once it has charges in hand the bot saves more than it spends, so each game stops at a set level.
"""

import argparse
import time
from collections import Counter
from statistics import mean, median

from benchmarks.timing import Timed
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.robots.bot import Planner
from parlour.games.robots.field import Field
from parlour.games.robots.rules import FIELD, NEXT, TELEPORT, VERSION, ZAP, Robots, RobotsView
from tests.play import play_out

_FIELD = Field(*FIELD)


def _look_ahead(view: RobotsView, rng: Rng) -> str:
    """Takes the safe step that leaves fewest robots. Cornered, it zaps if it can."""
    if not view.robots:
        return NEXT
    player, robots, heaps = _FIELD.position(view)
    left = {
        step: _FIELD.chase(player + offset, robots, heaps)[0].bit_count()
        for step, offset in reversed(_FIELD.safe_steps(player, robots, heaps))  # standing still wins a tie
    }
    return min(left, key=left.__getitem__, default=ZAP if view.charges else TELEPORT)


def _report(name: str, new_bot, seeds: list[str], limit: int) -> float:
    ends, slowest, began = [], 0.0, time.process_time()
    for seed in seeds:
        match = Match(Robots, Setup("robots", VERSION, seed, (name,), {"rows": FIELD[0], "cols": FIELD[1]}))
        bot, view = Timed(new_bot()), match.rules.view
        play_out(match, {name: bot}, enough=lambda player, view=view: view(player).level >= limit)
        slowest = max(slowest, bot.slowest)
        ends.append(view(name))
    levels = [view.level for view in ends]
    print(
        f"{name}: mean level {mean(levels):.2f}, median {median(levels):.0f},"
        f" mean score {mean(view.score for view in ends):.0f};"
        f" {levels.count(limit)} of {len(seeds)} games reached level {limit};"
        f" slowest move {slowest:.2f} s, {time.process_time() - began:.0f} s in all"
    )
    print("  eaten, by level:", dict(sorted(Counter(view.level for view in ends if view.eaten).items())))
    return mean(levels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--limit", type=int, default=30, help="the level at which a game stops")
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()
    seeds = [f"{args.seed} {number}" for number in range(args.games)]
    ours = _report("bot", Planner, seeds, args.limit)
    baseline = _report("look-ahead", lambda: _look_ahead, seeds, args.limit)
    print(f"the bot gets {ours / baseline:.1f} times as far")


if __name__ == "__main__":
    main()
