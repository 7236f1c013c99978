"""The size of a board, as it is written."""

import re

from parlour.core.errors import ParlourError
from parlour.games.dots.rules import MOST_COLS, MOST_ROWS

BoardSize = tuple[int, int]  # rows and columns of boxes
ROWS_BY_COLS = r"([0-9]{1,3}) ?[xX×] ?([0-9]{1,3})"


class SizeUnknown(ParlourError):
    """The text does not give the board's size, so whoever brought it must."""

    def __init__(self) -> None:
        super().__init__("the moves do not say how large the board is")


def read_size(text: str) -> BoardSize:
    """Read ROWSxCOLS, or the one number of a square."""
    text = text.strip()
    found = re.fullmatch(ROWS_BY_COLS, f"{text}x{text}" if text.isdigit() else text)
    if not found:
        raise ParlourError(f"{text[:20]!r} is not a size in boxes, such as 5x5")
    return checked_size(int(found[1]), int(found[2]))


def checked_size(rows: int, cols: int) -> BoardSize:
    if not (1 <= rows <= MOST_ROWS and 1 <= cols <= MOST_COLS):
        raise ParlourError(f"a board has from 1x1 to {MOST_ROWS}x{MOST_COLS} boxes, and not {rows}x{cols}")
    return rows, cols
