"""Dots between a person and their own bot.

The bot sits as a second person would. So the game has no score, and is never saved or continued.
"""

import shlex
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from typing import TextIO

from parlour.app.play import series
from parlour.app.play.bot_thread import BotThread
from parlour.app.play.request import Request, require_room
from parlour.app.play.runner import play_to_the_end
from parlour.app.visit import Visit
from parlour.bots.loader import BotFailure, illegal_move, load_bot
from parlour.bots.program import Program, TimeLimit
from parlour.core.controllers import Machine
from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.games.dots.choices import initial_of, unlike
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView, move_for
from parlour.store.profile import Profile

_BOT = "your bot"  # no login has a space
_PROGRAM_GRACE = 60  # seconds; nothing is at stake here, so only a program that is stuck is stopped

Opponent = Callable[[], AbstractContextManager[Bot]]  # gives the bot for the length of one game


def load_opponent(profile: Profile, name: str | None, command: str | None = None) -> Opponent:
    """Prepare the function MODULE:FUNCTION, or else the program that a command starts."""
    if not profile.may_name_files:
        raise ParlourError("--bot and --program name code, and the hall runs none for visitors")
    if name is None:
        assert command is not None
        return lambda: Program(command, TimeLimit(profile.effort.seconds, grace=_PROGRAM_GRACE))
    bot = load_bot(name, GAME.name)

    def checked(view: DotsView, rng: Rng) -> str:
        move = bot(view, rng)
        legal = [move_for(line) for line in view.open_lines()]
        if move not in legal:
            raise illegal_move("bot", move, "that is not an open line", legal)
        return move

    return lambda: nullcontext(checked)


def play_against_bot(visit: Visit, request: Request, opponent: Opponent, printed: TextIO) -> None:
    """Play for as long as the person asks for another game. `printed` gets what would spoil the screen."""
    series.check_record_file(visit, request)
    request = _with_players(visit.profile, request)
    while _play_one(visit, request, opponent, printed):
        request = request.next()


def _with_players(profile: Profile, request: Request) -> Request:
    mine = initial_of({**profile.settings.choices(), **request.choices}, profile.player)
    theirs = unlike(mine, "B")
    players = {"people": (profile.player, _BOT), "initials": mine + theirs}
    if request.choices.get("second"):
        players = {"people": (_BOT, profile.player), "initials": theirs + mine}
    return request._replace(choices={**request.choices, **players})


def _play_one(visit: Visit, request: Request, opponent: Opponent, printed: TextIO) -> bool:
    match = request.match(visit, request.plan(visit)._replace(unranked="played against your own bot"))
    require_room(visit, request.game, match)
    try:
        with redirect_stdout(printed), redirect_stderr(printed), opponent() as bot:
            controller = Machine(BotThread(lambda: bot, visit.front.wake, visit.profile.effort))
            return series.wants_another(
                visit, play_to_the_end(visit, request, match, others={_BOT: controller})
            )
    except BotFailure as failure:
        seed = shlex.quote(match.setup.seed)
        raise failure.with_advice(f"To repeat it, give --seed {seed} and make the same moves") from None
