"""What anyone may see of a hall's scores, with no seat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from parlour.app.results import dailies, score_tables
from parlour.app.results.replay import kept_game
from parlour.core.errors import ParlourError
from parlour.core.pages import Ending, Table
from parlour.core.playback import onlooker_page
from parlour.games import all_games
from parlour.store.hall.names import GUEST, games_folder
from parlour.store.profile import Profile


class PublicRecords:
    """It reads as a guest, who has had no attempt at today's challenge, and so is shown none."""

    def __init__(self, hall: Path) -> None:
        self._hall = hall
        self._reader = Profile(GUEST, games_folder(hall, GUEST), hall, guest=True)

    def tables(self) -> Sequence[Table]:
        with self._telling_no_path():
            return score_tables.everything(self._reader, all_games(), dailies.today(), _ignore)

    def as_json(self) -> dict[str, Any]:
        with self._telling_no_path():
            return score_tables.as_json(self._reader, all_games(), dailies.today(), _ignore)

    def game(self, number: int) -> Ending:
        with self._telling_no_path():
            past = self._reader.scores().past_game(number)
            game, match, *_ = kept_game(self._reader, number)
        screen = game.screen({**match.setup.options, "keyless": True}, game.keys)
        remarks = [
            f"{past.summary.capitalize()}.",
            f"Game {number}, of {score_tables.date_of(past.finished)}.",
        ]
        if match.unranked:
            remarks.append(f"Not ranked: {match.unranked}.")
        return Ending(onlooker_page(screen, match, ""), f"{game.title}, played by {past.player}", (), remarks)

    @contextmanager
    def _telling_no_path(self) -> Iterator[None]:
        try:
            yield
        except ParlourError as error:
            raise ParlourError(str(error).replace(f"{self._hall}/", "")) from None


def _ignore(warning: str) -> None:
    """Warnings are about a player's own waiting games, and this reader has none."""
