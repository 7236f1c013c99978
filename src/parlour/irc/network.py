"""Keeps the bot connected to one server, and its games saved."""

import asyncio
import logging
import random
import time

from parlour.core.text import printable
from parlour.irc.archive import Archive
from parlour.irc.bot import Bot
from parlour.irc.client import Client
from parlour.irc.config import Server
from parlour.irc.connection import Disconnected, Refused
from parlour.irc.conversations import Conversations
from parlour.irc.settings import IrcSettings

# All in seconds.
_FIRST_WAIT = 1
_LONGEST_WAIT = 300
_SETTLED = 60  # after a connection this long, the waits start again from the first
_SAVE_DELAY = 0.02  # replies leave before the disk is touched, and moves that come together go together
_SAVE_AGAIN = 1
_LAST_SAVES = 4  # tries on the way out

_log = logging.getLogger(__name__)


class Network:
    def __init__(self, server: Server, settings: IrcSettings, archive: Archive) -> None:
        self._changed = asyncio.Event()
        self._conversations = Conversations(server.name, archive, self._changed.set)
        self._bot = Bot(server, settings.config, settings.words, self._conversations)
        self._connection_settings = settings.connection_settings[server.name]
        self._client: Client | None = None

    def configure(self, server: Server, settings: IrcSettings) -> None:
        """Take new settings without dropping the connection."""
        if _login(server) != _login(self._bot.server):
            _log.info("%s: the new address or login is for the next connection", printable(server.name))
        self._bot.configure(server, settings.config, settings.words)
        self._connection_settings = settings.connection_settings[server.name]
        if self._client:
            self._client.reconfigure()

    async def run(self) -> str:
        """Keep the bot connected until cancelled. If the server never lets it in, return the reason."""
        saver = asyncio.create_task(self._keep_saved())
        try:
            return await self._stay_connected()
        finally:
            saver.cancel()
            await self._save_before_exit()

    async def _stay_connected(self) -> str:
        invited: set[str] = set()
        wait = _FIRST_WAIT
        was_let_in = False  # after that, a refusal is more likely passing trouble than the operator's mistake
        while True:
            self._client = client = Client(self._bot, self._connection_settings, invited)
            began = time.monotonic()
            try:
                await client.serve()
            except Disconnected as error:
                was_let_in = was_let_in or client.registered
                if isinstance(error, Refused) and not was_let_in:
                    return printable(f"{client.server.name}: {error}")
                if client.registered and time.monotonic() - began > _SETTLED:
                    wait = _FIRST_WAIT
                client.log(logging.WARNING, f"{error}; trying again in {wait} s")
            finally:
                self._client = None
            await asyncio.sleep(wait * random.uniform(0.8, 1))  # not all of a server's bots at once
            wait = min(2 * wait, _LONGEST_WAIT)

    async def _keep_saved(self) -> None:
        while True:
            while not self._conversations.save():
                await asyncio.sleep(_SAVE_AGAIN)
            self._changed.clear()
            await self._changed.wait()
            await asyncio.sleep(_SAVE_DELAY)

    async def _save_before_exit(self) -> None:
        for attempt in range(_LAST_SAVES):
            if attempt:
                await asyncio.sleep(_SAVE_AGAIN)
            if not self._changed.is_set() or self._conversations.save():
                return
        _log.error("%s: the latest moves could not be saved", printable(self._bot.server.name))


def _login(server: Server) -> tuple[object, ...]:
    """Return the settings of a server that cannot change while a connection lasts."""
    return server.address, server.tls, server.password, server.user, server.realname
