"""The IRC bot on real servers: reply time and memory beside those of 1.0.0, and a flood.

Needs Linux, ngircd and inspircd. Everything stays on 127.0.0.1.
"""

import itertools
import multiprocessing
import re
import statistics
import string
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.release import release_programs
from tests.irc.servers import HOST, BotProcess, Inspircd, Ngircd, Person

LIFTED = "--rate", 1e9
ROUNDS = 40
EXCHANGES = 100  # a round
CHANNELS = 500
FLOOD_SECONDS = 60


def _game():
    """Whole games, in which every line gets a reply whatever the word."""
    return itertools.cycle(["!hangman", "é", "!hangman", *"é" * 9])


def _echo(port):
    """The least that a bot can do: a blocking socket that says each line again."""
    with Person(port, "echo", "#echo") as echo:
        while True:
            echo.say("#echo", echo.expect(" PRIVMSG ").partition(" :")[2])


def _time(person, channel, text, answerer):
    began = time.perf_counter()
    person.say(channel, text)
    person.hear(answerer)
    return time.perf_counter() - began


def _pythons():
    """By the nick that each one's bot takes."""
    return {"hangman": sys.executable, "release": release_programs() / "python"}


def _start(folder, port, channels, *arguments, nick="hangman"):
    folder /= nick
    folder.mkdir()
    config = folder / "irccd.conf"
    config.write_text('plugin hangman { config { collaborative "false"; } }')
    common = "--no-tls", "--nick", nick, "--config", config
    return BotProcess(folder, f"{HOST}:{port}", *channels, *common, *arguments, python=_pythons()[nick])


def _cpu_seconds(bot):
    nanoseconds = Path(f"/proc/{bot.process.pid}/schedstat").read_text().split()[0]
    return int(nanoseconds) / 1e9


def reply_time(folder):
    with Ngircd() as server, ExitStack() as stack:
        bots = {}
        for nick in _pythons():
            bots[nick] = stack.enter_context(_start(folder, server.port, [f"#{nick}"], *LIFTED, nick=nick))
            bots[nick].logs("joined")
        waits = {nick: [] for nick in ["echo", *bots]}
        jean = Person(server.port, "jean", *(f"#{nick}" for nick in waits))
        peer = multiprocessing.Process(target=_echo, args=[server.port], daemon=True)
        peer.start()
        jean.expect(":echo!")
        cpu_before = {nick: _cpu_seconds(bot) for nick, bot in bots.items()}
        lines = _game()
        for _ in range(ROUNDS):  # in turns, so that all meet the same load on the machine
            batch = list(itertools.islice(lines, EXCHANGES))
            for nick, times in waits.items():
                times += [_time(jean, f"#{nick}", text, nick) for text in batch]
        cpu = {nick: _cpu_seconds(bot) - cpu_before[nick] for nick, bot in bots.items()}
        peer.kill()
    echo, reply, release = (statistics.median(times) for times in waits.values())
    print(
        f"median reply {reply * 1e6:.0f} us: {reply / release:.2f}x the release's (target 1x), "
        f"{reply / echo:.2f}x a bare echo of {echo * 1e6:.0f} us (target 3x); "
        f"processor time {cpu['hangman'] / cpu['release']:.2f}x the release's"
    )


def _peak_megabytes(folder, nick):
    channels = [f"#room{number}" for number in range(CHANNELS)]
    with Ngircd() as server, _start(folder, server.port, channels, *LIFTED, nick=nick) as bot:
        bot.logs("joined", CHANNELS)
        jean = Person(server.port, "jean", *channels)
        for letter in string.ascii_lowercase:
            for text in ("!hangman", letter):
                for channel in channels:
                    _time(jean, channel, text, nick)
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]
    return int(peak) * 1024 / 1e6


def memory(folder):
    ours, release = (_peak_megabytes(folder, nick) for nick in _pythons())
    print(
        f"{CHANNELS} channels playing: peak resident memory {ours:.1f} MB, "
        f"{ours / release:.2f}x the release's (target 1x)"
    )


def flood(folder):
    """The bot has its own default rate and InspIRCd's default limits. The flooder has no limits."""
    with Inspircd() as server, _start(folder, server.strict_port, ["#flood", "#calm"]) as bot:
        bot.logs("joined", 2)
        flooder, jean = Person(server.port, "flooder", "#flood"), Person(server.port, "jean", "#calm")
        end, lines, waits = time.monotonic() + FLOOD_SECONDS, _game(), []

        def pour():
            while time.monotonic() < end:
                for text in itertools.islice(lines, 20):
                    flooder.say("#flood", text)
                time.sleep(0.1)

        thread = threading.Thread(target=pour)
        thread.start()
        while time.monotonic() < end:
            waits.append(_time(jean, "#calm", "!hangman", "hangman"))
            time.sleep(len(waits) % 7 / 3)  # at all phases of the throttle
        thread.join()
        drops = bot.log.count("trying again")
    print(
        f"{FLOOD_SECONDS} s of 200 guesses a second: {drops} disconnections (target 0); another channel "
        f"waited {statistics.median(waits):.2f} s at the median and {max(waits):.2f} s at most (target 5 s)"
    )


if __name__ == "__main__":
    for measure in (reply_time, memory, flood):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))
