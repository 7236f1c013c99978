"""What games say of their scores, and what the store gives back."""

from typing import NamedTuple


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
    """A place on a leaderboard."""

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
