"""A few positions of a game, each with its words, to step through."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.core.keymap import ENTER, LEAVE, KeyMap
from parlour.core.pages import SEEK, Offer, Play
from parlour.core.screen import Remarks, Screen

_KEYS = KeyMap(
    {
        "back": ("Left", "h"),
        "forward": ("Right", "l", "Space"),
        "start": ("Home", "g"),
        "end": ("End", "G"),
        "redraw": ("^L",),
        "quit": (*LEAVE, *ENTER),
    },
    (),
)
_BUTTONS = Offer("back", "Step back"), Offer("forward", "Step on"), Offer("quit", "Done")


class Slide(NamedTuple):
    view: Any
    remarks: Remarks


class Slideshow:
    def __init__(self, screen: Screen[Any], slides: Sequence[Slide]) -> None:
        self.over = False
        self._screen = screen
        self._slides = slides
        self._index = 0
        self._last = len(slides) - 1

    def advance(self, now: float) -> None:
        """Do nothing, since only the reader moves on."""

    def act(self, action: str, now: float) -> None:
        self.over = action == "quit"
        index = sought(action, self._index, self._last)
        self._index = self._index if index is None else index

    def page(self) -> Play:
        view, remarks = self._slides[self._index]
        remarks = remarks._replace(caption_keys="← → step · q go back")
        progress = self._index, self._last
        return Play(self._screen, view, _KEYS, remarks, onlooker=True, progress=progress, buttons=_BUTTONS)


def sought(action: str, index: int, last: int) -> int | None:
    """Return the index, from 0 to `last`, that an action leads to. None if it is no step."""
    verb, _, number = action.partition(" ")
    steps = {"back": index - 1, "forward": index + 1, "start": 0, "end": last}
    wanted = int(number) if verb == SEEK else steps.get(action)
    return None if wanted is None else min(max(wanted, 0), last)
