"""Reading and writing the files that users name."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.text import printable


class Unreadable(ParlourError):
    """The message names the file."""


def read_text(path: Path | str, most_bytes: int, errors: str = "strict") -> str:
    with _reading(path, most_bytes) as file:
        data = file.read(most_bytes + 1)
    _check_size(path, len(data), most_bytes)
    try:
        return data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        raise _not_utf8(path, line=error.object.count(b"\n", 0, error.start) + 1) from error


def read_lines(path: Path, most_bytes: int) -> Iterator[str]:
    """A line at a time, with its line end."""
    size = number = 0
    with _reading(path, most_bytes) as file:
        while line := file.readline(most_bytes + 1):
            size += len(line)
            number += 1
            _check_size(path, size, most_bytes)
            try:
                yield line.decode("utf-8-sig" if number == 1 else "utf-8")
            except UnicodeDecodeError as error:
                raise _not_utf8(path, number) from error


def write_text(path: Path, text: str) -> None:
    write_pieces(path, [text])


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    """Write text as it comes, without ever holding it all."""
    with replacing(path) as draft, open(draft, "w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft, which takes the file's place in one step. A failure leaves the older file whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".parlour-{os.urandom(6).hex()}"
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            yield path
            return
        draft.touch(exist_ok=False)
        with suppress(FileNotFoundError):
            os.close(os.open(target, os.O_WRONLY))  # a read-only file is not to be replaced
            draft.chmod(target.stat().st_mode & 0o777)
        yield draft
        with open(draft, "r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ParlourError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _reading(path: Path | str, most_bytes: int) -> Iterator[BufferedReader]:
    if "\0" in str(path):  # a path from a record may hold anything
        raise Unreadable(f"cannot read {printable(str(path))}: no file can have that name")
    try:
        with open(path, "rb") as file:
            _check_size(path, os.fstat(file.fileno()).st_size, most_bytes)  # a pipe's shows only later
            yield file
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {error.strerror}") from error


def _check_size(path: Path | str, size: int, most_bytes: int) -> None:
    if size > most_bytes:
        limit = f"{most_bytes // 10**6} MB" if most_bytes >= 10**6 else f"{most_bytes // 1000} kB"
        raise Unreadable(f"{path} is too large: the limit is {limit}")


def _not_utf8(path: Path | str, line: int) -> Unreadable:
    cause = "not UTF-8 text (UTF-16, Latin-1 or a workbook, perhaps)"
    return Unreadable(f'{path}, line {line}: {cause}; save it as UTF-8, or as "CSV UTF-8"')
