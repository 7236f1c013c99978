"""The IRC bot on real servers: reply time beside a bare echo, memory in 500 channels, and a flood.

Needs Linux, ngircd and inspircd. Everything stays on 127.0.0.1.
"""

import itertools
import multiprocessing
import re
import statistics
import string
import tempfile
import threading
import time
from pathlib import Path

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


def _start(folder, port, channels, *arguments):
    (folder / "irccd.conf").write_text('plugin hangman { config { collaborative "false"; } }')
    return BotProcess(
        folder, f"{HOST}:{port}", *channels, "--no-tls", "--config", folder / "irccd.conf", *arguments
    )


def reply_time(folder):
    with Ngircd() as server, _start(folder, server.port, ["#game"], *LIFTED) as bot:
        bot.logs("joined")
        jean = Person(server.port, "jean", "#game", "#echo")
        peer = multiprocessing.Process(target=_echo, args=[server.port], daemon=True)
        peer.start()
        jean.expect(":echo!")
        lines, echoes, replies = _game(), [], []
        for _ in range(ROUNDS):  # in turns, so that both meet the same load on the machine
            batch = list(itertools.islice(lines, EXCHANGES))
            echoes += [_time(jean, "#echo", text, "echo") for text in batch]
            replies += [_time(jean, "#game", text, "hangman") for text in batch]
        peer.kill()
    echo, reply = statistics.median(echoes), statistics.median(replies)
    print(
        f"median reply {reply * 1e6:.0f} us, bare echo {echo * 1e6:.0f} us: {reply / echo:.2f}x (target 3x)"
    )


def memory(folder):
    channels = [f"#room{number}" for number in range(CHANNELS)]
    with Ngircd() as server, _start(folder, server.port, channels, *LIFTED) as bot:
        bot.logs("joined", CHANNELS)
        jean = Person(server.port, "jean", *channels)
        for letter in string.ascii_lowercase:
            for text in ("!hangman", letter):
                for channel in channels:
                    _time(jean, channel, text, "hangman")
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]
    print(f"{CHANNELS} channels playing: peak resident memory {int(peak) * 1024 / 1e6:.1f} MB (target 50 MB)")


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
