"""Other people's text, made fit to show."""

import unicodedata


def printable(text: str) -> str:
    """The text with a question mark for each character that could steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def width(text: str) -> int:
    """Columns on a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me") else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def clip(text: str, columns: int) -> str:
    """As much of the start of the text as fits."""
    text = text[: max(columns, 0) * 2]
    while text and width(text) > columns:
        text = text[:-1]
    return text


def is_initial(text: str) -> bool:
    """Whether it is one character that can be seen."""
    return len(text) == 1 and text.isprintable() and text != " " and width(text) > 0


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
