"""Long thought yields the processor to people's keys, in a hall.

Elsewhere it must not: any other busy program would then starve it.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# A thread cannot take its priority back, and while it waits for the processor it may hold Python's lock, and
# so hold up its own player's screen. A quick thought is therefore better left alone.
_QUICK = 0.05  # seconds
in_a_hall = threading.Event()  # set for good when a process becomes a visitor's


@contextmanager
def yielding() -> Iterator[None]:
    """For a thread that does nothing but think, and ends when it has thought."""
    if not in_a_hall.is_set():
        yield
        return
    timer = threading.Timer(_QUICK, _lower, [threading.get_native_id()])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _lower(thread: int) -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        with suppress(OSError):  # it has just ended
            os.sched_setscheduler(thread, os.SCHED_IDLE, os.sched_param(0))
