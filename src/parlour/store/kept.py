"""Finding journals without playing any. A name is GAME-DAY-RANDOM, where DAY is `game` if it is no daily."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

UNFINISHED, FINISHED = ".jsonl", ".finished"
_TAIL = 4096  # bytes; more than any result line


def journals(folder: Path, pattern: str) -> list[Path]:
    """The journals with such names, the one last played first."""
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(FileNotFoundError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def unclaimed(paths: list[Path]) -> Iterator[Path]:
    """Those that could be continued at this moment."""
    return filter(_can_be_continued, paths)


def _can_be_continued(path: Path) -> bool:
    from parlour.store.lock import open_locked  # most starts find no journal

    with suppress(OSError):
        if file := open_locked(path):
            with file:
                file.seek(max(os.fstat(file.fileno()).st_size - _TAIL, 0))
                # A process that was killed as its game ended has left the result there.
                return b'\n{"result"' not in file.readall()
    return False
