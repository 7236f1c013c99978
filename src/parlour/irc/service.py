"""The running bot: a network for each server, new settings on SIGHUP, and an end on SIGTERM or ^C."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.irc.archive import Archive
from parlour.irc.network import Network
from parlour.irc.settings import IrcSettings, Options, read_settings

_STOP = [signal.SIGTERM, signal.SIGINT]
_RELOAD = [signal.SIGHUP] if hasattr(signal, "SIGHUP") else []  # Windows has none
_SHUTDOWN_TIMEOUT = 6  # seconds: a second for the QUIT, and the rest for a save that fails

_log = logging.getLogger(__name__)


class _Running(NamedTuple):
    network: Network
    task: asyncio.Task[str]


class Service:
    def __init__(self, options: Options, archive: Archive) -> None:
        self._options = options
        self._archive = archive
        self._running: dict[str, _Running] = {}  # by the server's name
        # Signals, and the tasks of networks that have ended. They are dealt with one at a time.
        self._events: asyncio.Queue[int | asyncio.Task[str]] = asyncio.Queue()

    async def run(self) -> None:
        """Run until SIGTERM or ^C. Raises ParlourError when every server has refused the bot."""
        for number in _RELOAD:
            signal.signal(number, signal.SIG_IGN)  # the files are about to be read anyway
        settings = self._read()
        with self._queueing_signals():
            _log.info("%s", settings.summary())
            try:
                await self._apply_settings(settings)
                while (event := await self._events.get()) not in _STOP:
                    if isinstance(event, asyncio.Task):
                        self._give_up(event)
                    else:
                        await self._reload()
                _log.info("stopping")
            finally:
                await self._leave(set(self._running))

    @contextmanager
    def _queueing_signals(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        for number in _STOP + _RELOAD:
            signal.signal(number, lambda heard, _: loop.call_soon_threadsafe(self._events.put_nowait, heard))
        try:
            yield
        finally:
            for number in _STOP + _RELOAD:  # the process is on its way out, and the loop is about to close
                signal.signal(number, signal.SIG_IGN)

    def _read(self) -> IrcSettings:
        settings = read_settings(self._options)
        if not settings.connection_settings:
            file = printable(str(self._options.config_file))
            raise ParlourError(f"{file} has no server block: add one, or give a HOST")
        return settings

    async def _reload(self) -> None:
        try:
            settings = await asyncio.to_thread(self._read)  # play goes on while a large file is read
        except ParlourError as error:
            _log.error("%s; the old settings stay", printable(str(error)))
            return
        await self._apply_settings(settings)
        _log.info("reloaded: %s", settings.summary())

    async def _apply_settings(self, settings: IrcSettings) -> None:
        await self._leave(self._running.keys() - settings.connection_settings.keys())
        for server in settings.config.servers:
            if server.name in self._running:
                self._running[server.name].network.configure(server, settings)
            else:
                network = Network(server, settings, self._archive)
                task = asyncio.create_task(network.run())
                task.add_done_callback(self._events.put_nowait)
                self._running[server.name] = _Running(network, task)

    def _give_up(self, task: asyncio.Task[str]) -> None:
        if task.cancelled():
            return
        self._running = {name: each for name, each in self._running.items() if each.task is not task}
        if not self._running:
            raise ParlourError(task.result())
        _log.error("%s; giving up on that server until a reload", task.result())

    async def _leave(self, names: set[str]) -> None:
        tasks = {self._running.pop(name).task for name in names}
        # Python 3.11 loses a cancellation that comes just as a connection opens, so it may take two.
        while tasks:
            for task in tasks:
                task.cancel()
            _, tasks = await asyncio.wait(tasks, timeout=_SHUTDOWN_TIMEOUT)
