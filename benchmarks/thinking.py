"""What the dots engine costs a hall, beside release 1.1.0: python -m benchmarks.thinking

The memory of twenty open reviews, and the processor time that is used after a tab has been closed.
"""

import asyncio
import random
from contextlib import suppress
from functools import partial

from benchmarks.hall import cpu_seconds, family, megabytes
from benchmarks.release import both_versions
from benchmarks.web import connect_as_a_browser, new_client, web_hall

REVIEWS = 20
THINKING = 15  # seconds, which is longer than a review thinks
AFTER_CLOSING = 12  # seconds; soon after that this version ends the visitor's process, and its clock with it


async def play_a_game(client, url, seed):
    """Play dots at random against the computer, and return the WebSocket when the game has ended."""
    rng = random.Random(seed)
    line = await connect_as_a_browser(client, url, "/play/dots")
    while (page := await line.receive_json())["kind"] != "ending":
        if moves := [action for action in page["actions"] if action.startswith("draw ")]:
            await asyncio.sleep(0.1)  # the hall limits a visitor's input
            await line.send_str(f"do {rng.choice(moves)}")
    return line


async def read_for(seconds, line):
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for _ in line:
                pass


async def reviews(client, url, server):
    def memory():
        return sum(map(megabytes, family(server)))

    lines = await asyncio.gather(*(play_a_game(client, url, seed) for seed in range(REVIEWS)))
    before = most = memory()
    for line in lines:
        await line.send_str("do review")
    for _ in range(THINKING):
        await asyncio.gather(*(read_for(1, line) for line in lines))
        most = max(most, memory())
    print(
        f"    {REVIEWS} reviews add {most - before:.0f} MB (PSS) at most, and hold {memory() - before:.0f} MB"
    )


async def open_a_review(client, url):
    line = await play_a_game(client, url, 0)
    await line.send_str("do review")
    return line


async def open_the_demo(client, url):
    line = await connect_as_a_browser(client, url, "/demos")
    await line.receive_json()
    await line.send_str("do dots")
    return line


async def close_a_tab(open_tab, client, url, server):
    line = await open_tab(client, url)
    await read_for(2, line)
    await line.close()
    before = cpu_seconds(family(server))
    await asyncio.sleep(AFTER_CLOSING)
    used = cpu_seconds(family(server)) - before
    print(
        f"    {open_tab.__name__}, and close it: {used:.2f} s of processor time in the next {AFTER_CLOSING} s"
    )


async def measure(part, url, server):
    async with new_client() as client:
        await part(client, url, server)


def main():
    for version, programs in both_versions().items():
        print(version)
        for part in reviews, partial(close_a_tab, open_the_demo), partial(close_a_tab, open_a_review):
            with web_hall(REVIEWS, programs=programs) as (_, server, url):
                asyncio.run(measure(part, url, server))


if __name__ == "__main__":
    main()
