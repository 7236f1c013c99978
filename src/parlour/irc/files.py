"""Reading the operator's files."""

from parlour.core.errors import ParlourError
from parlour.core.text import printable


def read_text(path: str, largest: int) -> str:
    """A file's text, with U+FFFD for whatever is not UTF-8."""
    try:
        with open(path, "rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise ParlourError(f"cannot read {printable(path)}: {error.strerror}") from error
    if len(data) > largest:
        raise ParlourError(f"{printable(path)} is too large: the limit is {largest // 10**6} MB")
    return data.decode("utf-8-sig", errors="replace")


def garbled(text: str) -> bool:
    """Was this saved in another encoding? UTF-16 shows as NULs."""
    return "\ufffd" in text or "\0" in text
