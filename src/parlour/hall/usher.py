"""The usher: a process that loads Parlour once, and forks for each visitor.

So a visitor starts at once, and shares most of their memory with the others. What the usher has held, every
visitor's process holds. It is therefore a fresh interpreter, which has never seen the host key, and it is
handed nothing but the end of a line. Only the forked process reads from that who it is for.
"""

import gc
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

from parlour.hall import ticket

_NICENESS = 10  # every key passes through the hall's own process, so that must come first
_LARGEST_SMALL_OBJECT = 512  # bytes
_PLUGS = 1000  # of each size
_APOLOGY = "Sorry, something went wrong. The hall has logged it, and an unfinished game is kept."


def serve(preparations: Sequence[str]) -> None:
    """Until the hall closes standard input. Each preparation, a MODULE:FUNCTION, is called once first."""
    os.nice(_NICENESS)
    for name in preparations:
        pkgutil.resolve_name(name)()
    gc.collect()
    _plugs = _plug_holes()
    gc.freeze()  # or a visitor's first collection would write to, and so copy, every shared page
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps them; a status goes by the line
    hall = socket.socket(fileno=0)
    hall.send(b".")  # ready
    while descriptors := socket.recv_fds(hall, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as line, suppress(OSError):  # the hall sees the line close
            if os.fork() == 0:
                hall.detach()
                _become_visitor(line)


def _plug_holes() -> list[bytes]:
    """Loading leaves gaps all over the shared pages, and each new object in one would cost a page's copy."""
    sizes = range(0, _LARGEST_SMALL_OBJECT, 16)  # Python keeps objects apart by size, in steps of 16 bytes
    return [bytes(size) for size in sizes for _ in range(_PLUGS)]


def _become_visitor(line: socket.socket) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        line.sendall(ticket.encode(os.getpid()))
        log = os.dup(2)
        for number, descriptor in enumerate(ticket.collect(line)):
            os.dup2(descriptor, number)
            os.close(descriptor)
        line.sendall(ticket.encode(_visit(ticket.held(), log)))
    finally:
        os._exit(0)  # Python's own way out would touch every shared page, only to free it


def _visit(held: ticket.Ticket, log: int) -> int:
    """Call the entry point, and return an exit status."""

    def report(error: BaseException | None) -> None:
        """A traceback names the server's files, so it is not for the visitor."""
        os.write(log, f"{held.name}'s process failed:\n{''.join(traceback.format_exception(error))}".encode())

    threading.excepthook = lambda failure: report(failure.exc_value)
    try:
        os.environ.update(held.environment)
        locale.setlocale(locale.LC_CTYPE, "")
        pkgutil.resolve_name(held.entry)(held)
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
