"""A visitor comes into the hall."""

import resource
import shutil
from contextlib import suppress
from pathlib import Path

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.frame import USUAL_SIZE
from parlour.core.game import Effort, Requester
from parlour.core.match import Match
from parlour.core.rules import HOUSE, Setup
from parlour.games import all_games, find_game
from parlour.games.dots.engine.analysis import share_one_table
from parlour.hall.workers.client import HallClient
from parlour.store.hall.folder import player_folder
from parlour.store.hall.merging import Merged, merge_guest
from parlour.store.hall.names import GUEST, is_guest
from parlour.store.journal import Journal
from parlour.store.journal_files import UNFINISHED, journals
from parlour.store.profile import Profile
from parlour.store.results import end_game
from parlour.store.settings import SETTINGS_FILE, read_settings

_EFFORT = Effort(seconds=1.0, megabytes=32, ponders=False, low_priority=True)
_ENGINES_MEGABYTES = 128  # for what the dots engines of all the visitors have proved
_MOST_UNFINISHED = 50
_MOST_MEMORY = 512 * 2**20


def admit(hall: HallClient) -> Profile:
    """Hold this process to a visitor's limits, and give their profile."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    with suppress(ParlourError):  # it is in the hall's log, and is tried again at their next visit
        merge_guests(hall)
    return load_profile(hall)


def load_profile(hall: HallClient) -> Profile:
    profile = _profile_of(hall)
    with suppress(ParlourError):  # a visitor could not mend the file, so a bad one must not keep them out
        profile = profile._replace(settings=read_settings(profile.games / SETTINGS_FILE))
    # Unfinished games must not fill the disk. Those past the limit are ended, and their scores entered.
    for path in journals(profile.games, UNFINISHED)[_MOST_UNFINISHED:]:
        with suppress(ParlourError):
            if journal := Journal.claim(path, find_game):
                end_game(profile, journal, hall.report)
    return profile


def merge_guests(hall: HallClient) -> Merged | None:
    """Move to this visitor's name all that they earned as a guest, if that is still to be done."""
    merged = None
    for guest, guest_id in hall.ticket.merges:
        try:
            merged = merge_guest(hall.folder, guest, guest_id, _profile_of(hall), hall.report)
        except ParlourError as error:
            hall.report(str(error))
            raise
        hall.tell("merged", guest)
        hall.ticket = hall.ticket._replace(merges=hall.ticket.merges[1:])
    return merged


def show_notice(visit: Visit, hall: HallClient) -> None:
    """Tell a visitor what has happened to them since their last visit, if anything has."""
    if hall.ticket.notice:
        visit.tell(hall.ticket.notice)
        hall.tell("notice_read")


def _profile_of(hall: HallClient) -> Profile:
    name = hall.ticket.name
    folder = player_folder(hall.folder, name)
    profile = Profile(name, folder, hall.folder, effort=_EFFORT, may_name_files=False, on_trouble=hall.report)
    if is_guest(name):  # their scores are in a store of their own, which nobody else reads
        profile = profile._replace(guest=True, score_folder=folder, public_folder=hall.folder)
    if not hall.ticket.key:
        return profile._replace(keeps_nothing=True)
    return profile._replace(settings_file=folder / SETTINGS_FILE)


def prepare_for_visitors() -> None:
    """Set up, in the fork server, what all the visitors' processes will share."""
    share_one_table(_ENGINES_MEGABYTES)
    _rehearse()


def _rehearse() -> None:
    """Begin a game of each kind and file it, so that word lists are read and SQLite is set up."""
    folder = player_folder(Path(), GUEST)  # which no guest has, since each has a number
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
