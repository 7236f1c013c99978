"""What anyone may see of a hall's scores, with no seat."""

import logging
from pathlib import Path
from typing import Any

from parlour.app.results import score_tables
from parlour.app.results.replay import kept_game
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.pages import Ending, Table
from parlour.core.playback import onlooker_page
from parlour.core.scores import Leaderboard
from parlour.games import all_games, find_game
from parlour.store import days
from parlour.store.hall.folder import player_folder
from parlour.store.hall.names import GUEST
from parlour.store.profile import Profile

_log = logging.getLogger("parlour.hall")


class PublicRecords:
    """The scores as a guest would see them, and so with no game of today's challenge."""

    def __init__(self, hall: Path) -> None:
        self._reader = Profile(GUEST, player_folder(hall, GUEST), hall, guest=True, on_trouble=_log.error)

    def tables(self) -> dict[str, Table]:
        return {
            f"{game.name}/{tab.name}": self._page(game, tab, 1)
            for game in all_games()
            for tab in score_tables.tabs_of(game)
        }

    def page_of_table(self, game: str, tab: str, page: int) -> Table:
        for each in score_tables.tabs_of(find_game(game)):
            if each.name == tab:
                return self._page(find_game(game), each, page)
        raise ParlourError(f"{game} has no such table")

    def as_json(self) -> dict[str, Any]:
        return score_tables.as_json(self._reader, all_games(), days.today(), _ignore)

    def game(self, number: int) -> Ending:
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

    def _page(self, game: GameSpec, tab: Leaderboard, page: int) -> Table:
        table, _ = score_tables.table_of(self._reader, game, tab, days.today(), page)
        if tab == score_tables.DAILY:  # today's games have no page until tomorrow
            table = table._replace(number_column=None)
        return score_tables.titled(game, table)


def _ignore(warning: str) -> None:
    """Drop a warning. They are about a player's own waiting games, and this reader has none."""
