"""A game and the moves that made it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.rules import PAUSE, Rules, Setup, Status

# Any player may make these two moves in any game, so the rules never see them.
QUIT = "quit"
HINT = "hint"


class Move(NamedTuple):
    millis: int  # playing time since the start
    player: str
    text: str


class Match:
    def __init__(self, start: Callable[[Setup], Rules[Any]], setup: Setup) -> None:
        self.setup = setup
        self.rules = start(setup)
        self.moves: list[Move] = []
        self.quitter: str | None = None
        self._hinted = False

    def play(self, player: str, move: str, millis: int = 0) -> None:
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
        self.moves.append(Move(millis, player, move))

    def status(self) -> Status:
        status = self.rules.status()
        if self._hinted:
            status = status._replace(assisted=True)
        return status if self.quitter is None else status._replace(ending=QUIT, timer=None)

    def has_moved(self, player: str) -> bool:
        """Whether they have done more than look, pause and leave."""
        return any(move.player == player and move.text not in (QUIT, HINT, PAUSE) for move in self.moves)

    @property
    def millis(self) -> int:
        return self.moves[-1].millis if self.moves else 0

    @property
    def unranked(self) -> str:
        """Why this game is on no score table, or nothing if it may be."""
        if self.setup.unranked:
            return self.setup.unranked
        return "helped by a hint or a bot" if self.status().assisted else ""
