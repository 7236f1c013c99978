"""Games on their way to the score store.

A journal is a record that is written a move at a time, so a killed process loses nothing. It is locked while
a process has it, and is deleted only once its game is safely among the scores.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO, FileIO
from pathlib import Path

from parlour.core import record
from parlour.core.errors import ParlourError, TooNew
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.store.journal_files import FINISHED, UNFINISHED
from parlour.store.lock import open_locked


class Journal:
    def __init__(self, path: Path, file: FileIO, match: Match) -> None:
        self.path, self.match = path, match
        self.moves_kept = len(match.moves)
        self._file = file
        self._length = file.tell()  # of the whole lines in it

    @classmethod
    def begin(cls, folder: Path, match: Match, kind: str = "game") -> "Journal":
        """Start a locked journal for a match. Raises OSError if it cannot be written."""
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        path = folder / f"{match.setup.game}-{match.setup.daily or kind}-{os.urandom(6).hex()}{UNFINISHED}"
        draft = path.with_suffix(".new")  # no one else may see it before it is locked and whole
        file = open_locked(draft, new=True)
        if file is None:
            raise BlockingIOError(0, "another program has locked the file")
        try:
            _write(file, record.dump(match))
            draft.rename(path)
        except OSError:
            file.close()
            draft.unlink()
            raise
        return cls(path, file, match)

    @classmethod
    def claim(cls, path: Path, find_game: Callable[[str], GameSpec]) -> "Journal | None":
        """Take up a journal, unless another process has it. A damaged one is set aside, and is an error.

        One that is named as unfinished but has ended is not to be continued: it is left waiting as finished.
        """
        try:
            file = open_locked(path)
            if file is None:
                return None
            try:
                journal = cls(path, file, _read(path, file, find_game))
            except BaseException:
                file.close()
                raise
        except FileNotFoundError:
            return None
        except OSError as error:
            raise ParlourError(f"cannot open {path}: {error.strerror}") from error
        if path.suffix == UNFINISHED and journal.match.status().ending:
            journal.finish()
            if journal.path != path:
                journal.close()
                return None
        return journal

    def keep(self) -> None:
        """Append the moves that are not in the file yet. After an OSError the next call tries them again."""
        moves = self.match.moves[self.moves_kept :]
        if not moves:
            return
        text = "".join(map(record.move_line, moves)) + record.result_line(self.match)
        try:
            self._length += _write(self._file, text)
        except OSError:
            self._file.seek(self._length)
            raise
        self.moves_kept += len(moves)

    def finish(self) -> None:
        """Mark the game as waiting for the score store. Raises OSError unless all its moves are kept."""
        self.keep()
        with suppress(OSError):  # under its old name it is found too, only more slowly
            self.path = self.path.rename(self.path.with_suffix(FINISHED))

    def sync(self) -> None:
        """Force the journal onto the disk. A network disk may admit only now that it is full."""
        os.fsync(self._file.fileno())

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.close()


def _read(path: Path, file: FileIO, find_game: Callable[[str], GameSpec]) -> Match:
    """Play a journal through the rules, and leave the file at the end of its last whole line."""
    path.stat()  # its last holder may have renamed or deleted it just before we had the lock
    whole_lines, line_end, _ = file.readall().rpartition(b"\n")
    data = whole_lines + line_end
    file.seek(len(data))
    try:
        return record.read((line.decode(errors="replace") for line in BytesIO(data)), find_game).match
    except TooNew as error:
        raise TooNew(f"{path}: {error}") from None
    except ParlourError as error:
        raise ParlourError(f"a kept game is damaged ({error}); {_set_aside(path)}") from None


def _set_aside(path: Path) -> str:
    """Rename a damaged journal, and say in words what has become of it."""
    try:
        return f"it is set aside as {path.rename(path.with_suffix('.damaged'))}"
    except OSError as error:
        return f"{path} cannot be set aside: {error.strerror}"


def _write(file: FileIO, text: str) -> int:
    data = rest = text.encode()
    while rest:
        rest = rest[file.write(rest) :]
    return len(data)
