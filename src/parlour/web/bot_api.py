"""The routes under /api, for bots. A bot takes no slot and no process, and one that waits is only a socket.

Its work on hall.db is done on one thread, since a write may have to wait for a lock.
"""

import asyncio
import json
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from parlour.core.errors import ParlourError
from parlour.core.token_bucket import TokenBucket
from parlour.hall.hall import Hall
from parlour.hall.membership import BANNED
from parlour.store.hall.bots import VISIT_INTERVAL, token_key
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import TURNS_OF
from parlour.store.hall.members import Device, Members
from parlour.store.trouble import DatabaseTrouble
from parlour.web.bot_account import BotAccount
from parlour.web.guards import Connections, Site

T = TypeVar("T")

LONGEST_WAIT = 300  # seconds
MOST_WAITING = 8  # requests of one bot
REQUESTS_A_SECOND, BURST = 30, 200
_USUAL_WORK = 0.004  # seconds of the processor; a request that takes longer counts as several
_LOCK_TIMEOUT = 1.0  # seconds; short, since every other bot waits behind this one
_MATCH, _TOURNAMENT = "/api/matches/{number:[0-9]{1,15}}", "/api/tournaments/{number:[0-9]{1,15}}"


class _Usage:
    """What one bot has asked of the hall lately."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bucket = TokenBucket(REQUESTS_A_SECOND, BURST, time.monotonic())
        self.unpaid_work = 0.0  # seconds; it is known only afterwards, so the next request pays
        self.waiting: list[web.Request] = []
        self.noted_at = -math.inf  # when its visit was last noted


class BotApi:
    connections: Connections

    def __init__(self, hall: Hall, site: Site) -> None:
        self._hall = hall
        self._site = site
        self._usage: dict[tuple[str, str], _Usage] = {}  # by name and key, either of which may change
        self._is_closing = False
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1)
        self._db: HallDatabase | None = None  # the thread's own

    def add_to(self, app: web.Application) -> None:
        app.add_routes(self._routes())
        app.on_shutdown.append(self._stop_waiting)
        app.on_cleanup.append(self._close)

    def _routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/me", self._handler(BotAccount.me)),
            web.get("/api/matches", self._matches),
            web.post("/api/matches", self._handler(BotAccount.challenge, takes_body=True)),
            web.get(_MATCH, self._handler(BotAccount.match)),
            web.post(f"{_MATCH}/accept", self._handler(BotAccount.accept)),
            web.post(f"{_MATCH}/decline", self._handler(BotAccount.decline)),
            web.post(f"{_MATCH}/resign", self._handler(BotAccount.resign)),
            web.post(f"{_MATCH}/moves", self._handler(BotAccount.move, takes_body=True)),
            web.get("/api/tournaments", self._handler(BotAccount.tournaments)),
            web.post(f"{_TOURNAMENT}/join", self._handler(BotAccount.join)),
            web.post(f"{_TOURNAMENT}/withdraw", self._handler(BotAccount.withdraw)),
        ]

    async def _stop_waiting(self, app: web.Application) -> None:
        self._is_closing = True
        for name, _ in self._usage:
            self._hall.followers.next_change(TURNS_OF + name).set()

    async def _close(self, app: web.Application) -> None:
        if self._db:
            await self._loop.run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()

    def _handler(self, action: Callable[..., Any], takes_body: bool = False) -> Handler:
        """Make a handler that calls a method of BotAccount, with the path's number and the body, if any."""

        async def handle(request: web.Request) -> web.StreamResponse:
            bot = await self._admit(request)
            arguments: list[object] = [int(number) for number in request.match_info.values()]
            if takes_body:
                arguments.append(await _body_of(request))
            return web.json_response(await self._as_bot(bot, action, *arguments))

        return handle

    async def _matches(self, request: web.Request) -> web.StreamResponse:
        bot = await self._admit(request)
        if seconds := _seconds_to_wait(request):
            # aiohttp lets a handler run on when its caller has gone, and only takes away its transport.
            bot.waiting = [other for other in bot.waiting if other.transport]
            if len(bot.waiting) >= MOST_WAITING:
                raise _too_many(f"at most {MOST_WAITING} of a bot's requests may wait at once", 1)
            self.connections.renew(request.transport, seconds)
            bot.waiting.append(request)
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._until_needed(request), seconds)
            finally:
                bot.waiting = [other for other in bot.waiting if other is not request]
            bot = self._usage_of(*self._identify(request))
        return web.json_response(await self._as_bot(bot, BotAccount.matches) if request.transport else {})

    async def _until_needed(self, request: web.Request) -> None:
        while request.transport and not self._is_closing:
            # Meanwhile it may have been renamed or banned, or its token replaced.
            bot = self._usage_of(*self._identify(request))
            change = self._hall.followers.next_change(TURNS_OF + bot.name)  # before looking, to miss none
            if await self._as_bot(bot, BotAccount.is_awaited):
                return
            await change.wait()

    async def _admit(self, request: web.Request) -> _Usage:
        name, key = self._identify(request)
        bot = self._usage_of(name, key)
        now, cost = time.monotonic(), min(max(bot.unpaid_work / _USUAL_WORK, 1), BURST)
        if not bot.bucket.spend(cost, now):
            raise _too_many("too many requests", bot.bucket.wait_for(cost))
        bot.unpaid_work = 0
        self.connections.renew(request.transport)
        if now > bot.noted_at + VISIT_INTERVAL:
            bot.noted_at = now
            with suppress(DatabaseTrouble):  # no reason to keep it from its games
                await self._on_thread(bot, lambda db: Members(db).note_visit(name, Device(key)))
        return bot

    def _usage_of(self, name: str, key: str) -> _Usage:
        return self._usage.setdefault((name, key), _Usage(name))

    def _identify(self, request: web.Request) -> tuple[str, str]:
        """Return the name of the bot whose token a request has, and the token's key."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        key, address = token_key(token.strip()), self._site.caller_of(request)
        names = self._hall.membership.members.names_of(key) if scheme.lower() == "bearer" else []
        if not names:
            self._hall.log_refusal(address, "a bad token")
            raise web.HTTPUnauthorized(
                text="this needs the header `Authorization: Bearer TOKEN`, with a bot's latest token",
                headers={"WWW-Authenticate": "Bearer"},
            )
        if self._hall.membership.bans.cover(names[0], key, address):
            raise web.HTTPForbidden(text=BANNED)
        return names[0], key

    async def _as_bot(self, bot: _Usage, action: Callable[..., T], *arguments: object) -> T:
        return await self._on_thread(bot, lambda db: action(BotAccount(db, bot.name), *arguments))

    async def _on_thread(self, bot: _Usage, work: Callable[[HallDatabase], T]) -> T:
        def timed() -> T:
            began = time.thread_time()
            try:
                self._db = self._db or HallDatabase(
                    self._hall.folder, _LOCK_TIMEOUT, on_change=self._announce
                )
                return work(self._db)
            finally:
                bot.unpaid_work += time.thread_time() - began

        try:
            return await self._loop.run_in_executor(self._thread, timed)
        except DatabaseTrouble as trouble:
            self._hall.log_refusal(bot.name, trouble)
            self._hall.timekeeper.note_outage()
            raise

    def _announce(self, topics: set[str]) -> None:
        self._loop.call_soon_threadsafe(self._hall.followers.all_changed, topics)


def _too_many(why: str, seconds: float) -> web.HTTPError:
    return web.HTTPTooManyRequests(text=why, headers={"Retry-After": str(math.ceil(seconds))})


def _seconds_to_wait(request: web.Request) -> float:
    with suppress(ValueError):
        seconds = float(request.query.get("wait", 0))
        if seconds >= 0:
            return min(seconds, LONGEST_WAIT)
    raise ParlourError("wait must be a number of seconds")


async def _body_of(request: web.Request) -> dict[str, Any]:
    """Read a JSON object, whatever its Content-Type says, since `curl -d` gives a wrong one."""
    try:
        body = json.loads(await request.read())
    except web.HTTPRequestEntityTooLarge:
        raise ParlourError(f"the body is over {request.client_max_size} bytes long") from None
    except (ValueError, RecursionError, web.RequestPayloadError):
        body = None
    if not isinstance(body, dict):
        raise ParlourError("the body must be a JSON object")
    return body
