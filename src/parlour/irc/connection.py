"""One connection to a server, from the handshake until it drops.

`wire` carries the lines and irctokens parses them. Here are the login, which must succeed if it is asked
for, and the check for a silent server. What the bot does once it is let in is in `client`.
"""

import asyncio
import base64
import contextlib
import logging
import os
import re
import secrets
import ssl
import time
from dataclasses import dataclass, field

from irctokens.line import Line, tokenise

from parlour.core.text import printable
from parlour.irc.config import Server
from parlour.irc.outbox import Outbox
from parlour.irc.wire import Wire

# The first two mark what was said before the bot came; the third says who a player is.
_CAPABILITIES = ("batch", "server-time", "account-tag")
_SASL_PIECE = 400  # characters in one AUTHENTICATE
_MOST_NICKS = 10  # tried while registering
_NICK_STEM = 6  # with three digits, it makes the nine characters that every server allows
_CONNECT_TIMEOUT = 10
_QUIT_TIMEOUT = 1
_UNKNOWN_AUTHORITY = (18, 19, 20, 21)  # OpenSSL's codes for a chain that ends at nobody whom we trust
_LINE_BREAK = re.compile(rb"[\r\n\0]")

_log = logging.getLogger(__name__)


class Disconnected(Exception):
    """The connection has ended or could not be made. The next attempt may do better."""


class Refused(Disconnected):
    """The server and the operator disagree about a certificate, a password or a nick."""


@dataclass
class ConnectionSettings:
    """The settings of a connection that irccd.conf has no words for."""

    tls: ssl.SSLContext | None = None
    ca_file: str | None = None  # where `tls` got its authorities, if not from the system
    rate: float = 1  # lines a second
    account: str = ""
    password: str = field(default="", repr=False)  # for SASL
    silence_timeout: float = 60  # seconds of silence before a PING, and again before giving up


class IrcConnection:
    def __init__(self, server: Server, settings: ConnectionSettings) -> None:
        self.server = server
        self.nick = server.nick
        self.registered = False
        self._wire = Wire(self._receive)
        self.outbox = Outbox(self._wire.write, settings.rate)
        self._settings = settings
        self._offered: set[str] = set()  # the server's capabilities
        self._logged_in = False
        self._nicks_tried = 0
        self._heard_at = 0.0
        self._leaving = False

    async def serve(self) -> None:
        """Connect and handle lines until Disconnected is raised. If cancelled, send QUIT first."""
        await self._connect()
        timers = [
            asyncio.create_task(self._watch_for_silence()),
            asyncio.create_task(self._housekeep_periodically()),
        ]
        try:
            self._begin_handshake()
            await self._wire.closed.wait()
            raise self._ending()
        except asyncio.CancelledError:
            await self._quit()
            raise
        finally:
            for timer in timers:
                timer.cancel()
            self.outbox.close()
            self._wire.cut()

    def send(self, *words: str, lane: str = "") -> None:
        self.outbox.put(lane, _encode(*words))

    def log(self, level: int, text: str) -> None:
        _log.log(level, "%s", printable(f"{self.server.name}: {text}"))

    def handle(self, line: Line) -> None:
        """Handle a line that is not part of the handshake, a PING or an ERROR. Subclasses override it."""

    def housekeep(self) -> None:
        """Do periodic work. It is called now and then while registered, for subclasses to override."""

    # Connecting, reading and disconnecting

    async def _connect(self) -> None:
        host, port = self.server.address
        where = f"{host}, port {port}"
        try:
            async with asyncio.timeout(_CONNECT_TIMEOUT):
                loop = asyncio.get_running_loop()
                await loop.create_connection(lambda: self._wire, host, port, ssl=self._settings.tls)
        except ssl.SSLCertVerificationError as error:
            raise Refused(
                f"the certificate of {where} is not trusted ({error.verify_message}){self._advice(error)}"
            ) from error
        except ssl.SSLError as error:
            raise Refused(f"no TLS handshake with {where} ({error.reason}): it may not take TLS") from error
        except TimeoutError as error:
            hint = ", which may not take TLS" if self.server.tls else ""
            raise Disconnected(f"no answer from {where}{hint}") from error
        except (OSError, UnicodeError) as error:
            cause = str(error) or "it hung up"
            if isinstance(error, ConnectionError) and error.errno:
                cause = os.strerror(error.errno)  # asyncio's own words only repeat the address
            raise Disconnected(f"cannot connect to {where} ({cause})") from error

    def _advice(self, error: ssl.SSLCertVerificationError) -> str:
        if error.verify_code not in _UNKNOWN_AUTHORITY:
            return ""
        if self._settings.ca_file:
            return f"; no authority in {self._settings.ca_file} signed it"
        return "; --ca-file names another authority"

    def _ending(self) -> Disconnected:
        failure = self._wire.failure
        if isinstance(failure, Disconnected):
            return failure
        if failure is None:
            return Disconnected("the connection closed")
        cause = getattr(failure, "strerror", None) or failure
        hint = "" if self.registered or self.server.tls else " at once: the port may need TLS"
        return Disconnected(f"the connection failed ({cause}){hint}")

    def _receive(self, data: bytes) -> None:
        if self._leaving:  # a guess that is heard now could not be answered
            return
        try:
            line = tokenise(data)
        except (ValueError, IndexError):  # no message at all
            return
        self._heard_at = time.monotonic()
        try:
            self._dispatch(line)
        except Disconnected as ending:
            self._wire.cut(ending)
        except Exception as error:  # one line, however strange, must not end every game
            self.log(logging.WARNING, f"ignored a {line.command} line: {error!r}")

    def _dispatch(self, line: Line) -> None:
        if line.command == "PING":
            self._send_now("PONG", *line.params or [""])
        elif line.command == "ERROR":
            reason = " ".join(line.params)
            if not self.registered and "password" in reason.lower():  # ngircd sends no 464
                raise Refused("the server's password is wrong or missing")
            raise Disconnected(f"the server closed the connection ({reason})")
        elif self.registered or not self._handle_handshake(line):
            self.handle(line)

    async def _watch_for_silence(self) -> None:
        """Close a connection that has been silent for twice `silence_timeout`, with a PING at half time."""
        timeout = self._settings.silence_timeout
        await asyncio.sleep(timeout)
        while self.registered and (silence := time.monotonic() - self._heard_at) < 2 * timeout:
            if silence < timeout:
                await asyncio.sleep(timeout - silence)
            else:
                self._send_now("PING", self.nick)
                await asyncio.sleep(2 * timeout - silence)
        self._wire.cut(Disconnected("the server does not answer"))

    async def _housekeep_periodically(self) -> None:
        while True:
            await asyncio.sleep(self._settings.silence_timeout)
            if self.registered and self.outbox.has_room(""):
                self.housekeep()

    async def _quit(self) -> None:
        self._leaving = True
        self.outbox.close()
        self._send_now("QUIT", "Goodbye")
        with contextlib.suppress(TimeoutError):  # to close first could lose the QUIT
            async with asyncio.timeout(_QUIT_TIMEOUT):
                await self._wire.closed.wait()

    def _send_now(self, *words: str) -> None:
        """Send a line past the throttle: for the handshake, and to keep the connection alive."""
        self._wire.write(_encode(*words))

    # The handshake

    def _begin_handshake(self) -> None:
        if self.server.password:
            self._send_now("PASS", self.server.password)
        self._send_now("CAP", "LS", "302")
        self._send_now("NICK", self.nick)
        self._send_now("USER", self.server.user, "0", "*", self.server.realname or self.nick)

    def _handle_handshake(self, line: Line) -> bool:
        """Handle a line of the handshake. Return False if `handle` should see the line."""
        match line.command:
            case "CAP":
                self._negotiate(line.params[1], line.params[2:])
            case "AUTHENTICATE":
                self._authenticate()
            case "903":  # the login succeeded
                self._logged_in = True
                self.log(logging.INFO, f"logged in as {self._settings.account}")
                self._send_now("CAP", "END")
            case "902" | "904" | "905":
                account = self._settings.account
                raise Refused(f"the SASL login as {account} failed: check the account and the password")
            case "432" | "433" | "437":  # the nick is not allowed, is taken, or is held for someone
                self._try_another_nick(line.params[1], line.params[-1])
            case "464":
                raise Refused("the server's password is wrong or missing")
            case "421" | "451":  # a server that is too old for CAP
                pass
            case "001":
                self._finish_handshake(line.params[0])
                return False  # the client notes the server's time from it
            case _:
                return False
        return True

    def _negotiate(self, verb: str, params: list[str]) -> None:
        if verb == "LS":
            self._offered.update(offer.partition("=")[0] for offer in params[-1].split())
            if params[0] != "*":  # a star says that more of the list is to come
                self._request()
        elif verb == "ACK" and self._settings.password:
            self._send_now("AUTHENTICATE", "PLAIN")
        elif verb in ("ACK", "NAK"):
            self._end_negotiation()

    def _request(self) -> None:
        wanted = [name for name in _CAPABILITIES if name in self._offered]
        if self._settings.password:
            wanted.append("sasl")  # if it is not on offer, the server refuses the whole request
        if wanted:
            self._send_now("CAP", "REQ", " ".join(wanted))
        else:
            self._end_negotiation()

    def _end_negotiation(self) -> None:
        self._require_login()
        self._send_now("CAP", "END")

    def _require_login(self) -> None:
        if self._settings.password and not self._logged_in:
            raise Refused("the server offers no SASL login")

    def _authenticate(self) -> None:
        login = f"\0{self._settings.account}\0{self._settings.password}".encode(errors="surrogateescape")
        text = base64.b64encode(login).decode()
        # The last piece must be a short one, and an empty one is written "+".
        for start in range(0, len(text) + 1, _SASL_PIECE):
            self._send_now("AUTHENTICATE", text[start : start + _SASL_PIECE] or "+")

    def _try_another_nick(self, refused: str, reason: str) -> None:
        self.log(logging.WARNING, f"cannot be {refused}: {reason}")
        self._nicks_tried += 1
        if self._nicks_tried == _MOST_NICKS:
            raise Refused("the server accepts none of the nicks tried")
        if self._nicks_tried == 1:
            self.send("NICK", f"{self.server.nick}_")
        else:  # more underscores would only pass the server's limit on length
            self.send("NICK", f"{self.server.nick[:_NICK_STEM]}{secrets.randbelow(1000)}")

    def _finish_handshake(self, nick: str) -> None:
        self._require_login()
        self.nick = nick
        self.registered = True
        self.log(logging.INFO, f"connected as {nick}")


def _encode(*words: str) -> bytes:
    """Encode a line for the server. Every line is made here, so no text can end one and begin another."""
    text = f"{' '.join(words[:-1])} :{words[-1]}"
    return _LINE_BREAK.sub(b" ", text.encode(errors="replace")) + b"\r\n"
