"""Playing a bot in a hall: accept what is offered, and move wherever it is the bot's turn.

The hall has all that matters, so after any trouble this simply asks it again.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from parlour.api import Rng, new_game
from parlour.bots.api_client import ApiClient, Refused, SlowDown, Unreachable
from parlour.bots.loader import BotFailure
from parlour.bots.processes import check_not_stopping, no_process_left
from parlour.bots.program import Program, TimeLimit

MatchData = dict[str, Any]  # as the API gives it

_LONG_POLL = 50  # seconds; proxies often give up after a minute
_BUSY_POLL = 0.5  # while the bot thinks a match needs it, so a long poll would be answered at once
_RETRY_DELAY = 1.0
_TOURNAMENT_POLL = 30
_IDLE_TIMEOUT = 120  # seconds for which a program waits for its opponent; games may last for days
_TRIES = 3  # at one move, before the bot resigns


class _Game:
    """What is kept of a match between two of the bot's turns."""

    def __init__(self) -> None:
        self.program: Program | None = None
        self.turn: Future[MatchData] | None = None  # while the bot thinks
        self.moved_at = 0.0

    def end_program(self) -> None:
        if self.program:
            self.program.close()
        self.program = None


class Connection:
    def __init__(
        self, hall: ApiClient, source: str, limit: TimeLimit, jobs: int, say: Callable[[str], None]
    ) -> None:
        self._hall = hall
        self._source = source
        self._limit = limit
        self._say = say
        self._thinkers = ThreadPoolExecutor(jobs)
        self._name = ""  # of the bot; empty until the hall has been reached
        self._games: dict[int, _Game] = {}
        self._own_offers: set[int] = set()
        self._tournaments_seen: set[int] = set()
        self._tournaments_at = -math.inf

    def run(self, joins_tournaments: bool) -> None:
        """Play until interrupted. Raises ParlourError if the bot cannot start, or the hall turns it away."""
        try:
            with no_process_left():
                # A mistyped command must not accept games, only to resign them.
                with Program(self._source, self._limit) as program:
                    program(new_game("dots", rows=2, cols=2).view(), Rng(""))
                self._keep_playing(joins_tournaments)
        finally:
            self._thinkers.shutdown(cancel_futures=True)

    def _keep_playing(self, joins_tournaments: bool) -> None:
        has_complained = False
        while True:
            try:
                if not self._name:
                    self._name = self._hall.get("me")["name"]
                    self._say(f"Playing as {self._name} at {self._hall.url}. ^C leaves; the games will wait.")
                    has_complained = False
                if joins_tournaments:
                    self._join_tournaments()
                self._go_round()
            except SlowDown:
                time.sleep(_RETRY_DELAY)
            except Unreachable as error:
                if not has_complained:
                    self._say(f"Cannot reach {self._hall.url}: {error}. Trying again every second.")
                self._name, has_complained = "", True
                time.sleep(_RETRY_DELAY)

    def _go_round(self) -> None:
        self._collect_turns()  # first, so that the list is not older than their moves
        thinking = [game.turn for game in self._games.values() if game.turn]
        matches = self._hall.get("matches", wait=0 if thinking else _LONG_POLL)["matches"]
        if any(self._name not in match["players"] for match in matches):  # the operator has renamed the bot
            self._name = ""
            return
        for match in matches:
            if match["state"] == "offered":
                self._answer(match)
            else:
                self._attend(match)
        for number in self._games.keys() - {match["id"] for match in matches}:
            if not self._games[number].turn:
                self._games.pop(number).end_program()
                with suppress(Refused):  # the hall has forgotten it
                    self._say(_result(self._hall.get(f"matches/{number}")))
        if thinking := [game.turn for game in self._games.values() if game.turn]:
            wait(thinking, _BUSY_POLL, FIRST_COMPLETED)

    def _answer(self, offer: MatchData) -> None:
        if offer["id"] in self._own_offers:
            return
        try:
            self._attend(self._hall.post(f"matches/{offer['id']}/accept"))
        except Refused as refusal:
            # A conflict means that the bot's owner made the offer, or that it has just been withdrawn.
            if refusal.status == HTTPStatus.CONFLICT:
                self._own_offers.add(offer["id"])
                return
            self._say(f"{_title(offer)}: declined, since {refusal}")
            with suppress(Refused):
                self._hall.post(f"matches/{offer['id']}/decline")

    def _attend(self, match: MatchData) -> None:
        if match["id"] not in self._games:
            self._games[match["id"]] = _Game()
            self._say(f"{_title(match)}: playing")
        game = self._games[match["id"]]
        if game.turn:
            return
        if match["turn"] == self._name:
            game.turn = self._thinkers.submit(self._take_turn, game, match)
        elif time.monotonic() > game.moved_at + _IDLE_TIMEOUT:
            game.end_program()

    def _collect_turns(self) -> None:
        for number, game in list(self._games.items()):
            if game.turn and game.turn.done():
                turn, game.turn, game.moved_at = game.turn, None, time.monotonic()
                with suppress(Refused):  # the match has changed meanwhile, as the next list will show
                    if turn.result()["state"] != "playing":
                        self._games.pop(number).end_program()
                        self._say(_result(turn.result()))

    def _take_turn(self, game: _Game, match: MatchData) -> MatchData:
        """Move until the turn passes. This runs on a thread, which has `game.program` to itself."""
        name, path = match["turn"], f"matches/{match['id']}"
        while match["turn"] == name:
            move = self._choose(game, match)
            if move is None:
                return dict(self._hall.post(f"{path}/resign"))
            match = self._hall.post(f"{path}/moves", ply=len(match["moves"]), move=move)
        return match

    def _choose(self, game: _Game, match: MatchData) -> str | None:
        """Return the bot's move, or None if it fails every try."""
        position = new_game("dots", rows=match["rows"], cols=match["cols"])
        for move in match["moves"]:
            position.play(move)
        for number in range(1, _TRIES + 1):
            game.program = game.program or Program(self._source, self._limit)
            try:
                return game.program(position.view(), Rng(str(time.time_ns())))
            except BotFailure as failure:
                check_not_stopping()  # or it is Parlour that has killed the bot
                game.end_program()
                self._say(f"{_title(match)}: {failure}; {'trying again' if number < _TRIES else 'resigning'}")
        return None

    def _join_tournaments(self) -> None:
        if time.monotonic() < self._tournaments_at + _TOURNAMENT_POLL:
            return
        for tournament in self._hall.get("tournaments")["tournaments"]:
            # Each is tried once, so that a bot that its owner withdraws stays out.
            if tournament["state"] == "offered" and tournament["id"] not in self._tournaments_seen:
                try:
                    self._hall.post(f"tournaments/{tournament['id']}/join")
                    self._say(f"Joined the tournament {tournament['title']}.")
                except Refused as refusal:
                    self._say(f"Cannot join the tournament {tournament['title']}: {refusal}")
                self._tournaments_seen.add(tournament["id"])
        self._tournaments_at = time.monotonic()


def _result(match: MatchData) -> str:
    if match["state"] == "void":
        return f"{_title(match)}: void"
    outcome = f"won by {match['winner']}" if match["winner"] else "drawn"
    first, second = match["scores"]
    return f"{_title(match)}: {outcome}, {first}:{second}"


def _title(match: MatchData) -> str:
    first, second = (name or "a guest" for name in match["players"])
    return f"Match {match['id']}, {first} against {second}"
