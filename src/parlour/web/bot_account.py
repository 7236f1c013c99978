"""What a bot may see and do in a hall, as the plain data of its API. docs/bot-reference.md has it."""

from collections.abc import Mapping
from typing import Any

from parlour.core.errors import ParlourError
from parlour.games import versus_of
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import A_DAY, LIVE, OFFERED, PLAYING, HallMatch, NoSuchMatch, Terms
from parlour.store.hall.matches import Matches, moves_on_the_board
from parlour.store.hall.names import is_name
from parlour.store.hall.offers import Offers
from parlour.store.hall.tournaments import Tournament, Tournaments

Data = dict[str, Any]

_GAME = "dots"
_PACES = {0: LIVE, 1: A_DAY, 3: 3 * A_DAY, 7: 7 * A_DAY}  # by "days"
_KINDS = {int: "a whole number", str: "text", bool: "true or false"}


class BotAccount:
    def __init__(self, db: HallDatabase, name: str) -> None:
        self._db = db
        self._name = name
        self._matches, self._offers, self._tournaments = Matches(db), Offers(db), Tournaments(db)

    def me(self) -> Data:
        return {"name": self._name}

    def is_awaited(self) -> bool:
        return bool(self._matches.waiting_for(self._name))

    def matches(self) -> Data:
        with self._db.snapshot():
            return {"matches": list(map(self._describe, self._matches.of(self._name, [OFFERED, PLAYING])))}

    def match(self, number: int) -> Data:
        with self._db.snapshot():
            match = self._matches.get(number)
            match.require_seat(self._name)
            return self._describe(match)

    def challenge(self, body: Mapping[str, Any]) -> Data:
        opponent = _field(body, "opponent", str).lower()
        if not is_name(opponent):
            raise ParlourError('"opponent" must be the name of a member')
        board = {each.name: _field(body, each.name, int, each.usual) for each in versus_of(_GAME).board}
        days = _field(body, "days", int, 1)
        if days not in _PACES:
            raise ParlourError('"days" must be 1, 3 or 7, or 0 for a live game')
        terms = Terms(_GAME, board, _PACES[days], _field(body, "rated", bool, False))
        try:
            return self.match(self._offers.make(self._name, terms, opponent).id)
        except NoSuchMatch as error:  # it is the body that is at fault, and not the address
            raise ParlourError(str(error)) from None

    def accept(self, number: int) -> Data:
        self._matches.get(number).require_seat(self._name)  # an offer to anyone is meant for people
        self._offers.accept(number, self._name)
        return self.match(number)

    def decline(self, number: int) -> Data:
        self._offers.call_off(number, self._name)
        return self.match(number)

    def resign(self, number: int) -> Data:
        self._matches.get(number).require_seat(self._name)
        self._matches.resign(number, self._name)
        return self.match(number)

    def move(self, number: int, body: Mapping[str, Any]) -> Data:
        self._matches.move(number, self._name, _field(body, "ply", int), _field(body, "move", str))
        return self.match(number)

    def tournaments(self) -> Data:
        open_to_bots = [each for each in self._tournaments.unfinished() if each.allows_bots]
        return {"tournaments": list(map(self._describe_tournament, open_to_bots))}

    def join(self, number: int) -> Data:
        self._tournaments.join(number, self._name)
        return self._describe_tournament(self._tournaments.get(number))

    def withdraw(self, number: int) -> Data:
        self._tournaments.withdraw(number, self._name)
        return self._describe_tournament(self._tournaments.get(number))

    def _describe(self, match: HallMatch) -> Data:
        players = [name or None for name in match.names]
        played = self._matches.replay(match)
        return {
            "id": match.id,
            "state": match.state,
            "players": players,
            "turn": None if match.turn is None else players[match.turn],
            **match.terms.board,
            "moves": [move.text for move in moves_on_the_board(played)],
            "scores": [played.status().scores[label] if played else 0 for label in match.labels],
            "winner": None if match.winner is None else players[match.winner],
            "deadline": None if match.deadline is None else int(match.deadline),
        }

    def _describe_tournament(self, tournament: Tournament) -> Data:
        entrants = self._tournaments.entrants(tournament.id)
        return {
            "id": tournament.id,
            "title": tournament.title,
            "state": tournament.state,
            "starts": int(tournament.starts),
            **tournament.terms.board,
            "days": tournament.terms.seconds_per_move // A_DAY,
            "rated": tournament.terms.rated,
            "entrants": [each.name for each in entrants if not each.has_withdrawn],
        }


def _field(body: Mapping[str, Any], name: str, kind: type, usual: object = None) -> Any:
    value = body.get(name, usual)
    if type(value) is not kind:
        raise ParlourError(f'"{name}" must be {_KINDS[kind]}')
    return value
