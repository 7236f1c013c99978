"""What 50 bots cost a hall while they wait, beside the same hall with none.

Each has a match that waits for its opponent, and one long poll open. Then each is woken in turn.
"""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.hall import megabytes, running_hall
from parlour.store.hall.bots import new_token
from parlour.store.hall.database import HallDatabase

BOTS = 50
SECONDS = 20


def processor_milliseconds(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def descendants(pid):
    lists = [(thread / "children").read_text() for thread in Path(f"/proc/{pid}/task").iterdir()]
    return sum(1 + descendants(child) for child in " ".join(lists).split())


async def observe(label, pid):
    await asyncio.sleep(2)  # for what has just been asked to settle
    before = processor_milliseconds(pid)
    await asyncio.sleep(SECONDS)
    used = processor_milliseconds(pid) - before
    print(f"{label}: {used:.1f} ms of processor in {SECONDS} s", end="")
    print(f", {1 + descendants(pid)} processes, {megabytes(pid):.1f} MB")


async def measure(home, pid, url):
    with closing(HallDatabase(home)) as db:
        tokens = [new_token(db, f"bot{number}") for number in range(BOTS + 1)]
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:

        async def call(number, path, body=None):
            headers = {"Authorization": f"Bearer {tokens[number]}"}
            method = "GET" if body is None else "POST"
            async with session.request(method, f"/api/{path}", json=body, headers=headers) as response:
                return await response.json()

        matches = []
        for number in range(BOTS):
            offer = await call(BOTS, "matches", {"opponent": f"bot{number}"})
            matches.append(await call(number, f"matches/{offer['id']}/accept", {}))
        await observe("No bot waiting", pid)
        polls = [asyncio.create_task(call(number, "matches?wait=300")) for number in range(BOTS)]
        await observe(f"{BOTS} bots waiting", pid)
        delays = []
        for match, poll in zip(matches, polls, strict=True):
            assert not poll.done()
            began = time.perf_counter()
            await call(BOTS, f"matches/{match['id']}/moves", {"ply": 0, "move": "h 0 0"})
            await poll
            delays.append(time.perf_counter() - began)
        print(f"From sending a move until the waiting opponent has it: {1000 * median(delays):.1f} ms")


if __name__ == "__main__":
    with running_hall(80, "--web", "0", announcement=r"open to browsers: (\S+)") as hall:
        asyncio.run(measure(*hall))
