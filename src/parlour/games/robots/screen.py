"""The screen of robots. It turns counts, runs and sitting into single steps, which is all the rules know."""

from itertools import product
from typing import NamedTuple

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.keymap import TYPE, KeyMap
from parlour.core.rules import Options
from parlour.core.screen import BoardData, Remarks, Reply, Screen
from parlour.games.robots import picture
from parlour.games.robots.keys import ACTIONS, DIRECTIONS, STEPS, with_shift_and_control
from parlour.games.robots.rules import NEXT, TELEPORT, ZAP, Cell, RobotsView, around

_NARROWEST = 44  # columns that the status needs
_COUNT_DIGITS = 3
_LONGEST_RUN = 999
_SITTING_PACE = 0.07  # seconds a turn


def field_for(terminal: Size) -> tuple[int, int]:
    """Return the rows and columns of the largest field that fits with its border and the status line."""
    return terminal.rows - 3, terminal.cols - 2


class _Run(NamedTuple):
    step: str
    left: int  # steps still to take
    careful: bool = False  # stops next to anything
    pace: float = 0


class RobotsScreen(Screen[RobotsView]):
    about = (
        "After each move, every robot steps towards you. Lure them into each other or into "
        "scrap heaps. A charge pays for a zap or a free teleport. Saved charges earn more."
    )
    legend = "I is you, = a robot, @ a heap and <1> a charge."
    asks_first = {"sit": "Stand still until the level is cleared, or you are eaten?"}

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, with_shift_and_control(keys))
        self._guard = bool(options.get("guard"))
        self._keyless = bool(options.get("keyless"))
        self.without = ("dots", "cells") if self._keyless else ()  # a browser always draws both
        self._is_warned = False  # that a zap would hit nothing
        self._hinted = ""  # the action that the latest hint points out
        self._count = ""  # the digits typed so far
        self._going = False  # the next direction is a run
        self._run: _Run | None = None
        self._dots = 0  # how many cells from the player the dots reach
        self._shows_safe_cells = bool(options.get("safe_cells"))
        self._before: RobotsView | None = None  # the field before the last move
        self._compass = picture.Compass(keys)
        offers = ("teleport", ""), ("zap", ""), ("cells", "safe cells"), ("help", ""), ("quit", "")
        self._legend = legend(*(self.legend_key(action, does) for action, does in offers))

    def act(self, view: RobotsView, verb: str, rest: str) -> Reply:
        # A count, or "go", holds for the next action alone.
        count, self._count = self._count, ""
        going, self._going = self._going, False
        is_warned, self._is_warned = self._is_warned, False
        self._before = view
        self._hinted = ""
        if not view.robots:
            return Reply(NEXT)
        if verb in STEPS and going:
            return self._begin(view, _Run(STEPS[verb], _LONGEST_RUN, careful=True))
        if verb in STEPS:
            return self._begin(view, _Run(STEPS[verb], int(count or 1)))
        if verb in ("dash", "run") and rest in DIRECTIONS:
            return self._begin(view, _Run(DIRECTIONS[rest], _LONGEST_RUN, careful=verb == "run"))
        if verb == "sit":
            return self._begin(view, _Run(".", _LONGEST_RUN, pace=_SITTING_PACE))
        if verb == "zap":
            return self._zap(view, is_warned)
        if verb == "teleport":
            return Reply(TELEPORT)
        if verb == "safe":
            safe = self._safe_keys(view)
            return Reply(note=f"Safe: {safe}" if safe else "No safe moves")
        if verb == TYPE and rest.isascii() and rest.isdigit():
            self._count = (count + rest).lstrip("0")[:_COUNT_DIGITS]
        elif verb == TYPE:
            return self.unbound(rest)
        elif verb == "cells":
            self._shows_safe_cells = not self._shows_safe_cells
        elif verb == "go":
            self._going = True
        elif verb == "dots":
            self._dots = (self._dots + 1) % 3
        return Reply()

    def follow(self, view: RobotsView) -> Reply:
        run, self._run = self._run, None
        self._before = view
        if run is None or not run.left or not view.robots or view.target(run.step) is None:
            return Reply()
        if run.careful and (_is_next_to_something(view) or not view.is_safe(run.step)):
            return Reply()
        if self._guard and not view.is_safe(run.step):
            return Reply(note="The guard has stopped you")
        self._run = run._replace(left=run.left - 1)
        return Reply(run.step, wait=run.pace)

    def _zap(self, view: RobotsView, is_warned: bool) -> Reply:
        if not view.charges:
            return Reply(note="No charge left to zap with")
        if view.robots.isdisjoint(around(view.player)) and not is_warned:
            self._is_warned = True
            return Reply(note="No robot is next to you. Zap again to waste it")
        return Reply(ZAP)

    def _begin(self, view: RobotsView, run: _Run) -> Reply:
        if view.target(run.step) is None:
            return Reply()
        protected = run.careful or (self._guard and view.safe_moves())
        if protected and not view.is_safe(run.step):
            return Reply(note=f"That would be fatal. Safe: {self._safe_keys(view) or 'none'}")
        self._run = run._replace(left=run.left - 1)
        return Reply(run.step)

    def _safe_keys(self, view: RobotsView) -> str:
        actions = [ACTIONS[step] for step in view.safe_moves()]
        if self._keyless or not actions:
            return ", ".join(actions)
        return self.keys.name(*actions)

    def hint(self, view: RobotsView, move: str) -> str:
        if move == NEXT:
            return "Hint: go on to the next level"
        self._hinted = action = ACTIONS[move]
        if self._keyless:
            return f"Hint: {action}"
        return f"Hint: {self.keys.name(action)} ({action.replace('-', ' and ')})"

    def needs(self, view: RobotsView) -> Size:
        return Size(view.rows + 3, max(view.cols + 2, _NARROWEST))

    def spare_rows(self, view: RobotsView, page: Size) -> range:
        """Return the rows of the half of the field that the player is not in."""
        half = max(view.rows // 2, 3)
        top = 1 if view.player[0] >= half else view.rows + 1 - half
        return range(top, top + half)

    def draw(self, view: RobotsView, remarks: Remarks, frame: Frame) -> None:
        frame.focus(self.needs(view))
        is_played = not (remarks.caption or remarks.result_follows)
        top_line = [(" ", ""), *self._top_line(view, remarks, frame), *remarks.tags(), (" ", "")]
        self.backdrop.draw(frame, self._draw_surround, picture.standing(view), top_line, is_played)
        picture.draw_field(frame, view, self._marks(view))
        if is_played:
            picture.take_clicks(frame, view)

    def _draw_surround(
        self, frame: Frame, standing: picture.Standing, top_line: list[Piece], is_played: bool
    ) -> None:
        picture.draw_border(frame, standing)
        frame.write(0, 1, top_line)
        picture.draw_status(frame, standing)
        if is_played:
            self._compass.draw(frame, standing.field)

    def describe(self, view: RobotsView, remarks: Remarks) -> BoardData:
        from parlour.games.robots.description import describe

        status = f"Level {view.level} is cleared!"
        if view.eaten:
            status = self._way_out()
        elif view.robots:
            status = ""
        safe_from = self._before if view.eaten and self._before else view
        return describe(view, safe_from, status, self._hinted)

    def _marks(self, view: RobotsView) -> dict[Cell, tuple[str, str]]:
        marks = {}
        if self._dots:
            y, x = view.player
            rows = range(max(y - self._dots, 0), min(y + self._dots + 1, view.rows))
            cols = range(max(x - self._dots, 0), min(x + self._dots + 1, view.cols))
            marks = dict.fromkeys(product(rows, cols), (".", "faint"))
        if view.eaten and self._before:
            marks |= self._safe_cells(self._before)
        elif self._shows_safe_cells and view.robots:
            marks |= self._safe_cells(view)
        return marks

    def _safe_cells(self, view: RobotsView) -> dict[Cell, tuple[str, str]]:
        """Mark each safe cell with the key that leads there, so that colour is not needed."""
        marks = {}
        for step in view.safe_moves():
            key, cell = self.keys.name(ACTIONS[step]), view.target(step)
            if cell:
                marks[cell] = key if len(key) == 1 else "+", "good"
        return marks

    def _top_line(self, view: RobotsView, remarks: Remarks, frame: Frame) -> list[Piece]:
        if self._going:
            return [("Go which way?", "prize bold")]
        if self._count:
            return [(f"Count {self._count}", "prize bold")]
        if remarks.note or remarks.caption:
            return remarks.line()
        if view.eaten:
            return [("MUNCH! ", "foe bold"), (self._way_out(), "bold")]
        if remarks.abandoned:
            return [("You have quit", "faint")]
        if not view.robots:
            return [(f"Level {view.level} cleared! Press any key", "good bold")]
        return self._legend if frame.page.cols >= picture.WIDE else remarks.line(self.legend_key("help"))

    def _way_out(self) -> str:
        """Say what would have saved the player who has just been eaten."""
        before = self._before
        if before is None:
            return "The robots have eaten you"
        if safe := self._safe_keys(before):
            return f"These moves were safe: {safe}"
        if before.charges:
            tool = "teleport" if before.teleport_is_free() else "zap"
            key = "" if self._keyless else f" ({self.keys.name(tool)})"
            return f"You had a charge, and could have used it to {tool}{key}"
        return "No step was safe, and you had no charge"


def _is_next_to_something(view: RobotsView) -> bool:
    return any(cell in view.robots or cell in view.heaps for cell in around(view.player))
