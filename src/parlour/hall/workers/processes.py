"""Visitors' processes, as the hall sees them."""

import asyncio
import json
import logging
import os
import socket
import subprocess
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.hall.workers.client import LENGTH_BYTES, Ticket, encode

_MOST_STARTING = 32  # the fork server's socket holds only so many requests
# What describes the operator's own terminal, and would mislead a visitor's process.
_NOT_INHERITED = ("LC_", "LINES", "COLUMNS", "NO_COLOR", "TERM=")
# Have the C library give back at once what a process needed for a moment, such as to file a score.
_THRIFT = {
    "MALLOC_MMAP_THRESHOLD_": "32768",
    "MALLOC_TRIM_THRESHOLD_": "16384",
    "MALLOC_TOP_PAD_": "0",
    "MALLOC_ARENA_MAX": "1",  # and keep no separate store for each thread
}
_log = logging.getLogger("parlour.hall")


class Process:
    def __init__(self, pid: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.pid = pid
        self._reader = reader
        self._writer = writer

    def signal(self, number: int) -> None:
        if not self._reader.at_eof():  # after which its pid may be another's
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def tell(self, message: Sequence[object]) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(message))

    async def serve(self, handle: Callable[..., Awaitable[None]]) -> int | None:
        """Pass on each of its requests until it ends. Returns its exit status, or None if it was killed."""
        status = None
        with suppress(ConnectionError):  # that is how the socket ends if a message was left unread
            async for line in self._reader:
                request, *arguments = json.loads(line)
                if request == "exit":
                    [status] = arguments
                else:
                    await handle(request, *arguments)
        self._reader.feed_eof()
        self._writer.close()
        return status


class ForkServer:
    def __init__(self, folder: Path, preparations: Sequence[str]) -> None:
        self._folder = folder
        self._preparations = preparations
        self._starting = asyncio.Semaphore(_MOST_STARTING)
        self._launch()

    async def start(
        self, ticket: Ticket, descriptors: Sequence[int], is_wanted: Callable[[], bool]
    ) -> Process | None:
        """Start a process with these descriptors as its 0, 1 and 2. Raises OSError if there can be none.

        None is started for a visitor who has gone by the time that their turn comes.
        """
        async with self._starting:
            if not is_wanted():
                return None
            ours, theirs = socket.socketpair()
            with theirs:
                self._hand_over(theirs)
            line = encode(ticket)
            socket.send_fds(ours, [len(line).to_bytes(LENGTH_BYTES)], descriptors)
            reader, writer = await asyncio.open_unix_connection(sock=ours)
            writer.write(line)
            pid = await reader.readline()
        if not pid:
            writer.close()
            raise OSError("the fork server could not fork")
        return Process(int(pid), reader, writer)

    def close(self) -> None:
        self._socket.close()
        self._process.wait()

    def _hand_over(self, line: socket.socket) -> None:
        if self._process.poll() is not None:
            _log.error("the fork server ended with status %d; starting another", self._process.returncode)
            self._socket.close()
            self._launch()
        socket.send_fds(self._socket, [b"."], [line.fileno()])

    def _launch(self) -> None:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not f"{name}={value}".startswith(_NOT_INHERITED)
        }
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "parlour.hall.workers.fork_server", *self._preparations],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),  # unused; but Python must find that it cannot seek, as in a visitor's
                cwd=self._folder,
                env={**environment, **_THRIFT, "LC_ALL": "C.UTF-8"},
                # Out of reach of the operator's ^C, but in our session: Linux shares the processor out
                # between sessions first, and a visitor with one of their own could think without yielding.
                process_group=0,
            )
        if not self._socket.recv(1):
            raise ParlourError("the process that starts visitors' games did not load")
