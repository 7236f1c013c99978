"""Opening the hall, keeping it open, and closing it."""

import asyncio
import gc
import logging
import resource
import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, closing, suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.hall.control_server import ControlServer
from parlour.hall.hall import CLOSING, Hall
from parlour.hall.housekeeping import tidy_up
from parlour.hall.membership import Membership
from parlour.hall.policy import Policy, read_policy
from parlour.hall.startup import prepare_folder
from parlour.hall.workers.processes import ForkServer
from parlour.store.hall.folder import lock, usual_folder

# A door listens from when it is entered until it is left, by which time every visitor has gone.
Door = Callable[[Hall], AbstractAsyncContextManager[None]]

_MOST_FILES = 65536
_BETWEEN_SWEEPS = 3600  # seconds, for guests who are past their days
_LAST_WORDS = 0.2  # seconds for the doors to tell the last visitors why they must go
_log = logging.getLogger("parlour.hall")


def open_hall(
    folder_name: str | None,
    flags: Mapping[str, Any],
    doors: Sequence[Door],
    preparations: Sequence[str],
) -> None:
    """Run a hall until SIGTERM or ^C.

    `flags` overrule hall.toml, and `preparations` are for the fork server.
    """
    folder = Path(folder_name or usual_folder()).expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if lock(folder) is None:  # it is held for as long as this process lasts
        raise ParlourError(f"another hall is using {folder}; give this one its own --folder")
    _allow_many_files()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("parlour").setLevel(logging.INFO)

    def policy() -> Policy:
        return read_policy(folder)._replace(**flags)

    first_policy = policy()
    with closing(prepare_folder(folder)) as db, closing(ForkServer(folder, preparations)) as fork_server:
        hall = Hall(folder, Membership(db, first_policy), fork_server)
        asyncio.run(_keep_open(hall, doors, policy))


async def _keep_open(hall: Hall, doors: Sequence[Door], policy: Callable[[], Policy]) -> None:
    signals: asyncio.Queue[int] = asyncio.Queue()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, signals.put_nowait, number)
    tidy_up(hall.folder, hall.policy.kept_guests, present=())
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(hall.timekeeper.running())
        await stack.enter_async_context(ControlServer(hall).open())
        for door in doors:
            await stack.enter_async_context(door(hall))
        gc.freeze()  # what is loaded by now stays, and a collection that walks it holds up every visitor
        await _serve_until_stopped(hall, signals, policy)
        hall.closing = True
        if hall.slots:
            await hall.dismiss(list(hall.slots), CLOSING)
            await asyncio.sleep(_LAST_WORDS)
    _log.info("the hall is closed")


async def _serve_until_stopped(hall: Hall, signals: asyncio.Queue[int], policy: Callable[[], Policy]) -> None:
    """Sleep until a signal comes, a visitor could have become idle, or old guests are due to be forgotten."""
    while True:
        try:
            number = await asyncio.wait_for(signals.get(), min(hall.dismiss_the_idle(), _BETWEEN_SWEEPS))
        except TimeoutError:
            hall.housekeeping.do_soon()
            continue
        if number != signal.SIGHUP:
            return
        _reload(hall, policy)


def _reload(hall: Hall, policy: Callable[[], Policy]) -> None:
    try:
        hall.membership.policy = policy()
    except ParlourError as error:
        _log.error("%s; the settings stay as they were", error)
    else:
        _log.info("reloaded hall.toml")


def _allow_many_files() -> None:
    """Raise the limit on open files: a visitor takes four, and the usual limit is 1024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, _MOST_FILES), most))
