"""The screen of robots. It turns counts, runs and sitting into single steps, which is all the rules know."""

from typing import NamedTuple

from parlour.core.frame import Frame, Piece, Size
from parlour.core.rules import Options
from parlour.core.screen import Binding, Screen
from parlour.games.robots.rules import NEXT, STEPS, TELEPORT, ZAP, RobotsView, around

NARROWEST = 44  # columns that the status needs
_LETTERS = "hjklyubn"
_ARROWS = dict(zip(("Left", "Down", "Up", "Right", "Home", "PgUp", "End", "PgDn"), _LETTERS, strict=True))
_SHIFTED = {letter.upper(): letter for letter in _LETTERS}
_CONTROLLED = {f"^{letter.upper()}": letter for letter in _LETTERS}
_DIRECTIONS = {**{step: step for step in STEPS}, **_ARROWS, **_SHIFTED, **_CONTROLLED}
_WORDS = {
    "h": "left", "j": "down", "k": "up", "l": "right", "y": "up and left", "u": "up and right",
    "b": "down and left", "n": "down and right", ".": "stand still", ZAP: "zap", TELEPORT: "teleport",
}  # fmt: skip
_LONGEST_RUN = 999
_SITTING_PACE = 0.07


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
    bindings = (
        Binding("step", tuple("hjkl"), "left, down, up, right"),
        Binding("step", tuple("yubn"), "up-left, up-right, down-left, down-right"),
        Binding("step", tuple(_ARROWS), "the same eight moves", "arrows Home PgUp End PgDn"),
        Binding("step", (".",), "stand still for a turn"),
        Binding("count", (*"0123456789", "Esc"), "repeat the next move; Esc cancels", "0-9"),
        Binding("dash", tuple(_SHIFTED), "go as far as possible, even to your death", "Shift+direction"),
        Binding("run", tuple(_CONTROLLED), "go until next to something", "Ctrl+direction"),
        Binding("go", ("g",), "the same", "g, then a direction"),
        Binding("zap", ("z",), "zap the robots next to you (one charge)"),
        Binding("teleport", ("t",), "teleport: free with a charge, else risky"),
        Binding("sit", ("s",), "sit and watch, to the end of the level"),
        Binding("dots", ("d",), "show dots around you"),
        Binding("safe", ("m", "?"), "list the safe moves"),
        Binding("hint", ("Tab",), "hint (the game is then unranked)"),
        Binding("help", ("i", "F1"), "this help"),
        Binding("redraw", ("^R",), "redraw the screen"),
        Binding("quit", ("q",), "end the game and record the score"),
    )

    def __init__(self, options: Options) -> None:
        self._guard = bool(options.get("guard"))
        self._typed = ""  # a count, or g
        self._run: _Run | None = None
        self._dots = 0  # how far they reach

    def press(self, view: RobotsView, action: str, key: str) -> str | None:
        typed, self._typed = self._typed, ""
        if not view.robots:
            return NEXT
        if action == "count" and key != "Esc":
            self._typed = (typed.strip("g") + key).lstrip("0")[:3]
        elif action == "go":
            self._typed = "g"
        elif action == "step" and typed != "g":
            return self._begin(view, _Run(_DIRECTIONS[key], int(typed or 1)))
        elif action in ("step", "dash", "run"):
            return self._begin(view, _Run(_DIRECTIONS[key], _LONGEST_RUN, careful=action != "dash"))
        elif action == "sit":
            return self._begin(view, _Run(".", _LONGEST_RUN, pace=_SITTING_PACE))
        elif action == "dots":
            self._dots = (self._dots + 1) % 3
        elif action == "safe":
            self.note = f"Safe: {''.join(view.safe_moves())}" if view.safe_moves() else "No safe moves"
        elif action == "zap" and not view.charges:
            self.note = "No charge left to zap with"
        elif action in ("zap", "teleport"):
            return ZAP if action == "zap" else TELEPORT
        return None

    def follow(self, view: RobotsView) -> tuple[float, str] | None:
        run, self._run = self._run, None
        if run is None or not run.left or not view.robots or view.target(run.step) is None:
            return None
        if (run.careful or self._guard) and not view.is_safe(run.step):
            self.note = "" if run.careful else "The guard has stopped you"
            return None
        if run.careful and any(cell in view.robots or cell in view.heaps for cell in around(view.player)):
            return None
        self._run = run._replace(left=run.left - 1)
        return run.pace, run.step

    def _begin(self, view: RobotsView, run: _Run) -> str | None:
        if view.target(run.step) is None:
            return None
        if not view.is_safe(run.step) and (run.careful or (self._guard and view.safe_moves())):
            self.note = f"That would be fatal. Safe: {''.join(view.safe_moves()) or 'none'}"
            return None
        self._run = run._replace(left=run.left - 1)
        return run.step

    def show_hint(self, view: RobotsView, move: str) -> None:
        self.note = "Hint: any key" if move == NEXT else f"Hint: {move} ({_WORDS[move]})"

    def needs(self, view: RobotsView) -> Size:
        return Size(view.rows + 3, max(view.cols + 2, NARROWEST))

    def spare_rows(self, view: RobotsView, page: Size) -> range:
        half = max(view.rows // 2, 3)
        return range(1, 1 + half) if view.player[0] >= half else range(view.rows + 1 - half, view.rows + 1)

    def draw(self, view: RobotsView, frame: Frame) -> None:
        page = self.needs(view)
        frame.focus(page)
        left = (page.cols - view.cols) // 2
        border = "foe" if view.eaten else "frame" if view.robots else "good"
        frame.box(0, left - 1, Size(view.rows + 2, view.cols + 2), border)
        py, px = view.player
        if self._dots:
            for y in range(max(py - self._dots, 0), min(py + self._dots + 1, view.rows)):
                for x in range(max(px - self._dots, 0), min(px + self._dots + 1, view.cols)):
                    frame.put(y + 1, x + left, ".", "faint")
        for y, x in view.heaps:
            frame.put(y + 1, x + left, "@", "prize reverse" if (y, x) in view.crashes else "prize")
        for y, x in view.robots:
            frame.put(y + 1, x + left, "=", "foe bold")
        # The eye has to find the player anew on a new level and after a teleport.
        style = (
            "foe reverse" if view.eaten else "you bold reverse" if view.last in ("", TELEPORT) else "you bold"
        )
        frame.put(py + 1, px + left, "I", style)
        frame.point(py + 1, px + left)
        frame.write(0, 1, [(" ", ""), *self._top_line(view), (" ", "")])
        self._draw_status(view, frame, page)

    def _top_line(self, view: RobotsView) -> list[Piece]:
        if self._typed:
            return [("Go which way?" if self._typed == "g" else f"Count {self._typed}", "prize bold")]
        if self.note or self.caption:
            return self.message()
        if view.eaten:
            return [("MUNCH! The robots have eaten you", "foe bold")]
        if self.abandoned:
            return [("You have quit", "faint")]
        if not view.robots:
            return [(f"Level {view.level} cleared! Press any key", "good bold")]
        if view.level == 1 and not view.last and view.cols > 70:
            moves = ("hjklyubn", "move"), ("t", "teleport"), ("z", "zap")
            return self.message(*moves, ("?", "safe moves"), ("i", "help"), ("q", "quit"))
        return self.message(("i", "help"))

    def _draw_status(self, view: RobotsView, frame: Frame, page: Size) -> None:
        extra = view.charges - view.allowance
        charges = f"<{view.allowance}+{extra}>" if extra > 0 else f"<{view.charges}>"
        free = view.teleport_is_free()
        wide = page.cols >= 70
        gap = "   " if wide else " "
        teleport = ("free" if free else "risky") + (" teleport" if wide else "")
        y = view.rows + 2
        counts = f"{gap}Level {view.level}{gap}Score {view.score}{gap}Robots {len(view.robots)}"
        frame.write(y, int(wide), [(charges, "you bold" if view.charges else "faint"), (counts, "")])
        frame.right(y, page.cols - wide, (teleport, "good" if free else "foe"))
