"""The screen of dots.

The cursor counts in half boxes: dots are at even rows and columns, and a line is where one of the two is odd.
"""

from parlour.core.frame import Frame, Piece, Size
from parlour.core.rules import COMPUTER, Options
from parlour.core.screen import ENTER, Binding, Screen
from parlour.core.text import clip, width, wrap
from parlour.games.dots.rules import DotsView, Line, all_lines, move_for

_Place = tuple[int, int]

_NARROWEST = 60
_ABOVE, _BELOW = 2, 3  # rows beside the board's own
_TRIMMINGS = 7  # rows for a title and a frame, where there is room
_SHIFTS = {
    key: shift
    for keys, shift in {
        "ha4": (0, -2), "jx2": (2, 0), "kw8": (-2, 0), "ld6": (0, 2),
        "yq7": (-1, -1), "ue9": (-1, 1), "bz1": (1, -1), "nc3": (1, 1),
    }.items()
    for key in keys
}  # fmt: skip
_CLICK = "click "


def size_for(rows: int, cols: int) -> Size:
    """The terminal that a board needs."""
    return Size(2 * rows + 1 + _ABOVE + _BELOW, max(4 * cols + 1, _NARROWEST))


def _place(line: Line) -> _Place:
    kind, r, c = line
    return (2 * r, 2 * c + 1) if kind == "h" else (2 * r + 1, 2 * c)


def _line(place: _Place) -> Line:
    y, x = place
    return "v" if y % 2 else "h", y // 2, x // 2


def _tone(view: DotsView, seat: int) -> str:
    first = 1 if view.players[0] == COMPUTER else 0
    return "you" if seat == first else "foe"


def _shifts(key: str, place: _Place) -> list[_Place]:
    """Where a key moves the cursor, and where else if the edge is in the way."""
    if key in _SHIFTS:
        return [_SHIFTS[key]]
    # An arrow also goes half a box sideways: to and fro in turn, so that its opposite undoes it.
    sway = -1 if place[0] % 2 else 1
    if key in ("Left", "Right"):
        dx = 1 if key == "Right" else -1
        return [(sway, dx), (-sway, dx)]
    if key in ("Up", "Down"):
        dy = 1 if key == "Down" else -1
        return [(dy, -sway), (dy, sway)]
    return [(sway, -sway), (-1, -1)]


class DotsScreen(Screen[DotsView]):
    about = (
        "Take turns to draw a line between two dots. Whoever draws the fourth side of a box puts their "
        "initial in it, and must move again. The player with more boxes at the end wins. Your opponent's "
        "last turn is drawn with double lines, and the newest boxes are filled in."
    )
    bindings = (
        Binding("move", ("Left", "Down", "Up", "Right"), "to the nearest line that way", "arrows"),
        Binding("move", tuple("hjklaxwd4286"), "left, down, up, right, by a box", "hjkl  axwd  4286"),
        Binding(
            "move", tuple("yubnqezc7913"), "up-left, up-right, down-left, down-right", "yubn  qezc  7913"
        ),
        Binding("move", ("s", "5"), "turn to a line of the other direction"),
        Binding("draw", (*ENTER, "Space"), "draw the line; a click does too"),
        Binding("hint", ("Tab",), "hint (the game is then unranked)"),
        Binding("save", ("S",), "save a game against the computer"),
        Binding("talk", ("Esc",), "talk to another user, on your turn"),
        Binding("help", ("?", "F1"), "this help"),
        Binding("redraw", ("^L", "^\\"), "redraw the screen"),
        Binding("quit", ("Q",), "end the game"),
    )

    def __init__(self, options: Options) -> None:
        self._cursor: _Place = (0, 1)
        self._hotseat = bool(options.get("hotseat"))
        self._level = f"  level {options['level']}" if "level" in options else ""
        talk = [("Esc", "talk")] if options.get("remote") else []
        self._keys = [("arrows", "move"), ("Space", "draw"), *talk, ("?", "help"), ("Q", "quit")]

    def press(self, view: DotsView, action: str, key: str) -> str | None:
        if action == "move":
            y, x = self._cursor
            places = [(y + dy, x + dx) for dy, dx in _shifts(key, self._cursor)]
            on_board = ((y, x) for y, x in places if 0 <= y <= 2 * view.rows and 0 <= x <= 2 * view.cols)
            self._cursor = next(on_board, self._cursor)
        elif key.startswith(_CLICK):
            self._point_at(view, key.removeprefix(_CLICK))
            return self._draw_line(view)
        elif action == "draw":
            return self._draw_line(view)
        return None

    def _draw_line(self, view: DotsView) -> str | None:
        if view.seat != view.turn:
            self.note = f"Wait for {view.players[view.turn]} to move"
        elif _line(self._cursor) in view.drawn:
            self.note = "That line is already drawn"
        else:
            return move_for(_line(self._cursor))
        return None

    def _point_at(self, view: DotsView, move: str) -> None:
        self._cursor = next(
            _place(line) for line in all_lines(view.rows, view.cols) if move_for(line) == move
        )

    def show_hint(self, view: DotsView, move: str) -> None:
        self._point_at(view, move)
        self.note = "Hint: the line under the cursor"

    def needs(self, view: DotsView) -> Size:
        return size_for(view.rows, view.cols)

    def spare_rows(self, view: DotsView, page: Size) -> range:
        return range(page.rows - _BELOW, page.rows)

    def draw(self, view: DotsView, frame: Frame) -> None:
        needs = self.needs(view)
        roomy = frame.size.holds(Size(needs.rows + _TRIMMINGS, needs.cols + 8))
        page = Size(needs.rows + _TRIMMINGS * roomy, max(needs.cols, min(78, frame.size.cols)))
        frame.focus(page)
        top, left = _ABOVE + 5 * roomy, (page.cols - 4 * view.cols) // 2
        over = self.abandoned or len(view.boxes) == view.rows * view.cols
        if roomy:
            frame.write(0, 1, [("DOTS", "accent bold"), (f"  {view.rows}x{view.cols}{self._level}", "faint")])
            frame.put(1, 0, "─" * page.cols, "frame")
            frame.box(top - 2, left - 4, Size(2 * view.rows + 5, 4 * view.cols + 9))
        frame.centre(3 * roomy, *self._side(view, 0, over), ("    ", ""), *self._side(view, 1, over))
        frame.centre(1 + 3 * roomy, ("", "") if over else self._turn(view))
        self._draw_board(view, frame, top, left, over)
        lines = [line for said in self.talk[-2:] for line in wrap(said, page.cols - 2)]
        for y, line in enumerate(lines[-2:], page.rows - _BELOW):
            frame.centre(y, (line, "accent"))
        frame.centre(page.rows - 1, *self.message(*self._keys))

    def _side(self, view: DotsView, seat: int, over: bool) -> list[Piece]:
        tone = _tone(view, seat)
        return [
            ("▸ " if seat == view.turn and not over else "  ", f"{tone} bold"),
            (f" {view.initials[seat]} ", f"{tone} bold reverse"),
            (f" {clip(view.players[seat], 16)} ", tone),
            (f"{view.scores[seat]}  ", "bold"),
        ]

    def _turn(self, view: DotsView) -> Piece:
        again = ", again" if view.again else ""
        if view.turn == view.seat and not self._hotseat:
            return f"Your turn{again}", "bold"
        return f"{view.players[view.turn]} to move{again}", "bold" if self._hotseat else "faint"

    def _draw_board(self, view: DotsView, frame: Frame, top: int, left: int, over: bool) -> None:
        playing = view.seat is not None and not over
        rival = 1 - (view.turn if view.seat is None else view.seat)
        for r in range(view.rows + 1):
            frame.put(top + 2 * r, left, "   ".join("*" * (view.cols + 1)), "frame")
        for line in all_lines(view.rows, view.cols):
            y, x = place = _place(line)
            across = line[0] == "h"
            y, x = top + y, left + 2 * x - across
            text, style = "---" if across else "|", "bold"
            if line in view.last_turns[rival]:
                text, style = (
                    "===" if across else "#" if frame.ascii_only else "║",
                    f"{_tone(view, rival)} bold",
                )
            elif line not in view.drawn:
                text = ""
            if playing:
                frame.button(y, x - (not across), 3, _CLICK + move_for(line))
                if place == self._cursor:
                    text, style = text or ("..." if across else ":"), "prize bold reverse"
                    frame.point(y, x + across)
            if text:
                frame.put(y, x, text, style)
        fresh = {box for turn in view.last_turns for line in turn for box in view.beside(line)}
        for (r, c), seat in view.boxes.items():
            initial = view.initials[seat]
            style = f"{_tone(view, seat)} bold{' reverse' if (r, c) in fresh and not over else ''}"
            frame.put(top + 2 * r + 1, left + 4 * c + 1, f" {initial}{' ' * (2 - width(initial))}", style)
