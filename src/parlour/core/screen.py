"""What stands between a player and the rules: actions in, moves and frames out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypedDict, TypeVar

from parlour.core.frame import Backdrop, Frame, Piece, Size, legend
from parlour.core.keymap import KeyMap
from parlour.core.rules import Options

View = TypeVar("View")

LINES_OF_TALK = 2  # that are shown with a game


class Reply(NamedTuple):
    """A screen's answer to an action. All of it may be empty, as when only a cursor moves."""

    move: str = ""
    note: str = ""
    wait: float = 0  # seconds before the move, when it is one of a run
    assists: bool = False  # the move lets a machine play


class Chart(NamedTuple):
    """Who was winning at each move."""

    margins: Sequence[int | None]  # of the first seat; None where it is not known
    current: int  # the index of the margin whose position is shown
    estimates: Mapping[int, float] = {}  # by index, where no margin is known: the first seat's chance to win


class Remarks(NamedTuple):
    """What is said around a game, which its rules know nothing of."""

    note: str = ""  # shown until the next action
    caption: str = ""  # for onlookers, in place of the player's keys
    caption_keys: str = ""  # the onlooker's keys, for a front end that has keys
    talk: tuple[str, ...] = ()  # what two people have said, the latest last
    abandoned: bool = False  # someone has quit
    tag: str = ""  # what kind of game this is, such as "daily"
    marks: Mapping[str, str] = {}  # moves to point out, each as "played" or "better"
    margins: Mapping[str, int] = {}  # what moves are proved to lead to, for whoever makes them
    chart: Chart | None = None
    teaching: bool = False  # the talk explains the position, and needs more room
    result_follows: bool = False  # a result will be laid over the spare rows

    @property
    def full_caption(self) -> str:
        return " · ".join(filter(None, (self.caption, self.caption_keys)))

    def tags(self) -> list[Piece]:
        """Return the tag as pieces to draw after a screen's title."""
        return [("  ", ""), (f" {self.tag.upper()} ", "prize bold reverse")] if self.tag else []

    def line(self, *keys: tuple[str, str]) -> list[Piece]:
        """Return the line for the player: the note, or the caption, or else a legend of these keys."""
        if self.note:
            return [(self.note, "prize bold")]
        if self.caption:
            return [(self.full_caption, "accent")]
        return legend(*keys)


class Tune(NamedTuple):
    notes: tuple[tuple[float, float], ...]  # hertz, seconds
    bell: bool = False  # worth a bell where there is no sound


class BoardData(TypedDict):
    """A game as plain data, for a browser to draw. Each game's `description.py` adds its own fields."""

    game: str  # also names the script that draws the board
    about: str  # a few words beside the game's title
    facts: list[tuple[str, int | str]]  # the score and the like, each with its label
    status: str  # a line for the player
    news: str  # what a screen reader says of the last move
    actions: list[str]  # the available actions that have no key, such as to draw one line


class Screen(ABC, Generic[View]):
    """One game's screen. It remembers only what is no move: a cursor, or a count being typed.

    It never sees the actions `help`, `hint`, `quit`, `redraw`, `save` and `talk`, which all games share.
    """

    about: str  # for the help
    legend = ""  # for the help in a terminal: what the signs on the frame mean
    sounds = False
    without: tuple[str, ...] = ()  # actions of its key map that this game does not have
    quits_at_once = False  # with no question first, as the game's manual says
    asks_first: Mapping[str, str] = {}  # questions before actions, if they come from a button and not a key

    def __init__(self, options: Options, keys: KeyMap) -> None:
        self.keys = keys
        self.backdrop = Backdrop()

    @abstractmethod
    def needs(self, view: View) -> Size:
        """Return the size of the smallest terminal that can show the game."""

    @abstractmethod
    def draw(self, view: View, remarks: Remarks, frame: Frame) -> None: ...

    @abstractmethod
    def describe(self, view: View, remarks: Remarks) -> BoardData:
        """Return what `draw` shows, as plain data."""

    @abstractmethod
    def act(self, view: View, verb: str, rest: str) -> Reply:
        """Carry out an action, which is given as its first word and the rest."""

    @abstractmethod
    def spare_rows(self, view: View, page: Size) -> range:
        """Return at least three rows that the result may cover without hiding how the game ended."""

    def follow(self, view: View) -> Reply:
        """Return the next move of an action that makes a run of moves. Called after each player's move."""
        return Reply()

    def hint(self, view: View, move: str) -> str:
        """Point out a move, and return the note that goes with it."""
        return f"Hint: {move}"

    def tune(self, view: View) -> Tune | None:
        """Return the sound of the move just made, if it has one."""
        return None

    def unbound(self, key: str) -> Reply:
        """Answer a key that is bound to nothing."""
        if len(key) == 1 and key.isalpha() and not key.isascii():
            return Reply(note=f"{key} is no key here. Is the keyboard's layout right?")
        return Reply()

    def legend_key(self, action: str, does: str = "") -> tuple[str, str]:
        """Return an action's key and what it does, for a legend."""
        return self.keys.name(action), does or action
