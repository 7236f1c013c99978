"""A game in a program's hands: the real rules, with no clock, and with the house's moves made for it."""

from collections import deque
from collections.abc import Callable
from typing import Any, Self

from parlour.core import record
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.playout import for_replay
from parlour.core.rules import HOUSE, Setup
from parlour.games import find_game
from parlour.games.dots.rules import Dots
from parlour.games.hangman.game import GAME as HANGMAN
from parlour.games.hangman.rules import Hangman
from parlour.games.worm.rules import STEPS, TICK, WormView


class Game:
    """One game, from `new_game` or `imagine`. As it stands it is robots; the others add to it below."""

    __slots__ = ("_imagined", "_played", "_rules", "_setup")

    def __init__(self, setup: Setup, rules: Any, imagined: bool = False) -> None:
        self._setup = setup
        self._rules = rules
        self._imagined = imagined
        self._played: list[tuple[str, str]] = []  # player and move

    @property
    def turn(self) -> int:
        """The seat to move."""
        return 0

    @property
    def over(self) -> bool:
        return bool(self._rules.status().ending)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        scores = self._rules.status().scores
        return tuple(scores[player] for player in self._setup.players)

    def moves(self) -> list[str]:
        """The legal moves. There are none once the game is over."""
        moves: list[str] = self._rules.moves(self._setup.players[self.turn])
        return moves

    def play(self, move: str) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        self._play_as(self._setup.players[self.turn], move)

    def view(self) -> Any:
        """What the seat to move sees. It stays as it is when the game goes on."""
        return detached(self._rules.view(self._setup.players[self.turn]))

    def copy(self) -> Self:
        """A game that goes on apart from this one, with the same hidden word and the same chance to come."""
        twin = object.__new__(type(self))
        twin._setup = self._setup
        twin._rules = self._rules.__copy__()
        twin._imagined = self._imagined
        twin._played = self._played.copy()
        return twin

    def record(self) -> str:
        """The text that `parlour verify` and `parlour replay` read."""
        if self._imagined:
            raise ValueError("an imagined game has no record, since its beginning is not known")
        return record.dump(for_replay(find_game(self._setup.game), self._setup, self._played))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        state = "over" if self.over else f"seat {self.turn} to move"
        return f"<Game of {self._setup.game}: {state}, scores {self.scores}>"

    def _play_as(self, player: str, move: str) -> None:
        if not isinstance(move, str):
            raise IllegalMove(f"{move!r} is illegal: a move is a string")
        try:
            self._rules.play(player, move)
        except IllegalMove as error:
            raise self._refusal(move, str(error)) from None
        self._played.append((player, move))

    def _refusal(self, move: object, reason: str) -> IllegalMove:
        return IllegalMove(f"{move!r} is illegal: {'the game is over' if self.over else reason}")


class DotsGame(Game):
    """The caller plays both seats. A search asks these three at every move, so they go the short way."""

    __slots__ = ()
    _rules: Dots

    @property
    def turn(self) -> int:
        return self._rules.turn

    @property
    def over(self) -> bool:
        return not self._rules.open

    def moves(self) -> list[str]:
        return list(self._rules.open)


class WormGame(Game):
    """A move is a step: the player steers, and the clock ticks at once."""

    __slots__ = ()

    def moves(self) -> list[str]:
        return [] if self.over else list(STEPS)

    def play(self, move: str) -> None:
        if move not in self.moves():
            raise self._refusal(move, "a step is one of h, j, k and l")
        super().play(move)
        self._play_as(HOUSE, TICK)


class HangmanGame(Game):
    """A word is dealt as soon as one is wanted."""

    __slots__ = ("_dealer",)

    def __init__(self, setup: Setup, rules: Hangman, imagined: bool = False) -> None:
        super().__init__(setup, rules, imagined)
        self._dealer: Callable[[], str] | None = None  # made when it is needed: most copies never deal
        self._deal_if_due()

    def play(self, move: str) -> None:
        super().play(move)
        self._deal_if_due()

    def copy(self) -> Self:
        twin = super().copy()
        twin._dealer = None
        return twin

    def _deal_if_due(self) -> None:
        if self._rules.status().timer is None:
            return
        if self._dealer is None:
            assert HANGMAN.house
            self._dealer = HANGMAN.house(Match(lambda setup: self._rules, self._setup))
        self._play_as(HOUSE, self._dealer())


def detached(view: Any) -> Any:
    """A view through which the game cannot be changed.

    Only the worm's shares anything with its rules, so that a person's step costs the same at any length.
    """
    if isinstance(view, WormView):
        return view._replace(body=deque(view.body), occupied=set(view.occupied))
    return view
