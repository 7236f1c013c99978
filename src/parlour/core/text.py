"""Other people's text, made fit to show."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from parlour.core.errors import UsageError

# The soft hyphen, and the joiners of Persian and of emoji. People type them, but they take no room.
_JOINERS = dict.fromkeys(map(ord, "\u00ad\u200c\u200d"))


def printable(text: str) -> str:
    """Replace each character that could steer a terminal with a question mark, and drop joiners."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else "?" for char in text.translate(_JOINERS))


def printable_in_a_browser(text: str) -> str:
    """Like `printable`, but joiners stay."""
    return "".join(char if char.isprintable() or ord(char) in _JOINERS else "?" for char in text)


def width(text: str) -> int:
    """Count the columns that text takes on a terminal."""
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


@lru_cache(maxsize=1024)
def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me"):  # a sign that sits on the letter before it
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1


def clip(text: str, columns: int) -> str:
    """Return as much of the start of the text as fits in the columns."""
    text = text[: max(columns, 0) * 2]  # room for an accent on every letter
    while text and width(text) > columns:
        text = text[:-1]
    return text


def wrap(text: str, columns: int) -> list[str]:
    """Break paragraphs into lines that are at most `columns` wide."""
    import textwrap  # no first frame needs it

    # textwrap counts characters, so a wide one is followed by a filler.
    filled = text if text.isascii() else "".join(c + "\0" * (width(c) - 1) for c in text)
    return [
        line.replace("\0", "")
        for paragraph in filled.split("\n")
        for line in textwrap.wrap(paragraph, columns, break_on_hyphens=False) or [""]
    ]


def normalise(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Normalise Unicode text. A run of accents takes quadratic time, so a huge one is cut first."""
    return unicodedata.normalize(form, re.sub(r"([^\0-\u02ff]{400})[^\0-\u02ff]+", r"\1", text))


def is_initial(text: str) -> bool:
    """Whether the text is one visible character."""
    return len(text) == 1 and text.isprintable() and text != " " and width(text) > 0


def read_initial(text: str) -> str:
    """Normalise an initial that someone has typed. Raises UsageError unless it is one character."""
    text = unicodedata.normalize("NFC", text)
    if not is_initial(text):
        raise UsageError(f"the initial must be one character, not {text!r}")
    return text


def first_initial(name: str) -> str:
    return name[0].upper()[0]  # the capital of ß is two letters


def next_initial(initial: str, step: int) -> str:
    """Return the letter that is `step` steps round the alphabet, forwards or back."""
    return chr(ord("A") + (ord(initial) - ord("A") + step) % 26)


def whole_number(text: str, least: int, most: int) -> int:
    """Parse a whole number in a range. Raises ValueError, with a message for whoever typed it."""
    # int() would also take signs, spaces and the digits of other scripts, and is slow on very long text.
    plain = text.isascii() and text.isdigit() and len(text) < 20
    if not (plain and least <= int(text) <= most):
        raise ValueError(f"{text!r} is not a whole number from {least} to {most}")
    return int(text)


def plural(count: int, one: str, many: str = "") -> str:
    many = many or f"{one}s"
    return f"{count} {one if count == 1 else many}"
