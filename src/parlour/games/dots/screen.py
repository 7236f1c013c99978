"""The screen of dots.

The cursor counts in half boxes: dots are at even rows and columns, and a line is where one of the two is odd.
"""

from string import ascii_letters
from typing import NamedTuple

from parlour.core.frame import Frame, Piece, Size
from parlour.core.keymap import ENTER, HELP, TYPE, Bindings, HelpLine, KeyMap
from parlour.core.rules import COMPUTER, Options
from parlour.core.screen import BoardData, Remarks, Reply, Screen
from parlour.core.text import clip, wrap
from parlour.games.dots.coach import facts
from parlour.games.dots.graph import draw_graph
from parlour.games.dots.picture import (
    MANUAL,
    SMALLEST_BOX,
    SOLID,
    Look,
    Picture,
    box_size,
    is_you,
    tone_of,
)
from parlour.games.dots.practice_rules import LADDER, UNDO, rung_of
from parlour.games.dots.rules import MOST_COLS, DotsView, Line, all_lines, move_for

_Cursor = tuple[int, int]

_NARROWEST = 60
_USUAL_WIDTH = 78
_WIDTH_WITH_A_GRAPH = 80  # which then has a column for each position of a game on 5x5
_ABOVE = 2  # rows for the title and the scores
_MOST_AIR = 2  # more rows, if there is room: a rule below the title, and a blank one above the board
_BELOW = 3  # rows: two for talk or a long note, and one for the keys
_FOR_A_TEACHER = 6  # rows: five for what a review or an exercise has to say, and one for the keys
_FOR_THE_RESULT = 9  # rows below the board once the game is over, if it can shrink that far
_STRAIGHT = {"left": (0, -2), "down": (2, 0), "up": (-2, 0), "right": (0, 2)}
_DIAGONAL = {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
_ARROWS = ("arrow-left", "arrow-down", "arrow-up", "arrow-right")
# The names of the rows and columns: none, those of our moves, and Little Golem's.
_COORDINATES = ((), tuple(map(str, range(MOST_COLS + 1))), tuple(ascii_letters))
_AIDS = "undo", "chains", "coordinates"

KEYS = KeyMap(
    {
        "arrow-left": ("Left",),
        "arrow-down": ("Down",),
        "arrow-up": ("Up",),
        "arrow-right": ("Right",),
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
        "undo": ("Backspace", "^H"),
        "chains": ("m",),
        "coordinates": ("o",),
        "hint": ("Tab",),
        "save": ("S",),
        "talk": ("Esc",),
        "help": HELP,
        "redraw": ("^L", "^\\"),
        "quit": ("Q",),
    },
    (
        HelpLine(_ARROWS, "along a row, or to the next row of lines"),
        HelpLine(tuple(_STRAIGHT), "left, down, up, right, by a box"),
        HelpLine(tuple(_DIAGONAL), "up-left, up-right, down-left, down-right"),
        HelpLine(("turn",), "turn to a line of the other direction"),
        HelpLine(("draw",), "draw the line; a click does too"),
        HelpLine(("undo",), "take your last line back"),
        HelpLine(("chains",), "show or hide the lengths of chains; o is a loop"),
        HelpLine(("coordinates",), "show coordinates: numbers, letters or none"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("save",), "save a game against the computer"),
        HelpLine(("talk",), "talk to another user, on your turn"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game"),
    ),
)


class _Layout(NamedTuple):
    page: Size
    look: Look
    box: int  # rows from one dot to the next
    top: int  # the board's first row


def size_for(rows: int, cols: int) -> Size:
    """Return the size of the terminal that a board needs."""
    return Size(SMALLEST_BOX * rows + 1 + _ABOVE + _BELOW, max(2 * SMALLEST_BOX * cols + 1, _NARROWEST))


def _cursor_at(line: Line) -> _Cursor:
    kind, r, c = line
    return (2 * r, 2 * c + 1) if kind == "h" else (2 * r + 1, 2 * c)


def _line(cursor: _Cursor) -> Line:
    y, x = cursor
    return "v" if y % 2 else "h", y // 2, x // 2


def _shifts(verb: str, cursor: _Cursor) -> list[_Cursor]:
    """List the cursor's shifts for an action: the usual one, then any to try if the edge is in the way."""
    # The next row's lines lie half a box to the side. Going to and fro in turn lets Up undo Down.
    sway = 1 if cursor[0] % 2 else -1
    if verb == "arrow-up":
        return [(-1, sway), (-1, -sway)]
    if verb == "arrow-down":
        return [(1, sway), (1, -sway)]
    if verb == "turn":
        return [(-sway, sway), (-1, -1)]
    shift = (_STRAIGHT | _DIAGONAL).get(verb.removeprefix("arrow-"))
    return [shift] if shift else []


class DotsScreen(Screen[DotsView]):
    about = (
        "Take turns to draw a line between two dots. Whoever draws the fourth side of a box wins it, and "
        "must move again. The player with more boxes at the end wins."
    )
    legend = "Your opponent's last turn is drawn with double lines."
    erases = False  # a line that is drawn may be chosen too, as in setting up a position

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, keys)
        self._cursor: _Cursor = (0, 1)
        self._options = options
        self._practice = bool(options.get("practice"))
        self._hotseat = bool(options.get("hotseat"))
        self._learning = self._practice or bool(options.get("exercise"))
        self._shows_chains = self._practice
        self._coordinates = 0  # the index of those on show
        self._pointed = False  # the cursor was last moved by a key or a hint, and not by a click
        aids = {"undo": self._practice or self._hotseat, "chains": self._learning or self._hotseat}
        self.without = tuple(aid for aid, there in aids.items() if not there)

    def act(self, view: DotsView, verb: str, rest: str) -> Reply:
        if verb == TYPE:
            return self.unbound(rest)
        if verb in _AIDS:
            return self._use_an_aid(view, verb)
        self._pointed = not rest
        if verb == "draw" and (not rest or self._point_at(view, rest)):
            return self._draw_line(view)
        for dy, dx in _shifts(verb, self._cursor):
            y, x = self._cursor[0] + dy, self._cursor[1] + dx
            if 0 <= y <= 2 * view.rows and 0 <= x <= 2 * view.cols:
                self._cursor = y, x
                break
        return Reply()

    def _use_an_aid(self, view: DotsView, verb: str) -> Reply:
        if verb in self.without:
            return Reply(note="That is only for practice and the hot seat, which the menu of dots has")
        if verb == "undo":
            people = [seat for seat, player in enumerate(view.players) if player != COMPUTER]
            has_moved = any(view.last_turns[seat] for seat in people)
            return Reply(UNDO) if has_moved else Reply(note="There is nothing to take back")
        if verb == "chains":
            self._shows_chains = not self._shows_chains
        else:
            self._coordinates = (self._coordinates + 1) % len(_COORDINATES)
        return Reply()

    def _draw_line(self, view: DotsView) -> Reply:
        if view.seat != view.turn:
            return Reply(note=f"Wait for {view.players[view.turn]} to move")
        if _line(self._cursor) in view.drawn and not self.erases:
            return Reply(note="That line is already drawn")
        return Reply(move_for(_line(self._cursor)))

    def keys_with(self, more: Bindings, help_lines: tuple[HelpLine, ...]) -> KeyMap:
        """Return the player's own keys with more actions, which take their keys from any that had them."""
        return KeyMap({**self.keys.rebound(more).bindings, **more}, help_lines)

    def point_at_an_open_line(self, view: DotsView) -> None:
        self._cursor = _cursor_at(view.open_lines()[0])

    def _point_at(self, view: DotsView, move: str) -> bool:
        """Move the cursor to a move's line. Return False if the board has no such line."""
        for line in all_lines(view.rows, view.cols):
            if move_for(line) == move:
                self._cursor = _cursor_at(line)
                return True
        return False

    def hint(self, view: DotsView, move: str) -> str:
        from parlour.games.dots.coach.reasons import hint

        self._pointed = self._point_at(view, move)
        return f"Hint: play the line that is lit. {hint(view, facts.line_of(move))}".strip()

    def needs(self, view: DotsView) -> Size:
        return size_for(view.rows, view.cols)

    def spare_rows(self, view: DotsView, page: Size) -> range:
        free = page.rows - self.needs(view).rows + _BELOW
        return range(page.rows - min(free, _FOR_THE_RESULT), page.rows)

    def draw(self, view: DotsView, remarks: Remarks, frame: Frame) -> None:
        layout = self._lay_out(view, remarks, frame)
        frame.focus(layout.page)
        aids = self._chains_are_shown(remarks), _COORDINATES[self._coordinates]
        self.backdrop.draw(frame, self._draw_position, view, remarks, layout, *aids)
        picture = Picture(frame, view, layout.look, layout.top, layout.box)
        if view.seat is not None and not self._is_over(view, remarks):
            self._draw_cursor(view, picture)
        for move, kind in remarks.marks.items():
            if move not in remarks.margins:
                picture.mark(facts.line_of(move), kind)
        for move, margin in remarks.margins.items():
            picture.margin(facts.line_of(move), margin, is_best=remarks.marks.get(move) == "better")

    def _lay_out(self, view: DotsView, remarks: Remarks, frame: Frame) -> _Layout:
        look = MANUAL if frame.ascii_only or self._options.get("lines") == "manual" else SOLID
        below = self._rows_below(remarks)
        box = box_size(view, look, Size(frame.size.rows - _ABOVE - below, frame.size.cols - 2))
        rows = min(_ABOVE + view.rows * box + 1 + below, frame.size.rows)
        air = min(frame.size.rows - rows, _MOST_AIR)
        usual = _WIDTH_WITH_A_GRAPH if remarks.chart else _USUAL_WIDTH
        cols = max(2 * box * view.cols + 1, min(usual, frame.size.cols))
        return _Layout(Size(rows + air, cols), look, box, top=_ABOVE + air)

    def _draw_position(
        self,
        frame: Frame,
        view: DotsView,
        remarks: Remarks,
        layout: _Layout,
        shows_chains: bool,
        coordinates: tuple[str, ...],
    ) -> None:
        if remarks.chart:
            draw_graph(frame, view, remarks.chart)
        else:
            self._draw_heading(view, remarks, frame, has_a_rule=layout.top == _ABOVE + _MOST_AIR)
        picture = Picture(frame, view, layout.look, layout.top, layout.box)
        picture.draw()
        if shows_chains:
            picture.chains()
        if coordinates:
            picture.coordinates(coordinates, has_a_row_above=layout.top > _ABOVE)
        below_the_board = frame.page.rows - layout.top - view.rows * layout.box - 1
        self._draw_words(remarks, frame, max(below_the_board, _BELOW))

    def describe(self, view: DotsView, remarks: Remarks) -> BoardData:
        from parlour.games.dots.description import Showing, describe

        over = self._is_over(view, remarks)
        showing = Showing(
            about=self._about(view),
            status="" if over or self._is_solved(view) else self._turn(view)[0].strip(),
            cursor=move_for(_line(self._cursor))
            if self._pointed and view.seat is not None and not over
            else "",
            over=over,
            chains=self._chains_are_shown(remarks),
            coordinates=_COORDINATES[self._coordinates],
            erases=self.erases,
        )
        return describe(view, remarks, self._options, showing)

    def _is_over(self, view: DotsView, remarks: Remarks) -> bool:
        return remarks.abandoned or (facts.is_over(view) and not self.erases)

    def _chains_are_shown(self, remarks: Remarks) -> bool:
        return self._shows_chains or remarks.teaching

    def _rows_below(self, remarks: Remarks) -> int:
        if remarks.result_follows:
            return _FOR_THE_RESULT
        return _FOR_A_TEACHER if self._has_a_teacher(remarks) else _BELOW

    def _has_a_teacher(self, remarks: Remarks) -> bool:
        return remarks.teaching or bool(self._options.get("exercise"))

    def _about(self, view: DotsView) -> str:
        board = f"{view.rows}x{view.cols}"
        if self._practice:
            return f"{board}  practice, strength {rung_of(self._options.get('rung')) + 1} of {len(LADDER)}"
        return f"{board}  level {self._options['level']}" if "level" in self._options else board

    def _draw_heading(self, view: DotsView, remarks: Remarks, frame: Frame, has_a_rule: bool) -> None:
        over = self._is_over(view, remarks)
        frame.write(0, 1, [("DOTS  ", "accent bold"), (self._about(view), "faint"), *remarks.tags()])
        if not over and not self._is_solved(view):
            frame.right(0, frame.page.cols - 1, self._turn(view))
        if has_a_rule:
            frame.put(1, 0, "─" * frame.page.cols, "frame")
        first, second = (self._side(view, seat, over) for seat in (0, 1))
        frame.centre(2 if has_a_rule else 1, *first, ("    ", ""), *second)

    def _side(self, view: DotsView, seat: int, over: bool) -> list[Piece]:
        tone = tone_of(view, seat)
        you = " (you)" if is_you(view, seat, self._options) else ""
        return [
            ("▸ " if seat == view.turn and not over else "  ", f"{tone} bold"),
            (f" {view.initials[seat]} ", f"{tone} bold reverse"),
            (f" {clip(view.players[seat], 16)}{you} ", tone),
            (f"{view.scores[seat]}  ", "bold"),
        ]

    def _is_solved(self, view: DotsView) -> bool:
        """Whether this is an exercise whose learner has had their turn, after which nobody is to move."""
        return bool(self._options.get("exercise")) and view.seat is None

    def _turn(self, view: DotsView) -> Piece:
        again = ", again" if view.again else ""
        if view.turn == view.seat and not self._hotseat:
            return f" Your turn{again} ", f"{tone_of(view, view.turn)} bold reverse"
        return f"{clip(view.players[view.turn], 16)} to move{again}", "bold" if self._hotseat else "faint"

    def _draw_cursor(self, view: DotsView, picture: Picture) -> None:
        line = _line(self._cursor)
        kind = "cursor"
        if line in view.drawn:
            kind = "latest" if view.seat is not None and line in view.last_turns[1 - view.seat] else "drawn"
        picture.line(line, kind, "prize bold reverse")
        picture.point_at(line)
        picture.take_clicks()

    def _draw_words(self, remarks: Remarks, frame: Frame, rows: int) -> None:
        """Draw the talk, and below it the note or the keys. A long note takes the rows of the talk."""
        room = frame.page.cols - 2
        lines = [[(line, "accent")] for said in remarks.talk for line in wrap(said, room)]
        last = [remarks.line(*self._legend())]
        if remarks.note:
            last = [[(line, "prize bold")] for line in wrap(remarks.note, room)[:_BELOW]]
        if self._has_a_teacher(remarks):  # who says the main thing first
            lines = lines[: rows - len(last)]
        lines = [*lines, *last][-rows:]
        for y, line in enumerate(lines, frame.page.rows - len(lines)):
            frame.centre(y, *line)

    def _legend(self) -> list[tuple[str, str]]:
        keys = [(self.keys.name(*_ARROWS), "move"), self.legend_key("draw")]
        if self._options.get("remote"):
            keys.append(self.legend_key("talk"))
        if "undo" not in self.without:
            keys.append(self.legend_key("undo", "take back"))
        if self._hotseat:
            keys.append(self.legend_key("chains"))
        if self._learning:
            keys.append(self.legend_key("hint"))
        return [*keys, self.legend_key("help"), self.legend_key("quit")]
