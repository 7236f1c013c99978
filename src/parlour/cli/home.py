"""Who is playing, and where their things are kept."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import platformdirs

from parlour.core.game import Effort
from parlour.duel.people import Person, find_person
from parlour.store.settings import Settings, read_settings

if TYPE_CHECKING:
    from parlour.store.scores import Scores

_MACHINE_SCORES = "/var/games/parlour"


class Home(NamedTuple):
    player: str
    games: Path  # their journals
    score_folder: Path
    shared: bool = False  # other Unix users write there too
    settings: Settings = Settings()
    effort: Effort = Effort()
    hall: Path | None = None  # set for a visitor, who may name no file
    guest: bool = False  # nothing of theirs is kept

    def person(self, name: str) -> Person:
        """This player, or another who can be invited from here."""
        return find_person(name, str(self.hall or ""))

    def scores(self) -> "Scores":
        from parlour.store.scores import Scores  # SQLite can wait until the first frame is drawn

        return Scores(self.score_folder, self.shared)


def home_of(args: argparse.Namespace) -> Home:
    """The hall hands a visitor's in with the arguments. Anyone else's is that of their login."""
    home: Home | None = args.home
    if home:
        return home
    data = platformdirs.user_data_path("parlour")
    shared = os.environ.get("PARLOUR_SCORES") or (os.access(_MACHINE_SCORES, os.W_OK) and _MACHINE_SCORES)
    settings = read_settings(platformdirs.user_config_path("parlour") / "settings.toml")
    return Home(_login(), data / "games", Path(shared or data), bool(shared), settings)


def _login() -> str:
    try:
        import pwd

        return pwd.getpwuid(os.geteuid()).pw_name  # not $USER, which anyone can set
    except (ImportError, KeyError):
        return os.environ.get("USERNAME") or os.environ.get("USER") or "player"
