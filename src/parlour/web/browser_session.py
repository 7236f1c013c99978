"""One browser's time in the hall: its slot, its process, and whichever socket it is connected by just now.

A session outlasts its sockets for a moment, so a reload comes back to the same page. Only the latest page is
kept for sending, so a browser that does not read costs no memory, and never holds its process up.
"""

import asyncio
import json
import math
import re
import socket
import time
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import WSMsgType, web

from parlour.core.text import printable_in_a_browser
from parlour.hall.hall import CLOSING, Hall
from parlour.hall.slot import Slot
from parlour.web import lines, uploads
from parlour.web.messages import Gone, Named, Pong

# Seconds for which a process waits for a browser that has gone. After that, what it did is on the disk.
_RECONNECT_TIMEOUT = 15
_LONGEST_PAGE = 8 * 2**20  # bytes
_SEND_SECONDS = 20  # for a page to leave, before its browser is given up
_STAMPED = re.compile(r"([0-9]{1,15}) (.*)", re.DOTALL)  # with the milliseconds of the browser's clock
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # which no page of ours sends
_MOST_DELAY = 1.5  # seconds; a tap that took longer to arrive was made on a board that stood still
_LEAST_COST = 20  # of a message, in bytes of the slot's limit on input: so 50 a second
_UPLOAD_COST = 500  # likewise, whatever its size: so two a second


class BrowserSession:
    def __init__(self, hall: Hall, slot: Slot) -> None:
        self.slot = slot
        self._hall = hall
        self._is_newly_named = False
        slot.on_named = self._note_name
        self._ours, self._theirs = socket.socketpair()
        self._to_process: asyncio.StreamWriter | None = None
        self._ready = asyncio.Event()
        self._socket: web.WebSocketResponse | None = None
        self._has_had_a_socket = False
        self._is_uploading = False
        self._page = ""
        self._news = asyncio.Event()  # there is a page that the socket has not had
        self._giving_up: asyncio.TimerHandle | None = None

    async def run(self, entry: str, words: Sequence[str]) -> None:
        """Start the visitor's process, and relay its pages for as long as it lasts."""
        reader, self._to_process = await asyncio.open_unix_connection(sock=self._ours, limit=_LONGEST_PAGE)
        self._ready.set()
        reading = asyncio.create_task(self._read(reader))
        try:
            await self._hall.run(self.slot, entry, words, {}, [self._theirs.fileno()])
        finally:
            reading.cancel()
            self._theirs.close()
            self._to_process.close()
        if self._socket is not None:
            await send_away(self._socket, self.slot.dismissal or "Your visit has ended.")

    async def attend(self, websocket: web.WebSocketResponse, place: str) -> None:
        """Relay a socket's messages until it closes. It takes the place of any earlier socket."""
        earlier, self._socket = self._socket, websocket
        self._note_connection(is_lost=False)
        if self._giving_up:
            self._giving_up.cancel()
        self._news.set()  # which ends the earlier socket's sending
        self._news = asyncio.Event()
        sending = [asyncio.create_task(self._send(websocket, self._news))]
        if earlier is not None:
            sending.append(asyncio.create_task(send_away(earlier, "Parlour is now open in another window.")))
        try:
            await self._ready.wait()
            if self._has_had_a_socket:  # the first one's place came with the ticket
                self._page = ""  # it may be of another place, and would put that in the browser's history
                self._pass_on(f"go {place}")
            self._has_had_a_socket = True
            if self._page:
                self._news.set()
            await self._listen(websocket)
        finally:
            for task in sending:
                task.cancel()
            if self._socket is websocket:
                self._socket = None
                self._note_connection(is_lost=True)
                self._pass_on(lines.LOST)
                self._giving_up = asyncio.get_running_loop().call_later(_RECONNECT_TIMEOUT, self.slot.hang_up)

    async def upload(self, request: web.Request) -> None:
        """Pass a long answer on, if the page asks for one and no other is on its way."""
        is_wanted = self.slot.may_send(_UPLOAD_COST) and json.loads(self._page or "{}").get("many_lines")
        if self._is_uploading or not is_wanted:
            raise web.HTTPConflict(text="The hall cannot take that just now. Please try again in a moment.")
        self._is_uploading = True
        try:
            await uploads.relay(request, self._pass_on_and_wait)
        finally:
            self._is_uploading = False

    def _note_connection(self, is_lost: bool) -> None:
        self.slot.lost_at = time.monotonic() if is_lost else None
        self.slot.tell("lost", is_lost)
        self._hall.followers.note_connection(self.slot)

    async def _pass_on_and_wait(self, line: str) -> None:
        assert self._to_process  # since it has sent a page
        self._pass_on(line)
        await self._to_process.drain()

    async def _listen(self, websocket: web.WebSocketResponse) -> None:
        """Relay messages until the socket closes, or one has been held up on the way."""
        least_lag = math.inf  # between the two clocks, which is all that a prompt message has
        async for received in websocket:
            if received.type != WSMsgType.TEXT or self._socket is not websocket:
                return
            message, is_late = received.data, False
            if stamped := _STAMPED.fullmatch(message):
                message, lag = stamped[2], time.monotonic() - int(stamped[1]) / 1000
                least_lag = min(least_lag, lag)
                is_late = lag > least_lag + _MOST_DELAY
            is_automatic = message.startswith((lines.PING, lines.SEEN))
            if not self.slot.may_send(max(len(message.encode()), _LEAST_COST), is_automatic):
                continue
            if message == lines.PING:
                await websocket.send_json(Pong(kind="pong"))
            elif is_late and not is_automatic:
                return  # the page connects again, and is shown how things stand
            elif not (_CONTROL.search(message) or message.startswith(lines.PRIVATE)):
                self._pass_on(printable_in_a_browser(message))

    def _pass_on(self, line: str) -> None:
        if self._to_process and not self._to_process.is_closing():
            self._to_process.write(f"{line}\n".encode())

    async def _read(self, reader: asyncio.StreamReader) -> None:
        async for data in reader:
            self._page = data.decode().rstrip("\n")
            self._news.set()

    def _note_name(self) -> None:
        self._is_newly_named = True

    async def _send(self, websocket: web.WebSocketResponse, news: asyncio.Event) -> None:
        with suppress(ConnectionError):
            while await news.wait() and self._socket is websocket:
                news.clear()
                try:
                    async with asyncio.timeout(_SEND_SECONDS):
                        if self._is_newly_named:  # the page then fetches the cookie that has the name
                            self._is_newly_named = False
                            await websocket.send_json(Named(kind="named"))
                        if self._page:
                            await websocket.send_str(self._page)
                except TimeoutError:
                    await websocket.close(drain=False)


async def send_away(websocket: web.WebSocketResponse, reason: str) -> None:
    """Close a socket with a reason, which the page shows."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(_SEND_SECONDS):
            await websocket.send_json(Gone(kind="gone", text=reason, may_retry=reason == CLOSING))
    await websocket.close(drain=False)
