"""The ways into a match, and following it from its offer to its ending."""

from parlour.app.matches import board, ending, offer, options
from parlour.app.matches.board import Board
from parlour.app.visit import Visit
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Offer, Text
from parlour.hall import presence
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import OFFERED, PLAYING, HallMatch, NoSuchMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.offers import Offers

_TAKE_SEAT = (Offer("take", "play here", ENTER), Offer(BACK, "not now", LEAVE))


def open_match(visit: Visit, hall: HallClient, number: int | str, code: str | None = None) -> None:
    """Show a match in whatever state it is, to whoever this visitor is to it, until they leave."""
    shown: int | None = int(number)
    while shown:
        with hall.database() as db:
            match = Matches(db).get(shown)
            played = Matches(db).replay(match)
        if played is None and not _may_see_offer(visit, match, code):
            raise NoSuchMatch(f"there is no match {shown}")
        if match.state == OFFERED:
            shown = shown if offer.show(visit, hall, match) else None
        elif match.state == PLAYING:
            shown = shown if _play(visit, hall, match) else None
        elif played:
            visit.front.at(match.place)
            with hall.following(match.topic):
                shown = ending.show(visit, hall, shown, played)
        else:
            with hall.database() as db:
                ending.mark_seen(db, match, match.seat_of(visit.profile.player))
            visit.tell(f"{words.headline(match)}.")
            return


def open_link(visit: Visit, hall: HallClient, code: str) -> None:
    with hall.database() as db:
        number = Offers(db).by_code(code).id
    open_match(visit, hall, number, code)


def open_seat_link(visit: Visit, hall: HallClient, number_and_key: str) -> None:
    number, _, key = number_and_key.partition("-")
    with hall.database() as db:
        match, seat = Offers(db).by_seat_key(int(number), key)
    if match.names[seat] != visit.profile.player:
        text = f"This link moves the seat of {match.labels[seat]}, in a game of {match.terms.game}, to you."
        if visit.decide(Text(text, _TAKE_SEAT)) == BACK:
            return
        visit.keep_guest()
        with hall.database() as db:
            Offers(db).take_seat(match.id, key, visit.profile.player)
    open_match(visit, hall, match.id)


def go_back_to_a_live_game(visit: Visit, hall: HallClient) -> bool:
    """Take someone who has just arrived to their live game, and say whether they have one."""
    if not hall.ticket.has_matches:
        return False
    with hall.database() as db:
        live = [match for match in Matches(db).of(visit.profile.player, [PLAYING]) if match.is_live]
    if live:
        open_match(visit, hall, live[0].id)
    return bool(live)


def _may_see_offer(visit: Visit, match: HallMatch, code: str | None) -> bool:
    is_for_anyone_here = not all(match.names) and match.code == code
    return is_for_anyone_here or bool(match.tournament) or visit.profile.player in match.names


def _play(visit: Visit, hall: HallClient, match: HallMatch) -> bool:
    """Play or watch until the match is no longer in play. Returns False if the visitor leaves first."""
    is_player = visit.profile.player in match.names
    visit.front.at(match.place)
    visit.front.announce("")  # whatever called them here has been answered
    visit.show_presence(presence.in_match(match.terms.game, match.id) if is_player else presence.WATCHING)
    try:
        with hall.following(match.topic, is_player), hall.database(board.LOCK_TIMEOUT) as db:
            playing = Board(visit, hall, db, match)
            while True:
                visit.match_on_show = match.id
                visit.run(playing)
                if not playing.wants_more or playing.seat is None:
                    break
                visit.match_on_show = None
                playing.go_on(options.choose(visit, hall, playing, playing.seat))
    finally:
        visit.match_on_show = None
        visit.set_waiting(False)
        visit.show_presence()
    return not playing.has_left
