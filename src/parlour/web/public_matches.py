"""Matches, members, tournaments and ratings, for anyone to read."""

import json
import logging
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from parlour.core.pages import Cell, Table
from parlour.core.playback import onlooker_page
from parlour.games import find_game, games_for_two
from parlour.hall.matches import sheets
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import label_of
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import BOT
from parlour.store.hall.ratings import Ratings, Rung
from parlour.web import markup

PLACES = ("/join/[0-9a-f]{12}", "/match/[0-9]{1,15}", "/tournament/[0-9]{1,15}", "/member/[a-z0-9_-]{1,16}")
_MOST_RUNGS = 500  # on the page; the JSON has them all
_NAME_COLUMN = 1
_log = logging.getLogger("parlour.hall")


class Sheet(NamedTuple):
    title: str
    summary: str
    body: str  # HTML
    position: str = ""  # HTML that needs a script


def sheet_at(hall: Path, place: str) -> Sheet:
    _, kind, key = place.split("/")
    position = ""
    with closing(HallDatabase(hall, on_trouble=_log.error)) as db, db.snapshot():
        if kind == "member":
            menu = sheets.of_member(db, key)
        elif kind == "join":
            menu = sheets.of_link(db, key)
        elif kind == "tournament":
            menu = sheets.of_tournament(db, int(key))
        else:
            menu = sheets.of_match(db, int(key))
            position = _position(Matches(db), int(key))
    return Sheet(menu.title, menu.text, markup.sheet(menu), position)


def ratings_page(hall: Path) -> str:
    tables = [_ladder(game, rungs[:_MOST_RUNGS]) for game, rungs in _ladders(hall).items() if rungs]
    remark = sheets.PROVISIONAL if tables else "Nobody has played a rated game yet."
    return markup.page("Ratings", "\n".join([*tables, markup.paragraph(remark)]))


def ratings_json(hall: Path) -> str:
    def facts(rung: Rung) -> dict[str, object]:
        return {
            "name": rung.name,
            "rating": round(rung.rating.mu),
            "deviation": round(rung.rating.sigma),
            "games": rung.games,
            "provisional": rung.is_provisional,
            "bot": rung.kind == BOT,
        }

    return json.dumps({game: [facts(rung) for rung in rungs] for game, rungs in _ladders(hall).items()})


def _ladders(hall: Path) -> dict[str, list[Rung]]:
    with closing(HallDatabase(hall, on_trouble=_log.error)) as db:
        return {game: Ratings(db).ladder(game) for game in games_for_two()}


def _ladder(game: str, rungs: list[Rung]) -> str:
    rows: list[list[Cell]] = [
        [rank, label_of(rung.name, rung.kind), rung.figure, rung.games] for rank, rung in enumerate(rungs, 1)
    ]
    table = Table(game.capitalize(), ("#", "Name", "Rating", "Games"), rows)
    return markup.table(
        table, lambda row, column: f"/member/{rungs[row].name}" if column == _NAME_COLUMN else ""
    )


def _position(matches: Matches, number: int) -> str:
    played = matches.replay(matches.get(number))
    if played is None:  # a tournament's game that was forfeited before it began
        return ""
    game = find_game(played.setup.game)
    screen = game.screen({**played.setup.options, "keyless": True}, game.keys)
    return markup.position(onlooker_page(screen, played, ""))
