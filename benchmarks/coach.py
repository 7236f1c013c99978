"""The dots coach: python -m benchmarks.coach [opponents] [reviews] [puzzles] [hall]

How often a casual player beats the practice opponent, beside the fixed levels; how soon a review is on the
screen, how far back it gets and how often it has a reason; how long a puzzle takes to make and how its
answers vary; and how soon a hall answers keys while twenty analyse, beside ten who play level 3.
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from benchmarks.casual import casual
from benchmarks.hall import Player, arrive, ssh_hall
from benchmarks.terminal import running
from parlour.core import record
from parlour.core.frame import Size
from parlour.core.game import Effort, Requester
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, Setup
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.puzzles import GRADES, new_puzzle
from parlour.games.dots.coach.reasons import Names, reason
from parlour.games.dots.coach.review import Review
from parlour.games.dots.coach.transcript import transcript_of
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.game import GAME
from tests.play import play_out
from tests.tmux import BIN

GAMES = 200
PLAYERS, ANALYSTS, SECONDS = 100, 20, 15


def play(choices, seed, learnt):
    plan = GAME.prepare(choices, Requester("casual", Size(24, 80), str, lambda: learnt))
    match = Match(GAME.rules, Setup(GAME.name, GAME.version, seed, plan.players, plan.options))
    return play_out(match, {"casual": casual, COMPUTER: GAME.computer(plan.options, Effort())})


def opponents():
    for name, choices in (
        ("level 0", {"level": 0}),
        ("level 1", {"level": 1}),
        ("practice", {"practice": True}),
    ):
        learnt, won = {}, 0
        for number in range(GAMES):
            match = play(choices, f"benchmark {number}", learnt)
            learnt |= GAME.learn(match)
            won += GAME.result(match, "casual").won
        print(f"the casual player against {name}: won {won} of {GAMES}", flush=True)


def reviews():
    matches = [play({"level": 1}, f"review {number}", {}) for number in range(10)]
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "game"), []
        for match in matches:
            path.write_text(record.dump(match))
            with running([BIN / "parlour", "review", path], b"play on") as (_, _, seconds):
                times.append(seconds)
    print(f"a 5x5 review is on the screen after {median(times):.2f} s (slowest {max(times):.2f} s)")
    for seconds in 0.1, 1, 5:
        games = [Review(transcript_of(match), Judge(Effort().megabytes)) for match in matches]
        reach = [60 - min(game.deepen(Clock(seconds).is_up)) for game in games]
        print(f"proved in {seconds} s: the last {min(reach)} to {max(reach)} lines, median {median(reach)}")
    reasons = [reason(mistake, Names("A", "B")) for game in games for mistake in game.mistakes.values()]
    print(f"{sum(map(bool, reasons))} of their {len(reasons)} mistakes have a simple reason")


def puzzles():
    for name, grade in GRADES.items():
        rng, judge, times, themes = Rng("benchmark"), Judge(32), [], [""]
        for _ in range(100):
            began = time.process_time()
            themes.append(new_puzzle(grade.rating, themes[-1], judge, rng).theme)
            times.append(time.process_time() - began)
        print(f"a puzzle, {name}: median {median(times):.3f} s, slowest of 100 {max(times):.3f} s")
        print(f"    {dict(Counter(themes[1:]))}")


class Analyst(Player):
    """On an empty 5x5 board, where the engine never finishes. It rests while a position is being set up."""

    is_analysing = has_drawn = False

    async def begin(self, port):
        self.command = "dots"
        connecting = asyncio.create_task(self.connect(port))  # it waits for a game, which never comes
        await self.until(b"Analyse")
        connecting.cancel()
        self.type("ae\r")
        await self.until(b"Analysis")

    def switch(self, to_analysing):
        if to_analysing != self.is_analysing:
            self.type("p")
        self.is_analysing = to_analysing

    async def draw(self, may_move):
        """Every fourth key draws a line or takes it back, so that the engine begins anew."""
        self.seen = b""  # the legend has the word by which a game's end is known
        if self.is_analysing and self.turns % 4 == 0:
            await self.press("," if self.has_drawn else " ")
            self.has_drawn = not self.has_drawn
        else:
            await self.press("s")


def delays(people):
    found = [delay * 1000 for person in people for delay in person.delays]
    slow = quantiles(found, n=100, method="inclusive")[98]
    return f"median {median(found):.1f} ms, 99th percentile {slow:.1f} ms"


async def crowd(port):
    players, analysts = [], [Analyst(PLAYERS + number) for number in range(ANALYSTS)]
    await arrive(port, players, PLAYERS)
    for analyst in analysts:
        await analyst.begin(port)
    for analyst in analysts:
        analyst.type("p")
    for state in ("at rest", "ten at level 3", "twenty analysing") * 2:
        for analyst in analysts:
            analyst.switch(state == "twenty analysing")
        await asyncio.sleep(1)
        await asyncio.gather(*(each.play(SECONDS, state == "ten at level 3") for each in players + analysts))
        print(f"{state}: the players' keys {delays(players)}; the analysts' {delays(analysts)}", flush=True)


def hall():
    with ssh_hall(PLAYERS + ANALYSTS) as (_, _, port):
        asyncio.run(crowd(int(port)))


if __name__ == "__main__":
    for part in opponents, reviews, puzzles, hall:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
