"""What anyone may read of matches, members and tournaments. The action of each entry is a place."""

from parlour.core import round_robin
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Table
from parlour.core.ratings import Rating
from parlour.core.text import plural
from parlour.games import games_for_two
from parlour.hall.matches import words
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import OFFERED, OVER, PLAYING, VOID, HallMatch, NoSuchMatch, label_of
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import GUEST_KIND, Members
from parlour.store.hall.offers import Offers
from parlour.store.hall.ratings import PROVISIONAL_GAMES, Ratings
from parlour.store.hall.tournaments import Tournament, Tournaments

PROVISIONAL = f"A rating with a ? is provisional: it rests on fewer than {PROVISIONAL_GAMES} games."
_MOST_GAMES = 50  # that a sheet lists
_MOST_CHARTED = 200  # ratings


def of_match(db: HallDatabase, number: int) -> Menu:
    matches = Matches(db)
    match = matches.get(number)
    played = matches.replay(match)
    if played is None and not match.tournament:  # an offer is its players' own business
        raise NoSuchMatch(f"there is no match {number}")
    state = words.state(match) if match.state == PLAYING else words.headline(match, played)
    return Menu(words.players(match), (), text=f"{words.terms(match.terms).capitalize()}.\n{state}.")


def of_link(db: HallDatabase, code: str) -> Menu:
    offer = Offers(db).by_code(code)
    if offer.state != OFFERED:
        return of_match(db, offer.id)
    return Menu(
        f"{offer.labels[offer.host]} invites you to a game",
        (),
        text=f"{words.terms(offer.terms).capitalize()}.",
    )


def of_member(db: HallDatabase, name: str) -> Menu:
    kind = Members(db).kind_of(name)
    if kind in ("", GUEST_KIND):
        raise ParlourError(f"nobody in this hall is called {name[:40]}")
    lines: list[str] = []
    chart: list[int] = []  # for the game that they have played most
    ratings: dict[int, int] = {}  # after each match
    for game in games_for_two():
        if rung := Ratings(db).rung_of(name, game):
            lines.append(f"Rated {rung.figure} at {game}, after {plural(rung.games, 'game')}.")
            history = Ratings(db).history(name, game)
            chart = max(chart, [round(Rating().mu), *history.values()][-_MOST_CHARTED:], key=len)
            ratings |= history
    games = Matches(db).of(name, [PLAYING]) + Matches(db).of(name, [OVER], _MOST_GAMES)
    entries = [
        Entry(
            match.place,
            f"Against {words.opponent(match, name)}",
            words.state(match) + (f"; then rated {ratings[match.id]}" if match.id in ratings else ""),
        )
        for match in games
    ]
    text = "\n".join(lines) or "No rated game yet."
    return Menu(label_of(name, kind), entries, empty="No games yet", text=text, chart=chart)


def of_tournament(db: HallDatabase, number: int, reader: str = "") -> Menu:
    tournaments = Tournaments(db)
    tournament, entrants = tournaments.get(number), tournaments.entrants(number)
    lines = [
        f"{words.terms(tournament.terms).capitalize()}. Everyone plays everyone twice."
        + (" Bots may enter." if tournament.allows_bots else ""),
        state_of_tournament(tournament),
    ]
    if withdrawn := [each.label for each in entrants if each.has_withdrawn]:
        lines.append(f"Withdrawn: {', '.join(withdrawn)}.")
    ranked, outcomes = tournaments.results(number)
    winners = [each.name for each in ranked if each.rank == 1 and each.points and each.name not in withdrawn]
    if tournament.state == OVER and winners:
        lines[1] = f"Won by {' and '.join(winners)}."
    table = round_robin.cross_table("Standings", ranked, outcomes)
    if tournament.state == OFFERED:
        table = Table("Entrants", ("#", "Name"), [row[:2] for row in table.rows])
    labels = [each.label for each in entrants if each.name == reader]
    table = table._replace(mine=next((n for n, each in enumerate(ranked) if each.name in labels), None))

    def interest(match: HallMatch) -> tuple[bool, bool, int]:
        return match.state == PLAYING, reader in match.names, match.id

    games = sorted(tournaments.matches(number), key=interest, reverse=True)[:_MOST_GAMES]
    entries = [Entry(match.place, words.players(match), words.state(match, reader)) for match in games]
    return Menu(tournament.title, entries, text="\n".join(lines), tables=[table] if entrants else [])


def state_of_tournament(tournament: Tournament) -> str:
    if tournament.state == OFFERED:
        return f"It starts in {words.time_until(tournament.starts)}."
    if tournament.state == VOID:
        return "It was cancelled, or had too few entrants."
    return "It is being played." if tournament.state == PLAYING else "It has ended."
