"""The ladder of ratings, and each member's page."""

from parlour.app.matches import blocks, challenge
from parlour.app.matches.ending import record_in_words
from parlour.app.matches.visiting import open_match
from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu
from parlour.core.text import plural
from parlour.games import games_for_two
from parlour.hall.matches import sheets
from parlour.hall.workers.client import HallClient
from parlour.store.hall.bots import lately_connected
from parlour.store.hall.match_rows import label_of
from parlour.store.hall.members import BOT
from parlour.store.hall.ratings import Ratings

_MOST_RUNGS = 100  # besides the visitor's own


def choose(visit: Visit, hall: HallClient) -> None:
    while chosen := visit.choose(lambda: _ladder(visit, hall), place="/ladder"):
        show_member(visit, hall, chosen.action.rpartition(":")[2])


def show_member(visit: Visit, hall: HallClient, name: str) -> None:
    while chosen := visit.choose(lambda: _member(visit, hall, name), place=f"/member/{name}"):
        if chosen.action == "challenge":
            challenge.member(visit, hall, name)
        elif chosen.action == "block":
            blocks.toggle(visit, hall, name)
        else:
            open_match(visit, hall, chosen.action.removeprefix("/match/"))


def _ladder(visit: Visit, hall: HallClient) -> Menu:
    me, entries = visit.profile.player, []
    with hall.database() as db:
        ladders = {game: Ratings(db).ladder(game) for game in games_for_two()}
        bots = lately_connected(db)
    for game, rungs in ladders.items():
        for rank, rung in enumerate(rungs, 1):
            if rank <= _MOST_RUNGS or rung.name == me:
                label = f"{rank}. {label_of(rung.name, rung.kind)}{' (you)' if rung.name == me else ''}"
                detail = f"{rung.figure} after {plural(rung.games, 'game')} of {game}"
                entries.append(Entry(f"{game}:{rung.name}", label, detail, gap=rank == 1))
    rated = {rung.name for rungs in ladders.values() for rung in rungs}
    entries += [
        Entry(f":{name}", label_of(name, BOT), "no rated game yet") for name in bots if name not in rated
    ]
    return Menu("The ladder", entries, empty="Nobody has played a rated game yet", text=sheets.PROVISIONAL)


def _member(visit: Visit, hall: HallClient, name: str) -> Menu:
    with hall.database() as db:
        sheet = sheets.of_member(db, name)
        if name == visit.profile.player:
            return sheet
        record = record_in_words(visit, db, name)
    entries = [Entry("challenge", "Challenge", "to a game", "c"), blocks.entry(visit, hall, name)]
    entries += [entry._replace(gap=entry is sheet.entries[0]) for entry in sheet.entries]
    return sheet._replace(text="\n".join([sheet.text, *record]), entries=entries)
