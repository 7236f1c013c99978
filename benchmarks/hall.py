"""A full hall beside a nearly empty one, on 127.0.0.1: python -m benchmarks.hall [SECONDS [PLAYERS...]]

Players arrive a hundred at once. A quarter steer the worm, a quarter play dots and half play robots, each at
two keys a second. At each size they are timed twice: as they are, and while ten more of them play level 3.
All the clients run in this process, on the same cores as the hall. At the end they all quit at once.
Then 300 arrive at once in an empty hall. All of that is done for release 1.1.0 too.
"""

import asyncio
import gc
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path
from statistics import median, quantiles

import asyncssh

from benchmarks.release import both_versions
from parlour.games import NAMES, find_game
from parlour.hall import presence
from parlour.store.scores.store import Scores
from tests.tmux import BIN, environment, until

COMMANDS = ("worm", "robots --guard", "dots 5 5 1", "robots --guard")
EXPERT = "dots 5 5 3"
EXPERTS = range(10, 50, 4)  # the numbers of the ten dots players who have chosen level 3
SIZES = (4, 300, 400, 500)
AT_ONCE = 100
RUSH = 300
TIMEOUT = 120  # seconds for a game to start or to end
UNANSWERED = 5  # seconds after which a key is given up, and counted as having taken that long
PLAYING, OVER, ASKING = b"quit", b"leave", b"End the game?"  # words that tell the screens apart


class Player:
    def __init__(self, number):
        self.name = f"p{number}"
        self.command = EXPERT if number in EXPERTS else COMMANDS[number % len(COMMANDS)]
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.rng = random.Random(number)
        self.delays = []
        self.endings = 0
        self.turns = 0
        self.seen = b""
        self.arrived = asyncio.Event()

    async def connect(self, port):
        """Return the seconds until the game was on the screen."""
        began = time.perf_counter()
        self.link = await asyncssh.connect(
            "127.0.0.1",
            port,
            username=self.name,
            client_keys=[self.key],
            known_hosts=None,
            config=None,
            agent_path=None,
        )
        self.process = await self.link.create_process(
            self.command, term_type="xterm", term_size=(80, 24), encoding=None
        )
        self.reader = asyncio.create_task(self.read())
        await self.until(PLAYING)
        return time.perf_counter() - began

    async def read(self):
        while data := await self.process.stdout.read(65536):
            self.seen += data
            self.arrived.set()
        self.seen += OVER
        self.arrived.set()

    async def until(self, *signs, seconds=TIMEOUT):
        async with asyncio.timeout(seconds):
            while not (self.seen and any(sign in self.seen for sign in signs)):
                self.arrived.clear()
                await self.arrived.wait()

    def type(self, keys):
        self.process.stdin.write(keys.encode())

    async def press(self, key, sign=b""):
        """Time a key until the screen answers with the sign, or with anything."""
        if OVER in self.seen:
            self.endings += 1
            key, sign = "\r", PLAYING
        self.seen = b""
        began = time.perf_counter()
        self.type(key)
        try:
            await self.until(sign, OVER, seconds=UNANSWERED)
        except TimeoutError:
            self.type("\x0c")  # a whole screen, to learn what is on it
        self.delays.append(time.perf_counter() - began)

    async def play(self, seconds, experts_move):
        self.delays = []
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self.rng.uniform(0.25, 0.75))
            self.turns += 1
            if self.command == "worm":
                await self.steer()
            elif self.command.startswith("dots"):
                await self.draw(may_move=experts_move or self.command != EXPERT)
            else:
                await self.press("t" if b"fatal" in self.seen else ".")

    async def steer(self):
        """A turn shows only at the next step, so it is the pause key that is timed."""
        if self.turns % 4:
            self.type("j" if self.turns % 2 else "l")
        else:
            await self.press("p", b"PAUSED")
            self.type("p")

    async def draw(self, may_move):
        if may_move and self.turns % 4 == 0:
            self.type(" " + self.rng.choice("hjkl"))  # not timed: out of turn it changes nothing
        else:
            await self.press("s")

    async def leave(self):
        self.endings += 1
        if OVER not in self.seen:
            self.type("Q" if self.command.startswith("dots") else "q")
            await self.until(OVER, ASKING)
        if OVER not in self.seen:
            self.type("\r")
            await self.until(OVER)
        with suppress(OSError):
            self.type("\x03")
        await self.reader
        self.link.close()


def _proc(pid, name):
    """A file of /proc, or nothing if the process has just ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""


def family(pid):
    """A process and all its descendants."""
    threads = glob("*", root_dir=f"/proc/{pid}/task")
    children = [child for thread in threads for child in _proc(pid, f"task/{thread}/children").split()]
    return [pid, *(each for child in children for each in family(int(child)))]


def megabytes(pid):
    return sum(map(int, re.findall(r"\nPss:\s+(\d+)", _proc(pid, "smaps_rollup")))) / 1024


def cpu_seconds(pids):
    """User and system time, with that of the children that they have waited for."""
    ticks = (tick for pid in pids for tick in _proc(pid, "stat").rpartition(")")[2].split()[11:15])
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


async def time_keys(home, server, players, seconds, experts_move):
    """Print a line of figures, and return the 99th percentile."""
    visitors = [visitor.pid for visitor in presence.visitors(home)]
    parties = {"hall": [server], "games": visitors, "clients": [os.getpid()]}
    before = {party: cpu_seconds(pids) for party, pids in parties.items()}
    began = time.monotonic()
    await asyncio.gather(*(player.play(seconds, experts_move) for player in players))
    took = time.monotonic() - began
    if dropped := sum(player.reader.done() for player in players):
        sys.exit(f"{len(players)} players are too many: {dropped} were dropped")
    cores = [f"{party} {(cpu_seconds(pids) - before[party]) / took:.2f}" for party, pids in parties.items()]
    memory = sum(map(megabytes, family(server))) / len(players)
    delays = [delay * 1000 for player in players for delay in player.delays]
    slow = quantiles(delays, n=100, method="inclusive")[98]
    print(
        f"{len(players)} players{', ten at level 3' if experts_move else ''}: {len(delays)} keys,"
        f" {sum(delay >= UNANSWERED * 1000 for delay in delays)} unanswered,"
        f" median {median(delays):.1f} ms, 99th percentile {slow:.1f} ms;"
        f" {memory:.1f} MB (PSS) each, with the hall's own; cores: {', '.join(cores)}"
    )
    return slow


async def arrive(port, players, size):
    waits = []
    while len(players) < size:
        crowd = [Player(number) for number in range(len(players), min(len(players) + AT_ONCE, size))]
        waits += await asyncio.gather(*(player.connect(port) for player in crowd))  # a drop ends the run
        players += crowd
    print(f"{len(waits)} arrived, none dropped; the longest wait for a game was {max(waits):.2f} s")
    gc.freeze()  # the clients' own collections are not the hall's delay


async def fill(home, port, server, seconds, sizes):
    players, slow = [], []
    for size in sizes:
        await arrive(port, players, size)
        slow.append(await time_keys(home, server, players, seconds, experts_move=False))
        if size > EXPERTS[-1]:
            await time_keys(home, server, players, seconds, experts_move=True)
    await asyncio.gather(*(player.leave() for player in players))
    kept = sum(career.played for name in NAMES for career in Scores(home).careers(find_game(name)))
    print(f"{kept} scores kept of {sum(player.endings for player in players)}")
    ratios = (f"{size} players {each / slow[0]:.1f}x" for size, each in zip(sizes, slow, strict=True))
    print(f"99th percentile, beside the first size: {', '.join(ratios)}")


async def rush(port):
    crowd = [Player(number) for number in range(RUSH)]
    before = time.process_time()
    waits = await asyncio.gather(*(player.connect(port) for player in crowd))
    print(
        f"{RUSH} at once were all playing after {max(waits):.2f} s, and half after {median(waits):.2f} s;"
        f" the clients took {time.process_time() - before:.2f} s of processor time"
    )


@contextmanager
def running_hall(players, *flags, announcement, programs=BIN, prepare=lambda home: None):
    """Its folder, its process's number, and what the pattern `announcement` finds in its log."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        home = Path(folder)
        (home / "hall.toml").write_text(f"players = {players}\nper_address = {players}\n")
        prepare(home)
        command = [programs / "parlour", "serve", "--port", "0", "--folder", home, *flags]
        with subprocess.Popen(command, env=environment(home), stderr=log) as server:
            try:
                yield home, server.pid, until(lambda: re.search(announcement, (home / "log").read_text()))[1]
            finally:
                server.terminate()


def ssh_hall(players, **settings):
    return running_hall(players, announcement=r"ssh -p (\d+)", **settings)


def main(seconds=20, *sizes):
    sizes = sorted(set(sizes or SIZES))
    for version, programs in both_versions().items():
        print(version)
        with ssh_hall(sizes[-1], programs=programs) as (home, server, port):
            asyncio.run(fill(home, int(port), server, seconds, sizes))
        with ssh_hall(RUSH, programs=programs) as (_, _, port):
            asyncio.run(rush(int(port)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
