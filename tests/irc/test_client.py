"""What no sound server will do on request: a scripted one on 127.0.0.1 does it."""

import asyncio
import base64
import contextlib
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.irc import connection, network
from parlour.irc.archive import Archive
from parlour.irc.channels import MOST_INVITED
from parlour.irc.config import Config, Server
from parlour.irc.connection import ConnectionSettings
from parlour.irc.outbox import BURST
from parlour.irc.settings import IrcSettings
from parlour.irc.vocabulary import Vocabularies, Vocabulary

WELCOME = ":s 001 hangman :hello", ":s 376 hangman :end"


class Peer:
    """The server's end of one connection."""

    def __init__(self, reader, writer):
        self._reader, self.writer = reader, writer

    def send(self, *lines):
        for line in lines:
            self.writer.write((line if isinstance(line, bytes) else line.encode()) + b"\r\n")

    async def until(self, start):
        """The lines up to the first that starts so."""
        lines = []
        while not lines or not lines[-1].startswith(start):
            line = await self._reader.readuntil(b"\r\n")
            assert len(line) <= 512
            assert not set(line[:-2]) & set(b"\r\n\0")
            lines.append(line[:-2].decode())
        return lines

    async def answers(self, *lines):
        self.send(*lines, "PING :done")
        return (await self.until("PONG :done"))[:-1]


def play(script, connection_settings=None, **server_settings):
    """Run `script(accept)` against the bot. Unless `connection_settings` are given, it has no throttle."""

    async def main():
        peers, everyone = asyncio.Queue(), []

        def arrive(*streams):
            everyone.append(Peer(*streams))
            peers.put_nowait(everyone[-1])

        async def accept(*lines):
            peer = await peers.get()
            await peer.until("USER")
            peer.send(*lines)
            return peer

        async with await asyncio.start_server(arrive, "127.0.0.1", 0) as listener, asyncio.timeout(20):
            server = Server("test", *listener.sockets[0].getsockname(), **server_settings)
            chosen = IrcSettings(
                Config(),
                Vocabularies(Vocabulary(["sky"])),
                {"test": connection_settings or ConnectionSettings(rate=1e9)},
            )
            task = asyncio.create_task(network.Network(server, chosen, Archive(None)).run())
            try:
                await script(accept)
            finally:
                task.cancel()
                for peer in everyone:
                    peer.writer.close()
            with contextlib.suppress(asyncio.CancelledError):
                return await task

    return asyncio.run(main())


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(network, "_FIRST_WAIT", 0.01)


def test_a_silent_link_is_pinged_and_then_replaced():
    async def script(accept):
        first = await accept(*WELCOME)
        await first.until("PING")
        second = await accept(*WELCOME)
        assert await second.until("JOIN") == ["JOIN :#a"]

    play(script, ConnectionSettings(rate=1e9, silence_timeout=0.2), channels={"#a": ""})


def test_a_server_that_never_registers_the_bot_is_left(caplog):
    async def script(accept):
        await accept()
        await accept()
        assert "does not answer" in caplog.text

    play(script, ConnectionSettings(silence_timeout=0.1))


def test_the_waits_double_up_to_a_limit(monkeypatch, caplog):
    monkeypatch.setattr(network, "_LONGEST_WAIT", 0.04)

    async def script(accept):
        for _ in range(5):
            await accept("ERROR :too many connections")

    play(script)
    assert [message.split()[-2] for message in caplog.messages[:4]] == ["0.01", "0.02", "0.04", "0.04"]


def test_the_nick_and_a_barred_channel_are_tried_again(caplog):
    async def script(accept):
        peer = await accept(":s 433 * hangman :in use")
        assert await peer.until("NICK") == ["NICK :hangman_"]
        peer.send(":s 001 hangman_ :hello", ":s 422 hangman_ :no motd")
        await peer.until("JOIN")
        for _ in range(2):
            peer.send(":s 474 hangman_ #a :banned")
            assert (await peer.until("JOIN"))[-2:] == ["NICK :hangman", "JOIN #a :key"]
        assert caplog.text.count("cannot join #a: banned") == 1

    play(script, ConnectionSettings(rate=1e9, silence_timeout=0.2), channels={"#a": "key"})


def test_a_login_that_once_worked_is_tried_again():
    async def script(accept):
        first = await accept(":s CAP * ACK :sasl", "AUTHENTICATE +")
        pieces = [line.partition(":")[2] for line in await first.until("AUTHENTICATE :+")]
        assert base64.b64decode(pieces[1]) == b"\0me\0" + b"p" * 296  # just one full piece
        first.send(":s 903 * :in", *WELCOME, "ERROR :restarting")
        await accept(":s CAP * NAK :sasl")
        await accept()

    assert play(script, ConnectionSettings(rate=1e9, account="me", password="p" * 296)) is None


def test_pong_jumps_the_queue():
    async def script(accept):
        peer = await accept(*WELCOME)
        assert len(await peer.answers(*[":jean!u@h PRIVMSG #a :!hangman"] * 50)) == BURST

    play(script, ConnectionSettings(rate=0.001))


@pytest.mark.parametrize(
    ("mapping", "games"), [("ascii", 4), ("rfc1459-strict", 3), ("strict-rfc1459", 3), ("rfc1459", 2)]
)
def test_names_compare_by_the_casemapping(mapping, games):
    async def script(accept):
        peer = await accept(*WELCOME, f":s 005 hangman CASEMAPPING={mapping} :are supported")
        names = "#a[", "#a{", "#A[", "#a^", "#a~"
        replies = await peer.answers(*(f":j!u@h PRIVMSG {name} :!hangman" for name in names))
        assert "".join(replies).count("started") == games

    play(script)


def test_its_own_lines_are_not_answered():
    async def script(accept):
        peer = await accept(*WELCOME)
        assert await peer.answers(":HangMan!u@h PRIVMSG #a :!hangman", ":j!u@h PRIVMSG $* :!hangman") == []

    play(script)


def test_many_channels_are_joined_in_few_lines_with_their_keys():
    channels = {f"#{'é' * (n % 90)}{n}": f"key{n}" * (n % 2) for n in range(200)}

    async def script(accept):
        lines = await (await accept(*WELCOME)).answers()
        joined = {}
        for line in lines:
            names, keys = (part.split(",") for part in [*line.replace(":", "").split()[1:], ""][:2])
            joined.update(zip(names, keys + [""] * len(names), strict=False))
        assert joined == channels
        assert len(lines) < 100

    play(script, channels=channels)


def test_a_forced_part_counts_as_a_kick():
    async def script(accept):
        peer = await accept(*WELCOME)
        await peer.until("JOIN")
        peer.send(":hangman!u@h JOIN #a")
        assert await peer.answers(":j!u@h PART #a", ":hangman!u@h PART #A :requested") == ["JOIN #a :key"]

    play(script, channels={"#a": "key"}, options={"AUTO-REJOIN"})


def test_invitations_are_bounded_and_outlast_the_connection():
    async def script(accept):
        peer = await accept(*WELCOME)
        invitations = [
            f":j!u@h INVITE hangman :{name}" for name in ["0", "#a,0", *(f"#{n}" for n in range(150))]
        ]
        assert await peer.answers(*invitations) == [f"JOIN :#{n}" for n in range(MOST_INVITED)]
        peer.send("ERROR :restarting")
        assert "".join(await (await accept(*WELCOME)).answers()).count("#") == MOST_INVITED

    play(script, options={"JOIN-INVITE"})


def test_a_dead_link_is_noticed_after_twice_the_patience(monkeypatch):
    """The naps are added up on a clock of their own, since a busy machine makes each of them longer."""
    now = 0.0

    async def nap(seconds):
        nonlocal now
        now += seconds

    async def main():
        watched = connection.IrcConnection(Server("test"), ConnectionSettings())
        watched.registered, watched._heard_at, watched._wire = True, 1, Mock()
        monkeypatch.setattr(connection, "time", Mock(monotonic=lambda: now))
        monkeypatch.setattr(connection, "asyncio", Mock(sleep=nap))
        await watched._watch_for_silence()
        assert [call[0] for call in watched._wire.method_calls] == ["write", "cut"]

    asyncio.run(main())
    assert now == 1 + 120


def test_history_is_told_by_the_servers_clock_and_not_by_ours():
    def line(second, target):
        return f"@time=2001-01-01T00:00:{second}.000Z :j!u@h PRIVMSG {target} :!hangman"

    async def script(accept):
        peer = await accept(":s CAP * LS * :server-time x=y", ":s CAP * LS :account-tag")
        assert await peer.until("CAP") == ["CAP REQ :server-time account-tag"]
        peer.send(":s CAP * ACK :server-time account-tag")
        assert await peer.until("CAP") == ["CAP :END"]
        peer.send(f"@time=2001-01-01T00:00:10.000Z {WELCOME[0]}")
        peer.send("@time=2001-01-01T00:00:20.000Z :hangman!u@h JOIN #a")
        assert await peer.answers(line("09", "hangman"), line(19, "#a")) == []
        assert len(await peer.answers(line(11, "hangman"), line(20, "#a"))) == 2

    play(script)


def test_replies_that_wait_behind_a_refused_one_are_taken_back_with_it():
    async def script(accept):
        peer = await accept(*WELCOME)
        sent = await peer.answers(*[":j!u@h PRIVMSG #a :!hangman"] * 10)
        peer.send(*[":s 404 hangman #a :moderated"] * len(sent), ":j!u@h PRIVMSG #a :!hangman")
        assert "started" in (await peer.until("PRIVMSG"))[0]

    play(script, ConnectionSettings(rate=2))


def test_an_unknown_objection_is_logged_once(caplog):
    async def script(accept):
        peer = await accept(*WELCOME)
        await peer.answers(*[":s 465 hangman :you are banned", ":s 999 hangman #a :closed"] * 2)
        assert caplog.messages == [
            "test: the server says: 465 you are banned",
            "test: cannot join #a: closed",
        ]

    play(script, channels={"#a": ""})


# Not ERROR, which is meant to end the connection.
_COMMANDS = "PING PONG PRIVMSG QUIT JOIN PART KICK INVITE FAIL 005 303 353 366 376 404 433 470 474 904"
_LINES = st.one_of(
    st.binary(max_size=20),
    st.builds(
        lambda source, command, words: b" ".join([source + command.encode(), *words]),
        st.sampled_from([b"", b":", b":j!u@h ", b":hangman!u@h ", b":a!b!c@d@e ", b":\xff\r!u@h ", b":* "]),
        st.sampled_from(_COMMANDS.split()),
        st.lists(
            st.sampled_from([b"#a", b"hangman", b":!hangman", b":s", b":\xe9\rQUIT", b":", b"\0"]), max_size=3
        ),
    ),
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(_LINES, min_size=20, max_size=40))
def test_malformed_lines_do_no_harm(lines):
    async def script(accept):
        peer = await accept(*WELCOME)
        sent = await peer.answers(*lines, b"", b"x" * 200_000, b":j!u@h NICK", b":j!u@h NICK :a b")
        assert not any(line.startswith("QUIT") for line in sent)
        assert "started" in (await peer.answers(":jo!v@h PRIVMSG #new :!hangman"))[0]

    play(script, options={"JOIN-INVITE", "AUTO-REJOIN"})
