"""A game and the moves that made it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, overload

from parlour.core.errors import IllegalMove
from parlour.core.rules import PAUSE, Rules, Setup, Status

# Any player may make these two moves in any game, so the rules never see them.
QUIT = "quit"
HINT = "hint"


class Move(NamedTuple):
    millis: int  # playing time since the start
    player: str
    text: str


class PackedMoves(Sequence[Move]):
    """A compact list of moves, for records with millions: twelve bytes a move, where a list takes 200.

    A game has few different moves, so each is kept once and referred to by its number.
    """

    def __init__(self) -> None:
        from array import array  # no first frame needs it

        self._millis = array("q")
        self._numbers = array("I")
        self._different: list[tuple[str, str]] = []  # player and text
        self._number_of: dict[tuple[str, str], int] = {}

    def append(self, move: Move) -> None:
        millis, player, text = move
        number = self._number_of.get((player, text))
        if number is None:
            number = self._number_of[player, text] = len(self._different)
            self._different.append((player, text))
        self._millis.append(millis)
        self._numbers.append(number)

    def __len__(self) -> int:
        return len(self._millis)

    def __iter__(self) -> Iterator[Move]:
        for millis, number in zip(self._millis, self._numbers, strict=True):
            yield Move(millis, *self._different[number])

    @overload
    def __getitem__(self, index: int) -> Move: ...

    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...

    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return Move(self._millis[index], *self._different[self._numbers[index]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | PackedMoves) and list(self) == list(other)


class Match:
    def __init__(self, start: Callable[[Setup], Rules[Any]], setup: Setup) -> None:
        self.setup = setup
        self.rules = start(setup)
        self.moves: list[Move] | PackedMoves = []
        self.quitter: str | None = None
        self._hinted = False

    def play(self, player: str, move: str, millis: int = 0) -> None:
        self.make(player, move)
        self.moves.append(Move(millis, player, move))

    def make(self, player: str, move: str) -> None:
        """Play a move without adding it to `moves`, for a caller that has the list already."""
        if self.quitter is not None:
            raise IllegalMove("the game is over")
        if move not in (QUIT, HINT):
            self.rules.play(player, move)
        elif player not in self.setup.players:
            raise IllegalMove(f"{player} is not playing")
        elif self.rules.status().ending:
            raise IllegalMove("the game is over")
        elif move == QUIT:
            self.quitter = player
        else:
            self._hinted = True

    def position(self) -> "Match":
        """Return a copy of the game as it stands, without the moves that led there."""
        from copy import copy  # no first frame needs it

        twin = copy(self)
        twin.rules, twin.moves = copy(self.rules), []
        return twin

    def status(self) -> Status:
        status = self.rules.status()
        if self._hinted:
            status = status._replace(assisted=True)
        return status if self.quitter is None else status._replace(ending=QUIT, timer=None)

    def has_moved(self, player: str) -> bool:
        """Whether a player has made any move other than to ask for a hint, pause or quit."""
        return any(move.player == player and move.text not in (QUIT, HINT, PAUSE) for move in self.moves)

    @property
    def millis(self) -> int:
        return self.moves[-1].millis if self.moves else 0

    @property
    def unranked(self) -> str:
        """The reason why this game is on no score table, or "" if it may be on one."""
        if self.setup.unranked:
            return self.setup.unranked
        return "helped by a hint or a bot" if self.status().assisted else ""
