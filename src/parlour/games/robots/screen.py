"""The screen of robots. It turns counts, runs and sitting into single steps, which is all the rules know."""

from typing import NamedTuple

from parlour.core.frame import Frame, Piece, Size
from parlour.core.keymap import TYPE, HelpLine, KeyMap
from parlour.core.rules import Options
from parlour.core.screen import Remarks, Reply, Screen
from parlour.games.robots.rules import NEXT, TELEPORT, ZAP, RobotsView, around

_NARROWEST = 44  # columns that the status needs
_WIDE = 70  # columns from which there is room for whole words
_STRAIGHT = {"left": "h", "down": "j", "up": "k", "right": "l"}
_DIAGONAL = {"up-left": "y", "up-right": "u", "down-left": "b", "down-right": "n"}
_DIRECTIONS = _STRAIGHT | _DIAGONAL
_STEPS = _DIRECTIONS | {"wait": "."}
_ACTIONS = {move: action for action, move in _STEPS.items()} | {ZAP: "zap", TELEPORT: "teleport"}
_COUNT_DIGITS = 3
_LONGEST_RUN = 999
_SITTING_PACE = 0.07  # seconds a turn

KEYS = KeyMap(
    {
        "left": ("h", "Left"),
        "down": ("j", "Down"),
        "up": ("k", "Up"),
        "right": ("l", "Right"),
        "up-left": ("y", "Home"),
        "up-right": ("u", "PgUp"),
        "down-left": ("b", "End"),
        "down-right": ("n", "PgDn"),
        "wait": (".",),
        "go": ("g",),
        "zap": ("z",),
        "teleport": ("t",),
        "sit": ("s",),
        "dots": ("d",),
        "safe": ("?", "m"),
        "hint": ("Tab",),
        "help": ("i", "F1"),
        "redraw": ("^R",),
        "quit": ("q",),
    },
    (
        HelpLine(tuple(_STRAIGHT), "left, down, up, right"),
        HelpLine(tuple(_DIAGONAL), "up-left, up-right, down-left, down-right"),
        HelpLine(("wait",), "stand still for a turn"),
        HelpLine((), "repeat the next move; Esc cancels", "0-9"),
        HelpLine((), "go as far as possible, even to your death", "Shift+direction"),
        HelpLine((), "go until next to something", "Ctrl+direction"),
        HelpLine(("go",), "the same, with the direction that follows"),
        HelpLine(("zap",), "zap the robots next to you (one charge)"),
        HelpLine(("teleport",), "teleport: free with a charge, else risky"),
        HelpLine(("sit",), "sit and watch, to the end of the level"),
        HelpLine(("dots",), "show dots around you"),
        HelpLine(("safe",), "list the safe moves"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game and record the score"),
    ),
)


def field_for(terminal: Size) -> tuple[int, int]:
    """The rows and columns of the largest field that fits with its border and the status line."""
    return terminal.rows - 3, terminal.cols - 2


def _with_shift_and_control(keys: KeyMap) -> KeyMap:
    """Whatever letter goes in a direction also dashes there with Shift, and runs there with Ctrl."""
    bindings = {}
    for direction in _DIRECTIONS:
        letters = [key for key in keys.bindings[direction] if len(key) == 1 and key.islower()]
        bindings[f"dash {direction}"] = tuple(letter.upper() for letter in letters)
        bindings[f"run {direction}"] = tuple(f"^{letter.upper()}" for letter in letters)
    return KeyMap({**bindings, **keys.bindings}, keys.lines)


class _Run(NamedTuple):
    step: str
    left: int  # steps still to take
    careful: bool = False  # stops next to anything
    pace: float = 0


class RobotsScreen(Screen[RobotsView]):
    about = (
        "You are I. After each move, every robot (=) steps towards you. Lure them into each "
        "other or into scrap heaps (@). A charge, shown as <1>, pays for a zap or a free teleport. "
        "Saved charges earn more."
    )

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, _with_shift_and_control(keys))
        self._guard = bool(options.get("guard"))
        self._count = ""  # the digits typed so far
        self._going = False  # the next direction is a run
        self._run: _Run | None = None
        self._dots = 0  # how far they reach

    def act(self, view: RobotsView, verb: str, rest: str) -> Reply:
        # A count, or "go", holds for the next action alone.
        count, self._count = self._count, ""
        going, self._going = self._going, False
        if not view.robots:
            return Reply(NEXT)
        if verb in _STEPS and going:
            return self._begin(view, _Run(_STEPS[verb], _LONGEST_RUN, careful=True))
        if verb in _STEPS:
            return self._begin(view, _Run(_STEPS[verb], int(count or 1)))
        if verb in ("dash", "run") and rest in _DIRECTIONS:
            return self._begin(view, _Run(_DIRECTIONS[rest], _LONGEST_RUN, careful=verb == "run"))
        if verb == "sit":
            return self._begin(view, _Run(".", _LONGEST_RUN, pace=_SITTING_PACE))
        if verb == "zap":
            return Reply(ZAP) if view.charges else Reply(note="No charge left to zap with")
        if verb == "teleport":
            return Reply(TELEPORT)
        if verb == "safe":
            safe = self._safe_keys(view)
            return Reply(note=f"Safe: {safe}" if safe else "No safe moves")
        if verb == TYPE and rest.isascii() and rest.isdigit():
            self._count = (count + rest).lstrip("0")[:_COUNT_DIGITS]
        elif verb == "go":
            self._going = True
        elif verb == "dots":
            self._dots = (self._dots + 1) % 3
        return Reply()

    def follow(self, view: RobotsView) -> Reply:
        run, self._run = self._run, None
        if run is None or not run.left or not view.robots or view.target(run.step) is None:
            return Reply()
        if run.careful and (_is_next_to_something(view) or not view.is_safe(run.step)):
            return Reply()
        if self._guard and not view.is_safe(run.step):
            return Reply(note="The guard has stopped you")
        self._run = run._replace(left=run.left - 1)
        return Reply(run.step, wait=run.pace)

    def _begin(self, view: RobotsView, run: _Run) -> Reply:
        if view.target(run.step) is None:
            return Reply()
        protected = run.careful or (self._guard and view.safe_moves())
        if protected and not view.is_safe(run.step):
            return Reply(note=f"That would be fatal. Safe: {self._safe_keys(view) or 'none'}")
        self._run = run._replace(left=run.left - 1)
        return Reply(run.step)

    def _safe_keys(self, view: RobotsView) -> str:
        actions = [_ACTIONS[step] for step in view.safe_moves()]
        return self.keys.name(*actions) if actions else ""

    def hint(self, view: RobotsView, move: str) -> str:
        if move == NEXT:
            return "Hint: any key"
        action = _ACTIONS[move]
        return f"Hint: {self.keys.name(action)} ({action.replace('-', ' and ')})"

    def needs(self, view: RobotsView) -> Size:
        return Size(view.rows + 3, max(view.cols + 2, _NARROWEST))

    def spare_rows(self, view: RobotsView, page: Size) -> range:
        """The half of the field that the player is not in."""
        half = max(view.rows // 2, 3)
        top = 1 if view.player[0] >= half else view.rows + 1 - half
        return range(top, top + half)

    def draw(self, view: RobotsView, remarks: Remarks, frame: Frame) -> None:
        page = self.needs(view)
        frame.focus(page)
        left = (page.cols - view.cols) // 2
        frame.box(0, left - 1, Size(view.rows + 2, view.cols + 2), _border_tone(view))
        py, px = view.player
        if self._dots:
            for y in range(max(py - self._dots, 0), min(py + self._dots + 1, view.rows)):
                for x in range(max(px - self._dots, 0), min(px + self._dots + 1, view.cols)):
                    frame.put(y + 1, x + left, ".", "faint")
        for y, x in view.heaps:
            frame.put(y + 1, x + left, "@", "prize reverse" if (y, x) in view.crashes else "prize")
        for y, x in view.robots:
            frame.put(y + 1, x + left, "=", "foe bold")
        frame.put(py + 1, px + left, "I", _player_style(view))
        frame.point(py + 1, px + left)
        frame.write(0, 1, [(" ", ""), *self._top_line(view, remarks), (" ", "")])
        _draw_status(view, frame)

    def _top_line(self, view: RobotsView, remarks: Remarks) -> list[Piece]:
        if self._going:
            return [("Go which way?", "prize bold")]
        if self._count:
            return [(f"Count {self._count}", "prize bold")]
        if remarks.note or remarks.caption:
            return remarks.line()
        if view.eaten:
            return [("MUNCH! The robots have eaten you", "foe bold")]
        if remarks.abandoned:
            return [("You have quit", "faint")]
        if not view.robots:
            return [(f"Level {view.level} cleared! Press any key", "good bold")]
        if view.level == 1 and not view.last and view.cols > _WIDE:
            return remarks.line(
                (self.keys.name(*_DIRECTIONS), "move"),
                self.offer("teleport"),
                self.offer("zap"),
                self.offer("safe", "safe moves"),
                self.offer("help"),
                self.offer("quit"),
            )
        return remarks.line(self.offer("help"))


def _is_next_to_something(view: RobotsView) -> bool:
    return any(cell in view.robots or cell in view.heaps for cell in around(view.player))


def _border_tone(view: RobotsView) -> str:
    if view.eaten:
        return "foe"
    return "frame" if view.robots else "good"


def _player_style(view: RobotsView) -> str:
    if view.eaten:
        return "foe reverse"
    # The eye has to find the player anew on a new level and after a teleport.
    return "you bold reverse" if view.last in ("", TELEPORT) else "you bold"


def _draw_status(view: RobotsView, frame: Frame) -> None:
    saved = view.charges - view.allowance
    charges = f"<{view.allowance}+{saved}>" if saved > 0 else f"<{view.charges}>"
    teleport, tone = ("free", "good") if view.teleport_is_free() else ("risky", "foe")
    gap, margin = " ", 0
    if frame.page.cols >= _WIDE:
        gap, margin = "   ", 1
        teleport += " teleport"
    y = view.rows + 2
    counts = f"{gap}Level {view.level}{gap}Score {view.score}{gap}Robots {len(view.robots)}"
    frame.write(y, margin, [(charges, "you bold" if view.charges else "faint"), (counts, "")])
    frame.right(y, frame.page.cols - margin, (teleport, tone))
