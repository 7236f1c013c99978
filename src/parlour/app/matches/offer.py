"""An offer, as its host and as whoever may accept it see it. Looking at one uses nothing up."""

from parlour.app.matches.terms_form import require_room_for
from parlour.app.visit import Visit
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Offer, Text
from parlour.hall import presence
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import OFFERED, HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.offers import Offers

_PLAY = Offer("accept", "play", ENTER)
DECLINE = Offer("call-off", "decline", ("x",))
WITHDRAW = Offer("call-off", "withdraw", ("w",))
_MOVE_SEAT = Offer("seat", "move your seat", ("m",))
_TAKE_A_NAME = Offer("name", "take a name", ENTER)


def show(visit: Visit, hall: HallClient, offer: HallMatch) -> bool:
    """Show an offer until it changes. Returns False if the visitor leaves it instead."""
    is_host = offer.seat_of(visit.profile.player) == offer.host
    # Whoever copies a link from the address bar must get the one that works.
    visit.front.at(f"/join/{offer.code}" if offer.code else offer.place)
    if is_host and not (offer.code or all(offer.names)):
        visit.show_presence(presence.OFFERING)
    visit.set_waiting(is_host and offer.is_live)
    try:
        with hall.following(offer.topic):
            page = _hosts_page(visit, hall, offer) if is_host else _invitation(visit, offer)
            action = "" if _has_changed(hall, offer) else visit.decide(page, wakes=hall.take_change)
    finally:
        visit.set_waiting(False)
        visit.show_presence()
    if action == _PLAY.action:
        accept(visit, hall, offer.id, offer.code)
    elif action == DECLINE.action:
        call_off(visit, hall, offer.id)
    elif action == _MOVE_SEAT.action:
        show_seat_link(visit, offer, offer.host)
    elif action == _TAKE_A_NAME.action and visit.take_a_name:
        visit.take_a_name()
    return action not in (BACK, DECLINE.action)


def accept(visit: Visit, hall: HallClient, number: int, code: str | None = None) -> None:
    visit.keep_guest()
    with hall.database() as db:
        require_room_for(visit, Matches(db).get(number).terms)
        Offers(db).accept(number, visit.profile.player, code, visit.profile.settings.choices())


def call_off(visit: Visit, hall: HallClient, number: int) -> None:
    with hall.database() as db:
        Offers(db).call_off(number, visit.profile.player)


def show_seat_link(visit: Visit, match: HallMatch, seat: int) -> None:
    text = "Open this in the browser that you want to play in. Keep it to yourself."
    visit.decide(Text(text, link=f"{visit.web_address}/seat/{match.id}-{match.seat_key(seat)}"))


def _has_changed(hall: HallClient, offer: HallMatch) -> bool:
    """Whether it was answered before we began to follow it."""
    with hall.database() as db:
        return Matches(db).get(offer.id).state != OFFERED


def _hosts_page(visit: Visit, hall: HallClient, offer: HallMatch) -> Text:
    terms, lasts = words.terms(offer.terms), words.time_until(offer.deadline)
    offers = [Offer(BACK, "leave it open", LEAVE), WITHDRAW]
    if visit.web_address and offer.can_change_hands(offer.host):
        offers.append(_MOVE_SEAT)
    stay = f"You need not wait: it is good for {lasts}."
    if visit.profile.keeps_nothing or (visit.profile.guest and hall.is_guest_refused):
        stay = "It ends when you leave, since the hall cannot know you again."
    if offer.code and visit.web_address:
        return Text(
            f"Send this link to a friend. {stay}", offers, link=f"{visit.web_address}/join/{offer.code}"
        )
    whom = words.opponent(offer, visit.profile.player)
    return Text(f"You have offered {whom} a game of {terms}.\n\n{stay}", offers)


def _invitation(visit: Visit, offer: HallMatch) -> Text:
    text = f"{offer.labels[offer.host]} invites you to {words.terms(offer.terms)}."
    offers = [_PLAY, DECLINE] if visit.profile.player in offer.names else [_PLAY]
    if offer.terms.rated and visit.profile.guest:
        text += "\n\nA rated game is between names, and you are a guest."
        offers = [_TAKE_A_NAME] if visit.take_a_name else []
    return Text(text, [*offers, Offer(BACK, "not now", LEAVE)])
