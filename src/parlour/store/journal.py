"""Games on their way to the score store.

A journal is a record that is written a move at a time, so a killed process loses nothing. It is locked while
a process has it, and is deleted only once its game is safely among the scores.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from parlour.core import record
from parlour.core.errors import ParlourError, TooNew
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.store.kept import FINISHED, UNFINISHED
from parlour.store.lock import lock


class Journal:
    def __init__(self, path: Path, file: FileIO, match: Match) -> None:
        self.path, self.match = path, match
        self._file = file
        self._moves = len(match.moves)  # those that are in the file
        self._length = file.tell()

    @classmethod
    def begin(cls, folder: Path, match: Match) -> "Journal":
        """Raises OSError if it cannot be written."""
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        path = folder / f"{match.setup.game}-{match.setup.daily or 'game'}-{os.urandom(6).hex()}{UNFINISHED}"
        draft = path.with_suffix(".new")  # no one else may see it before it is locked and whole
        file = FileIO(draft, "x")
        try:
            lock(file.fileno())
            _write(file, record.dump(match))
            draft.rename(path)
        except OSError:
            file.close()
            draft.unlink()
            raise
        return cls(path, file, match)

    @classmethod
    def claim(cls, path: Path, find_game: Callable[[str], Game]) -> "Journal | None":
        """Take up a journal, unless another process has it. A damaged one is set aside, and is an error."""
        try:
            file = FileIO(path, "r+")
        except FileNotFoundError:
            return None
        except OSError as error:
            raise ParlourError(f"cannot open {path}: {error.strerror}") from error
        if not lock(file.fileno()) or not path.exists():
            file.close()
            return None
        data = file.readall()
        data = data[: data.rfind(b"\n") + 1]  # without a torn last line
        try:
            match = record.load(data.decode(errors="replace"), find_game).match
        except ParlourError as error:
            file.close()
            if isinstance(error, TooNew):
                raise TooNew(f"{path}: {error}") from None
            aside = path.with_suffix(".damaged")
            with suppress(OSError):
                path.rename(aside)
            raise ParlourError(f"a kept game is damaged ({error}); it is set aside as {aside}") from None
        file.seek(len(data))
        return cls(path, file, match)

    def keep(self) -> None:
        """Append the moves that are not in the file yet. After an OSError the next call tries them again."""
        moves = self.match.moves[self._moves :]
        try:
            self._length += _write(self._file, "".join(map(record.move_line, moves)))
        except OSError:
            self._file.seek(self._length)
            raise
        self._moves += len(moves)

    def finish(self) -> None:
        """Mark the game as over, and waiting for the score store."""
        self.keep()
        self.path = self.path.rename(self.path.with_suffix(FINISHED))

    def close(self) -> None:
        self._file.close()

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.close()


def _write(file: FileIO, text: str) -> int:
    data = rest = text.encode()
    while rest:
        rest = rest[file.write(rest) :]
    return len(data)
