"""A full hall beside a nearly empty one, on 127.0.0.1: python -m benchmarks.hall [PLAYERS [SECONDS]]

A quarter of the players steer the worm, a quarter play dots and half play robots, each at two keys a second.
All the clients run in this process, on the same cores as the hall. At the end they all quit at once.
"""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import asyncssh

from parlour.games import NAMES, find_game
from parlour.store.scores import Scores
from tests.tmux import environment, until

COMMANDS = ("worm", "robots --guard", "dots 5 5 1", "robots --guard")


class Player:
    def __init__(self, number):
        self.name, self.command = f"p{number}", COMMANDS[number % 4]
        self.rng = random.Random(number)
        self.delays, self.endings, self.seen = [], 0, b""
        self.arrived = asyncio.Event()

    async def connect(self, port):
        key = asyncssh.generate_private_key("ssh-ed25519")
        self.link = await asyncssh.connect(
            "127.0.0.1",
            port,
            username=self.name,
            client_keys=[key],
            known_hosts=None,
            config=None,
            agent_path=None,
        )
        self.process = await self.link.create_process(
            self.command, term_type="xterm", term_size=(80, 24), encoding=None
        )
        self.reader = asyncio.create_task(self.read())
        await self.until(b"quit")

    async def read(self):
        while data := await self.process.stdout.read(65536):
            self.seen += data
            self.arrived.set()

    async def until(self, *signs):
        while not (self.seen and any(sign in self.seen for sign in signs)):
            self.arrived.clear()
            await self.arrived.wait()

    async def press(self, key, sign=b""):
        """Time a key until the screen answers with the sign, or with anything."""
        if b"leave" in self.seen:  # the end screen
            self.endings += 1
            key, sign = "\r", b"quit"
        self.seen, began = b"", time.perf_counter()
        self.process.stdin.write(key.encode())
        await self.until(sign, b"leave")
        self.delays.append(time.perf_counter() - began)

    async def play(self, seconds):
        end, count = time.monotonic() + seconds, 0
        while time.monotonic() < end:
            await asyncio.sleep(self.rng.uniform(0.25, 0.75))
            count += 1
            if self.command == "worm" and count % 4:
                # A turn shows only at the next step, so it is the pause key that is timed.
                self.process.stdin.write(b"lj"[count % 2 :][:1])
            elif self.command == "worm":
                await self.press("p", b"PAUSED")
                self.process.stdin.write(b"p")
            elif self.command.startswith("dots"):
                await self.press("s" if count % 4 else " ")
                self.process.stdin.write(self.rng.choice("hjkl").encode() * (count % 4 == 0))
            elif b"fatal" in self.seen:
                await self.press("t")
            else:
                await self.press(".")

    async def leave(self):
        self.endings += 1
        with suppress(OSError):
            self.process.stdin.write(b"QQ" if self.command.startswith("dots") else b"qq")
        await self.reader
        self.link.close()


def megabytes(pid):
    return int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


async def fill(home, port, server, count, seconds):
    players = [Player(number) for number in range(count)]
    for first in range(0, count, 10):
        await asyncio.gather(*(player.connect(port) for player in players[first : first + 10]))
    await asyncio.gather(*(player.play(seconds) for player in players))
    pids = [server, *(link.name.split()[-1] for link in (home / "live").iterdir())]
    memory = sum(map(megabytes, pids)) / count
    await asyncio.gather(*(player.leave() for player in players))
    kept = sum(career.played for name in NAMES for career in Scores(home).careers(find_game(name)))
    delays = [delay * 1000 for player in players for delay in player.delays]
    slow = quantiles(delays, n=100)[98]
    print(
        f"{count} players: {len(delays)} keys, median {median(delays):.1f} ms, 99th percentile {slow:.1f} ms;"
        f" {memory:.1f} MB (PSS) a player, the server included;"
        f" {kept} scores kept of {sum(player.endings for player in players)}"
    )
    return slow


def measure(count, seconds):
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        home = Path(folder)
        command = [
            "parlour",
            "serve",
            "--port",
            "0",
            "--folder",
            home,
            "--players",
            "999",
            "--per-address",
            "999",
        ]
        with subprocess.Popen(command, env=environment(home), stderr=log) as server:
            try:
                port = int(until(lambda: re.search(r"ssh -p (\d+)", (home / "log").read_text()))[1])
                return asyncio.run(
                    asyncio.wait_for(fill(home, port, server.pid, count, seconds), seconds + 180)
                )
            finally:
                server.terminate()


def main(count=200, seconds=60):
    alone = measure(4, seconds)
    print(f"99th percentile, full beside nearly empty: {measure(count, seconds) / alone:.1f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
