"""What the web door checks before it does anything: whom it is, who is calling, and for how long."""

import asyncio
import ipaddress
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ifaddr
from aiohttp import web

from parlour.core.errors import ParlourError
from parlour.hall.hall import Hall

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a friend's link is a secret
    "Cache-Control": "no-cache",
    "Server": "Parlour",
}
LIFETIME = 20  # seconds, for a connection that does not become a WebSocket
_CONNECTIONS_A_SEAT = 8  # a browser opens six while it loads, besides its WebSocket
_USUAL_PORTS = {"http": 80, "https": 443}


class Site(NamedTuple):
    """How the operator has set the door up."""

    host: str
    port: int
    public_url: str | None = None
    proxy: str | None = None  # the one address whose X-Forwarded-For is believed

    def origins(self, port: int) -> list[str]:
        """The origins under which the hall may be reached on a port, the one to tell people first."""
        if self.public_url:
            return [_origin_of(self.public_url)]
        hosts = [self.host]
        if self.host in ("0.0.0.0", "::"):
            machine = socket.gethostname().lower().partition(".")[0]
            hosts = [*_own_addresses(ipv6=self.host == "::"), f"{machine}.local", machine]
        if any(map(is_loopback, hosts)):
            hosts.append("localhost")
        return [_origin_of(f"http://{f'[{host}]' if ':' in host else host}:{port}") for host in hosts]

    def caller_of(self, request: web.BaseRequest) -> str:
        peer = request.remote or "nowhere"
        if peer == self.proxy:
            # A proxy adds what it saw to the end. Whatever stands before that, the caller wrote.
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])).rpartition(",")[2]
            with suppress(ValueError):
                return str(ipaddress.ip_address(forwarded.strip()))
        return peer


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _origin_of(url: str) -> str:
    """A site's origin, as a browser spells it."""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        bare = parts.path in ("", "/") and not (parts.query or parts.username)
        if parts.scheme in _USUAL_PORTS and parts.hostname and bare and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{_USUAL_PORTS[parts.scheme]}')}"
    raise ParlourError(f"{url!r} is not a site's address, such as https://games.example.org, with no path")


def _own_addresses(ipv6: bool) -> list[str]:
    """This machine's addresses of one kind, with those that others can reach first."""
    ips = [each for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv6 == ipv6]
    found = [each.ip if isinstance(each.ip, str) else each.ip[0] for each in ips]
    # A browser cannot be told which interface a link-local address of IPv6 is on.
    return sorted((each for each in found if not each.startswith("fe80:")), key=is_loopback)


class Connections:
    """Counts connections, and cuts those that only take up room. aiohttp by itself would wait for ever."""

    def __init__(self, hall: Hall, site: Site, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._hall = hall
        self._site = site
        self._new_handler = new_handler
        self._by_address: Counter[str] = Counter()
        self._cutters: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}

    def new_protocol(self) -> asyncio.Protocol:
        return _Counted(self, self._new_handler())

    def spare(self, transport: asyncio.BaseTransport | None) -> None:
        """Stop timing a connection that has become a WebSocket, since its heartbeat watches it now."""
        if transport in self._cutters:
            self._cutters.pop(transport).cancel()

    def renew(self, transport: asyncio.Transport | None, more: float = 0) -> None:
        """Begin a connection's lifetime again, with so many seconds more, since a bot has shown its token."""
        if transport and transport in self._cutters:
            self.spare(transport)
            self._cutters[transport] = asyncio.get_running_loop().call_later(LIFETIME + more, transport.abort)

    def opened(self, transport: asyncio.Transport, address: str) -> None:
        policy = self._hall.policy
        self._by_address[address] += 1
        crowded = self._by_address[address] > _CONNECTIONS_A_SEAT * policy.per_address
        swamped = self._by_address.total() > _CONNECTIONS_A_SEAT * policy.players
        if swamped or (crowded and address != self._site.proxy):
            self._hall.log_refusal(address, "too many connections")
            transport.abort()
        else:
            self._cutters[transport] = asyncio.get_running_loop().call_later(LIFETIME, transport.abort)

    def closed(self, transport: asyncio.Transport, address: str) -> None:
        self.spare(transport)
        self._by_address -= Counter([address])


class _Counted(asyncio.Protocol):
    """Stands between a connection and aiohttp's handler for it."""

    def __init__(self, connections: Connections, handler: asyncio.Protocol) -> None:
        self._connections = connections
        self._handler = handler

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._address = (transport.get_extra_info("peername") or ["nowhere"])[0]
        self._handler.connection_made(transport)
        self._connections.opened(transport, self._address)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.closed(self._transport, self._address)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
