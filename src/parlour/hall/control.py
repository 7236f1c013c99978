"""Asking a running hall for something: a socket in its folder, with one line of JSON each way."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError

_ANSWER_TIMEOUT = 20  # seconds; a kick is answered only when the visitor has gone


class NotRunning(ParlourError):
    pass


@contextmanager
def address(hall: Path) -> Iterator[str]:
    """The control socket's path, by way of a descriptor of the folder: a path may have only 107 bytes."""
    descriptor = os.open(hall, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{descriptor}/control"
    finally:
        os.close(descriptor)


def ask(hall: Path, request: str, *arguments: str) -> Any:
    """Call a method of the running hall's `ControlServer`, and return its answer."""
    with address(hall) as path, socket.socket(socket.AF_UNIX) as line:
        line.settimeout(_ANSWER_TIMEOUT)
        try:
            line.connect(path)
            line.sendall(json.dumps([request, *arguments]).encode() + b"\n")
            reply = json.loads(line.makefile("rb").readline())
        except (FileNotFoundError, ConnectionRefusedError):
            raise NotRunning(f"no hall is running in {hall}") from None
        except (OSError, ValueError) as error:
            raise ParlourError(f"the hall in {hall} does not answer: {error}") from error
    if "error" in reply:
        raise ParlourError(reply["error"])
    return reply["answer"]


def iso_time(moment: float) -> str:
    """A Unix time as the operator's listings give it: local, with its offset."""
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="seconds")
