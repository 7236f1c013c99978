"""The worm, as a host sees it."""

from collections.abc import Callable
from functools import cache

from parlour.core.game import Board, Effort, Game, Result
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Bot, Options
from parlour.core.text import plural
from parlour.games.worm.rules import TICK, VERSION, Worm, WormView
from parlour.games.worm.screen import WormScreen

_OPEN, _CLASSIC = Board("open", "Open edges"), Board("classic", "Classic")


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.worm.bot import Autopilot

    return Autopilot()


def _clock(match: Match) -> Callable[[], str]:
    autopilot = cache(lambda: _bot(match.setup.options, Effort()))
    rng = Rng(match.setup.seed, "autopilot")

    def tick() -> str:
        view: WormView = match.rules.view(None)
        return autopilot()(view, rng) if view.auto else TICK

    return tick


def _result(match: Match, player: str) -> Result:
    view: WormView = match.rules.view(player)
    return Result(
        view.score,
        f"{plural(view.score, 'point')}, level {view.level}, {plural(len(view.body), 'cell')} long",
        (_CLASSIC if view.classic else _OPEN,),
        {"Level": view.level, "Tricks": view.tricks, "Field": f"{view.rows}x{view.cols}"},
    )


GAME = Game(
    "worm", "Worm", VERSION, Worm, lambda options: WormScreen(), _bot, (_OPEN, _CLASSIC),
    ("Level", "Tricks", "Field"), _result, house=_clock,
)  # fmt: skip
