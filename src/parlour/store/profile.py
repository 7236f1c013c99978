"""Who is playing, what they may do, and where their things are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.store.lock_waiter import LockWaiter
from parlour.store.settings import SETTINGS_FILE, Settings, read_settings
from parlour.store.trouble import Report, Warn, cause_to_show, warn_on_stderr

if TYPE_CHECKING:
    from parlour.store.scores.store import Scores

_MACHINE_SCORES = Path("/var/games/parlour")


class Profile(NamedTuple):
    player: str
    games: Path  # the folder of their journals
    score_folder: Path
    shared: bool = False  # other Unix users write there too
    settings: Settings = Settings()
    effort: Effort = Effort()
    may_name_files: bool = True  # a hall's visitor may not
    guest: bool = False  # they have no name, and stand on no public table
    keeps_nothing: bool = False  # a guest who could never be known again, and whose files go when they do
    # The folder of the public scores, if their own are kept apart, as a guest's are.
    public_folder: Path | None = None
    settings_file: Path | None = None  # without one, a change of settings lasts for the visit
    closed_table: Path | None = None  # the folder of this machine's shared scores, if they may not write it
    lock_waiter: LockWaiter | None = None  # how a wait for the scores is shown
    warn: Warn = warn_on_stderr  # how they hear that the scores have been repaired
    on_trouble: Report | None = None  # in a hall, it tells the operator when a store or the disk refuses

    def locate(self, name: str) -> Path:
        """The path of a file that the player names. Every file of their choosing is reached through here."""
        if not self.may_name_files:
            raise ParlourError(f"{name[:60]!r} names a file, and the hall has none for visitors")
        return Path(os.path.expanduser(name))

    def explain(self, trouble: object) -> str:
        """What this player is told of trouble with the disk, which in a hall only the operator hears."""
        return cause_to_show(str(trouble), self.on_trouble)

    def scores(self) -> "Scores":
        """The store of this player's own games."""
        from parlour.store.scores.store import Scores  # SQLite can wait until the first frame is drawn

        return Scores(self.score_folder, self.shared, self.lock_waiter, self.on_trouble, self.warn)

    def public_scores(self) -> "Scores":
        """The store whose tables everyone sees. For all but a guest, it is their own too."""
        return self._replace(score_folder=self.public_folder or self.score_folder).scores()


def own_profile() -> Profile:
    """The profile of the user who runs this process."""
    import platformdirs  # a hall's visitors do without it

    data = platformdirs.user_data_path("parlour")
    settings_file = platformdirs.user_config_path("parlour") / SETTINGS_FILE
    settings = read_settings(settings_file)
    profile = Profile(login(), data / "games", data, settings=settings, settings_file=settings_file)
    if named := os.environ.get("PARLOUR_SCORES"):
        return profile._replace(score_folder=Path(named), shared=True)
    if not os.path.isdir(_MACHINE_SCORES):
        return profile
    if os.access(_MACHINE_SCORES, os.W_OK):
        return profile._replace(score_folder=_MACHINE_SCORES, shared=True)
    return profile._replace(closed_table=_MACHINE_SCORES)


def login() -> str:
    try:
        import pwd

        return pwd.getpwuid(os.geteuid()).pw_name  # not $USER, which anyone can set
    except (ImportError, KeyError):
        return os.environ.get("USERNAME") or os.environ.get("USER") or "player"
