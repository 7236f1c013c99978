"""A class joins one word list at the same moment, on 127.0.0.1: python -m benchmarks.classroom [PUPILS]

Each pupil loads the page, connects, sends a name and is timed until the first word is there, while a teacher
follows the report. The baseline is as many guests who open a plain game of hangman, in a hall of its own.
The clients run on the same processors as the hall. Times are by the wall's clock, the median of five rounds.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.web import web_hall
from parlour.games.hangman.words.word_list import bundled
from tests.web.classroom import person

ROUNDS = 5
WORDS = "\n".join(f"{word} - its clue" for word in bundled("normal", "fr")[:30])


async def until_all_play(url, count, with_a_list):
    async with AsyncExitStack() as stack:
        teacher, *pupils = [await stack.enter_async_context(person(url)) for _ in range(count + 1)]
        place = await teacher.make_a_list("teacher", WORDS)
        await teacher.do("report")
        began = time.perf_counter()
        if with_a_list:
            await asyncio.gather(*(each.join(place, f"Pupil {number}") for number, each in enumerate(pupils)))
        else:
            await asyncio.gather(*(each.open("/play/hangman") for each in pupils))
        return time.perf_counter() - began


def main(count=35):
    seconds = {True: [], False: []}
    for _ in range(ROUNDS):
        for with_a_list, times in seconds.items():
            with web_hall(count + 1) as (_, _, url):
                times.append(asyncio.run(until_all_play(url, count, with_a_list)))
    joined, plain = median(seconds[True]), median(seconds[False])
    print(f"{count} pupils are all playing after {joined:.2f} s (slowest round: {max(seconds[True]):.2f} s)")
    print(f"that is {joined / plain:.1f} times the {plain:.2f} s in which as many guests begin a plain game")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
