"""The hall's door for browsers: the page's files, the public pages, and a WebSocket for each visitor."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from parlour.core import qr
from parlour.core.errors import ParlourError
from parlour.games import CATALOGUE
from parlour.hall.hall import Hall
from parlour.hall.matches import words
from parlour.hall.membership import BANNED
from parlour.hall.slot import Caller, Refusal
from parlour.store.hall.members import browser_key
from parlour.store.hall.names import GUEST
from parlour.web import downloads, markup, public_matches
from parlour.web.bot_api import BotApi
from parlour.web.browser_session import BrowserSession, send_away
from parlour.web.errors import explain_errors, wants_json
from parlour.web.guards import HEADERS, Connections, Site, is_loopback
from parlour.web.lines import NARROW
from parlour.web.messages import Turns
from parlour.web.public import Public, Records
from parlour.web.static_files import StaticFiles
from parlour.web.user_agent import kind_of_browser

# A cookie holds NAME.TOKEN. The ports of a host share their cookies, so each hall names its own.
_COOKIE_PREFIX = "parlour"  # which alone was the name in release 1.1.0
_COOKIE_SECONDS = 400 * 86400  # the most that browsers allow; each visit renews it
_MOST_COOKIES = 8  # that are looked up for one request
_TOKEN_BYTES = 32
_LONGEST_MESSAGE = 1024  # bytes
_RELOAD_SECONDS = "5"
_HEARTBEAT = 8  # seconds; a browser that does not answer in half as many more has gone
_PLACE = r"/[a-z]{0,12}(?:/[A-Za-z0-9_-]{1,200})?(?:\?in)?"
_log = logging.getLogger("parlour.hall")


@asynccontextmanager
async def door(
    site: Site, entry: str, places: Sequence[str], records: Records, hall: Hall
) -> AsyncIterator[None]:
    """Listen for browsers. `entry` is what a visitor's process runs, and `places` the paths it knows."""
    public = Public(records, hall)
    handlers = _Handlers(hall, site, entry, public)
    app = web.Application(middlewares=[explain_errors, handlers.check], client_max_size=_LONGEST_MESSAGE)
    app.on_response_prepare.append(_add_headers)
    app.add_routes(public.routes())
    bot_api = BotApi(hall, site)
    bot_api.add_to(app)
    app.router.add_get("/static/{name:.+}", handlers.file)
    app.router.add_get("/socket", handlers.socket)
    app.router.add_get("/cookie", handlers.cookie)
    app.router.add_post("/answer", handlers.answer)
    app.router.add_get(downloads.REPORT, handlers.report)
    app.router.add_get("/turns.json", handlers.turns)
    app.router.add_get(_any_of(public_matches.PLACES), handlers.public_page)
    app.router.add_get(_any_of(places), handlers.page)
    quiet = logging.getLogger("parlour.web.aiohttp")
    quiet.addFilter(_is_our_fault)
    runner = web.AppRunner(app, access_log=None, logger=quiet, keepalive_timeout=5, shutdown_timeout=1)
    await runner.setup()
    assert runner.server
    handlers.connections = bot_api.connections = Connections(hall, site, runner.server)
    try:
        listener = await asyncio.get_running_loop().create_server(
            handlers.connections.new_protocol, site.host, site.port, backlog=hall.policy.players
        )
    except (OSError, UnicodeError) as error:
        raise ParlourError(f"cannot listen on {site.host} port {site.port}: {error}") from error
    port = listener.sockets[0].getsockname()[1]
    handlers.origins = site.origins(port)
    hall.web_address = handlers.origins[0]
    _announce(site, hall.web_address, port)
    try:
        yield
    finally:
        listener.close()
        await runner.cleanup()


def _any_of(places: Sequence[str]) -> str:
    """A route for all of these patterns."""
    return f"/{{place:{'|'.join(place.removeprefix('/') for place in places)}}}"


def _preview_of(place: str) -> tuple[str, str]:
    """The title and the text that a chat app shows for a link."""
    kind, _, name = place.removeprefix("/").partition("/")
    if kind in ("play", "daily") and name in CATALOGUE:
        title = f"Today's {name} challenge" if kind == "daily" else name.capitalize()
        return title, f"{CATALOGUE[name].about.capitalize()}. Play it in your browser, with no account."
    return "", "Hangman, robots, dots and the worm. Play in your browser, with no account."


def _announce(site: Site, address: str, port: int) -> None:
    behind = f" (through port {port})" if site.public_url else ""
    _log.info(
        "the hall is open to browsers: %s%s\n%s",
        address,
        behind,
        "\n".join(qr.in_blocks(address, on_dark=True)),
    )
    if is_loopback(site.host) and not site.public_url:
        _log.info("only this machine can reach that; for phones on the same network, add --host 0.0.0.0")


def _is_our_fault(entry: logging.LogRecord) -> bool:
    """Whether a log entry is worth keeping, which a stranger's malformed request is not."""
    from aiohttp.http import HttpProcessingError

    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError | ConnectionError))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


class _Handlers:
    connections: Connections

    def __init__(self, hall: Hall, site: Site, entry: str, public: Public) -> None:
        self.origins: list[str] = []
        self._hall = hall
        self._site = site
        self._entry = entry
        self._public = public
        self._cookie = f"{_COOKIE_PREFIX}-{hall.membership.hall_id}"
        self._sessions: dict[str, BrowserSession] = {}  # by the browser's key
        self._running: set[asyncio.Task[None]] = set()
        self._files = StaticFiles()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse the banned, and a request under another site's name, as DNS rebinding would send."""
        address = self._site.caller_of(request)
        if self._origin_for(request) is None:
            self._hall.log_refusal(address, "a request for another host")
            raise web.HTTPMisdirectedRequest(text=f"This hall is at {self.origins[0]}")
        # Either of these may raise DatabaseTrouble, so nobody comes in while the bans cannot be read.
        name, token = self._identity(request)
        if self._hall.membership.bans.cover(name, browser_key(token), address):
            self._hall.log_refusal(address, "banned")
            raise web.HTTPForbidden(text=BANNED)
        if isinstance(request.match_info.http_exception, web.HTTPNotFound) and not wants_json(request):
            text = markup.page("No such page", markup.paragraph("This hall has nothing at that address."))
            raise web.HTTPNotFound(text=text, content_type="text/html")
        return await handler(request)

    async def page(self, request: web.Request) -> web.StreamResponse:
        return self._index(request, *_preview_of(request.path))

    async def public_page(self, request: web.Request) -> web.StreamResponse:
        """The usual page, with what anyone may read there written into it for previews and search."""
        may_enter = self._hall.policy.guests or self._identity(request)[0] != GUEST
        try:
            sheet = await self._public.sheet(request.path)
        except web.HTTPNotFound:
            if not may_enter:
                raise
            response = self._index(request, *_preview_of("/"))
            response.set_status(web.HTTPNotFound.status_code)  # it may yet be an offer of their own
            return response
        if not may_enter:  # with no seat it follows the game by reloading
            text = markup.page(sheet.title, sheet.body + sheet.position)
            return web.Response(text=text, content_type="text/html", headers={"Refresh": _RELOAD_SECONDS})
        return self._index(request, sheet.title, sheet.summary, sheet.body)

    async def turns(self, request: web.Request) -> web.StreamResponse:
        """What waits for this browser's member, for a tab whose visit has ended."""
        name, _ = self._identity(request)
        waiting = self._hall.membership.matches.waiting_for(name)
        return web.json_response(Turns(count=len(waiting), text=words.calls(waiting, name)))

    async def cookie(self, request: web.Request) -> web.StreamResponse:
        """Renew the cookie. A WebSocket cannot, so the page asks here once its visitor has taken a name."""
        return self._with_cookie(request, web.Response(status=204))

    async def file(self, request: web.Request) -> web.StreamResponse:
        return self._files.response(request, request.match_info["name"])

    async def socket(self, request: web.Request) -> web.StreamResponse:
        address, place = self._site.caller_of(request), request.query.get("place", "/")
        if request.headers.get("Origin") != self._origin_for(request):
            self._hall.log_refusal(address, "a socket from another site")
            raise web.HTTPForbidden(text="Only this hall's own page may connect.")
        if not re.fullmatch(_PLACE, place):
            raise web.HTTPBadRequest(text="There is no such place.")
        websocket = web.WebSocketResponse(heartbeat=_HEARTBEAT, max_msg_size=_LONGEST_MESSAGE, compress=False)
        await websocket.prepare(request)
        self.connections.spare(request.transport)
        try:
            session = self._session_for(request, place)
        except Refusal as refusal:
            self._hall.log_refusal(address, refusal)
            await send_away(websocket, str(refusal))
        else:
            await session.attend(websocket, place)
        return websocket

    async def report(self, request: web.Request) -> web.StreamResponse:
        name, _ = self._identity(request)
        return await downloads.report(self._hall.folder, request.match_info["code"], name)

    async def answer(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Origin") != self._origin_for(request):
            self._hall.log_refusal(self._site.caller_of(request), "an upload from another site")
            raise web.HTTPForbidden(text="Only this hall's own page may send that.")
        session = self._sessions.get(browser_key(self._identity(request)[1]))
        if session is None:
            raise web.HTTPForbidden(text="This browser must be connected, and allow cookies, to send that.")
        await session.upload(request)
        return web.Response(status=204)

    def _session_for(self, request: web.Request, place: str) -> BrowserSession:
        name, token = self._identity(request)
        key = browser_key(token or secrets.token_urlsafe(_TOKEN_BYTES))  # without cookies, one can still play
        if key in self._sessions and not self._sessions[key].slot.leaving:
            return self._sessions[key]
        kind = kind_of_browser(request.headers.get("User-Agent", ""))
        caller = Caller(name, key, self._site.caller_of(request), "web", label=kind, is_forgetful=not token)
        session = self._sessions[key] = BrowserSession(self._hall, self._hall.admit(caller))
        words = [place, NARROW] if NARROW in request.query else [place]
        running = asyncio.create_task(self._run(session, key, words))
        self._running.add(running)  # the loop holds its tasks only weakly
        running.add_done_callback(self._running.discard)
        return session

    async def _run(self, session: BrowserSession, key: str, words: Sequence[str]) -> None:
        try:
            await session.run(self._entry, words)
        finally:
            if self._sessions.get(key) is session:
                del self._sessions[key]

    def _identity(self, request: web.Request) -> tuple[str, str]:
        """The name of the member whose token the browser has, or GUEST; and the token, if it has one."""
        own = request.cookies.get(self._cookie)
        # Ours had another name in an older release, or before a repair that lost the hall's id.
        others = [value for name, value in request.cookies.items() if name.startswith(_COOKIE_PREFIX)]
        for cookie in [own] if own else others[:_MOST_COOKIES]:
            claimed, _, token = cookie.partition(".")
            if not re.fullmatch(r"[\w-]{43}", token, re.ASCII):  # as long as one of ours
                continue
            if names := self._hall.membership.members.names_of(browser_key(token)):
                return claimed if claimed in names else names[0], token
            if own:  # any other that we do not know may be another hall's
                return GUEST, token
        return GUEST, ""

    def _with_cookie(self, request: web.Request, response: web.Response) -> web.Response:
        name, token = self._identity(request)
        response.set_cookie(
            self._cookie,
            f"{name}.{token or secrets.token_urlsafe(_TOKEN_BYTES)}",
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",  # so that a link from another site arrives with the name, and keeps it
            secure=self.origins[0].startswith("https:"),
        )
        return response

    def _origin_for(self, request: web.Request) -> str | None:
        host = request.headers.get("Host", "").lower()
        return next((origin for origin in self.origins if origin.partition("://")[2] == host), None)

    def _index(self, request: web.Request, title: str, summary: str, body: str = "") -> web.Response:
        head = markup.preview(title, summary, self.origins[0])
        response = web.Response(
            text=markup.within(self._files.index, head, title, body), content_type="text/html"
        )
        response.enable_compression()
        return self._with_cookie(request, response)
