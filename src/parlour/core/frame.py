"""A picture of the screen: text in named styles.

Whatever is put in a frame is clipped to it and loses its control characters, so callers clean nothing.

A style is an optional tone and any of `bold`, `reverse` and `underline`, such as "foe bold".
The tones are `you`, `foe`, `good`, `prize`, `accent`, `faint` and `frame`; a theme gives them colours.
The tone `print` is black on white in every theme, for a QR code.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple, TypeVarTuple

from parlour.core.text import clip, printable, width

Span = tuple[int, str, str]  # column, text, style
Piece = tuple[str, str]  # text, style
Stroke = tuple[int, int, str, str]  # row, column, text, style
Facts = TypeVarTuple("Facts")

# A pen is the four corners of a box, then its level and its upright side.
THIN = "╭╮╰╯─│"
DOUBLE = "╔╗╚╝═║"
LEGEND_GAP = 3  # columns between the keys of a legend


class Size(NamedTuple):
    rows: int
    cols: int

    def holds(self, other: "Size") -> bool:
        return self.rows >= other.rows and self.cols >= other.cols

    def __str__(self) -> str:
        return f"{self.cols} columns and {self.rows} rows"


USUAL_SIZE = Size(24, 80)  # of a terminal


class Button(NamedTuple):
    rows: range
    cols: range
    action: Callable[[int, int], str]  # gives a click's action, from its row and column in the button


@lru_cache(maxsize=1024)
def _measure(text: str) -> tuple[str, int]:
    text = printable(text)
    return text, width(text)


class Frame:
    def __init__(self, size: Size, ascii_only: bool = False) -> None:
        self.size = size
        self.ascii_only = ascii_only
        self.lines: list[list[Span]] = [[] for _ in range(size.rows)]  # later spans cover earlier ones
        self.cursor: tuple[int, int] | None = None
        self.spot = (0, 0)  # the cell to keep in view when only part of the frame is shown
        self.buttons: list[Button] = []  # earlier ones cover later ones
        self.focus(size)

    def focus(self, page: Size) -> None:
        """From now on, count positions from the corner of a page in the middle of the frame."""
        self.page = page
        self._top = max(self.size.rows - page.rows, 0) // 2
        self._left = max(self.size.cols - page.cols, 0) // 2

    @contextmanager
    def keeping_the_last_row(self, text: str, style: str) -> Iterator[None]:
        """Within this block the frame is a row shorter. That row then has the text, in its middle."""
        whole = self.size
        self.size = Size(whole.rows - 1, whole.cols)
        self.lines.pop()
        self.focus(self.size)
        yield
        self.size = whole
        self.lines.append([])
        self.centre(whole.rows - 1 - self._top, (text, style))

    def put(self, y: int, x: int, text: str, style: str = "") -> int:
        """Write text, and return the column after it."""
        text, columns = _measure(text)
        row, col = y + self._top, x + self._left
        rows, cols = self.size
        if 0 <= row < rows and 0 <= col < cols:
            if col + columns > cols:
                text = clip(text, cols - col)
            self.lines[row].append((col, text, style))
        return x + columns

    def write(self, y: int, x: int, pieces: list[Piece]) -> int:
        for text, style in pieces:
            x = self.put(y, x, text, style)
        return x

    def centre(self, y: int, *pieces: Piece) -> int:
        x = (self.page.cols - sum(_measure(text)[1] for text, _ in pieces)) // 2
        return self.write(y, max(x, -self._left), list(pieces))

    def right(self, y: int, end: int, *pieces: Piece) -> None:
        self.write(y, end - sum(_measure(text)[1] for text, _ in pieces), list(pieces))

    def sketch(self, top: int, left: int, strokes: Iterable[Stroke]) -> None:
        for y, x, text, style in strokes:
            self.put(top + y, left + x, text, style)

    def box(self, y: int, x: int, size: Size, style: str = "frame", pen: str = THIN) -> None:
        """Draw a border of this outer size."""
        inner = size.cols - 2
        top_left, top_right, bottom_left, bottom_right, level, upright = tuple(pen)
        self.put(y, x, top_left + level * inner + top_right, style)
        for row in range(y + 1, y + size.rows - 1):
            self.put(row, x, upright, style)
            self.put(row, x + size.cols - 1, upright, style)
        self.put(y + size.rows - 1, x, bottom_left + level * inner + bottom_right, style)

    def blank(self, y: int) -> None:
        if 0 <= y + self._top < self.size.rows:
            self.lines[y + self._top] = []

    def point(self, y: int, x: int) -> None:
        """Show the terminal's cursor here."""
        self.look_at(y, x)
        row, col = self.spot
        self.cursor = self.spot if 0 <= row < self.size.rows and 0 <= col < self.size.cols else None

    def look_at(self, y: int, x: int) -> None:
        self.spot = y + self._top, x + self._left

    def show_part(self, whole: "Frame") -> None:
        """Copy the part of a larger frame that is around its spot."""
        top, left = (
            max(min(spot - mine // 2, theirs - mine), 0)
            for spot, mine, theirs in zip(whole.spot, self.size, whole.size, strict=True)
        )
        self.focus(self.size)
        for y, line in enumerate(whole.lines[top : top + self.size.rows]):
            for x, text, style in line:
                self.put(y, max(x - left, 0), text[max(left - x, 0) :], style)

    def button(self, y: int, x: int, columns: int, action: str) -> None:
        self.area(y, x, Size(1, columns), lambda y, x: action)

    def area(self, y: int, x: int, size: Size, action: Callable[[int, int], str]) -> None:
        row, col = y + self._top, x + self._left
        self.buttons.append(Button(range(row, row + size.rows), range(col, col + size.cols), action))

    def action_at(self, row: int, col: int) -> str:
        for rows, cols, action in self.buttons:
            if row in rows and col in cols:
                return action(row - rows.start, col - cols.start)
        return ""


class Backdrop:
    """A cache of the part of a picture that most keys leave alone. A full hall has no time to redraw it."""

    def __init__(self) -> None:
        self._drawn_for: object = None
        self._lines: list[list[Span]] = []

    def draw(self, frame: Frame, draw: Callable[[Frame, *Facts], None], *facts: *Facts) -> None:
        """Fill a blank frame with what `draw` draws. It is cached, so it must depend on `facts` alone."""
        wanted = frame.size, frame.page, frame.ascii_only, facts
        if wanted != self._drawn_for:
            draw(frame, *facts)
            self._drawn_for, self._lines = wanted, frame.lines
        frame.lines = list(map(list.copy, self._lines))


def legend(*keys: tuple[str, str]) -> list[Piece]:
    """Make a line that names keys, from pairs of a key and what it does."""
    pieces = []
    for key, does in keys:
        pieces += [(key, "accent bold"), (f" {does}", "faint"), (" " * LEGEND_GAP, "")]
    return pieces[:-1]
