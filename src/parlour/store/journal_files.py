"""Finding journals without playing any. A name is GAME-KIND-RANDOM: KIND is a daily's day, `game` or DUEL."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

UNFINISHED, FINISHED = ".jsonl", ".finished"
DUEL = "duel"  # a game against another user, which one player cannot continue alone
_TAIL = 4096  # bytes; more than any result line


def journals(folder: Path, suffix: str = "", prefix: str = "") -> list[Path]:
    """The journals whose names end and begin so, the one last played first."""
    found = []
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(prefix) and name.endswith(suffix):
                with suppress(FileNotFoundError):
                    found.append(((folder / name).stat().st_mtime_ns, name))
    return [folder / name for _, name in sorted(found, reverse=True)]


def daily_of(path: Path) -> tuple[str, str] | None:
    """The game and the day of a daily challenge's journal, or None for any other file."""
    game, _, rest = path.stem.partition("-")
    day = rest.rpartition("-")[0]
    return (game, day) if day[:1].isdigit() else None


def unclaimed(paths: list[Path]) -> Iterator[Path]:
    """The journals, of these, that could be continued at this moment."""
    return filter(_can_be_continued, paths)


def _can_be_continued(path: Path) -> bool:
    from parlour.store.lock import open_locked  # most starts find no journal

    if f"-{DUEL}-" in path.name:
        return False
    with suppress(OSError):
        if file := open_locked(path):
            with file:
                file.seek(max(os.fstat(file.fileno()).st_size - _TAIL, 0))
                # A process that was killed as its game ended has left the result there.
                return b'\n{"result"' not in file.readall()
    return False
