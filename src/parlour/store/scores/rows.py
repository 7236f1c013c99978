"""What the score store gives back."""

from typing import NamedTuple

ALL_ROWS = -1  # as the most rows that are wanted


class Row(NamedTuple):
    """A row of a leaderboard."""

    number: int  # of the game in the store
    score: int
    player: str
    details: dict[str, int | str]
    finished: int = 0  # Unix time
    helped: bool = False  # by a hint or a bot, which only a daily's table allows


class PastGame(NamedTuple):
    """A game in the store."""

    number: int
    game: str
    player: str
    finished: int  # Unix time
    summary: str
    daily: str  # the date of the challenge that it counts for, or nothing


class Daily(NamedTuple):
    """A player's first attempt at one day's challenge."""

    number: int
    summary: str
    score: int
    moved: bool  # quitting with no move spends the attempt, and earns no streak
    won: bool = False  # it stands first on a table of several


class Career(NamedTuple):
    """A player's history with one game."""

    player: str
    played: int
    best: int | None  # of ranked games
    recent: list[int]  # oldest first
