"""The bot's life on a network: which lines reach the game, and what to do when the server sends an error."""

import logging
import time
from typing import NamedTuple

from irctokens.line import Line

from parlour import __version__
from parlour.irc.bot import Bot, Said
from parlour.irc.channels import Channels
from parlour.irc.config import CHANNEL
from parlour.irc.connection import ConnectionSettings, IrcConnection
from parlour.irc.outbox import LONGEST_LANE

_MOST_HELD = 100  # players, or channels, whose lines wait for an answer from the server
_LONGEST_HOST = 64
# A line holds 512 bytes as others receive it, after ":nick!user@host", whose host may change unseen.
_LINE = 512 - len(":!~@ PRIVMSG  :\r\n") - _LONGEST_HOST
_OPERATOR_PREFIXES = "!~&@%"  # before a nick, the signs of those who run a channel, down to the half-operator
_REPEAT_AFTER = 3600  # seconds before the log has the same error again
_FIRST_ERROR = 400  # the numerics below it are all good news
# The numerics by which servers refuse a PRIVMSG: muted, moderated, no colours, no account, not accepted.
_UNDELIVERED = ("404", "408", "415", "477", "486", "489", "531", "716")


class _Newcomer(NamedTuple):
    """Someone in private who may be an earlier player under a new nick."""

    former_nick: str
    lines: list[Said]


class Client(IrcConnection):
    def __init__(self, bot: Bot, settings: ConnectionSettings, invited: set[str]) -> None:
        """The caller owns the set `invited`, so that invitations outlive the connection."""
        super().__init__(bot.server, settings)
        self._bot = bot
        self._user = bot.server.user  # a reload does not change it on this connection
        self._channels = Channels(self, bot.fold, invited)
        self._features: dict[str, str] = {}  # what the server says of itself in 005
        self._welcomed = False
        self._connected_at = ""  # by the server's clock
        self._replaying: set[str] = set()  # channels whose history may still be coming in
        self._newcomers: dict[str, _Newcomer] = {}  # by nick, until ISON is answered
        self._stops: dict[str, list[Said]] = {}  # by channel, until NAMES is answered
        self._logged_errors: dict[str, float] = {}  # with the time at which each was logged

    def reconfigure(self) -> None:
        """Follow the bot's new settings."""
        self.server = self._bot.server
        if self._welcomed:
            self._channels.sync()
            self._claim_nick()

    def housekeep(self) -> None:
        # Whatever the server has not answered by now, it never will.
        self._newcomers.clear()
        self._stops.clear()
        recent = time.monotonic() - _REPEAT_AFTER
        self._logged_errors = {text: when for text, when in self._logged_errors.items() if when > recent}
        self._claim_nick()
        self._channels.try_again()

    def handle(self, line: Line) -> None:
        sender = (line.source or "").partition("!")[0]
        match line.command, line.params:
            case "PRIVMSG", [target, text] if sender and not self._is_me(sender):
                self._hear(line, target, text)
            case "001", _:
                self._connected_at = _tag(line, "time")
            case "005", [_, *features, _]:
                self._note_features(features)
            case (("376" | "422"), _) if self.registered:  # the end of the welcome
                self._on_welcome()
            case "JOIN", [name, *_] if self._is_me(sender):
                self._on_join(name, _tag(line, "time"))
            case "PONG", _:
                self._replaying.clear()
            case "PART", [name, *_] if self._is_me(sender):
                self._channels.removed_from(name, f"removed from {name}")
            case "KICK", [name, victim, *_] if self._is_me(victim):
                self._channels.removed_from(name, f"kicked from {name} by {sender}")
            case "INVITE", [guest, name, *_] if self._is_me(guest) and CHANNEL.fullmatch(name):
                self._channels.invited_to(name)
            case "NICK", [new, *_]:
                self._renamed(sender, new)
            case "QUIT", _:
                self._freed(sender)
            case "303", [_, nicks]:  # the answer to ISON
                self._answer_newcomers(self._bot.fold(nicks).split())
            case "353", [*_, name, members]:  # a part of the answer to NAMES
                self._note_operators(self._bot.fold(name), members.split())
            case "366", [_, name, *_]:  # the end of the answer to NAMES
                for said in self._stops.pop(self._bot.fold(name), []):
                    self._answer(said)
            case (("433" | "900"), _):  # our nick is still taken; we are logged in
                pass
            case command, [_, *details] if details and _is_error(command):
                self._on_error(command, details)

    def _is_me(self, nick: str) -> bool:
        return self._bot.fold(nick) == self._bot.fold(self.nick)

    # Arriving

    def _note_features(self, features: list[str]) -> None:
        for feature in features:
            name, _, value = feature.partition("=")
            self._features[name] = value
        self._bot.casemapping = self._features.get("CASEMAPPING", self._bot.casemapping)

    def _on_welcome(self) -> None:
        self._welcomed = True
        bot_mode = self._features.get("BOT")
        if self._features.get("IRCD") == "ngIRCd":  # it has the mode, but does not announce it
            bot_mode = "B"
        if bot_mode:
            self.send("MODE", self.nick, f"+{bot_mode}")
        self._channels.sync()

    def _on_join(self, name: str, server_time: str) -> None:
        self._channels.joined(name, server_time)
        if not server_time and "H" in self._features.get("CHANMODES", ""):
            # This server can replay history, and does not mark it. But the replay follows the JOIN in one
            # piece, so it is over by the next PONG.
            if not self._replaying:
                self.send("PING", self.nick, lane="ping")
            self._replaying.add(self._bot.fold(name))

    def _is_history(self, line: Line, target: str) -> bool:
        """Whether a server or a bouncer is replaying a line that was said before the bot came."""
        channel = self._bot.fold(target)
        tags = line.tags or {}
        if "batch" in tags:  # of the batches that come unasked, only those of history hold messages
            return True
        # Both times are the server's, in a form that sorts as text, so our own clock may be wrong.
        if "time" in tags:
            return tags["time"] < (self._channels.joined_at(channel) or self._connected_at)
        return channel in self._replaying

    # The server's errors

    def _on_error(self, command: str, details: list[str]) -> None:
        subject, reason = details[0], details[-1]
        target = self._bot.fold(subject)
        if command == "470":
            reason = f"forwarded to {details[1]}"
        if self._channels.refused(target):
            message = f"cannot join {subject}: {reason}"
        elif command in _UNDELIVERED:
            # The replies that are waiting build on the one that was refused, so they go with it.
            for _ in range(1 + self.outbox.discard(target)):
                self._bot.take_back(target)
            message = f"cannot speak to {subject}: {reason}; guesses that get no reply do not count"
        else:
            message = f"the server says: {command} {' '.join(details)}"
        if message not in self._logged_errors:
            self._logged_errors[message] = time.monotonic()
            self.log(logging.WARNING, message)

    # Nicks

    def _claim_nick(self) -> None:
        if not self._is_me(self.server.nick):
            self.send("NICK", self.server.nick)

    def _renamed(self, old: str, new: str) -> None:
        if self._is_me(old):
            self.nick = new
            self.log(logging.INFO, f"now known as {new}")
        else:
            self._bot.rename(old, new)
            self._freed(old)

    def _freed(self, nick: str) -> None:
        """Take our own nick back as soon as its holder lets go."""
        if self._bot.fold(nick) == self._bot.fold(self.server.nick) and self.outbox.has_room(""):
            self._claim_nick()

    # Conversation

    def _hear(self, line: Line, target: str, text: str) -> None:
        if self._is_history(line, target):
            return
        said = Said(line.source or "", target, text, _tag(line, "account"))
        if text.startswith("\x01"):
            self._answer_ctcp(said.nick, text.strip("\x01").upper())
        elif not said.in_channel:
            if self._is_me(target):
                self._hear_private(said)
        elif self._is_status_message(target):
            return
        elif self._bot.needs_operator_check(said):
            self._ask_for_operators(said)
        else:
            self._answer(said)

    def _is_status_message(self, target: str) -> bool:
        """Whether a target is like `+#games`: no channel, but those who have a voice in #games."""
        return target[0] in self._features.get("STATUSMSG", "") and bool(CHANNEL.match(target[1:]))

    def _ask_for_operators(self, said: Said) -> None:
        """Hold a line until NAMES tells who the operators are. Few need it, so no member list is kept."""
        channel = self._bot.fold(said.target)
        if channel in self._stops:
            if len(self._stops[channel]) < LONGEST_LANE:
                self._stops[channel].append(said)
        elif self.outbox.has_room("names") and len(self._stops) < _MOST_HELD:
            self._stops[channel] = [said]
            self.send("NAMES", said.target, lane="names")

    def _note_operators(self, channel: str, members: list[str]) -> None:
        if channel not in self._stops:
            return
        operators = {
            self._bot.fold(member.lstrip(f"{_OPERATOR_PREFIXES}+"))
            for member in members
            if member[0] in _OPERATOR_PREFIXES
        }
        for said in self._stops[channel]:
            if self._bot.fold(said.nick) in operators:
                said.by_operator = True

    def _hear_private(self, said: Said) -> None:
        """Answer a private line, first checking whether its sender is a player under a new nick.

        A nick change is announced only to those who share a channel. So when a game was played from this
        user@host under another nick, ask whether that nick has gone before handing the game over.
        """
        nick = self._bot.fold(said.nick)
        if nick in self._newcomers:
            if len(self._newcomers[nick].lines) < LONGEST_LANE:
                self._newcomers[nick].lines.append(said)
        elif not (former := self._bot.former_nick(said)):
            self._answer(said)
        elif self.outbox.has_room(said.address) and len(self._newcomers) < _MOST_HELD:
            self._newcomers[nick] = _Newcomer(former, [said])
            self.send("ISON", f"{former} {nick}", lane=said.address)

    def _answer_newcomers(self, online: list[str]) -> None:
        for nick in self._newcomers.keys() & online:
            newcomer = self._newcomers.pop(nick)
            if newcomer.former_nick not in online:
                self._bot.rename(newcomer.former_nick, nick)
            for said in newcomer.lines:
                self._answer(said)

    def _answer(self, said: Said) -> None:
        reply_target = said.reply_target
        # Private replies queue by user@host, so that a new nick does not get a new lane.
        lane = self._bot.fold(reply_target) if said.in_channel else said.address
        if self.outbox.has_room(lane):
            room = _LINE - len(f"{self.nick}{self._user}{reply_target}".encode())
            for piece in self._bot.hear(said, room):
                self.send("PRIVMSG", reply_target, piece, lane=lane)

    def _answer_ctcp(self, nick: str, query: str) -> None:
        reply = {"VERSION": f"Parlour {__version__}", **self.server.ctcp}.get(query)
        if reply and self.outbox.has_room("ctcp"):
            self.send("NOTICE", nick, f"\x01{query} {reply}\x01", lane="ctcp")


def _tag(line: Line, name: str) -> str:
    return line.tags.get(name, "") if line.tags else ""


def _is_error(command: str) -> bool:
    return command == "FAIL" or (command.isdecimal() and int(command) >= _FIRST_ERROR)
