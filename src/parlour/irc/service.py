"""Keeps every server connected until a signal says stop."""

import asyncio
import logging
import random
import signal
import time
from collections.abc import Sequence

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.irc.bot import Bot
from parlour.irc.client import Client
from parlour.irc.connection import Dropped, Link, Refused

_FIRST_WAIT = 1  # seconds
_LONGEST_WAIT = 300
_SETTLED = 60  # after a connection this long, the waits start again from the first

_log = logging.getLogger(__name__)


async def serve(bots: Sequence[tuple[Bot, Link]]) -> None:
    """Returns on SIGTERM or ^C. Raises ParlourError when every server has refused the bot."""
    loop = asyncio.get_running_loop()
    tasks = [asyncio.create_task(stay_connected(bot, link)) for bot, link in bots]

    def stop() -> None:
        for task in tasks:
            task.cancel()
        loop.call_later(2, stop)  # Python 3.11 loses a cancellation that comes just as a connection opens

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    waiting = set(tasks)
    while waiting:
        ended, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        refusals = "; ".join(task.result() for task in ended if not task.cancelled())
        if refusals and not waiting:
            raise ParlourError(refusals)
        if refusals:
            _log.error("%s; giving up on that server", refusals)


async def stay_connected(bot: Bot, link: Link) -> str:
    """Returns only with the reason why a server never let the bot in.

    Once it has, a refusal is more likely the server's passing trouble than the operator's mistake.
    """
    invited: set[str] = set()
    wait, welcomed = _FIRST_WAIT, False
    while True:
        client, began = Client(bot, link, invited), time.monotonic()
        try:
            await client.serve()
        except Dropped as error:
            welcomed |= client.registered
            if isinstance(error, Refused) and not welcomed:
                return printable(f"{bot.server.name}: {error}")
            if client.registered and time.monotonic() - began > _SETTLED:
                wait = _FIRST_WAIT
            client.log(logging.WARNING, f"{error}; trying again in {wait} s")
        finally:
            bot.save()
        await asyncio.sleep(wait * random.uniform(0.8, 1))  # not all of a server's bots at once
        wait = min(2 * wait, _LONGEST_WAIT)
