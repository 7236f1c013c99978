"""Matches in a hall, on 127.0.0.1: python -m benchmarks.matches [speed [SECONDS [GAMES]] | kills [COUNT]]

Every player is a name that speaks to the WebSocket, and plays live, rated dots at random.
`speed` times a move from its sending to the opponent's page, in two games and then in many.
`kills` sends SIGKILL to the hall and to players' processes while they play as fast as they may, and then
compares hall.db with all that the players were shown.
"""

import asyncio
import gc
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from statistics import median, quantiles

import aiohttp

from benchmarks.web import new_client, web_hall
from parlour.hall import presence
from parlour.hall.startup import prepare_folder
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import LIVE, Terms
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Device, Members, browser_key
from parlour.store.hall.offers import Offers
from parlour.store.scores.store import Scores
from tests.tmux import BIN, environment, until

THINKING = (0.5, 1.5)  # seconds; so each game has a move a second
GAMES_UNDER_FIRE = 4


def token_of(name):
    return name.ljust(43, "x")


def pair_off(home, games, side):
    """Make the names p0, p1 and so on, each in a game with its neighbour."""
    with closing(prepare_folder(home)) as db, db.transaction():
        for name in (f"p{number}" for number in range(2 * games)):
            Members(db).add_devices(name, [Device(browser_key(token_of(name)))])
        for game in range(games):
            terms = Terms("dots", {"rows": side, "cols": side}, LIVE, rated=True)
            offer = Offers(db).make(f"p{2 * game}", terms, f"p{2 * game + 1}")
            Offers(db).accept(offer.id, f"p{2 * game + 1}")


async def connect(client, url, name, place):
    headers = {"Cookie": f"parlour={name}.{token_of(name)}"}
    return await client.ws_connect(f"{url}/socket?place={place}", origin=url, headers=headers)


def moves_on(page):
    return [action for action in page["actions"] if action.startswith("draw ")]


def drawn_on(page):
    board = page.get("play", page).get("board", {"lines": []})
    return {move for move, _, state in board["lines"] if state}


class Player:
    def __init__(self, number):
        self.name = f"p{number}"
        self.page = None
        self.arrived = asyncio.Event()

    async def connect(self, client, url):
        self.line = await connect(client, url, self.name, "/")  # which leads back to a live game
        self.reader = asyncio.create_task(self.read())
        await self.arrived.wait()

    async def read(self):
        async for message in self.line:
            self.page, self.arrived_at = message.json(), time.perf_counter()
            self.arrived.set()

    async def see(self, move):
        while move not in drawn_on(self.page):
            self.arrived.clear()
            await self.arrived.wait()
        return self.arrived_at


async def time_a_game(pair, seconds):
    rng, delays = random.Random(pair[0].name), []
    end = time.monotonic() + seconds
    await asyncio.sleep(rng.random())
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(*THINKING))
        mover, other = pair if moves_on(pair[0].page) else pair[::-1]
        action = rng.choice(moves_on(mover.page))
        began = time.perf_counter()
        await mover.line.send_str(f"do {action}")
        async with asyncio.timeout(30):
            delays.append((await other.see(action.removeprefix("draw ")) - began) * 1000)
            await mover.see(action.removeprefix("draw "))
    return delays


async def time_moves(url, seconds, games):
    slow = []
    async with new_client() as client:
        for first, count in ((0, 2), (2, games)):
            players = [Player(number) for number in range(2 * first, 2 * (first + count))]
            await asyncio.gather(*(player.connect(client, url) for player in players))
            gc.freeze()  # the clients' own collections are not the hall's delay
            pairs = list(zip(players[::2], players[1::2], strict=True))
            timed = await asyncio.gather(*(time_a_game(pair, seconds) for pair in pairs))
            delays = [delay for game in timed for delay in game]
            slow.append(quantiles(delays, n=100, method="inclusive")[98])
            print(
                f"{count} games: {len(delays)} moves, median {median(delays):.1f} ms,"
                f" 99th percentile {slow[-1]:.1f} ms ({slow[-1] / slow[0]:.1f}x that of two)"
            )


def speed(seconds=40, games=150):
    with web_hall(2 * games + 4, prepare=lambda home: pair_off(home, games + 2, side=5)) as (_, _, url):
        asyncio.run(time_moves(url, seconds, games))


class HallUnderFire:
    def __init__(self, home):
        self.home = home
        self.start()

    def start(self):
        log = self.home / "log"
        command = [BIN / "parlour", "serve", "--port", "0", "--web", "0", "--folder", self.home]
        with open(log, "w") as errors:
            self.process = subprocess.Popen(command, env=environment(self.home), stderr=errors)
        self.url = until(lambda: re.search(r"browsers: (\S+)", log.read_text()), log.read_text)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.start()


async def play_for_ever(client, hall, name, seen):
    """Play game after game, and come back after every drop. `seen` gathers the lines shown, by match."""
    rng = random.Random(name)
    while True:
        with suppress(aiohttp.ClientError):
            async with await connect(client, hall.url, name, "/") as line:
                async for message in line:
                    page = message.json()
                    if page["kind"] == "gone":
                        break
                    seen[page["place"]] |= drawn_on(page)
                    ways_on = [each for each in page["actions"] if re.match("rematch|accept|open:", each)]
                    if actions := moves_on(page) or ways_on[:1]:
                        await asyncio.sleep(0.025)  # the hall takes 50 messages a second
                        await line.send_str(f"do {rng.choice(actions)}")
        await asyncio.sleep(0.05)


async def open_fire(hall, count):
    rng, seen, of_the_hall = random.Random(1), defaultdict(set), 0
    async with new_client() as client:
        names = [f"p{number}" for number in range(2 * GAMES_UNDER_FIRE)]
        players = [asyncio.create_task(play_for_ever(client, hall, name, seen)) for name in names]
        for _ in range(count):
            while not (playing := [each for each in presence.visitors(hall.home) if each.playing]):
                await asyncio.sleep(0.01)
            await asyncio.sleep(rng.uniform(0, 0.3))
            if rng.random() < 0.25:
                of_the_hall += 1
                await asyncio.to_thread(hall.kill)
            else:
                with suppress(ProcessLookupError):
                    os.kill(rng.choice(playing).pid, signal.SIGKILL)
        for player in players:
            assert not player.done(), player.result()
            player.cancel()
    print(f"{count} kills, {of_the_hall} of them of the hall")
    return {int(place.rpartition("/")[2]): lines for place, lines in seen.items() if lines}


def kills(count=200):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        pair_off(home, GAMES_UNDER_FIRE, side=3)
        hall = HallUnderFire(home)
        try:
            seen = asyncio.run(open_fire(hall, count))
        finally:
            hall.process.terminate()
            hall.process.wait()
        with closing(HallDatabase(home)) as db:
            stored = {number: [move.text for move in Matches(db).moves(number)] for number in seen}
            over = db.value("SELECT count(*) FROM matches WHERE state = 'over'")
            ratings = db.column("SELECT count(*) FROM ratings GROUP BY match")
        with Scores(home).database.reading() as scores:
            [filed] = scores.execute("SELECT count(*) FROM results").fetchone()
    lost = sum(len(lines - set(stored[number])) for number, lines in seen.items())
    doubled = sum(len(moves) - len(set(moves)) for moves in stored.values())
    print(f"{sum(map(len, seen.values()))} moves were seen: {lost} are lost, and {doubled} doubled")
    print(f"{over} games are over: {ratings.count(2)} are rated just once, and {filed / 2:g} filed for both")


if __name__ == "__main__":
    part, *numbers = sys.argv[1:] or ["speed"]
    {"speed": speed, "kills": kills}[part](*map(int, numbers))
