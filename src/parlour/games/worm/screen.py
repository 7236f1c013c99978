"""The screen of the worm. A cell is two columns wide, so that the worm looks as fast in every direction."""

from itertools import pairwise

from parlour.core.frame import DOUBLE, Frame, Piece, Size
from parlour.core.rules import PAUSE
from parlour.core.screen import Binding, Screen
from parlour.games.worm.rules import AUTO, FULL, LOCK, REVERSE, STEPS, Cell, WormView

NARROWEST = 60  # columns that the three rectangles need
_TOP = 4  # rows above the field's border
_ARROWS = {"Left": "h", "Down": "j", "Up": "k", "Right": "l"}
_DOTTED = "╭╮╰╯╌╎"  # an edge that the worm can pass
# A piece of the body, by the two sides on which it joins its neighbours.
_JOINTS = {"hl": "━━", "jk": "┃", "jl": "┏━", "hj": "┓", "kl": "┗━", "hk": "┛"}
_JOINTS |= {pair[::-1]: joint for pair, joint in _JOINTS.items()}


def field_for(terminal: Size) -> tuple[int, int]:
    """The rows and columns of the largest even field that fits."""
    return (terminal.rows - _TOP - 2) // 2 * 2, (terminal.cols - 2) // 4 * 2


def _side(cell: Cell, neighbour: Cell) -> str:
    """The way from a cell to the next, which may be across the edge."""
    dy, dx = neighbour[0] - cell[0], neighbour[1] - cell[1]
    if dy:
        return "j" if dy == 1 or dy < -1 else "k"
    return "l" if dx == 1 or dx < -1 else "h"


class WormScreen(Screen[WormView]):
    about = (
        "Steer the worm to the numbers. Each adds its value to your score and makes the worm longer. Never "
        "bite your own body. The worm passes behind a dotted edge and comes back on the other side; a solid "
        "wall kills.\n\n"
        "On the left is the worm's position (y*x), on the right the number's. Between them: TS terminal "
        "size, SL speed level, EM numbers to eat before the next level, WM turns made, UT tricks used, "
        "Ss score."
    )
    bindings = (
        Binding("steer", tuple(STEPS), "left, down, up, right"),
        Binding("steer", tuple(_ARROWS), "the same", "arrows"),
        Binding(PAUSE, ("p", "Space"), "pause, or go on"),
        Binding(LOCK, ("t",), "the trick: lock the worm, so that a key walks one cell"),
        Binding(AUTO, ("a",), "auto mode, shown by + (the game is then unranked)"),
        Binding("help", ("?", "F1"), "this help"),
        Binding("redraw", ("^L",), "redraw the screen"),
        Binding("quit", ("q",), "end the game and record the score"),
    )

    def press(self, view: WormView, action: str, key: str) -> str | None:
        return _ARROWS.get(key, key) if action == "steer" else action or None

    def needs(self, view: WormView) -> Size:
        return Size(view.rows + _TOP + 2, max(2 * view.cols + 2, NARROWEST))

    def spare_rows(self, view: WormView, page: Size) -> range:
        half = max(view.rows // 2 + 1, 3)
        top = _TOP if view.body[0][0] >= half - 1 else page.rows - half
        return range(top, top + half)

    def draw(self, view: WormView, frame: Frame) -> None:
        needs = self.needs(view)
        page = Size(needs.rows, max(needs.cols, min(78, frame.size.cols)))
        frame.focus(page)
        self._draw_status(view, frame)
        left = page.cols // 2 - view.cols
        border = "good" if view.ending == FULL else "foe" if view.ending else "frame"
        frame.box(
            _TOP,
            left - 1,
            Size(view.rows + 2, 2 * view.cols + 2),
            border,
            DOUBLE if view.classic else _DOTTED,
        )
        if view.food:
            frame.put(_TOP + 1 + view.food[0], left + 2 * view.food[1], str(view.number), "prize bold")
        self._draw_worm(view, frame, left)
        if not (view.ending or self.abandoned) or self.caption:
            frame.centre(page.rows - 1, (" ", ""), *self._bottom_line(view), (" ", ""))

    def _draw_status(self, view: WormView, frame: Frame) -> None:
        cols = frame.page.cols
        symbol = ("+", "prize bold") if view.auto else ("-", "bold")
        frame.write(0, 1, [("theW ", "good bold"), symbol, (" (c) The Parlour authors", "faint")])
        frame.right(0, cols - 1, ("classic rules" if view.classic else "open edges", "faint"))
        side = 11 if cols >= 70 else 9
        for x, width in ((0, side), (side, cols - 2 * side), (cols - side, side)):
            frame.box(1, x, Size(3, width))
        frame.put(2, 1, "{}*{}".format(*view.body[0]).center(side - 2), "good")
        frame.put(
            2, cols - side + 1, ("{}*{}".format(*view.food) if view.food else "").center(side - 2), "prize"
        )
        figures = {
            "TS": "{}*{}".format(*frame.size), "SL": view.level, "EM": view.to_eat,
            "WM": view.turns, "UT": view.tricks, "Ss": view.score,
        }  # fmt: skip
        pieces = [
            piece
            for name, value in figures.items()
            for piece in ((f" {name}:", "faint"), (str(value), "bold"))
        ]
        frame.centre(2, *pieces, (" ", ""))

    def _draw_worm(self, view: WormView, frame: Frame, left: int) -> None:
        tone = "foe" if view.ending and view.ending != FULL else "accent" if view.auto else "good"
        body = list(view.body)
        links = [_side(cell, behind) for cell, behind in pairwise(body)]  # each towards the tail
        for (y, x), (before, after) in zip(body[1:], pairwise(links + links[-1:]), strict=True):
            joint = _JOINTS[REVERSE[before] + after]
            frame.put(_TOP + 1 + y, left + 2 * x, joint, tone)
        y, x = _TOP + 1 + body[0][0], left + 2 * body[0][1]
        if links[:1] == ["l"]:
            frame.put(y, x + 1, "━", tone)
        frame.look_at(y, x)
        # The head lights up while a number is going down.
        frame.put(y, x, "@", f"{tone} bold reverse" if view.growth or view.ending else f"{tone} bold")

    def _bottom_line(self, view: WormView) -> list[Piece]:
        if self.note or self.caption:
            return self.message()
        if view.paused:
            return [
                (" PAUSED ", "prize bold reverse"),
                ("  ", ""),
                *self.message(("p", "go on"), ("?", "help")),
            ]
        if view.locked:
            return [(" LOCKED ", "accent reverse"), ("  ", ""), *self.message(("t", "unlock"), ("?", "help"))]
        if view.waiting:
            return self.message(("hjkl or arrows", "start"), ("a", "auto"), ("?", "help"), ("q", "quit"))
        return self.message(("a", "take over") if view.auto else ("p", "pause"), ("?", "help"), ("q", "quit"))
