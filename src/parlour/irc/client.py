"""The bot's life on a network once it is registered: channels, nicks and conversation."""

import asyncio
import logging
from typing import Any

from parlour import __version__
from parlour.irc.bot import Bot
from parlour.irc.config import CHANNEL
from parlour.irc.connection import Connection, Link
from parlour.irc.outbox import LONGEST_LANE, split

MOST_INVITED = 100
_MOST_HELD = 100
_JOINS_A_LINE = 10
_SAVE_DELAY = 0.02  # seconds
# A line holds 512 bytes as others receive it, after ":nick!user@host", whose host may change unseen.
_LINE = 512 - len(":!~@ PRIVMSG  :\r\n") - 64
_CANNOT_JOIN = (403, 405, 471, 473, 474, 475, 476, 477, 479, 489)


class Client(Connection):
    HANDLED = Connection.HANDLED.union(
        ("PRIVMSG", "NICK", "QUIT", "JOIN", "PART", "KICK", "INVITE", 5, 303, 376, 422), _CANNOT_JOIN
    )

    def __init__(self, bot: Bot, link: Link, invited: set[str]) -> None:
        """`invited` outlives the connection."""
        super().__init__(bot.server, link)
        self._bot = bot
        self._invited = invited
        self._keys: dict[str, tuple[str, str]] = {}  # the configured channels, as written and with their keys
        self._absent: dict[str, tuple[str, str]] = {}  # those that are still to be joined
        self._barred: set[str] = set()  # those of which the log has been told
        self._held: dict[str, tuple[str, str, list[str]]] = {}  # by nick: former nick, origin, lines
        self._saving: asyncio.TimerHandle | None = None

    def keep_up(self) -> None:
        self._held.clear()  # whoever left before the server answered
        if not self._is_me(self.server.nick):
            self.send("NICK", self.server.nick)
        self._join(list(self._absent.values()))

    def _save_soon(self) -> None:
        """Replies leave before the disk is touched, and moves that come together are written together."""
        self._saving = self._saving or asyncio.get_running_loop().call_later(_SAVE_DELAY, self._save)

    def _save(self) -> None:
        self._saving = None
        self._bot.save()

    def _is_me(self, nick: str) -> bool:
        return self._bot.fold(nick) == self._bot.fold(self.nickname)

    async def on_raw_005(self, message: Any) -> None:
        for feature in message.params:
            if feature.startswith("CASEMAPPING="):
                self._bot.casemapping = feature.removeprefix("CASEMAPPING=")

    # Channels

    async def on_raw_376(self, message: Any) -> None:
        """The end of the welcome."""
        if self.registered:
            self._keys = {self._bot.fold(name): (name, key) for name, key in self.server.channels.items()}
            self._absent = self._keys.copy()
            self._join([*self._absent.values(), *((name, "") for name in self._invited)])

    on_raw_422 = on_raw_376

    def _join(self, channels: list[tuple[str, str]]) -> None:
        channels.sort(key=lambda channel: not channel[1])  # keys pair with the first names
        while channels:
            batch = channels[:_JOINS_A_LINE]
            while len(batch) > 1 and sum(len(f"{name},{key},".encode()) for name, key in batch) > _LINE:
                batch.pop()
            names, keys = (",".join(filter(None, column)) for column in zip(*batch, strict=True))
            self.send("JOIN", *filter(None, (names, keys)))
            del channels[: len(batch)]

    async def on_raw_join(self, message: Any) -> None:
        if self._is_me(_nick(message)):
            channel = self._bot.fold(message.params[0])
            self._absent.pop(channel, None)
            self._barred.discard(channel)
            self.log(logging.INFO, f"joined {message.params[0]}")

    async def on_raw_403(self, message: Any) -> None:
        channel = self._bot.fold(message.params[1])
        if channel in self._invited or (channel in self._absent and channel not in self._barred):
            self.log(logging.WARNING, f"cannot join {message.params[1]}: {message.params[-1]}")
        self._invited.discard(channel)
        if channel in self._absent:
            self._barred.add(channel)

    on_raw_405 = on_raw_471 = on_raw_473 = on_raw_474 = on_raw_475 = on_raw_403
    on_raw_476 = on_raw_477 = on_raw_479 = on_raw_489 = on_raw_403

    async def on_raw_kick(self, message: Any) -> None:
        name, victim = message.params[:2]
        if self._is_me(victim):
            self._thrown_out(name, f"kicked from {name} by {_nick(message)}")

    async def on_raw_part(self, message: Any) -> None:
        """The bot never leaves of its own accord: this is an operator's REMOVE."""
        if self._is_me(_nick(message)):
            self._thrown_out(message.params[0], f"removed from {message.params[0]}")

    def _thrown_out(self, name: str, how: str) -> None:
        self.log(logging.WARNING, how)
        channel = self._bot.fold(name)
        if "AUTO-REJOIN" not in self.server.options:
            self._invited.discard(channel)
            return
        if channel in self._keys:
            self._absent[channel] = self._keys[channel]
        self._join([self._keys.get(channel, (name, ""))])

    async def on_raw_invite(self, message: Any) -> None:
        guest, name = message.params[:2]
        welcome = "JOIN-INVITE" in self.server.options and self.outbox.has_room("")
        if not (welcome and self._is_me(guest) and CHANNEL.fullmatch(name)):
            return
        channel = self._bot.fold(name)
        if channel not in self._keys:
            if len(self._invited) >= MOST_INVITED:
                self.log(logging.WARNING, f"not joining {name}: already invited to {MOST_INVITED} channels")
                return
            self._invited.add(channel)
        self._join([self._keys.get(channel, (name, ""))])

    # Nicks

    async def on_raw_nick(self, message: Any) -> None:
        old, (new, *_) = _nick(message), message.params
        if self._is_me(old):
            self.nickname = new
            self.log(logging.INFO, f"now known as {new}")
            return
        self._bot.rename(old, new)
        self._save_soon()
        await self.on_raw_quit(message)

    async def on_raw_quit(self, message: Any) -> None:
        """Take our own nick back as soon as its holder lets go."""
        freed = self._bot.fold(_nick(message)) == self._bot.fold(self.server.nick)
        if freed and self.outbox.has_room(""):
            self.send("NICK", self.server.nick)

    async def on_raw_303(self, message: Any) -> None:
        """Who is online, of the two nicks that `_hear_private` asked about."""
        online = self._bot.fold(message.params[1]).split()
        for nick in self._held.keys() & online:
            former, origin, lines = self._held.pop(nick)
            if former not in online:
                self._bot.rename(former, nick)
            for text in lines:
                self._answer(origin, self.nickname, text)

    # Conversation

    async def on_raw_privmsg(self, message: Any) -> None:
        target, text = message.params
        nick = _nick(message)
        if not nick or self._is_me(nick):
            return
        if text.startswith("\x01"):
            self._answer_ctcp(message.source, text.strip("\x01").upper())
        elif CHANNEL.fullmatch(target):
            self._answer(message.source, target, text)
        elif self._is_me(target):
            self._hear_private(message.source, text)

    def _hear_private(self, origin: str, text: str) -> None:
        """A nick change is announced only to those who share a channel. So when a game was played from this
        user@host under another nick, ask whether that nick has gone before handing the game over."""
        nick = self._bot.fold(origin.partition("!")[0])
        if nick in self._held:
            if len(lines := self._held[nick][2]) < LONGEST_LANE:
                lines.append(text)
        elif not (former := self._bot.former_nick(origin)):
            self._answer(origin, self.nickname, text)
        elif self.outbox.has_room(_lane(origin)) and len(self._held) < _MOST_HELD:
            self._held[nick] = former, origin, [text]
            self.send("ISON", f"{former} {nick}", lane=_lane(origin))

    def _answer(self, origin: str, target: str, text: str) -> None:
        private = target == self.nickname
        lane = _lane(origin) if private else self._bot.fold(target)
        if not self.outbox.has_room(lane):
            return
        if reply := self._bot.hear(origin, target, text):
            listener = origin.partition("!")[0] if private else target
            room = _LINE - len(f"{self.nickname}{self.server.user}{listener}".encode())
            for piece in split(reply, max(room, 4)):
                self.send("PRIVMSG", listener, piece, lane=lane)
        self._save_soon()

    def _answer_ctcp(self, origin: str, query: str) -> None:
        reply = {"VERSION": f"Parlour {__version__}", **self.server.ctcp}.get(query)
        if reply and self.outbox.has_room("ctcp"):
            self.send("NOTICE", origin.partition("!")[0], f"\x01{query} {reply}\x01", lane="ctcp")


def _nick(message: Any) -> str:
    return str(message.source or "").partition("!")[0]


def _lane(origin: str) -> str:
    """Private replies queue by user@host, so that a new nick is not a new place in the queue."""
    return origin.rpartition("!")[2]
