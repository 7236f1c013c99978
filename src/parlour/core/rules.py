"""The contract that every game's rules keep.

Rules are a pure function of a setup and a list of moves. A move is text. A refused move changes nothing.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from parlour.core.errors import ParlourError
from parlour.core.rng import Rng

View = TypeVar("View", covariant=True)
Options = Mapping[str, Any]
Bot = Callable[[Any, Rng], str]  # from a view to a move

# The clock and the dealer. No login or nick is spelt like this.
HOUSE = "*"
# A person's machine opponent.
COMPUTER = "the computer"
# While its timer runs, a game takes this move from a player and stops the timer.
PAUSE = "pause"


class Setup(NamedTuple):
    """All that is known before the first move."""

    game: str
    rules: int  # the version; a fix that changes outcomes raises it and keeps the old branch
    seed: str
    players: tuple[str, ...]
    options: Options
    started: int = 0  # Unix time
    unranked: str = ""  # the reason, to follow "Not ranked: "
    daily: str = ""  # the date of the challenge that this game counts for

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player != COMPUTER)

    def number(self, option: str, least: int, most: int) -> int:
        """Return a whole-number option, checked, since it may come from a stranger's record."""
        value = self.options.get(option)
        if type(value) is not int or not least <= value <= most:
            raise ParlourError(f"{option} must be a whole number from {least} to {most}")
        return value

    def solo(self) -> str:
        """Return the only player. Raises ParlourError unless there is exactly one."""
        if len(self.players) != 1:
            raise ParlourError(f"{self.game} is for one player")
        return self.players[0]


class Status(NamedTuple):
    ending: str  # in a word or two; empty while the game goes on
    scores: Mapping[str, int]
    timer: float | None = None  # seconds from the house's last move to its next
    assisted: bool = False  # the rules know that a machine has played for a person


class Rules(Protocol[View]):
    """One game in progress. Its class is called with a Setup, and raises ParlourError for a bad one."""

    def play(self, player: str, move: str) -> None:
        """Make a move, or raise IllegalMove."""

    def moves(self, player: str) -> list[str]:
        """List the legal moves of a player other than the house. With none, the player must wait."""

    def view(self, player: str | None) -> View:
        """Return what a player or an onlooker sees: no hidden word or seed. Valid until the next move."""

    def status(self) -> Status: ...
