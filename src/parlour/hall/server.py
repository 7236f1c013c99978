"""The SSH server. It settles who a caller is, and hands each session to a seat.

Whatever is not allowed here by name (forwarding, SFTP, an agent, X11) asyncssh refuses.
"""

import asyncio
import logging
import os
import resource
import signal
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import asyncssh

from parlour.core.errors import ParlourError
from parlour.hall import names
from parlour.hall.hall import Hall
from parlour.hall.seat import Refusal, Seat

_PATIENCE = 30  # seconds that a caller may stay without a seat
_MOST_SESSIONS = 8  # on one connection
_MOST_UNSENT = 4 * 2**20  # bytes; a client's own window normally holds us to less
_CLOSING_TIME = 8
# Not ChaCha20, which clients prefer: in asyncssh it costs the server a third more CPU.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
_log = logging.getLogger("parlour.hall")


class _Caller(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._name: str | None = None
        self._key = b""  # the last one that the name admits; proved only if the caller then gets in by key
        self._keyless = self._wrong_key = False
        self._seats: list[Seat] = []
        self._seen_seated = time.monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ["nowhere"])[0]
        self._hall.connections[self._address] += 1
        self._rounds = asyncio.create_task(self._keep_watch())
        if self._hall.is_swamped(self._address):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._hall.connections -= Counter([self._address])
        self._rounds.cancel()

    def begin_auth(self, username: str) -> bool:
        """Guests need prove nothing, and nor do bad names, which are let in only to be told so."""
        if self._name not in (None, username.lower()):
            self._connection.abort()  # a key offered for one name must not count for another
            return True
        self._name = username.lower()
        self._keyless |= names.is_guest(self._name) or not names.is_name(self._name)
        return not self._keyless

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        offered = key.export_public_key()
        if self._keyless or username.lower() != self._name:
            return False
        if not self._hall.names.admits(self._name, offered):
            self._wrong_key = True
            return False
        self._key = offered
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client tries this when its keys are spent. There are no questions, and it proves no name."""
        self._keyless = True
        return True

    def session_requested(self) -> Seat | bool:
        self._seats = [seat for seat in self._seats if seat.open]
        if len(self._seats) >= _MOST_SESSIONS:
            return False
        self._seats.append(Seat(self._hall, self._address, self._identify))
        return self._seats[-1]

    def _identify(self) -> str:
        name = self._name or ""
        if not names.is_name(name):
            raise Refusal(f"Please choose another name: {names.RULE}.")
        if self._keyless and not self._wrong_key:
            return self._hall.guest_name()
        if not self._hall.names.has_room(name):
            raise Refusal(f"The hall has no room for more names. Please come as {names.GUEST}.")
        if self._keyless or not self._hall.names.claim(name, self._key):
            raise Refusal(
                f"The name {name} belongs to another key. Choose another, or come as {names.GUEST}."
            )
        return name

    async def _keep_watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            for seat in self._hall.seats.intersection(self._seats):
                self._seen_seated = time.monotonic()
                seat.dismiss_if_idle()
            # asyncssh trusts the window that a client announces, and has no public measure of what is unsent.
            transport = self._connection._transport
            unsent = transport.get_write_buffer_size() if transport else 0
            if unsent > _MOST_UNSENT or time.monotonic() > self._seen_seated + _PATIENCE:
                self._connection.abort()


async def serve(hall: Hall, host: str, port: int) -> None:
    """Until SIGTERM or ^C."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    key = _host_key(hall.folder / "host_key")
    try:
        listener = await asyncssh.listen(
            host, port, server_factory=lambda: _Caller(hall), server_host_keys=[key], reuse_address=True,
            encoding=None, line_editor=False, agent_forwarding=False, gss_host=None, config=None,
            encryption_algs=_CIPHERS,
            compression_algs=["none"], keepalive_interval=30, window=2**16, backlog=hall.limits.players,
        )  # fmt: skip
    except OSError as error:
        raise ParlourError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    except UnicodeError as error:
        raise ParlourError(f"cannot listen on {host}: it is not an address or a host's name") from error
    closing = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, closing.set)
    _log.info(
        "the hall is open: ssh -p %d NAME@%s (host key %s)", listener.get_port(), host, key.get_fingerprint()
    )
    await closing.wait()
    listener.close()
    for seat in hall.seats:
        seat.dismiss("The hall is closing. Come back later.")
    deadline = time.monotonic() + _CLOSING_TIME
    while hall.seats and time.monotonic() < deadline:
        await asyncio.sleep(0.05)


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        draft = path.with_suffix(".new")
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError as error:
        raise ParlourError(f"{path} is not a private key: {error}") from error
