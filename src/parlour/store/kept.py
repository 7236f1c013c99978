"""Finding journals by their names, without reading any: GAME-DAY-RANDOM, where DAY is `game` if no daily."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from parlour.store.lock import lock

UNFINISHED, FINISHED = ".jsonl", ".finished"


def journals(folder: Path, pattern: str) -> list[Path]:
    """The journals with such names, the one last played first."""
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(FileNotFoundError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def unclaimed(paths: list[Path]) -> Iterator[Path]:
    """Those that no process has at this moment."""
    for path in paths:
        free = False
        with suppress(OSError), open(path, "rb") as file:
            free = lock(file.fileno())
        if free:
            yield path
