"""The hall's web door, on 127.0.0.1: python -m benchmarks.web [SECONDS [PLAYERS]]

First Chromium, as a phone, makes first visits and taps. Then a full hall is timed beside one of four players.
Those speak to the WebSocket directly: a quarter steer the worm, a quarter play dots and half play robots,
each at two actions a second. That is done for release 1.1.0 too.
"""

import asyncio
import gc
import random
import sys
import time
from statistics import median, quantiles

import aiohttp
from playwright.sync_api import sync_playwright

from benchmarks.hall import family, megabytes, running_hall
from benchmarks.release import both_versions
from tests.browsers import DEVICES, HAS_BEEN_TAUGHT, launch

VISITS = 15
GAMES = ("worm", "robots", "dots", "robots")
# A change is timed when it has been laid out. Painting it then waits for the display's next frame.
WATCH = """
    window.taps = [];
    addEventListener("click", (event) => { window.tapped = event.timeStamp; }, true);
    new MutationObserver(() => {
      if (!document.querySelector(".board")?.getBoundingClientRect()) return;
      window.playable ??= performance.now();
      if (window.tapped) taps.push(performance.now() - tapped);
      window.tapped = 0;
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""
FETCHED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def in_chromium(url):
    sizes, waits, baselines, taps = [], [], [], []
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for _ in range(VISITS):
            with chromium.new_context(**DEVICES["phone"]) as person:
                page = person.new_page()
                page.goto(f"{url}/scores.json")
                baselines.append(page.evaluate("performance.getEntriesByType('navigation')[0].duration"))
            with chromium.new_context(**DEVICES["phone"]) as person:
                person.add_init_script(WATCH)
                person.add_init_script(HAS_BEEN_TAUGHT)  # or a card would be in the way of the taps
                page = person.new_page()
                page.goto(f"{url}/play/dots")
                for _ in range(6):
                    # A locator's own tap runs Playwright's checks inside the page, which would be timed too.
                    line = page.locator(".line[role=button]").first.bounding_box()
                    page.wait_for_timeout(250)  # a person's pace
                    page.touchscreen.tap(line["x"] + line["width"] / 2, line["y"] + line["height"] / 2)
                    page.wait_for_function("() => !window.tapped")
                sizes.append(page.evaluate(FETCHED))
                waits.append(page.evaluate("playable"))
                taps += page.evaluate("taps")
    print(f"first visit: {max(sizes) / 1000:.1f} kB, playable after {median(waits):.0f} ms")
    print(f"that is {median(waits) / median(baselines):.1f} times the loading of /scores.json")
    print(f"tap to picture: median {median(taps):.1f} ms of {len(taps)}")


async def connect_as_a_browser(client, url, place):
    """A WebSocket, opened with the cookie that the page has just set."""
    async with client.get(url) as response:
        [cookie] = response.cookies.values()
    headers = {"Cookie": f"{cookie.key}={cookie.value}"}
    return await client.ws_connect(f"{url}/socket?place={place}", origin=url, headers=headers)


def new_client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


class Player:
    def __init__(self, number):
        self.game = GAMES[number % len(GAMES)]
        self.rng = random.Random(number)
        self.page = {"actions": []}
        self.arrived = asyncio.Event()
        self.delays = []

    async def connect(self, client, url):
        self.line = await connect_as_a_browser(client, url, f"/play/{self.game}")
        self.reader = asyncio.create_task(self.read())
        await self.arrived.wait()

    async def read(self):
        async for message in self.line:
            self.page = message.json()
            self.arrived.set()

    async def play(self, seconds):
        self.delays = []
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self.rng.uniform(0.25, 0.75))
            offered = self.page["actions"]
            lines = [action for action in offered if action.startswith("draw ")]
            if self.page["kind"] == "ending":
                await self.time("again")
            elif self.game == "worm":
                await self.steer()
            elif self.game == "robots":
                await self.time("wait")
            elif lines:
                await self.time(self.rng.choice(lines))

    async def steer(self):
        """A turn shows only at the next step, so it is the pause that is timed."""
        if self.rng.random() < 0.75 or not self.page["board"]["steps"]:
            await self.line.send_str(f"do {self.rng.choice(('down', 'right'))}")
        else:
            await self.time("pause", lambda: self.page["kind"] == "ending" or self.page["board"]["paused"])
            await self.line.send_str("do pause")

    async def time(self, action, is_answered=lambda: True):
        began = time.perf_counter()
        self.arrived.clear()
        await self.line.send_str(f"do {action}")
        async with asyncio.timeout(60):
            while await self.arrived.wait() and not is_answered():
                self.arrived.clear()
        self.delays.append((time.perf_counter() - began) * 1000)


async def fill(url, server, seconds, most):
    players, slow = [], []
    async with new_client() as client:
        for size in (4, most):
            crowd = [Player(number) for number in range(len(players), size)]
            await asyncio.gather(*(player.connect(client, url) for player in crowd))
            players += crowd
            gc.freeze()  # the clients' own collections are not the hall's delay
            await asyncio.gather(*(player.play(seconds) for player in players))
            delays = [delay for player in players for delay in player.delays]
            slow.append(quantiles(delays, n=100, method="inclusive")[98])
            print(
                f"{size} players: {len(delays)} actions, median {median(delays):.1f} ms,"
                f" 99th percentile {slow[-1]:.1f} ms ({slow[-1] / slow[0]:.1f}x that of four);"
                f" {sum(map(megabytes, family(server))) / size:.1f} MB (PSS) each, with the hall's own"
            )


def web_hall(players, **settings):
    return running_hall(players, "--web", "0", announcement=r"browsers: (\S+)", **settings)


def main(seconds=20, players=300):
    with web_hall(VISITS) as (_, _, url):
        in_chromium(url)
    for version, programs in both_versions().items():
        print(version)
        with web_hall(players, programs=programs) as (_, server, url):
            asyncio.run(fill(url, server, seconds, players))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
