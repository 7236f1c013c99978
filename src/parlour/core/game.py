"""What a game declares about itself, so that the rest of Parlour can run it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.core.frame import Size
from parlour.core.keymap import KeyMap
from parlour.core.match import Match
from parlour.core.pages import Text
from parlour.core.rules import Bot, Options, Rules, Setup
from parlour.core.scores import Leaderboard, Result
from parlour.core.screen import Screen
from parlour.core.slideshow import Slide

# What a person asks for, such as {"mode": "hard"}. Whatever is left out has its usual value.
Choices = Mapping[str, Any]


class Requester(NamedTuple):
    """The person for whom a game is prepared."""

    name: str
    room: Size
    # Gives the full path of a file that they name. It raises ParlourError if they may name none.
    locate: Callable[[str], str]
    learnt: Callable[[], Choices] = dict  # gives what the game's `learn` has noted of them
    is_narrow: bool = False  # their screen is a phone's

    def wants_compact(self, choices: Choices) -> bool:
        """Whether to use a game's compact field. A size that is given comes first."""
        field = choices.get("field", "auto")
        return "size" not in choices and (field == "compact" or (field == "auto" and self.is_narrow))


class Plan(NamedTuple):
    """The options and players of a new game, worked out from someone's choices."""

    options: Options
    players: tuple[str, ...]
    unranked: str = ""  # why the game is not ranked, if the choices rule it out
    note: str = ""  # for the first screen
    splash: Text | None = None  # shown before the first game
    endless: bool = False  # one game follows another unasked


class Effort(NamedTuple):
    """The time and memory that a machine player may spend."""

    seconds: float = 2.0  # on a move
    megabytes: int = 128
    ponders: bool = True  # it may also use its opponent's time
    low_priority: bool = False  # a bot that `thinks_long` does so in a process that gives way to others

    def share(self, among: int) -> "Effort":
        """Return the effort for one of `among` machines that share a process's memory."""
        return self._replace(megabytes=self.megabytes // among)


class Demo(NamedTuple):
    about: str  # a line about its player
    pace: float | None  # seconds between moves; None if the house makes them all
    choices: Choices = {}


class Benchmark(NamedTuple):
    """What `parlour bench` needs to know about a game."""

    # Gives figures from a game's last view. Those named mean_* are averaged over the games, others summed.
    figures: Callable[[Any], Mapping[str, float]]
    # Where a good bot can play for ever: the field of the view that stops a game, and its usual limit.
    limit: tuple[str, int] | None = None
    for_people: tuple[str, ...] = ()  # moves that a bot may not make


class DailySpec(NamedTuple):
    """A game's daily challenge."""

    choices: Choices  # a change here changes past and future days alike
    squares: Callable[[Match], str]  # how an attempt went, in coloured squares that give nothing away


class GameSpec(NamedTuple):
    # What every game needs.
    name: str
    version: int  # of its rules
    rules: Callable[[Setup], Rules[Any]]
    screen: Callable[[Options, KeyMap], Screen[Any]]
    keys: KeyMap  # as its manual has them
    prepare: Callable[[Choices, Requester], Plan]
    result: Callable[[Match, str], Result]

    # Playing it.
    choices: Callable[[Setup], Choices] = lambda setup: {}  # gives the choices for another game like this one
    house: Callable[[Match], Callable[[], str]] | None = None  # makes the source of the house's moves
    computer: Callable[[Options, Effort], Bot] | None = None  # makes the bot that plays as COMPUTER
    # Makes a function that returns a warning about a move before it is played, or "" if the move is fine.
    coach: Callable[[Match, Effort], Callable[[str], str]] = lambda match, effort: lambda move: ""
    refute: Callable[[Match, Effort, str], Sequence[Slide]] | None = None  # shows why the coach has warned
    learn: Callable[[Match], Choices] = lambda match: {}  # what to note of the player after a game
    reveal: Callable[[Match], Any] | None = None  # the view, secrets and all, for a player who has quit

    # Its machine player. A demo and a benchmark need the bot.
    bot: Callable[[Options, Effort], Bot] | None = None  # makes the strongest player, fresh for one game
    demo: Demo | None = None
    benchmark: Benchmark | None = None

    # Its scores.
    daily: DailySpec | None = None
    leaderboards: tuple[Leaderboard, ...] = ()
    columns: tuple[str, ...] = ()  # of a leaderboard, after rank, score and name
    points: str = "Score"  # the heading of the score column

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def summary(self, match: Match) -> str:
        """Say how a game went for its first person, and whether they had help."""
        summary = self.result(match, match.setup.people[0]).summary
        return f"{summary}, with help" if match.status().assisted else summary
