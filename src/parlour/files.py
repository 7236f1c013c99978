"""Reading and writing the files that users name."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO

from parlour.core.errors import ParlourError
from parlour.core.text import normalise, printable

_MOST_TOML_BYTES = 64_000
_MOST_KEY_PARTS = 200  # a TOML parser's memory grows with the square of a key's parts


class Unreadable(ParlourError):
    """A file cannot be read. The message names it."""


def read_text(path: Path | str, most_bytes: int, errors: str = "strict") -> str:
    return decode(read_bytes(path, most_bytes), path, errors)


def read_bytes(path: Path | str, most_bytes: int) -> bytes:
    with _reading(path, most_bytes) as file:
        data = file.read(most_bytes + 1)
    _check_size(path, len(data), most_bytes)
    return data


def decode(data: bytes, path: Path | str, errors: str = "strict") -> str:
    """Turn a file's content into text. The path is only for the message."""
    try:
        return data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        raise _not_utf8(path, line=error.object.count(b"\n", 0, error.start) + 1) from error


def read_lines(path: Path, most_bytes: int) -> Iterator[str]:
    """Read a text file a line at a time, each with its line end."""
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


def read_toml(path: Path) -> dict[str, Any]:
    """Read a file of settings. One that does not exist is empty."""
    if not os.path.exists(path):
        return {}
    import re
    import tomllib  # most people have no such file, and need not wait for this

    text = normalise("NFC", read_toml_text(path))
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        dots_in_keys = re.findall(r"""\.\s*[\w"'-]""", line)  # a row of dots in a message is harmless
        if len(dots_in_keys) > _MOST_KEY_PARTS and not line.lstrip().startswith("#"):
            raise Unreadable(f"{path}: line {number} has more than {_MOST_KEY_PARTS} dots, and is no setting")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
        if found := re.search(r"\(at line (\d+), column \d+\)$", cause):
            cause += _about_the_line(lines[int(found[1]) - 1])
        raise Unreadable(f"{path}: this is not TOML: {cause}") from error


def read_toml_text(path: Path) -> str:
    """Mend what TOML forbids and nobody can see: a web page's no-break spaces, and old Macs' line ends."""
    text = read_text(path, _MOST_TOML_BYTES).replace("\xa0", " ")
    return text if "\n" in text else text.replace("\r", "\n")


def write_text(path: Path, text: str, private: bool = False) -> None:
    with replacing(path, private) as file:
        file.write(text.encode())


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    """Write text as it comes, without ever holding it all."""
    with replacing(path) as file:
        file.writelines(map(str.encode, pieces))


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Open a draft, which takes the file's place in one step. A failure leaves the older file whole.

    A `private` file is for its folder's owner alone. Root may write one in another user's folder, so a
    symbolic link in its place is replaced and not followed.
    """
    target = path if private else Path(os.path.realpath(path))
    draft = target.parent / f".parlour-{os.urandom(6).hex()}"
    try:
        if not private and path.exists() and not path.is_file():
            with open(path, "wb") as device:  # such as /dev/stdout, which must not be replaced
                yield device
            return
        with open(draft, "xb", opener=open_private if private else None) as file:
            if not private:
                _copy_permissions(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ParlourError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def open_private(path: Path | str, flags: int) -> int:
    """An opener for `open`. A file that it makes belongs to the folder's owner, who alone may read it."""
    if sys.platform == "win32":  # where a file inherits its folder's permissions
        return os.open(path, flags)
    is_new = not os.path.lexists(path)
    descriptor = os.open(path, flags | os.O_NOFOLLOW, 0o600)
    if is_new and os.geteuid() == 0:  # an operator under sudo must leave files that the hall can read
        owner = Path(path).parent.stat()
        os.fchown(descriptor, owner.st_uid, owner.st_gid)
    return descriptor


def _copy_permissions(target: Path, draft: Path) -> None:
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # a read-only file is not to be replaced
        draft.chmod(target.stat().st_mode & 0o777)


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


def _about_the_line(line: str) -> str:
    has_curly_quotes = any(quote in line for quote in "“”„‘’«»")
    advice = '; text takes plain quotes (")' if has_curly_quotes else ""
    return f": {printable(line.strip()[:60])}{advice}"


def _not_utf8(path: Path | str, line: int) -> Unreadable:
    cause = "not UTF-8 text (UTF-16, Latin-1 or a workbook, perhaps)"
    return Unreadable(f'{path}, line {line}: {cause}; save it as UTF-8, or as "CSV UTF-8"')
