"""All that a host needs to know of a game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from parlour.core.match import Match
from parlour.core.rules import Bot, Options, Rules, Setup
from parlour.core.screen import Screen


class Board(NamedTuple):
    """A score table."""

    name: str  # stored with the scores, so it never changes
    title: str
    length: int = 10
    personal: bool = False  # one row a player
    weekly: bool = False


class Row(NamedTuple):
    """A place on a score table."""

    number: int  # of the game in the store
    score: int
    player: str
    details: dict[str, int | str]


class Career(NamedTuple):
    """A player's history with one game."""

    player: str
    played: int
    best: int | None  # of ranked games
    recent: list[int]  # oldest first


class Result(NamedTuple):
    """How a game stands for one player."""

    score: int
    summary: str  # a phrase that gives no secret away
    boards: tuple[Board, ...]  # the tables that it is a candidate for, if ranked
    details: dict[str, int | str]  # by column


class Effort(NamedTuple):
    """What a machine player may spend."""

    seconds: float = 2.0  # on a move
    megabytes: int = 128
    ponders: bool = True  # it may also use its opponent's time


class Game(NamedTuple):
    name: str
    title: str
    version: int
    rules: Callable[[Setup], Rules[Any]]
    screen: Callable[[Options], Screen[Any]]
    bot: Callable[[Options, Effort], Bot]  # the strongest player, fresh for one game
    boards: tuple[Board, ...]
    columns: tuple[str, ...]  # of a table, after rank, score and name
    result: Callable[[Match, str], Result]
    house: Callable[[Match], Callable[[], str]] | None = None  # makes the source of the house's moves
    computer: Callable[[Options, Effort], Bot] | None = None  # the opponent that the options ask for
    points: str = "Score"  # the heading of the score column

    def summary(self, match: Match) -> str:
        """How a game went for its first person, honest about any help."""
        return self.result(match, match.setup.people[0]).summary + (
            ", with help" if match.status().assisted else ""
        )
