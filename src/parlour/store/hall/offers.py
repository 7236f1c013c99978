"""How a match comes about: an offer to a member, to anyone, by a link or as a rematch, and its answer."""

import json
import os
import time
from collections import Counter

from parlour.core.errors import ParlourError
from parlour.core.game import Choices
from parlour.games import games_for_two, versus_of
from parlour.store.hall.bans import Bans
from parlour.store.hall.blocks import Blocks, blocked_as
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import (
    A_DAY,
    DECLINED,
    OFFERED,
    OVER,
    PACES,
    PLAYING,
    VOID,
    WITHDRAWN,
    Conflict,
    HallMatch,
    NoSuchMatch,
    OverLimit,
    Terms,
    select,
)
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members
from parlour.store.hall.names import is_guest

OFFER_DAYS = 7
MOST_GAMES = 50  # in play, for one member
MOST_OFFERS_MADE = 20
MOST_OFFERS_RECEIVED = 30
MOST_OFFERS_FROM_ONE = 10  # among those received, so that nobody can crowd the others out
_CODE_BYTES = 6  # too many to guess, and few enough for a QR code that fits a terminal
_MOST_LISTED = 50
_NO_CHOICES: Choices = {}
_NAMES_ONLY = "a rated game is between names, and not for guests"


class Offers:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db
        self._matches = Matches(db)

    def open_to(self, name: str) -> list[HallMatch]:
        """The latest offers to anyone in the hall that this visitor could accept."""
        listed: list[HallMatch] = []
        from_each: Counter[str] = Counter()
        for offer in select(
            self._db, "state = ? AND seat1 IS NULL AND code IS NULL ORDER BY matches.id DESC", OFFERED
        ):
            host = offer.names[0]
            if host == name or (offer.terms.rated and is_guest(name)):
                continue
            from_each[blocked_as(host)] += 1
            is_crowding = from_each[blocked_as(host)] > MOST_OFFERS_FROM_ONE
            if not (is_crowding or self._has_blocked(host, name) or self._has_blocked(name, host)):
                listed.append(offer)
            if len(listed) == _MOST_LISTED:
                break
        return listed

    def by_code(self, code: str) -> HallMatch:
        for match in select(self._db, "code = ?", code):
            return match
        raise NoSuchMatch("that link is no longer good; ask your friend for another")

    def rematch_of(self, number: int) -> HallMatch | None:
        return next(iter(select(self._db, "rematch_of = ? AND state != ?", number, VOID)), None)

    def make(
        self, host: str, terms: Terms, opponent: str = "", by_link: bool = False, own: Choices = _NO_CHOICES
    ) -> HallMatch:
        """Offer a match in which the host moves first. With no opponent and no link, anyone may accept.

        `own` are the choices that each player makes for themselves, such as an initial.
        """
        with self._db.transaction():
            offer = self._add(terms, (host, opponent), 0, own)
            if by_link:
                code = os.urandom(_CODE_BYTES).hex()
                self._db.rows("UPDATE matches SET code = ? WHERE id = ?", code, offer.id)
            return self._matches.get(offer.id)

    def rematch(self, number: int, name: str, own: Choices = _NO_CHOICES) -> HallMatch:
        """Offer the same again with the seats exchanged, or accept if the opponent has done so."""
        with self._db.transaction():
            last = self._matches.get(number)
            seat = last.require_seat(name)
            if not last.has_ended or not all(last.names):
                raise Conflict("there can be no rematch of that game")
            offer = self.rematch_of(number)
            if offer is None:
                offer = self._add(last.terms, (last.names[1], last.names[0]), 1 - seat, own)
                self._db.rows("UPDATE matches SET rematch_of = ? WHERE id = ?", number, offer.id)
            elif offer.state == OFFERED and offer.waits_for(name):
                self.accept(offer.id, name, own=own)
            return self._matches.get(offer.id)

    def accept(self, number: int, name: str, code: str | None = None, own: Choices = _NO_CHOICES) -> None:
        """Begin the game. An offer that was made by a link needs its `code`."""
        with self._db.transaction():
            offer = self._matches.get(number)
            seat, host = 1 - offer.host, offer.names[offer.host]
            if offer.state in (PLAYING, OVER) and offer.names[seat] == name:
                return  # they have accepted already
            if offer.state != OFFERED:
                raise Conflict(_why_closed(offer))
            if name == host:
                raise Conflict("that offer is your own")
            # Whoever sends a link means it for a friend, who may well be a guest.
            is_blocked = self._has_blocked(host, name) and not (code and is_guest(name))
            if offer.code != code or offer.names[seat] not in ("", name) or is_blocked:
                raise NoSuchMatch("that offer is not open to you")
            if offer.terms.rated and is_guest(name):
                raise Conflict(_NAMES_ONLY)
            self._require_room_for_a_game(name)
            self._require_room_for_a_game(host)
            Members(self._db).ensure_visitor(name)
            self._matches.seat(offer, seat, name)
            hosts_own = json.loads(self._db.value("SELECT host_choices FROM matches WHERE id = ?", number))
            self._matches.begin(self._matches.get(number), (hosts_own, own) if seat else (own, hosts_own))

    def call_off(self, number: int, name: str) -> None:
        """Withdraw one's own offer, or decline another's."""
        with self._db.transaction():
            offer = self._matches.get(number)
            seat = offer.require_seat(name)
            if offer.state == VOID:
                return
            if offer.state != OFFERED:
                raise Conflict("that game has already begun")
            self._matches.void(offer, WITHDRAWN if seat == offer.host else DECLINED)
            self._matches.mark_seen(offer, seat)

    def decline_the_blocked(self, name: str) -> None:
        with self._db.transaction():
            for offer in self._matches.waiting_for(name):
                if offer.state == OFFERED and self._has_blocked(name, offer.names[offer.host]):
                    self.call_off(offer.id, name)

    def by_seat_key(self, number: int, key: str) -> tuple[HallMatch, int]:
        """The match and the seat that a guest's private link stands for."""
        for match in select(self._db, "matches.id = ?", number):
            for seat in (0, 1):
                if match.seat_key(seat) == key and match.can_change_hands(seat):
                    return match, seat
        raise NoSuchMatch("that link is no longer good")

    def take_seat(self, number: int, key: str, name: str) -> None:
        """Move a guest's seat to whoever has its private link."""
        with self._db.transaction():
            match, seat = self.by_seat_key(number, key)
            if match.names[1 - seat] == name:
                raise Conflict("you have the other seat of that game")
            self._require_room_for_a_game(name)
            Members(self._db).ensure_visitor(name)
            self._matches.seat(match, seat, name)

    def check_opponent(self, host: str, opponent: str) -> None:
        if opponent == host:
            raise ParlourError("you cannot play yourself; for two at one screen, there is Hot seat")
        if not Members(self._db).kind_of(opponent) or Bans(self._db).cover(opponent):
            raise NoSuchMatch(f"nobody in this hall is called {opponent[:40]}")
        if self._has_blocked(opponent, host):
            raise Conflict(f"{opponent} is not taking your challenges")
        senders = [
            blocked_as(offer.names[offer.host])
            for offer in self._matches.of(opponent, [OFFERED])
            if offer.waits_for(opponent)
        ]
        if len(senders) >= MOST_OFFERS_RECEIVED or senders.count(blocked_as(host)) >= MOST_OFFERS_FROM_ONE:
            raise OverLimit(f"{opponent} has too many offers to answer just now")

    def _add(self, terms: Terms, names: tuple[str, str], host_seat: int, own: Choices) -> HallMatch:
        host, opponent = names[host_seat], names[1 - host_seat]
        check_terms(terms)
        if terms.rated and any(map(is_guest, names)):
            raise ParlourError(_NAMES_ONLY)
        self._require_room_for_a_game(host)
        made = [offer for offer in self._matches.of(host, [OFFERED]) if not offer.waits_for(host)]
        if len(made) >= MOST_OFFERS_MADE:
            raise OverLimit(f"you have {MOST_OFFERS_MADE} offers open; withdraw one first")
        if opponent:
            self.check_opponent(host, opponent)
        Members(self._db).ensure_visitor(host)
        offer = self._matches.create(terms, names)
        statement = "UPDATE matches SET host = ?, host_choices = ?, deadline = ? WHERE id = ?"
        self._db.rows(statement, host_seat, json.dumps(own), time.time() + OFFER_DAYS * A_DAY, offer.id)
        self._matches.note_change(offer)
        return offer

    def _require_room_for_a_game(self, name: str) -> None:
        if len(self._matches.of(name, [PLAYING])) >= MOST_GAMES:
            raise OverLimit(f"{name} has {MOST_GAMES} games in play, which is the most")

    def _has_blocked(self, name: str, other: str) -> bool:
        return blocked_as(other) in Blocks(self._db).of(name)


def check_terms(terms: Terms) -> None:
    if terms.game not in games_for_two():
        raise ParlourError(f"{terms.game[:40]!r} is not a game for two")
    for option in versus_of(terms.game).board:
        value = terms.board.get(option.name)
        if type(value) is not int or not option.least <= value <= option.most:
            raise ParlourError(f"{option.name} must be a whole number from {option.least} to {option.most}")
    if terms.seconds_per_move not in PACES:
        raise ParlourError("the pace is live, 1, 3 or 7 days a move, or untimed")
    if terms.rated and not terms.seconds_per_move:
        raise ParlourError("a rated game is timed")


def _why_closed(offer: HallMatch) -> str:
    if offer.state != VOID:
        return "someone else has taken that offer"
    return "that offer has been withdrawn" if offer.reason == WITHDRAWN else "that offer is no longer open"
