"""A visitor comes into the hall."""

import resource
import shutil
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Effort, Requester
from parlour.core.match import Match
from parlour.core.rules import HOUSE, Setup
from parlour.games import all_games, find_game
from parlour.hall.workers.client import HallClient
from parlour.store.hall.names import GUEST, games_folder, is_guest
from parlour.store.journal import Journal
from parlour.store.journal_files import UNFINISHED, journals
from parlour.store.profile import Profile
from parlour.store.results import end_game
from parlour.store.settings import read_settings

_EFFORT = Effort(seconds=1.0, megabytes=32, ponders=False, low_priority=True)
_MOST_UNFINISHED = 50
_MOST_MEMORY = 512 * 2**20


def admit(hall: HallClient) -> Profile:
    """Hold this process to a visitor's limits, and give their profile."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    name = hall.ticket.name
    folder = games_folder(hall.folder, name)
    profile = Profile(name, folder, hall.folder, effort=_EFFORT, may_name_files=False, guest=is_guest(name))
    if not profile.guest:
        settings_file = profile.games / "settings.toml"
        with suppress(ParlourError):  # a visitor could not mend the file, so a bad one must not keep them out
            profile = profile._replace(settings=read_settings(settings_file))
        profile = profile._replace(settings_file=settings_file)
    # Unfinished games must not fill the disk. Those past the limit are ended, and their scores entered.
    for path in journals(profile.games, UNFINISHED)[_MOST_UNFINISHED:]:
        with suppress(ParlourError):
            if journal := Journal.claim(path, find_game):
                end_game(profile, journal, print)
    return profile


def rehearse() -> None:
    """Begin a game of each kind and file it, so that word lists are read and SQLite is set up."""
    folder = games_folder(Path(), GUEST)  # which no guest has, since each has a number
    profile = Profile(GUEST, folder, folder)
    with suppress(OSError, ParlourError):  # a full disk need not keep the hall shut
        for game in all_games():
            plan = game.prepare({}, Requester(profile.player, USUAL_SIZE, locate=str))
            match = Match(game.rules, Setup(game.name, game.version, "", plan.players, plan.options))
            if game.house and match.status().timer == 0:
                match.play(HOUSE, game.house(match)())
            end_game(profile, Journal.begin(profile.games, match), lambda warning: None)
            for leaderboard in game.leaderboards:
                profile.scores().table(game, leaderboard)
    shutil.rmtree(folder, ignore_errors=True)
