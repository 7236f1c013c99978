"""The hall's end of the control socket. Only the hall's own user and root can reach it."""

import asyncio
import json
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import Any

from parlour.core.errors import ParlourError
from parlour.hall import control, presence
from parlour.hall.hall import Hall
from parlour.hall.workers.client import encode

_log = logging.getLogger("parlour.hall")


class ControlServer:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        with control.address(self._hall.folder) as path:
            server = await asyncio.start_unix_server(self._attend, path, start_serving=False)
            os.chmod(path, 0o600)
            await server.start_serving()
            with closing(server):
                yield

    async def who(self) -> list[dict[str, str]]:
        activities = {visitor.pid: visitor.activity for visitor in presence.visitors(self._hall.folder)}
        return [
            {
                "name": slot.caller.name,
                "doing": activities.get(slot.process.pid if slot.process else 0, "arriving"),
                "since": control.iso_time(slot.since),
                "address": slot.caller.address,
                "door": slot.caller.door,
            }
            for slot in sorted(self._hall.slots, key=lambda slot: slot.since)
        ]

    async def say(self, text: str) -> int:
        self._hall.say(text)
        return len(self._hall.slots)

    async def kick(self, name: str, reason: str) -> list[bool]:
        """Show a visitor out. For each slot that they had, say whether it was connected to hear why."""
        slots = self._hall.slots_of(name)
        were_connected = [slot.lost_at is None for slot in slots]
        await self._hall.dismiss(slots, reason)
        return were_connected

    async def changed(self, how: str) -> None:
        """Log what another process has changed, and dismiss anyone who is no longer welcome."""
        _log.info("%s", how)
        self._hall.review()

    async def wake(self, *topics: str) -> None:
        self._hall.followers.changed(*topics)

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        requests: dict[str, Any] = {
            "who": self.who,
            "say": self.say,
            "kick": self.kick,
            "changed": self.changed,
            "wake": self.wake,
        }
        with closing(writer), suppress(ConnectionError):
            try:
                request, *arguments = json.loads(await reader.readline())
                reply = {"answer": await requests[request](*arguments)}
            except (ParlourError, OSError) as error:
                reply = {"error": str(error)}
            except (ValueError, KeyError, TypeError):
                reply = {"error": "the hall runs another version of Parlour; restart it"}
            writer.write(encode(reply))
            await writer.drain()
