"""Lines in and out of a socket.

asyncio's streams would do, but they take a fresh 256 kB for each read and a further turn of the loop for
each line. Together those cost more than a move does.
"""

import asyncio
from collections.abc import Callable
from typing import cast

_LONGEST = 8191 + 512  # bytes in a line: its tags, and the message


class Wire(asyncio.BufferedProtocol):
    _transport: asyncio.Transport

    def __init__(self, on_line: Callable[[bytes], None]) -> None:
        self.closed = asyncio.Event()
        self.failure: Exception | None = None  # why it closed, unless the other end just hung up
        self._on_line = on_line
        self._buffer = memoryview(bytearray(_LONGEST))
        self._unfinished = b""

    def write(self, line: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(line)

    def cut(self, failure: Exception | None = None) -> None:
        self.failure = self.failure or failure
        self._transport.abort()

    # asyncio calls the rest.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        *lines, unfinished = (self._unfinished + self._buffer[:nbytes]).split(b"\n")
        self._unfinished = unfinished[: _LONGEST + 1]  # enough to tell that it is too long
        for line in lines:
            if len(line) <= _LONGEST and not self._transport.is_closing():
                self._on_line(line)

    def pause_writing(self) -> None:
        self._transport.pause_reading()  # a server that stops reading is not heard either

    def resume_writing(self) -> None:
        self._transport.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self.failure = self.failure or exc
        self.closed.set()
