"""The SSH door. It settles who a caller is, and gives each of their sessions to `session.py`.

Whatever is not allowed here by name (forwarding, SFTP, an agent, X11) asyncssh refuses.
"""

import asyncio
import logging
import select
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import asyncssh

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.files import write_text
from parlour.hall.hall import Hall
from parlour.hall.membership import taken
from parlour.hall.slot import Caller, Refusal
from parlour.hall.ssh.session import SshSession
from parlour.store.hall.names import is_guest, is_name

# Seconds without a slot: enough for the question about the host key, and a passphrase.
_ADMISSION_TIMEOUT = 120
_MOST_TRIES = 100  # a client tries each key that its agent holds, and the name's may be the last
_MOST_SESSIONS = 8  # on one connection
_KEEPALIVE = 10  # seconds of silence before we ask; after three unanswered the line has dropped
_MOST_CLOGGED = 3  # seconds for which the network may take nothing more
_BACKLOG = 1024
# Not ChaCha20, which clients prefer: in asyncssh it costs the server a third more CPU.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
_log = logging.getLogger("parlour.hall")


@asynccontextmanager
async def door(host: str, port: int, hall: Hall) -> AsyncIterator[None]:
    key = _host_key(hall.folder / "host_key")
    try:
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Connection(hall),
            server_host_keys=[key],
            reuse_address=True,
            backlog=_BACKLOG,
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            encryption_algs=_CIPHERS,
            compression_algs=["none"],
            window=2**16,
            keepalive_interval=_KEEPALIVE,
            keepalive_count_max=3,
            max_auth_tries=_MOST_TRIES,
            # The hall keeps these limits itself, and logs whom they turn away.
            max_startups=None,
            per_source_max_startups=None,
            max_sessions=None,
            login_timeout=0,
        )
    except OSError as error:
        raise ParlourError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    except UnicodeError as error:
        raise ParlourError(f"cannot listen on {host}: it is not an address or a host's name") from error
    fingerprint = key.get_fingerprint()
    _log.info("the hall is open: ssh -p %d NAME@%s (host key %s)", listener.get_port(), host, fingerprint)
    with closing(listener):
        yield


class _Connection(asyncssh.SSHServer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._login: str | None = None  # NAME, or NAME+CODE from a device that is to join the name
        self._name = ""
        self._code = ""
        self._key = ""  # the last one that the name admits; proved only if the caller then gets in by key
        self._keyless = False
        self._showed_wrong_key = False
        self._authenticated = False
        self._sessions: list[SshSession] = []

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ["nowhere"])[0]
        self._admission_timer: asyncio.TimerHandle | None = None
        self._clog_timer: asyncio.TimerHandle | None = None
        self._await_admission()
        if not self._hall.connect(self._address):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._hall.disconnect(self._address)
        for timer in (self._admission_timer, self._clog_timer):
            if timer:
                timer.cancel()
        if exc and not self._authenticated:
            self._log_refusal(printable(str(exc))[:200])

    def begin_auth(self, username: str) -> bool:
        """Say whether a login must prove itself. Guests need not, nor bad names, which are told so later."""
        if self._login not in (None, username):
            self._cut_off("a second name")  # a key offered for one name must not count for another
            return True
        self._login = username
        self._name, _, self._code = username.lower().partition("+")
        if is_guest(self._name) or not is_name(self._name):
            self._keyless = True
        return not self._keyless

    def auth_completed(self) -> None:
        self._authenticated = True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether a key may be this name's. A refusal makes the client try its next."""
        if self._keyless or username != self._login:
            return False
        offered = " ".join(key.export_public_key().decode().split()[:2])
        if not (self._code or self._may_be_its_key(offered)):
            self._showed_wrong_key = True
            return False
        self._key = offered
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let in a client whose keys are spent, with no questions. That proves no name."""
        self._keyless = True
        return True

    def session_requested(self) -> SshSession | bool:
        self._sessions = [session for session in self._sessions if session.open]
        if len(self._sessions) >= _MOST_SESSIONS:
            self._log_refusal("too many sessions on one connection")
            return False
        self._sessions.append(SshSession(self._hall, self._caller, self._log_refusal, self._watch_for_clog))
        return self._sessions[-1]

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        self._log_refusal("forwarding")
        return False

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        self._log_refusal("forwarding")
        return False

    def _caller(self) -> Caller:
        if self._keyless and self._showed_wrong_key:
            raise Refusal(taken(self._name))
        if self._keyless and self._code:
            raise Refusal("A device needs an SSH key of its own. Make one with ssh-keygen, and come again.")
        key = "" if self._keyless else self._key
        return Caller(self._name, key, self._address, "ssh", self._code)

    def _may_be_its_key(self, key: str) -> bool:
        """Whether the name is free, or this key's, or was this key's until the operator renamed it."""
        members = self._hall.membership.members
        try:
            return not members.devices(self._name) or members.holds(
                members.present_name(self._name, key), key
            )
        except ParlourError:  # it is let in, only for the hall to refuse it in words
            return True

    def _await_admission(self, was_admitted: bool = True) -> None:
        """Cut the connection once it is seen without a slot at two looks in a row."""
        is_admitted = any(session.admitted for session in self._sessions)
        if not (is_admitted or was_admitted):
            self._cut_off(f"no seat after {_ADMISSION_TIMEOUT} seconds")
            return
        loop = asyncio.get_running_loop()
        self._admission_timer = loop.call_later(_ADMISSION_TIMEOUT, self._await_admission, is_admitted)

    def _watch_for_clog(self) -> None:
        """Look for a clog in a second. Call it after each output, which is all that can cause one."""
        if self._clog_timer is None:
            self._clog_timer = asyncio.get_running_loop().call_later(1, self._check_clog, 1)

    def _check_clog(self, seconds: int) -> None:
        self._clog_timer = None
        if not self._is_clogged():
            return
        if seconds > _MOST_CLOGGED:
            self._cut_off("it reads nothing")
        else:
            self._clog_timer = asyncio.get_running_loop().call_later(1, self._check_clog, seconds + 1)

    def _is_clogged(self) -> bool:
        """Whether the socket is full. asyncssh trusts a client's window, and would pile output up."""
        wire = self._connection.get_extra_info("socket")
        if wire is None:
            return False
        poll = select.poll()
        poll.register(wire, select.POLLOUT)
        return not poll.poll(0)

    def _cut_off(self, reason: str) -> None:
        self._log_refusal(reason)
        self._connection.abort()

    def _log_refusal(self, reason: object) -> None:
        who = f"{self._name} from {self._address}" if is_name(self._name) else self._address
        self._hall.log_refusal(who, reason)


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        write_text(
            path, asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode(), private=True
        )
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError as error:
        raise ParlourError(f"{path} is not a private key: {error}") from error
