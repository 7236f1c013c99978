"""What games say of their scores."""

from typing import NamedTuple

# The squares in which a daily is shared.
GOOD, FAIR, BAD, MINE = "🟩", "🟨", "🟥", "🟦"
LATE = "late"  # an option of a daily that a guest began, and brought to a name on a later day
SECOND_ATTEMPT = "only the first attempt at a daily challenge counts"  # why a later one is not ranked


class Leaderboard(NamedTuple):
    name: str  # stored with the scores, so it never changes
    title: str
    length: int = 10
    personal: bool = False  # one row a player
    weekly: bool = False
    is_optional: bool = False  # it is printed, and is in the JSON, only once it has a score


class Result(NamedTuple):
    """How a game stands for one player."""

    score: int
    summary: str  # a phrase that gives no secret away
    leaderboards: tuple[Leaderboard, ...]  # those that it is a candidate for, if ranked
    details: dict[str, int | str]  # by column
    won: bool = False
    story: str = ""  # how it ended, as a sentence for the player
    score_in_words: str = ""  # if the bare number would not do
