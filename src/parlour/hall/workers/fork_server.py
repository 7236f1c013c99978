"""The fork server: a process that loads Parlour once, and forks for each visitor.

So a visitor starts at once, and shares most of their memory with the others. What the fork server has held,
every visitor's process holds. It is therefore a fresh interpreter, which has never seen the host key, and it
is handed nothing but one end of a socket. Only the forked process reads from that who it is for.
"""

import gc
import json
import locale
import os
import pkgutil
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from parlour.hall.workers.client import LENGTH_BYTES, HallClient, Ticket, encode

_MOST_DESCRIPTORS = 3  # standard input, output and error
_NICENESS = 10  # every key passes through the hall's own process, so that must come first
_LARGEST_SMALL_OBJECT = 512  # bytes
_PLUGS = 1000  # of each size
_APOLOGY = "Sorry, something went wrong. The hall has logged it, and an unfinished game is kept."


def serve(preparations: Sequence[str]) -> None:
    """Fork until the hall closes standard input. Each preparation, a MODULE:FUNCTION, is called first."""
    os.nice(_NICENESS)
    for name in preparations:
        pkgutil.resolve_name(name)()
    gc.collect()
    _plugs = _plug_holes()
    gc.freeze()  # or a visitor's first collection would write to, and so copy, every shared page
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps them; a status goes by the socket
    hall = socket.socket(fileno=0)
    hall.send(b".")  # ready
    while descriptors := socket.recv_fds(hall, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as own, suppress(OSError):  # the hall sees it close
            if os.fork() == 0:
                hall.detach()
                _become_visitor(own)


def _plug_holes() -> list[bytes]:
    """Fill the gaps that loading leaves in shared pages, where each new object would cost a page's copy."""
    sizes = range(0, _LARGEST_SMALL_OBJECT, 16)  # Python keeps objects apart by size, in steps of 16 bytes
    return [bytes(size) for size in sizes for _ in range(_PLUGS)]


def _become_visitor(hall: socket.socket) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        hall.sendall(encode(os.getpid()))
        log = os.dup(2)
        length, descriptors, _, _ = socket.recv_fds(hall, LENGTH_BYTES, _MOST_DESCRIPTORS)
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
            os.close(descriptor)
        # Nothing past the ticket may be read here, and a notice may follow it at once.
        ticket = Ticket(*json.loads(hall.recv(int.from_bytes(length), socket.MSG_WAITALL)))
        hall.sendall(encode(["exit", _visit(HallClient(ticket, hall), log)]))
    finally:
        os._exit(0)  # Python's own way out would touch every shared page, only to free it


def _visit(hall: HallClient, log: int) -> int:
    """Call the ticket's entry point, and return an exit status."""

    def report(error: BaseException | None) -> None:
        """Write a traceback to the log. It names the server's files, so it is not for the visitor."""
        trace = "".join(traceback.format_exception(error))
        os.write(log, f"{hall.ticket.name}'s process failed:\n{trace}".encode())

    threading.excepthook = lambda failure: report(failure.exc_value)
    try:
        os.environ.update(hall.ticket.environment)
        locale.setlocale(locale.LC_CTYPE, "")
        pkgutil.resolve_name(hall.ticket.entry)(hall)
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except Exception as error:
        report(error)
        with suppress(OSError):
            print(_APOLOGY)
        return 1
    finally:
        with suppress(OSError):  # after a hang-up nobody is there to read it
            sys.stdout.flush()
    return 0


if __name__ == "__main__":
    serve(sys.argv[1:])
