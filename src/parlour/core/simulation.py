"""A game in a program's hands: the real rules, with no clock, and with the house's moves made for it."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

from parlour.core import record
from parlour.core.errors import IllegalMove
from parlour.core.game import Effort, GameSpec
from parlour.core.playout import UNRANKED, for_replay
from parlour.core.rules import Bot, Options, Setup

BOT, OPPONENT = "bot", "opponent"  # the players' names in a record
EFFORT = Effort().share(2)  # two engines may play each other


class Game:
    """One game, from `new_game` or `imagine`. Each game's `simulation.py` has a subclass."""

    __slots__ = ("_imagined", "_played", "_rules", "_setup")

    _spec: ClassVar[GameSpec]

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
        """The scores, indexed by seat."""
        scores = self._rules.status().scores
        return tuple(scores[player] for player in self._setup.players)

    def moves(self) -> list[str]:
        """List the legal moves. There are none once the game is over."""
        moves: list[str] = self._rules.moves(self._setup.players[self.turn])
        return moves

    def play(self, move: str) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        self._play_as(self._setup.players[self.turn], move)

    def view(self) -> Any:
        """Return what the seat to move sees. The view stays as it is when the game goes on."""
        return self._rules.view(self._setup.players[self.turn])

    def copy(self) -> Self:
        """Return an independent copy, with the same hidden word and the same chance to come."""
        twin = object.__new__(type(self))
        twin._setup = self._setup
        twin._rules = self._rules.__copy__()
        twin._imagined = self._imagined
        twin._played = self._played.copy()
        return twin

    def record(self) -> str:
        """Return the game's record: the text that `parlour verify` and `parlour replay` read."""
        if self._imagined:
            raise ValueError("an imagined game has no record, since its beginning is not known")
        return record.dump(for_replay(self._spec, self._setup, self._played))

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


class Factory(NamedTuple):
    """What `parlour.api` needs to make one game's `Game` objects and bots."""

    game_class: type[Game]
    view_type: type
    default_options: Options  # all that `new_game` takes; fields are those of an 80x24 terminal
    # From a view, a seed and perhaps a word file, makes a game that looks like the view.
    imagine: Callable[[Any, str, str | None], Game]
    player_names: tuple[str, ...] = (BOT,)
    options_for_rules: Callable[[Options], Options] = lambda options: options  # from a caller's options
    default_bot_options: Options = {}  # further options, which only `new_bot` takes
    make_bot: Callable[[Options, Effort], Bot] | None = None  # if it is not simply the game's own bot
    detach: Callable[[Any], Any] = lambda view: view  # gives a view through which the game cannot be changed


def draw_field(rows: int, cols: int, signs: Mapping[tuple[int, int], str]) -> str:
    """Draw a field as text, with a sign in some of its cells and a border round it."""
    border = f"+{'-' * cols}+"
    inside = ["".join(signs.get((row, col), " ") for col in range(cols)) for row in range(rows)]
    return "\n".join([border, *(f"|{line}|" for line in inside), border])


def bot_setup(game: GameSpec, seed: str, options: Options, players: tuple[str, ...] = (BOT,)) -> Setup:
    return Setup(game.name, game.version, seed, players, options, unranked=UNRANKED)
