"""Robots, as a host sees it."""

from parlour.core.game import Board, Effort, Game, Result
from parlour.core.match import Match
from parlour.core.rules import Bot, Options
from parlour.core.text import plural
from parlour.games.robots.rules import VERSION, Robots, RobotsView
from parlour.games.robots.screen import RobotsScreen

_BOARDS = (
    Board("week", "This week", 20, personal=True, weekly=True),
    Board("all-time", "All time", 20, personal=True),
)


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.robots.bot import bot

    return bot


def _result(match: Match, player: str) -> Result:
    view: RobotsView = match.rules.view(player)
    summary = f"{plural(view.score, 'point')}, level {view.level}"
    return Result(view.score, summary, _BOARDS, {"Level": view.level, "Ending": match.status().ending})


GAME = Game("robots", "Robots", VERSION, Robots, RobotsScreen, _bot, _BOARDS, ("Level", "Ending"), _result)
