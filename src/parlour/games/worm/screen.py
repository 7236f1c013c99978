"""The screen of the worm. A cell is two columns wide, so that the worm looks as fast in every direction."""

from functools import cached_property

from parlour.core.frame import DOUBLE, Frame, Piece, Size
from parlour.core.keymap import HELP, NUMBER_PAD, RING, TYPE, HelpLine, KeyMap
from parlour.core.rules import PAUSE, Options
from parlour.core.screen import BoardData, Remarks, Reply, Screen
from parlour.games.worm.body import Body
from parlour.games.worm.rules import AUTO, LOCK, WormView

_NARROWEST = 60  # columns that the three rectangles need
_TOP = 4  # rows above the field's border
_DIRECTIONS = {"left": "h", "down": "j", "up": "k", "right": "l"}
_MOVES = _DIRECTIONS | {"pause": PAUSE, "lock": LOCK, "auto": AUTO}
_DOTTED = "╭╮╰╯╌╎"  # an edge that the worm can pass

KEYS = KeyMap(
    {
        "left": ("h", "Left"),
        "down": ("j", "Down"),
        "up": ("k", "Up"),
        "right": ("l", "Right"),
        "pause": ("p", "Space"),
        "lock": ("t",),
        "auto": ("a",),
        "help": HELP,
        "redraw": ("^L",),
        "quit": ("q",),
    },
    (
        HelpLine(tuple(_DIRECTIONS), "left, down, up, right"),
        HelpLine(("pause",), "pause, or go on"),
        HelpLine(("lock",), "the trick: lock the worm, so that a key walks one cell"),
        HelpLine(("auto",), "auto mode, shown by + (the game is then unranked)"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game and record the score"),
    ),
    {
        NUMBER_PAD: {
            "left": ("4", "Left"),
            "down": ("2", "Down", "5"),
            "up": ("8", "Up"),
            "right": ("6", "Right"),
        },
        RING: {
            "left": ("a", "Left"),
            "down": ("x", "Down", "s"),
            "up": ("w", "Up"),
            "right": ("d", "Right"),
            "auto": ("o",),
        },
    },
)


def field_for(terminal: Size) -> tuple[int, int]:
    """Return the rows and columns of the largest even field that fits inside its border."""
    rows = terminal.rows - _TOP - 2
    cols = (terminal.cols - 2) // 2
    return rows - rows % 2, cols - cols % 2


class WormScreen(Screen[WormView]):
    about = (
        "Steer the worm to the numbers. Each adds its value to your score and makes the worm longer. Never "
        "bite your own body. The worm passes behind a dotted edge and comes back on the other side; a solid "
        "wall kills."
    )
    legend = (
        "On the left is the worm's position (y*x), on the right the number's. Between them: TS terminal "
        "size, SL speed level, EM numbers to eat before the next level, WM turns made, UT tricks used, "
        "Ss score."
    )
    quits_at_once = True
    asks_first = {"quit": "End the game?"}

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, keys)
        # In a terminal, pausing is as its manual says.
        self._goes_on_by_steering = bool(options.get("keyless"))
        self._next_step = ""  # the direction that has just ended a pause

    @cached_property
    def _body(self) -> Body:
        return Body()

    def act(self, view: WormView, verb: str, rest: str) -> Reply:
        if verb == TYPE:
            return self.unbound(rest)
        if view.paused and verb in _DIRECTIONS and self._goes_on_by_steering:
            self._next_step = "" if view.auto else _DIRECTIONS[verb]
            return Reply(PAUSE)
        return Reply(_MOVES.get(verb, ""), assists=verb == "auto")

    def follow(self, view: WormView) -> Reply:
        step, self._next_step = self._next_step, ""
        return Reply(step)

    def needs(self, view: WormView) -> Size:
        return Size(view.rows + _TOP + 2, max(2 * view.cols + 2, _NARROWEST))

    def spare_rows(self, view: WormView, page: Size) -> range:
        """Return the rows of the half of the field that the head is not in."""
        half = max(view.rows // 2 + 1, 3)
        top = _TOP if view.body[0][0] >= half - 1 else page.rows - half
        return range(top, top + half)

    def draw(self, view: WormView, remarks: Remarks, frame: Frame) -> None:
        needs = self.needs(view)
        page = Size(needs.rows, max(needs.cols, min(78, frame.size.cols)))
        frame.focus(page)
        without_worm = view._replace(body=(), occupied=frozenset(), growth=0, steps=0)
        self.backdrop.draw(frame, self._draw_surround, without_worm, remarks)
        frame.put(2, 1, _starred(view.body[0]).center(_side(frame) - 2), "good")
        left = _left(frame, view)
        _draw_worm(view, self._body, frame, left)
        if view.food:  # over the gaps in the worm's rows
            frame.put(_TOP + 1 + view.food[0], left + 2 * view.food[1], str(view.number), "prize bold")

    def _draw_surround(self, frame: Frame, view: WormView, remarks: Remarks) -> None:
        _draw_status(view, remarks, frame)
        pen = DOUBLE if view.classic else _DOTTED
        border = Size(view.rows + 2, 2 * view.cols + 2)
        frame.box(_TOP, _left(frame, view) - 1, border, _border_tone(view), pen)
        if remarks.caption or not remarks.result_follows:
            frame.centre(frame.page.rows - 1, (" ", ""), *self._bottom_line(view, remarks), (" ", ""))

    def describe(self, view: WormView, remarks: Remarks) -> BoardData:
        from parlour.games.worm.description import describe

        ways = {step: way for way, step in _DIRECTIONS.items()}
        return describe(view, heading=ways.get(view.heading, ""), tone=_worm_tone(view))

    def _bottom_line(self, view: WormView, remarks: Remarks) -> list[Piece]:
        help_key, quit_key = self.legend_key("help"), self.legend_key("quit")
        if remarks.note or remarks.caption:
            return remarks.line()
        if view.paused:
            keys = remarks.line(self.legend_key("pause", "go on"), help_key)
            return [(" PAUSED ", "prize bold reverse"), ("  ", ""), *keys]
        if view.locked:
            keys = remarks.line(self.legend_key("lock", "unlock"), help_key)
            return [(" LOCKED ", "accent reverse"), ("  ", ""), *keys]
        if view.waiting:
            start = f"{self.keys.name(*_DIRECTIONS)} or arrows", "start"
            return remarks.line(start, self.legend_key("auto"), help_key, quit_key)
        if view.auto:
            return remarks.line(self.legend_key("auto", "take over"), help_key, quit_key)
        return remarks.line(self.legend_key("pause"), help_key, quit_key)


def _draw_status(view: WormView, remarks: Remarks, frame: Frame) -> None:
    """Draw the manual's title line and its three rectangles, all but the head's position."""
    cols = frame.page.cols
    symbol = ("+", "prize bold") if view.auto else ("-", "bold")
    frame.write(
        0, 1, [("theW ", "good bold"), symbol, (" (c) The Parlour authors", "faint"), *remarks.tags()]
    )
    frame.right(0, cols - 1, ("classic rules" if view.classic else "open edges", "faint"))
    side = _side(frame)
    for x, width in ((0, side), (side, cols - 2 * side), (cols - side, side)):
        frame.box(1, x, Size(3, width))
    if view.food:
        frame.put(2, cols - side + 1, _starred(view.food).center(side - 2), "prize")
    figures = {
        "TS": _starred(frame.size),
        "SL": view.level,
        "EM": view.to_eat,
        "WM": view.turns,
        "UT": view.tricks,
        "Ss": view.score,
    }
    pieces: list[Piece] = []
    for name, value in figures.items():
        pieces += [(f" {name}:", "faint"), (str(value), "bold")]
    frame.centre(2, *pieces, (" ", ""))


def _side(frame: Frame) -> int:
    """Return the width of each of the two outer rectangles."""
    return 11 if frame.page.cols >= 70 else 9


def _left(frame: Frame, view: WormView) -> int:
    """Return the field's first column."""
    return frame.page.cols // 2 - view.cols


def _starred(pair: tuple[int, int]) -> str:
    return f"{pair[0]}*{pair[1]}"


def _draw_worm(view: WormView, body: Body, frame: Frame, left: int) -> None:
    tone = _worm_tone(view)
    for y, x, text in body.rows(view):
        frame.put(_TOP + 1 + y, left + x, text, tone)
    y, x = _TOP + 1 + view.body[0][0], left + 2 * view.body[0][1]
    frame.look_at(y, x)
    # The head lights up while a number is going down.
    frame.put(y, x, "@", f"{tone} bold reverse" if view.growth or view.ending else f"{tone} bold")


def _border_tone(view: WormView) -> str:
    if not view.ending:
        return "frame"
    return "good" if view.food is None else "foe"


def _worm_tone(view: WormView) -> str:
    if view.ending and view.food is not None:
        return "foe"
    return "accent" if view.auto else "good"
