"""Dots, as a host sees it."""

from parlour.core.game import Board, Effort, Game, Result
from parlour.core.match import Match
from parlour.core.rules import COMPUTER, Bot, Options
from parlour.games.dots.rules import LEVELS, VERSION, Dots, DotsView
from parlour.games.dots.screen import DotsScreen

_BOARDS = {level: Board(f"level-{level}", f"Level {level}") for level in LEVELS}


def _bot(options: Options, effort: Effort) -> Bot:
    return _computer({"level": LEVELS[-1]}, effort)


def _computer(options: Options, effort: Effort) -> Bot:
    from parlour.games.dots.bot import computer

    return computer(options["level"], effort)


def _result(match: Match, player: str) -> Result:
    view: DotsView = match.rules.view(player)
    seat = view.players.index(player)
    mine, theirs = view.scores[seat], view.scores[1 - seat]
    level = match.setup.options["level"] if COMPUTER in view.players else None
    finished = mine + theirs == view.rows * view.cols
    outcome = "" if not finished else "won " if mine > theirs else "lost " if mine < theirs else "drew "
    against = f"level {level}" if level is not None else view.players[1 - seat]
    return Result(
        mine - theirs,
        f"{outcome}{mine}:{theirs} against {against}",
        (_BOARDS[level],) if finished and mine > theirs and level is not None else (),
        {"Boxes": f"{mine}:{theirs}", "Board": f"{view.rows}x{view.cols}"},
    )


GAME = Game(
    "dots", "Dots", VERSION, Dots, DotsScreen, _bot, tuple(_BOARDS.values()), ("Boxes", "Board"), _result,
    computer=_computer, points="Margin",
)  # fmt: skip
