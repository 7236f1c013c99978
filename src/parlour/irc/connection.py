"""One connection to a server, from the handshake until it drops.

pydle connects, registers, parses and dispatches. What it lacks for a bot that runs unattended is here:
a chosen CA, a login that must succeed, a throttle, a watch on the link, and memory that does not grow.
"""

import asyncio
import base64
import contextlib
import logging
import os
import re
import secrets
import ssl
from dataclasses import dataclass, field
from typing import Any

import pydle
from pydle.features.rfc1459.parsing import RFC1459Message

from parlour.core.text import printable
from parlour.irc.config import Server
from parlour.irc.outbox import Outbox

_SASL_PIECE = 400  # characters
_MOST_NICKS = 10  # tried while registering
_LINE_BREAK = re.compile(rb"[\r\n\0]")

_log = logging.getLogger(__name__)


class Dropped(Exception):
    """The connection is over. The next may do better."""


class Refused(Dropped):
    """The server and the operator disagree about a certificate, a password or a nick."""


@dataclass
class Link:
    """How to talk to a server: what irccd.conf has no words for."""

    tls: ssl.SSLContext | None = None
    rate: float = 1  # lines a second
    account: str = ""
    password: str = field(default="", repr=False)  # for SASL
    patience: float = 60  # seconds of silence before a PING, and again before giving up


class Connection(pydle.features.RFC1459Support):  # type: ignore[misc]
    # All else is dropped unread: pydle would list every user it meets, and never forget one.
    HANDLED = frozenset({"PING", "ERROR", "CAP", "AUTHENTICATE", 1, 432, 433, 437, 464, 902, 903, 904, 905})
    nickname: str
    registered: bool

    def __init__(self, server: Server, link: Link) -> None:
        super().__init__(server.nick, username=server.user, realname=server.realname or server.nick)
        self.server = server
        self.password = server.password
        self.encoding = "utf-8"
        self.connection = pydle.connection.Connection(*server.address, tls=server.tls)
        self.connection.create_tls_context = lambda: link.tls
        self.outbox = Outbox(self._write, link.rate)
        self._link = link
        self._logged_in = False
        self._nicks_tried = 0
        self._heard = False

    async def serve(self) -> None:
        """Ends by raising Dropped, or by being cancelled, when it says goodbye."""
        await self._dial()
        # asyncio asks for 256 kB at each read, and mapping that much memory takes longer than a move.
        self.connection.writer.transport.max_size = 16_384
        watch = asyncio.create_task(self._watch())
        try:
            if self._link.password:
                self.send("CAP", "REQ", "sasl")
            await self._register()
            await self._listen()
        except OSError as error:
            hint = "" if self.registered or self.server.tls else " at once: the port may need TLS"
            raise Dropped(f"the connection failed ({error.strerror or error}){hint}") from error
        except asyncio.CancelledError:
            await self._quit()
            raise
        finally:
            watch.cancel()
            self.outbox.close()
            self.connection.writer.transport.abort()

    def send(self, command: str, *params: str, lane: str = "") -> None:
        self.outbox.put(lane, _line(command, *params))

    def log(self, level: int, text: str) -> None:
        _log.log(level, "%s", printable(f"{self.server.name}: {text}"))

    def keep_up(self) -> None:
        """Called now and then while registered."""

    async def _dial(self) -> None:
        where = "{}, port {}".format(*self.server.address)
        try:
            await self.connection.connect()
        except ssl.SSLCertVerificationError as error:
            raise Refused(
                f"the certificate of {where} is not trusted ({error.verify_message}); "
                "--ca-file names another authority"
            ) from error
        except ssl.SSLError as error:
            raise Refused(f"no TLS handshake with {where} ({error.reason}): it may not take TLS") from error
        except TimeoutError as error:
            hint = ", which may not take TLS" if self.server.tls else ""
            raise Dropped(f"no answer from {where}{hint}") from error
        except (OSError, UnicodeError) as error:
            cause = os.strerror(error.errno) if isinstance(error, ConnectionError) and error.errno else error
            raise Dropped(f"cannot connect to {where} ({str(cause) or 'it hung up'})") from error

    async def _listen(self) -> None:
        handlers = {command: getattr(self, f"on_raw_{command:0>3}".lower()) for command in self.HANDLED}
        while True:
            try:
                line = await self.connection.reader.readline()
                if not line.endswith(b"\n"):
                    raise Dropped("the connection closed")
                message = RFC1459Message.parse(line)
            except (ValueError, pydle.protocol.ProtocolViolation):  # far too long, or no message at all
                continue
            self._heard = True
            try:
                if handler := handlers.get(message.command):
                    await handler(message)
            except (Dropped, OSError):
                raise
            except Exception as error:  # one line, however strange, must not end every game
                self.log(logging.WARNING, f"ignored a {message.command} line: {error!r}")

    async def _watch(self) -> None:
        pinged = False
        while True:
            self._heard = False
            await asyncio.sleep(self._link.patience)
            if not self.registered or (pinged and not self._heard):
                self.connection.reader.set_exception(Dropped("the server does not answer"))
                self.connection.writer.transport.abort()
                return
            if pinged := not self._heard:
                self.send("PING", self.server.nick)
            if self.outbox.has_room(""):
                self.keep_up()

    async def _quit(self) -> None:
        self.outbox.close()
        self._write(_line("QUIT", "Goodbye"))
        with contextlib.suppress(OSError, Dropped):  # to close first could lose the QUIT
            async with asyncio.timeout(1):
                await self.connection.reader.read()

    def _write(self, line: bytes) -> None:
        if not self.connection.writer.is_closing():
            self.connection.writer.write(line)

    # pydle calls the rest.

    async def rawmsg(self, command: str, *params: str) -> None:
        self.send(command, *params)

    async def on_raw_ping(self, message: Any) -> None:
        self._write(_line("PONG", *message.params or [""]))
        await self.connection.writer.drain()  # a server that stops reading is not heard either

    async def on_raw_error(self, message: Any) -> None:
        reason = " ".join(message.params)
        if not self.registered and "password" in reason.lower():  # ngircd sends no 464
            await self.on_raw_464(message)
        raise Dropped(f"the server closed the connection ({reason})")

    async def on_raw_001(self, message: Any) -> None:
        if self._link.password and not self._logged_in:
            raise Refused("the server offers no SASL login")
        self.nickname, self.registered = message.params[0], True
        self.log(logging.INFO, f"connected as {self.nickname}")

    async def on_raw_433(self, message: Any) -> None:
        """pydle would add underscores for ever, past the server's limit on length."""
        if self.registered:
            return
        self.log(logging.WARNING, f"cannot be {message.params[1]}: {message.params[-1]}")
        self._nicks_tried += 1
        if self._nicks_tried == _MOST_NICKS:
            raise Refused("the server accepts none of the nicks tried")
        nick = self.server.nick
        self.send("NICK", f"{nick}_" if self._nicks_tried == 1 else f"{nick[:6]}{secrets.randbelow(1000)}")

    on_raw_432 = on_raw_437 = on_raw_433

    async def on_raw_464(self, message: Any) -> None:
        raise Refused("the server's password is wrong or missing")

    # SASL PLAIN. pydle's own needs another package, and carries on after a failure.

    async def on_raw_cap(self, message: Any) -> None:
        if message.params[1] == "ACK":
            self.send("AUTHENTICATE", "PLAIN")
        elif message.params[1] == "NAK":
            raise Refused("the server offers no SASL login")

    async def on_raw_authenticate(self, message: Any) -> None:
        login = f"\0{self._link.account}\0{self._link.password}".encode(errors="surrogateescape")
        text = base64.b64encode(login).decode()
        for start in range(0, len(text) + 1, _SASL_PIECE):
            self.send("AUTHENTICATE", text[start : start + _SASL_PIECE] or "+")

    async def on_raw_903(self, message: Any) -> None:
        self._logged_in = True
        self.log(logging.INFO, f"logged in as {self._link.account}")
        self.send("CAP", "END")

    async def on_raw_904(self, message: Any) -> None:
        raise Refused(f"the SASL login as {self._link.account} failed: check the account and the password")

    on_raw_902 = on_raw_905 = on_raw_904


def _line(*words: str) -> bytes:
    """Every line to the server is made here, so no text can end one and begin another."""
    text = f"{' '.join(words[:-1])} :{words[-1]}"
    return _LINE_BREAK.sub(b" ", text.encode(errors="replace")) + b"\r\n"
