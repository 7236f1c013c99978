"""The board of dots, drawn as large as there is room for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.core.frame import Frame, Size
from parlour.core.rules import COMPUTER, Options
from parlour.core.text import width
from parlour.games.dots.coach import facts
from parlour.games.dots.rules import Box, DotsView, Line

SMALLEST_BOX = 2  # rows from one dot to the next, as in the manual. The columns are always twice the rows.
_LARGEST_BOX = 10


class Pen(NamedTuple):
    across: str
    down: str


class Look(NamedTuple):
    dot: str
    pens: Mapping[str, Pen]  # by the kind of line
    solid: bool  # the board may grow, and every box that is won is filled in


# Lines are told apart by their shape as well as their colour.
SOLID = Look(
    "●",
    {
        "drawn": Pen("━", "┃"),
        "latest": Pen("═", "║"),
        "cursor": Pen("╌", "╎"),
        "better": Pen("+", "+"),
        "played": Pen("x", "x"),
    },
    solid=True,
)
MANUAL = Look(
    "*",
    {**SOLID.pens, "drawn": Pen("-", "|"), "latest": Pen("=", "#"), "cursor": Pen(".", ":")},
    solid=False,
)


def tone_of(view: DotsView, seat: int) -> str:
    """Return a seat's tone: `you` for the first person, and `foe` for the other player."""
    first = 1 if view.players[0] == COMPUTER else 0
    return "you" if seat == first else "foe"


def is_you(view: DotsView, seat: int, options: Options) -> bool:
    """Whether to say that a seat is the reader's, as is needed between two people who have a screen each."""
    return seat == view.seat and COMPUTER not in view.players and not options.get("hotseat")


def signed(margin: int) -> str:
    return f"{margin:+}" if margin else "0"


def box_size(view: DotsView, look: Look, room: Size) -> int:
    if not look.solid:
        return SMALLEST_BOX
    fitting = min((room.rows - 1) // view.rows, (room.cols - 1) // view.cols // 2)
    return max(min(fitting, _LARGEST_BOX), SMALLEST_BOX)


class Picture:
    def __init__(self, frame: Frame, view: DotsView, look: Look, top: int, box: int) -> None:
        """The board is centred on the frame's page, and begins at the row `top`."""
        self._frame = frame
        self._view = view
        self._look = look
        self._high, self._wide = box, 2 * box
        self._size = Size(view.rows * self._high + 1, view.cols * self._wide + 1)
        self._top, self._left = top, (frame.page.cols - self._size.cols) // 2

    def draw(self) -> None:
        view = self._view
        dots = (" " * (self._wide - 1)).join(self._look.dot * (view.cols + 1))
        for row in range(view.rows + 1):
            self._frame.put(self._top + row * self._high, self._left, dots, "frame")
        rival = 1 - (view.turn if view.seat is None else view.seat)
        for line in view.drawn:
            if line in view.last_turns[rival]:
                self.line(line, "latest", f"{tone_of(view, rival)} bold")
            else:
                self.line(line, "drawn", "bold")
        newest = {box for turn in view.last_turns for line in turn for box in view.beside(line)}
        for box, seat in view.boxes.items():
            filled = " reverse" if self._look.solid or box in newest else ""
            self.label(box, view.initials[seat], f"{tone_of(view, seat)} bold{filled}")

    def chains(self) -> None:
        """Write the length of each chain in its boxes."""
        for chain in facts.chains(self._view):
            style = "accent bold" if len(chain.boxes) >= facts.LONG else "faint"
            for box in chain.boxes:
                self.label(box, chain.label, style)

    def coordinates(self, names: Sequence[str], has_a_row_above: bool) -> None:
        """Name the rows and columns of dots. With no row to spare, the names stand in for the top dots."""
        for row in range(self._view.rows + 1):
            self._frame.right(self._top + row * self._high, self._left - 2, (names[row], "accent"))
        for col in range(self._view.cols + 1):
            self._frame.put(self._top - has_a_row_above, self._left + col * self._wide, names[col], "accent")

    def mark(self, line: Line, kind: str) -> None:
        """Point a line out, as better or else as played."""
        if kind == "better":
            self.line(line, "better", "good bold reverse")
        else:
            self.line(line, "played", "prize bold")

    def margin(self, line: Line, margin: int, is_best: bool) -> None:
        """Write on an open line what it leads to."""
        text = signed(margin)
        tone = "good" if margin > 0 else "foe" if margin < 0 else "prize"
        y, x = self._middle(line)
        self._frame.put(y, x - len(text) // 2, text, f"{tone} bold reverse" if is_best else tone)

    def line(self, line: Line, kind: str, style: str) -> None:
        direction, row, col = line
        y, x = self._corner(row, col)
        pen = self._look.pens[kind]
        if direction == "h":
            self._frame.put(y, x + 1, pen.across * (self._wide - 1), style)
        else:
            for down in range(1, self._high):
                self._frame.put(y + down, x, pen.down, style)

    def label(self, box: Box, text: str, style: str) -> None:
        """Cover the inside of a box, with some text in the middle."""
        y, x = self._corner(*box)
        inside = self._wide - 1
        before = (inside - width(text) + 1) // 2
        middle = " " * before + text + " " * (inside - before - width(text))
        for down in range(1, self._high):
            self._frame.put(y + down, x + 1, middle if down == self._high // 2 else " " * inside, style)

    def point_at(self, line: Line) -> None:
        self._frame.point(*self._middle(line))

    def take_clicks(self) -> None:
        """Make a click on the board, or just beside it, draw the nearest line."""
        rows, cols = self._size
        self._frame.area(self._top, self._left - 1, Size(rows, cols + 2), lambda y, x: self._click(y, x - 1))

    def _click(self, y: int, x: int) -> str:
        # In boxes, from the top left dot.
        down, along = y / self._high, x / self._wide
        from_row, from_col = abs(down - round(down)), abs(along - round(along))
        if from_row < from_col and 0 <= along < self._view.cols:
            return f"draw h {round(down)} {int(along)}"
        if from_col < from_row:
            return f"draw v {int(down)} {round(along)}"
        return ""  # a dot, or the very middle of a box: no guess is better than a wrong move

    def _middle(self, line: Line) -> tuple[int, int]:
        direction, row, col = line
        y, x = self._corner(row, col)
        return (y, x + self._wide // 2) if direction == "h" else (y + self._high // 2, x)

    def _corner(self, row: int, col: int) -> tuple[int, int]:
        return self._top + row * self._high, self._left + col * self._wide
