"""What games say of their scores, and what the store gives back."""

from typing import NamedTuple

# The squares in which a daily is shared.
GOOD, FAIR, BAD, MINE = "🟩", "🟨", "🟥", "🟦"
ALL_ROWS = -1  # as the most that a store may give
LATE = "late"  # an option of a daily that a guest began, and brought to a name on a later day
SECOND_ATTEMPT = "only the first attempt at a daily challenge counts"  # why a later one is not ranked


class Leaderboard(NamedTuple):
    name: str  # stored with the scores, so it never changes
    title: str
    length: int = 10
    personal: bool = False  # one row a player
    weekly: bool = False


class Result(NamedTuple):
    """How a game stands for one player."""

    score: int
    summary: str  # a phrase that gives no secret away
    leaderboards: tuple[Leaderboard, ...]  # those that it is a candidate for, if ranked
    details: dict[str, int | str]  # by column
    won: bool = False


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
