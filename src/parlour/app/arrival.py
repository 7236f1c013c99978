"""A visitor comes into the hall."""

import resource
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.games import find_game
from parlour.hall.names import games_folder, is_guest
from parlour.store.journal import Journal
from parlour.store.kept import UNFINISHED, journals
from parlour.store.profile import Profile
from parlour.store.results import end_game
from parlour.store.settings import read_settings

_EFFORT = Effort(seconds=1.0, megabytes=32, ponders=False)
_MOST_UNFINISHED = 50
_MOST_MEMORY = 512 * 2**20


def admit(name: str) -> Profile:
    """Hold this process to a visitor's limits, and give their profile."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    hall = Path()  # the process runs in the hall's folder, so no message can say where on the server that is
    profile = Profile(name, games_folder(hall, name), hall, effort=_EFFORT, hall=hall, guest=is_guest(name))
    if not profile.guest:
        settings_file = profile.games / "settings.toml"
        with suppress(ParlourError):  # a visitor could not mend the file, so a bad one must not keep them out
            profile = profile._replace(settings=read_settings(settings_file))
        profile = profile._replace(settings_file=settings_file)
    # Unfinished games must not fill the disk. Those past the limit are ended, and their scores entered.
    for path in journals(profile.games, f"*{UNFINISHED}")[_MOST_UNFINISHED:]:
        with suppress(ParlourError):
            if journal := Journal.claim(path, find_game):
                end_game(profile, journal, print)
    return profile
