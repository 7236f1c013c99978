"""What stands between a player and the rules: keys in, moves and frames out."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from parlour.core.frame import Frame, Piece, Size, legend

View = TypeVar("View")

# Scripts send ^J for Enter, and so does a terminal for keys typed before the game is up.
ENTER = ("Enter", "^J")


class Binding(NamedTuple):
    """A line of the help, and the keys that it binds.

    The host carries out help, hint, quit, redraw, save and talk. Other actions are the screen's own.
    """

    action: str
    keys: tuple[str, ...]
    help: str
    label: str = ""  # for keys too many to list

    def __str__(self) -> str:
        return self.label or " ".join(key for key in self.keys if key != "^J")


class Tune(NamedTuple):
    notes: tuple[tuple[float, float], ...]  # hertz, seconds
    bell: bool = False  # worth a bell where there is no sound


class Screen(ABC, Generic[View]):
    about: str  # for the help
    bindings: tuple[Binding, ...]
    sounds = False
    note = ""  # a message, shown until the next key
    caption = ""  # for onlookers, in place of the player's keys
    abandoned = False  # someone has quit, which the rules do not know
    talk: tuple[str, ...] = ()  # what two people have said

    @abstractmethod
    def needs(self, view: View) -> Size:
        """The smallest terminal that can show the game."""

    @abstractmethod
    def draw(self, view: View, frame: Frame) -> None: ...

    @abstractmethod
    def press(self, view: View, action: str, key: str) -> str | None:
        """The move that a key makes, if any. The action of an unbound key is empty."""

    @abstractmethod
    def spare_rows(self, view: View, page: Size) -> range:
        """At least three rows that the result may cover without hiding how the game ended."""

    def follow(self, view: View) -> tuple[float, str] | None:
        """The next move of a command that makes several, and the seconds before it. Asked once a move."""
        return None

    def show_hint(self, view: View, move: str) -> None:
        self.note = f"Hint: {move}"

    def tune(self, view: View) -> Tune | None:
        """The sound of the move just made."""
        return None

    def action(self, key: str) -> str:
        for binding in self.bindings:
            if key in binding.keys:
                return binding.action
        return ""

    def message(self, *keys: tuple[str, str]) -> list[Piece]:
        """The line that speaks to the player: a note, or a caption, or else these keys."""
        if self.note:
            return [(self.note, "prize bold")]
        return [(self.caption, "accent")] if self.caption else legend(*keys)
