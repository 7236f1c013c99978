"""Dots between a person and their own bot.

The bot sits as a second person would. So the game has no score, and is never saved or continued.
"""

import shlex
from contextlib import redirect_stderr, redirect_stdout
from typing import TextIO

from parlour.app.play import series
from parlour.app.play.bot_thread import BotThread
from parlour.app.play.request import Request, require_room
from parlour.app.play.runner import play_to_the_end
from parlour.app.visit import Visit
from parlour.bots.loader import BotFailure, illegal_move, load_bot
from parlour.core.controllers import Machine
from parlour.core.errors import ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.games.dots.choices import initial_of, unlike
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView, move_for
from parlour.store.profile import Profile

_BOT = "your bot"  # no login has a space


def load_opponent(profile: Profile, name: str) -> Bot:
    if not profile.may_name_files:
        raise ParlourError("--bot names a module, and the hall runs none for visitors")
    bot = load_bot(name, GAME.name)

    def checked(view: DotsView, rng: Rng) -> str:
        move = bot(view, rng)
        legal = [move_for(line) for line in view.open_lines()]
        if move not in legal:
            raise illegal_move("bot", move, "that is not an open line", legal)
        return move

    return checked


def play_against_bot(visit: Visit, request: Request, bot: Bot, printed: TextIO) -> None:
    """Play for as long as the person asks for another game. `printed` gets what would spoil the screen."""
    series.check_record_file(visit, request)
    request = _with_players(visit.profile, request)
    while _play_one(visit, request, bot, printed):
        request = request.next()


def _with_players(profile: Profile, request: Request) -> Request:
    mine = initial_of({**profile.settings.choices(), **request.choices}, profile.player)
    theirs = unlike(mine, "B")
    players = {"people": (profile.player, _BOT), "initials": mine + theirs}
    if request.choices.get("second"):
        players = {"people": (_BOT, profile.player), "initials": theirs + mine}
    return request._replace(choices={**request.choices, **players})


def _play_one(visit: Visit, request: Request, bot: Bot, printed: TextIO) -> bool:
    match = request.match(visit, request.plan(visit)._replace(unranked="played against your own bot"))
    require_room(visit, request.game, match)
    controller = Machine(BotThread(lambda: bot, visit.front.wake, visit.profile.effort))
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            return series.wants_another(
                visit, play_to_the_end(visit, request, match, others={_BOT: controller})
            )
    except BotFailure as failure:
        seed = shlex.quote(match.setup.seed)
        raise failure.with_advice(f"To repeat it, give --seed {seed} and make the same moves") from None
