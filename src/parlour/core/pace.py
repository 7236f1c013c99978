"""The timing of moves that no person makes: a demo's or a replay's speed, and the house's timer."""

from parlour.core.keymap import HELP, LEAVE, HelpLine, KeyMap

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
DEMO_KEYS = KeyMap(
    {
        "pause": ("Space", "p"),
        "faster": ("Up", "k", "+"),
        "slower": ("Down", "j", "-"),
        "help": HELP,
        "redraw": ("^L", "^R"),
        "quit": LEAVE,
    },
    (
        HelpLine(("pause",), "pause, or go on"),
        HelpLine(("faster",), "faster"),
        HelpLine(("slower",), "slower"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "leave"),
    ),
)


class Pace:
    """How an onlooker wants a game shown: paused, or slower or faster than it is played."""

    def __init__(self) -> None:
        self.paused = False
        self._speed_index = SPEEDS.index(1)

    def act(self, action: str) -> None:
        if action == "pause":
            self.paused = not self.paused
        elif action == "faster":
            self._speed_index = min(self._speed_index + 1, len(SPEEDS) - 1)
        elif action == "slower":
            self._speed_index = max(self._speed_index - 1, 0)

    def scale(self, seconds: float) -> float:
        return seconds / SPEEDS[self._speed_index]

    def __str__(self) -> str:
        return "paused" if self.paused else f"x{SPEEDS[self._speed_index]:g}"


class IntervalTimer:
    """A repeating timer that says when the house's next move is due."""

    def __init__(self) -> None:
        self.due: float | None = None

    def stop(self) -> None:
        self.due = None

    def is_due(self, now: float, interval: float) -> bool:
        """Whether the next move is due. A timer that was stopped starts now."""
        if self.due is None:
            self.due = now + interval
        return now >= self.due

    def next(self, now: float, interval: float) -> None:
        # Counting from when the last beat was due keeps the pace from drifting.
        if self.due is not None and self.due + interval > now:
            self.due += interval
        else:  # but a host that has fallen behind makes no burst of steps to catch up
            self.due = now + interval
