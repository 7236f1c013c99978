"""The screen of dots.

The cursor counts in half boxes: dots are at even rows and columns, and a line is where one of the two is odd.
"""

from parlour.core.frame import Frame, Piece, Size
from parlour.core.keymap import ENTER, HELP, HelpLine, KeyMap
from parlour.core.rules import COMPUTER, Options
from parlour.core.screen import Remarks, Reply, Screen
from parlour.core.text import clip, width, wrap
from parlour.games.dots.rules import DotsView, Line, all_lines, move_for

_Place = tuple[int, int]

_NARROWEST = 60
_ABOVE, _BELOW = 2, 3  # rows beside the board's own
_TRIMMINGS = 7  # rows for a title and a frame, where there is room
_STRAIGHT = {"left": (0, -2), "down": (2, 0), "up": (-2, 0), "right": (0, 2)}
_DIAGONAL = {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
_NEAREST = {"near-left": (0, -1), "near-down": (1, 0), "near-up": (-1, 0), "near-right": (0, 1)}

KEYS = KeyMap(
    {
        "near-left": ("Left",),
        "near-down": ("Down",),
        "near-up": ("Up",),
        "near-right": ("Right",),
        "left": ("h", "a", "4"),
        "down": ("j", "x", "2"),
        "up": ("k", "w", "8"),
        "right": ("l", "d", "6"),
        "up-left": ("y", "q", "7"),
        "up-right": ("u", "e", "9"),
        "down-left": ("b", "z", "1"),
        "down-right": ("n", "c", "3"),
        "turn": ("s", "5"),
        "draw": ("Space", *ENTER),
        "hint": ("Tab",),
        "save": ("S",),
        "talk": ("Esc",),
        "help": HELP,
        "redraw": ("^L", "^\\"),
        "quit": ("Q",),
    },
    (
        HelpLine(tuple(_NEAREST), "to the nearest line that way"),
        HelpLine(tuple(_STRAIGHT), "left, down, up, right, by a box"),
        HelpLine(tuple(_DIAGONAL), "up-left, up-right, down-left, down-right"),
        HelpLine(("turn",), "turn to a line of the other direction"),
        HelpLine(("draw",), "draw the line; a click does too"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("save",), "save a game against the computer"),
        HelpLine(("talk",), "talk to another user, on your turn"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game"),
    ),
)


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


def _shifts(verb: str, place: _Place) -> list[_Place]:
    """Where an action moves the cursor, and where else if the edge is in the way."""
    # An arrow also goes half a box sideways: to and fro in turn, so that its opposite undoes it.
    sway = -1 if place[0] % 2 else 1
    if verb in _NEAREST:
        dy, dx = _NEAREST[verb]
        return [(sway, dx), (-sway, dx)] if dx else [(dy, -sway), (dy, sway)]
    if verb == "turn":
        return [(sway, -sway), (-1, -1)]
    return [shift for action, shift in (_STRAIGHT | _DIAGONAL).items() if action == verb]


class DotsScreen(Screen[DotsView]):
    about = (
        "Take turns to draw a line between two dots. Whoever draws the fourth side of a box puts their "
        "initial in it, and must move again. The player with more boxes at the end wins. Your opponent's "
        "last turn is drawn with double lines, and the newest boxes are filled in."
    )

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, keys)
        self._cursor: _Place = (0, 1)
        self._hotseat = bool(options.get("hotseat"))
        self._level = f"  level {options['level']}" if "level" in options else ""
        talk = [self.offer("talk")] if options.get("remote") else []
        self._legend = [("arrows", "move"), self.offer("draw"), *talk, self.offer("help"), self.offer("quit")]

    def act(self, view: DotsView, verb: str, rest: str) -> Reply:
        if verb == "draw":
            self._point_at(view, rest)
            return self._draw_line(view)
        for dy, dx in _shifts(verb, self._cursor):
            y, x = self._cursor[0] + dy, self._cursor[1] + dx
            if 0 <= y <= 2 * view.rows and 0 <= x <= 2 * view.cols:
                self._cursor = y, x
                break
        return Reply()

    def _draw_line(self, view: DotsView) -> Reply:
        if view.seat != view.turn:
            return Reply(note=f"Wait for {view.players[view.turn]} to move")
        if _line(self._cursor) in view.drawn:
            return Reply(note="That line is already drawn")
        return Reply(move_for(_line(self._cursor)))

    def _point_at(self, view: DotsView, move: str) -> None:
        for line in all_lines(view.rows, view.cols):
            if move_for(line) == move:
                self._cursor = _place(line)

    def hint(self, view: DotsView, move: str) -> str:
        self._point_at(view, move)
        return "Hint: the line under the cursor"

    def needs(self, view: DotsView) -> Size:
        return size_for(view.rows, view.cols)

    def spare_rows(self, view: DotsView, page: Size) -> range:
        return range(page.rows - _BELOW, page.rows)

    def draw(self, view: DotsView, remarks: Remarks, frame: Frame) -> None:
        needs = self.needs(view)
        roomy = frame.size.holds(Size(needs.rows + _TRIMMINGS, needs.cols + 8))
        rows, scores_row, top = needs.rows, 0, _ABOVE
        if roomy:
            rows, scores_row, top = rows + _TRIMMINGS, 3, top + 5
        page = Size(rows, max(needs.cols, min(78, frame.size.cols)))
        frame.focus(page)
        left = (page.cols - 4 * view.cols) // 2
        over = remarks.abandoned or len(view.boxes) == view.rows * view.cols
        if roomy:
            frame.write(0, 1, [("DOTS", "accent bold"), (f"  {view.rows}x{view.cols}{self._level}", "faint")])
            frame.put(1, 0, "─" * page.cols, "frame")
            frame.box(top - 2, left - 4, Size(2 * view.rows + 5, 4 * view.cols + 9))
        frame.centre(scores_row, *self._side(view, 0, over), ("    ", ""), *self._side(view, 1, over))
        if not over:
            frame.centre(scores_row + 1, self._turn(view))
        self._draw_board(view, frame, top, left, over)
        lines = [line for said in remarks.talk for line in wrap(said, page.cols - 2)]
        for y, line in enumerate(lines[-2:], page.rows - _BELOW):
            frame.centre(y, (line, "accent"))
        frame.centre(page.rows - 1, *remarks.line(*self._legend))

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
        double_upright = "#" if frame.ascii_only else "║"
        for r in range(view.rows + 1):
            frame.put(top + 2 * r, left, "   ".join("*" * (view.cols + 1)), "frame")
        for line in all_lines(view.rows, view.cols):
            place = _place(line)
            y, middle = top + place[0], left + 2 * place[1]
            if line[0] == "h":
                x, single, double, dotted = middle - 1, "---", "===", "..."
            else:
                x, single, double, dotted = middle, "|", double_upright, ":"
            text, style = "", "bold"
            if line in view.last_turns[rival]:
                text, style = double, f"{_tone(view, rival)} bold"
            elif line in view.drawn:
                text = single
            if playing:
                frame.button(y, middle - 1, 3, f"draw {move_for(line)}")
                if place == self._cursor:
                    text, style = text or dotted, "prize bold reverse"
                    frame.point(y, middle)
            if text:
                frame.put(y, x, text, style)
        fresh = {box for turn in view.last_turns for line in turn for box in view.beside(line)}
        for (r, c), seat in view.boxes.items():
            initial = view.initials[seat]
            style = f"{_tone(view, seat)} bold{' reverse' if (r, c) in fresh and not over else ''}"
            frame.put(top + 2 * r + 1, left + 4 * c + 1, f" {initial}{' ' * (2 - width(initial))}", style)
