"""What a game declares so that two people can play it, each at their own front end."""

from collections.abc import Callable
from typing import NamedTuple

from parlour.core.game import Choices
from parlour.core.rules import Options


class BoardOption(NamedTuple):
    """A whole number that is chosen when a hall's match is offered."""

    name: str  # of the choice
    label: str
    about: str
    least: int
    most: int
    usual: int


class Versus(NamedTuple):
    """How two people agree on a game. The defaults suit one with no choices."""

    # From a player's choices and name, the line that they send to the other.
    greeting: Callable[[Choices, str], str] = lambda choices, name: ""
    # From the inviter's greeting and the other's, the game's choices. Raises UsageError for a bad greeting.
    agree: Callable[[str, str], Choices] = lambda inviter, invited: {}
    # From the options of a game, the choices of the next, in which the two have changed seats.
    rematch: Callable[[Options], Choices] = lambda options: {}
    describe: Callable[[Choices], str] = lambda choices: ""  # of a board, in a word or two
    board: tuple[BoardOption, ...] = ()
