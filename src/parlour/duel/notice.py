"""Writing an invitation on another user's terminals, as `talk` does."""

import os
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.duel.people import Person

_MOST_TERMINALS = 8


def terminals_of(person: Person) -> list[Path]:
    """List a person's terminals, the one most recently typed at first. Our own is left out."""
    ours = os.fstat(0).st_rdev
    found = []
    for path in (*Path("/dev/pts").glob("[0-9]*"), *Path("/dev").glob("tty[1-9]*")):
        with suppress(OSError):
            status = path.stat()
            # Consoles that nobody is logged in at belong to root as well.
            vacant = person.uid == 0 and path.parent.name == "dev"
            if status.st_uid == person.uid and status.st_rdev != ours and not vacant:
                found.append((status.st_atime, path))
    return [path for _, path in sorted(found, reverse=True)]


def find_terminal(person: Person, name: str) -> Path:
    """Return the path of `pts/3` or `/dev/pts/3`. Raises ParlourError unless the person is on it."""
    path = Path("/dev", name)
    if path not in terminals_of(person):
        raise ParlourError(f"{person.name} is not logged in on {name}")
    return path


def notify(person: Person, text: str, only: Path | None = None) -> bool:
    """Write a notice on a person's terminals, or on `only`. Return whether any of them took it."""
    terminals = [only] if only else terminals_of(person)[:_MOST_TERMINALS]
    taken = [_write(person, terminal, text) for terminal in terminals]  # a list, so `any` skips none
    return any(taken)


def _write(person: Person, terminal: Path, text: str) -> bool:
    try:
        status = terminal.stat()
        # `mesg n` takes away the group's permission. It binds root too, as a matter of manners.
        if status.st_uid != person.uid or not status.st_mode & stat.S_IWGRP:
            return False
        if not os.access(terminal, os.W_OK):  # the system's `write` may do what we may not
            command = ["write", person.name, str(terminal.relative_to("/dev"))]
            done = subprocess.run(command, input=text + "\n", text=True, capture_output=True, timeout=2)
            return done.returncode == 0
        descriptor = os.open(terminal, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            os.write(descriptor, f"\r\n\a{text}\r\n".encode())
        finally:
            os.close(descriptor)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return True
