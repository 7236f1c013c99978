"""A match in play, for a player or a watcher. It holds nothing that hall.db does not, but for a cursor."""

import time
from collections.abc import Callable
from functools import partial

from parlour.app.matches import talk
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER, HelpLine, KeyMap
from parlour.core.pages import AWAY, LATER, Help, Offer, Play, Text
from parlour.core.playback import onlooker_page
from parlour.core.questions import CONFIRM, GO_ON, THINK_AGAIN, WHAT_TO_SAY, Asker
from parlour.core.screen import LINES_OF_TALK, Remarks
from parlour.games import find_game
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import PLAYING, HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.talk import Said, Talk
from parlour.store.trouble import DatabaseTrouble

LOCK_TIMEOUT = 0.5  # seconds, after which a player is told that their move is delayed
MEMORY_TOPIC, CONFIRMS_MOVES = "matches", "confirms_moves"
MORE, RESIGN, ASK_TAKEBACK, ALLOW, REFUSE = "more", "resign", "undo", "allow", "refuse"
_RETRY_DELAY = 1.0  # seconds
# The actions that a match lacks, and what is said to whoever tries one.
_REFUSALS = {"hint": "There are no hints between two people", "save": "The hall keeps the game"}
_LEAVE_BUTTONS = (Offer(MORE, "More"), Offer(LATER, "Leave"))
_BUTTONS = (Offer("talk", "Talk"), Offer(RESIGN, "Resign"), *_LEAVE_BUTTONS)
_TAKEBACK_BUTTONS = (Offer(ALLOW, "Allow"), Offer(REFUSE, "Refuse"), *_LEAVE_BUTTONS)
_LEAVING = Text("The game is kept.", (Offer("leave", "leave", ENTER), Offer(RESIGN, "resign", ("r",)), GO_ON))
_RESIGNING = Text("Resign this game?", (Offer(CONFIRM, "resign", ("y",)), GO_ON))
_MOVING = Text("Play this move?", (Offer(CONFIRM, "play it", (*ENTER, "Space")), THINK_AGAIN))


class Board:
    """An activity for `Visit.run`. It also stops for the menu of options, and can then go on."""

    def __init__(self, visit: Visit, hall: HallClient, db: HallDatabase, match: HallMatch) -> None:
        self.match = match
        self.has_left = self.wants_more = False
        self._visit, self._hall, self._db = visit, hall, db
        self._matches = Matches(db)
        self._me = visit.profile.player
        self.seat = match.seat_of(self._me)
        played = self._matches.replay(match)
        assert played
        self._played = played
        self._game = find_game(match.terms.game)
        self._screen = visit.screen(self._game, played.setup.options)
        self._keys = _with_our_actions(self._screen.keys)
        self._said: list[Said] = []
        self._is_stale = True
        self._note = ""
        self._is_helping = False
        self._asker = Asker()
        self._unconfirmed = ""  # a move
        self._unstored: Callable[[], None] | None = None  # a change that is tried until hall.db takes it

    @property
    def over(self) -> bool:
        has_changed_hands = self.match.seat_of(self._me) != self.seat
        if self._asker.question == WHAT_TO_SAY and not has_changed_hands:
            return False  # or the rest of their words would be commands to the ending
        return self.has_left or self.wants_more or self.match.state != PLAYING or has_changed_hands

    @property
    def is_asked_for_a_takeback(self) -> bool:
        return self.seat is not None and self.match.takeback == 1 - self.seat

    def advance(self, now: float) -> float | None:
        self._is_stale |= self._hall.take_change()
        if self._unstored:
            self._store(self._unstored)
        if self._is_stale:
            self._read()
        # Whoever waits over days may be dismissed as idle, since that loses them nothing.
        self._visit.set_waiting(self.seat is None or self.match.is_live)
        if self._unstored or self._is_stale:
            return now + _RETRY_DELAY
        if self.match.is_live and self._visit.front.keyboard:  # a browser counts down by itself
            return now + (self._seconds_left() % 1 or 1)
        return None

    def page(self) -> Play | Help:
        if self._is_helping:
            keys = self._keys.help((*_REFUSALS, *self._screen.without))
            return Help(self._game.title, self._screen.about, keys, self._screen.legend)
        if self.seat is None:
            page = onlooker_page(self._screen, self._played, f"Watching {' and '.join(self.match.labels)}")
        else:
            page = self._players_page(self.seat)
        return page._replace(
            status=self._status(), seconds_left=self._seconds_left() if self.match.is_live else None
        )

    def act(self, action: str, now: float) -> None:
        verb, _, rest = action.partition(" ")
        if action in ("", AWAY):
            return
        if self.seat is None:
            self.has_left = action == "quit"
        elif self._is_helping:
            self._is_helping = False
        elif self._asker.question and verb not in ("leave", RESIGN):
            self._unconfirmed = ""
            self._asker.answer(action)
        else:
            self._asker.question, self._note = None, ""
            self._dispatch(self.seat, verb, rest)

    def go_on(self, action: str) -> None:
        """Come back from the menu of options, perhaps with an action from it."""
        self.wants_more = False
        self._is_stale = True
        self._visit.front.announce("")  # it may have called them back here
        self.act(action, self._visit.front.now())

    def _dispatch(self, seat: int, verb: str, rest: str) -> None:
        number, me = self.match.id, self._me
        if verb == "help":
            self._is_helping = True
        elif verb == "quit":
            self._asker.question = _LEAVING  # its offers are ordinary actions
        elif verb == "leave":
            self.has_left = True
        elif self._unstored:
            pass  # one change at a time
        elif verb == MORE:
            self.wants_more = True
        elif verb == RESIGN:
            self._asker.confirm(_RESIGNING, lambda: self._store(partial(self._matches.resign, number, me)))
        elif verb == "talk":
            say = Talk(self._db).say
            self._asker.ask(WHAT_TO_SAY, lambda text: self._store(partial(say, number, me, text)))
        elif verb == ASK_TAKEBACK:
            self._store(partial(self._matches.ask_takeback, number, me))
        elif verb in (ALLOW, REFUSE):
            self._store(partial(self._matches.answer_takeback, number, me, verb == ALLOW))
        elif verb in _REFUSALS:
            self._note = _REFUSALS[verb]
        else:
            reply = self._screen.act(self._played.rules.view(self.match.labels[seat]), verb, rest)
            self._note = reply.note
            if reply.move:
                self._move(reply.move)

    def _move(self, move: str) -> None:
        make = partial(self._matches.move, self.match.id, self._me, len(self._played.moves), move)
        if confirms_moves(self._visit):
            self._unconfirmed = move
            self._asker.confirm(_MOVING, lambda: self._store(make))
        else:
            self._store(make)

    def _store(self, change: Callable[[], None]) -> None:
        """Make a change in hall.db. It is shown only by being read back."""
        self._unstored = None
        self._is_stale = True
        try:
            change()
        except DatabaseTrouble:
            self._unstored = change
            self._hall.tell("move_delayed")
        except ParlourError as error:
            self._note = f"Sorry, {error}"

    def _read(self) -> None:
        before, moves_before = self.match, len(self._played.moves)
        try:
            with self._db.snapshot():
                match = self._matches.get(before.id)
                self._played = self._matches.replay(match, self._played) or self._played
                self.match = match
                self._said = Talk(self._db).heard_by(match, self._me)
        except DatabaseTrouble:
            return
        self._is_stale = False
        moves = len(self._played.moves)
        if moves != moves_before:
            self._note = "A move has been taken back" if moves < moves_before else ""
        elif before.takeback is not None and before.takeback == self.seat and match.takeback is None:
            self._note = "Your opponent would rather not take it back"

    def _players_page(self, seat: int) -> Play:
        remarks = Remarks(
            note=self._standing_note(seat) or self._note,
            talk=talk.lines(self._visit, self.match, self._said[-LINES_OF_TALK:]),
            tag="rated" if self.match.terms.rated else "",
            marks={self._unconfirmed: "played"} if self._unconfirmed else {},
        )
        return Play(
            self._screen,
            self._played.rules.view(self.match.labels[seat]),
            self._keys,
            remarks,
            kept=True,
            buttons=_TAKEBACK_BUTTONS if self.is_asked_for_a_takeback else _BUTTONS,
            question=self._asker.question,
            without=tuple(_REFUSALS),
        )

    def _standing_note(self, seat: int) -> str:
        opponent = self.match.labels[1 - seat]
        if self._unstored:
            return "The hall cannot store that just now. Trying again; your time is safe"
        if self.is_asked_for_a_takeback:
            how = f": {self._keys.name(MORE)} to answer" if self._visit.front.keyboard else ""
            return f"{opponent} asks to take a move back{how}"
        return f"You have asked {opponent} to let you take a move back" if self.match.takeback == seat else ""

    def _status(self) -> str:
        match, audience = self.match, self._hall.audience
        parts = [] if self.seat is None else [f"You are {self._me}"]
        if self.seat is not None and self._visit.front.keyboard:
            parts.insert(0, f"{self._keys.name(MORE)} more")
        if audience and audience.watchers:
            parts.append(f"{audience.watchers} watching")
        if self.seat is not None and audience and match.is_live:
            opponent = 1 - self.seat
            if match.names[opponent] not in audience.players and not match.bots[opponent]:
                parts.append(f"{match.labels[opponent]} has gone")
        if match.terms.seconds_per_move and not match.is_live:
            parts.append(f"{words.time_until(match.deadline)} left")
        return " · ".join(parts) or words.pace(match.terms.seconds_per_move).capitalize()

    def _seconds_left(self) -> float:
        return max((self.match.deadline or 0) - time.time(), 0)


def confirms_moves(visit: Visit) -> bool:
    return bool(visit.memory.recall(MEMORY_TOPIC).get(CONFIRMS_MOVES))


def _with_our_actions(keys: KeyMap) -> KeyMap:
    """A game's keys with those of a match. Tab, elsewhere a hint, is taken whatever it was bound to."""
    ours = {"talk": ("t",), MORE: (), RESIGN: (), ALLOW: (), REFUSE: (), LATER: ()}
    lines = (
        *(line for line in keys.lines if {"talk", "quit"}.isdisjoint(line.actions)),
        HelpLine(("talk",), "talk to your opponent, at any time"),
        HelpLine((MORE,), "more: all the talk, takebacks, confirming moves"),
        HelpLine(("quit",), "leave, and keep the game; or resign"),
    )
    return KeyMap({**ours, **keys.bindings}, lines, spells=keys.spells).rebound({MORE: ("Tab",)})
