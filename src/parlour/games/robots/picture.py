"""The field of robots, its status line and its compass, drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.core.frame import Frame, Size
from parlour.core.keymap import KeyMap
from parlour.games.robots.keys import ACTIONS
from parlour.games.robots.rules import STEPS, TELEPORT, Cell, RobotsView

WIDE = 70  # columns from which there is room for whole words
_STEP_FOR = {shift: step for step, shift in STEPS.items()}
_POINTERS = dict(zip("ykuh.lbjn", "↖↑↗←·→↙↓↘", strict=True))
_ASCII_POINTERS = dict(
    zip("ykuh.lbjn", ("NW:", "N:", "NE:", "W:", "stay:", "E:", "SW:", "S:", "SE:"), strict=True)
)
_ROSE = Size(5, 11)


class Standing(NamedTuple):
    """All that is shown around the field."""

    field: Size
    tone: str  # of the border
    charges: str
    level: int
    score: int
    robots: int
    teleport_is_free: bool


def standing(view: RobotsView) -> Standing:
    return Standing(
        Size(view.rows, view.cols),
        _border_tone(view),
        charges_text(view),
        view.level,
        view.score,
        len(view.robots),
        view.teleport_is_free(),
    )


def draw_border(frame: Frame, standing: Standing) -> None:
    rows, cols = standing.field
    frame.box(0, _left(frame, cols) - 1, Size(rows + 2, cols + 2), standing.tone)


def draw_field(frame: Frame, view: RobotsView, marks: Mapping[Cell, tuple[str, str]]) -> None:
    """Draw the heaps, robots and player. `marks` give some cells a text and style, under what is there."""
    left = _left(frame, view.cols)
    for (y, x), (text, style) in marks.items():
        frame.put(y + 1, x + left, text, style)
    for y, x in view.heaps:
        frame.put(y + 1, x + left, "@", "prize reverse" if (y, x) in view.crashes else "prize")
    for y, x in view.robots:
        frame.put(y + 1, x + left, "=", "foe bold")
    y, x = view.player
    frame.put(y + 1, x + left, "I", _player_style(view))
    frame.point(y + 1, x + left)


def take_clicks(frame: Frame, view: RobotsView) -> None:
    frame.area(
        1, _left(frame, view.cols), Size(view.rows, view.cols), lambda y, x: _towards(view.player, y, x)
    )


def charges_text(view: RobotsView) -> str:
    """Format the charges. Those saved from the last level stand apart, as the manual says: `1+2`."""
    saved = view.charges - view.allowance
    return f"{view.allowance}+{saved}" if saved > 0 else str(view.charges)


def draw_status(frame: Frame, standing: Standing) -> None:
    teleport, tone = ("free", "good") if standing.teleport_is_free else ("risky", "foe")
    gap, margin = " ", 0
    if frame.page.cols >= WIDE:
        gap, margin = "   ", 1
        teleport += " teleport"
    y = standing.field.rows + 2
    charges = f"<{standing.charges}>", "faint" if standing.charges == "0" else "you bold"
    counts = f"{gap}Level {standing.level}{gap}Score {standing.score}{gap}Robots {standing.robots}"
    frame.write(y, margin, [charges, (counts, "")])
    frame.right(y, frame.page.cols - margin, (teleport, tone))


class Compass:
    """Shows each direction's key: as a rose beside the field if there is room, or else in its border."""

    def __init__(self, keys: KeyMap) -> None:
        names = {step: keys.name(ACTIONS[step]) for step in STEPS}
        self._line = "  ".join(f"{pointer} {names[step]}" for step, pointer in _POINTERS.items())
        self._ascii_line = " ".join(pointer + names[step] for step, pointer in _ASCII_POINTERS.items())
        self._rose: list[str] = []
        if all(len(name) == 1 for name in names.values()):
            self._rose = [
                "{y}   {k}   {u}".format_map(names),
                "  ╲ │ ╱",
                f"{names['h']} ─ {names['.']} ─ {names['l']}",
                "  ╱ │ ╲",
                "{b}   {j}   {n}".format_map(names),
            ]

    def draw(self, frame: Frame, field: Size) -> None:
        if self._rose and frame.size.cols >= frame.page.cols + 2 * _ROSE.cols:
            for y, row in enumerate(self._rose):
                frame.put(y + 1, frame.page.cols + 2, row, "frame" if y % 2 else "accent bold")
        else:
            frame.centre(
                field.rows + 1, (f" {self._ascii_line if frame.ascii_only else self._line} ", "accent")
            )


def _left(frame: Frame, cols: int) -> int:
    """Return the first column of a centred field that is `cols` wide."""
    return (frame.page.cols - cols) // 2


def _towards(player: Cell, y: int, x: int) -> str:
    """Return the action that looks most like the way to a cell. A cell is twice as high as it is wide."""
    dy, dx = y - player[0], x - player[1]
    if abs(dx) > 4 * abs(dy):
        dy = 0
    elif abs(dx) < abs(dy):
        dx = 0
    return ACTIONS[_STEP_FOR[max(min(dy, 1), -1), max(min(dx, 1), -1)]]


def _border_tone(view: RobotsView) -> str:
    if view.eaten:
        return "foe"
    return "frame" if view.robots else "good"


def _player_style(view: RobotsView) -> str:
    if view.eaten:
        return "foe reverse"
    # The eye has to find the player anew on a new level and after a teleport.
    return "you bold reverse" if view.last in ("", TELEPORT) else "you bold"
