"""Practice: moves can be taken back, and the opponent finds the player's strength.

The opponent stands on a ladder. It climbs a rung when it loses and steps down when it wins, so whoever
plays it for a while wins about half of their games.
"""

from copy import copy
from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.rules import COMPUTER, Setup, Status
from parlour.games.dots.rules import Dots, DotsView

UNDO = "undo"


class Rung(NamedTuple):
    level: int
    slips: int  # in a hundred moves, so many are drawn at random


LADDER = (
    Rung(0, 0),
    *(Rung(1, slips) for slips in (40, 25, 16, 11, 8, 5, 2, 0)),
    *(Rung(2, slips) for slips in (4, 2, 0)),
    *(Rung(3, slips) for slips in (4, 2, 0)),
)
FIRST_RUNG = 4


def rung_of(noted: object) -> int:
    """Return a valid rung from a record or the player's memory, either of which may hold anything."""
    return noted if type(noted) is int and 0 <= noted < len(LADDER) else FIRST_RUNG


def next_rung(rung: int, margin: int) -> int:
    """Return the opponent's rung after a game that the player ended with this margin."""
    if margin > 0:
        return min(rung + 1, len(LADDER) - 1)
    return max(rung - 1, 0) if margin < 0 else rung


class Practice:
    """The rules of dots, and `undo`, which takes back a person's last line and all that followed.

    Two people at one keyboard play by them too.
    """

    def __init__(self, setup: Setup) -> None:
        self._now = Dots(setup)
        self._people = setup.people
        self._earlier: list[Dots] = []  # the game as it stood before each line of a person's

    def play(self, player: str, move: str) -> None:
        if move == UNDO and player in self._people:
            if not self._earlier or self.status().ending:
                raise IllegalMove("there is nothing to take back")
            self._now = self._earlier.pop()
            return
        before = copy(self._now)
        self._now.play(player, move)
        if player != COMPUTER:
            self._earlier.append(before)

    def moves(self, player: str) -> list[str]:
        """List the lines that the player can draw. `undo` needs no turn, and is not listed."""
        return self._now.moves(player)

    def view(self, player: str | None) -> DotsView:
        return self._now.view(player)

    def status(self) -> Status:
        return self._now.status()

    def __copy__(self) -> "Practice":
        twin = Practice.__new__(Practice)
        twin._now, twin._people = copy(self._now), self._people
        twin._earlier = [copy(each) for each in self._earlier]
        return twin
