"""A hall with a long history, and one at rest: python -m benchmarks.history [MEMBERS [GAMES]]

Every menu and page is timed in a hall of 100,000 members and 1,000,000 games, beside an empty one. Then the
processor time of a hall whose visitors only wait is taken, beside release 1.1.0.
"""

import asyncio
import random
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.release import both_versions
from benchmarks.web import connect_as_a_browser, new_client, web_hall
from parlour.games import all_games
from parlour.hall import presence
from parlour.hall.startup import prepare_folder
from parlour.store.hall.members import browser_key
from parlour.store.scores.schema import week_of
from parlour.store.scores.store import Scores

TOKEN = "t" * 43  # of the member who is timed
ROUNDS = 5
DAYS = 365
PLACES = "/ /daily /tables /history /learn /words /settings /watch /someone /devices /ladder /dots /demos"
PUBLIC = "/scores /scores/robots/players/2 /scores/robots/players/{last} /scores/robots/daily/2"
# On the Scores screen: robots, its daily and that one's next page, then its players and their next page.
TABS = ("game 1", "tab 2", "lower", "tab 3", "lower")
WAITING = ("/", "/", "/watch", "/challenge", "/daily")
WAITERS, REST = 100, 20  # visitors, and seconds


def make_history(members, games, home):
    """A tenth of the members are guests. Of the games, a fifth are dailies, and a tenth of those today's."""
    rng, now = random.Random(1), int(time.time())
    people = [f"member{number}" for number in range(max(members * 9 // 10, 1))]
    guests = [f"guest-{number + 1}" for number in range(members - len(people))]
    with closing(prepare_folder(home)) as db, db.transaction():
        for number, name in enumerate(people + guests, 1):
            kind = "person" if number <= len(people) else "guest"
            db.rows(
                "INSERT INTO members (id, name, kind, last_seen) VALUES (?, ?, ?, ?)", number, name, kind, now
            )
            db.rows(
                "INSERT INTO devices VALUES (?, ?, '', ?)", number, browser_key(f"{name}{TOKEN}"[:43]), now
            )
    days = [time.strftime("%Y-%m-%d", time.gmtime(now - ago * 86400)) for ago in range(DAYS)]
    specs = all_games()
    with Scores(home).database.writing() as db:
        for day in days if games else ():  # the member who is timed has played every daily
            for game in specs:
                add_game(db, game, people[0], day, rng, now)
        for _ in range(games - len(days) * len(specs) if games else 0):
            day = rng.choice(days if rng.random() < 0.9 else days[:1]) if rng.random() < 0.2 else None
            add_game(db, rng.choice(specs), rng.choice(people), day, rng, now)
        db.execute(
            "INSERT INTO totals SELECT game, player, count(*), max(CASE WHEN ranked THEN score END)"
            " FROM results GROUP BY game, player"
        )
        latest = "SELECT id, player, x'' FROM results WHERE player = ? ORDER BY id DESC LIMIT 100"
        db.execute(f"INSERT INTO records {latest}", people[:1])


def add_game(db, game, player, day, rng, now):
    score = rng.randrange(1, 100_000)
    statement = "INSERT INTO results (digest, game, player, score, details, summary, finished, daily, ranked)"
    taken = "SELECT 1 FROM results WHERE player = ? AND game = ? AND daily = ?"
    if day and db.execute(taken, (player, game.name, day)).fetchone():
        day = None
    values = (rng.randbytes(16), game.name, player, score, "{}", f"{score} points", now, day, not day)
    number = db.execute(f"{statement} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
    if not day:
        board = rng.choice(game.leaderboards)
        week, start = week_of(now) if board.weekly else "", "" if board.personal else str(number)
        standing = (game.name, board.name, week, player, start, score, number)
        db.execute("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, 0)", standing)


async def time_pages(url, home):
    """For each page, the median of its milliseconds and its size in bytes."""
    samples, sizes = {}, {}

    async def take(label, answer):
        began = time.perf_counter()
        text = await answer
        samples.setdefault(label, []).append((time.perf_counter() - began) * 1000)
        sizes[label] = len(text.encode())
        return text

    async with new_client() as client:

        async def fetch(path):
            async with client.get(url + path, raise_for_status=True) as response:
                return await response.text()

        async def send(message):
            await line.send_str(message)
            return await line.receive_str()

        cookie = {"Cookie": f"parlour=member0.{f'member0{TOKEN}'[:43]}"}
        line = await client.ws_connect(f"{url}/socket?place=/demos", origin=url, headers=cookie)
        await line.receive_str()
        robots = all_games()[1]
        last = max(len(Scores(home).careers(robots)) // 20, 1)
        for _ in range(ROUNDS):
            for place in PLACES.split():
                await take(place, send(f"go {place}"))
            page = await send("go /tables")
            for step, action in enumerate(TABS):
                if f'"{action}"' in page:
                    page = await take(f"/tables, step {step + 1}: {action}", send(f"do {action}"))
            for path in PUBLIC.split():
                await take(path.format(last="LAST"), fetch(path.format(last=last)))
            await asyncio.sleep(2.1)  # until the public pages' answers are stale
        await take("/scores.json", fetch("/scores.json"))
    return {label: (median(samples[label]), sizes[label]) for label in samples}


def nanoseconds_run(pids):
    return sum(
        int(path.read_text().split()[0])
        for pid in pids
        for path in Path(f"/proc/{pid}/task").glob("*/schedstat")
    )


async def time_rest(url, home, server, visitors):
    """The share of a core that the hall and its visitors' processes take."""
    async with new_client() as client:
        lines = [await connect_as_a_browser(client, url, WAITING[n % len(WAITING)]) for n in range(visitors)]

        async def answer_pings(line):
            async for _ in line:
                pass

        readers = [asyncio.create_task(answer_pings(line)) for line in lines]
        await asyncio.sleep(5)  # for the news of their arrival to go round
        parties = [server], [visitor.pid for visitor in presence.visitors(home)]
        before = [nanoseconds_run(pids) for pids in parties]
        await asyncio.sleep(REST)
        assert not any(reader.done() for reader in readers)
        return [
            (nanoseconds_run(pids) - then) / REST / 1e9 for pids, then in zip(parties, before, strict=True)
        ]


def main(members=100_000, games=1_000_000):
    figures = []
    for size in ((1, 0), (members, games)):
        with web_hall(10, prepare=partial(make_history, *size)) as (home, _, url):
            figures.append(asyncio.run(time_pages(url, home)))
    empty, full = figures
    for label, (milliseconds, size) in full.items():
        beside = f" ({milliseconds / empty[label][0]:.1f}x an empty hall's)" if label in empty else ""
        print(f"{label:32} {milliseconds:7.1f} ms {size / 1000:8.1f} kB{beside}")
    for version, programs in both_versions().items():
        for visitors in (0, WAITERS):
            with web_hall(WAITERS, programs=programs) as (home, server, url):
                hall, theirs = asyncio.run(time_rest(url, home, server, visitors))
            print(
                f"{version}, {visitors} waiting: of a core, the hall takes {hall:.3%} and they {theirs:.3%}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
