"""Starting other people's programs, and making sure that they end, with whatever they have started.

Each program leads a process group of its own. So ^C reaches only Parlour, and one signal ends a program
together with the script that started it. This tidies up after mistakes; it confines nobody.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from parlour.core.errors import Interrupted, ParlourError

Process = subprocess.Popen[bytes]

_PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h

_lock = threading.Lock()
_running: set[Process] = set()
_stopping = threading.Event()  # no more programs may start


def start(command: str | list[str]) -> Process:
    """Start a line for the shell, or a program and its arguments, with a pipe for each stream."""
    pipe = subprocess.PIPE
    with _lock:
        check_not_stopping()
        process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
        )
        _running.add(process)
    return process


def check_not_stopping() -> None:
    if _stopping.is_set():
        raise ParlourError("Parlour is stopping")


def kill(process: Process) -> None:
    with _lock:
        if process not in _running:
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of a dead group
                os.killpg(process.pid, signal.SIGKILL)
        _running.remove(process)
    process.wait()
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            while True:  # collect the group's orphans, which `no_process_left` has made ours
                os.waitpid(-process.pid, 0)


@contextmanager
def no_process_left() -> Iterator[None]:
    """End every program afterwards, also on ^C, a hang-up or SIGTERM. For the main thread."""
    _stopping.clear()
    numbers = [] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    # Under nohup a hang-up is ignored, and must stay so.
    caught = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, _interrupt)
    if sys.platform == "linux":  # a process that has left its group then becomes our child, and not init's
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    except Interrupted as interruption:
        sys.exit(interruption.exit_status)
    finally:
        with _lock:
            _stopping.set()
        for process in _running.copy():
            kill(process)
        if sys.platform == "linux":
            _kill_orphans()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _interrupt(number: int, frame: object) -> NoReturn:
    raise Interrupted(number)


def _kill_orphans() -> None:
    with suppress(PermissionError):  # one of them runs as another user
        while orphans := list(_orphans()):  # each death may leave more
            for orphan in orphans:
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(orphan, signal.SIGKILL)
                    os.waitpid(orphan, 0)


def _orphans() -> Iterator[int]:
    """Yield our children in other sessions. One in our own is a helper that a Python bot still needs."""
    for thread in os.listdir("/proc/self/task"):
        with suppress(FileNotFoundError, ProcessLookupError):  # the thread or the child has just ended
            children = map(int, Path(f"/proc/self/task/{thread}/children").read_text().split())
            yield from (child for child in children if os.getsid(child) != os.getsid(0))
