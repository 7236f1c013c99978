"""The play loop, less the waiting: one match, its clock, and whoever sits in its seats.

A session does no I/O and reads no clock. Its host goes round three calls until the session is over:

    deadline = session.advance(now)     # makes every move that is due
    page = session.page()               # to be shown until there is an action, or the deadline
    session.act(action, now)
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.game import Game
from parlour.core.keymap import HELP, LEAVE, HelpLine, KeyMap
from parlour.core.match import HINT, QUIT, Match
from parlour.core.pages import ANSWER, AWAY, Help, Play, Question
from parlour.core.rules import HOUSE, PAUSE
from parlour.core.screen import Remarks, Screen
from parlour.core.seats import MOVE, SAY, Here, Link, Machine, Remote, Seat, Thinker

LONGEST_TALK = 120
_LINES_OF_TALK = 2
_DEMO_KEYS = KeyMap(
    {"help": HELP, "redraw": ("^L", "^R"), "quit": LEAVE},
    (
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "leave"),
    ),
)


class Saving(NamedTuple):
    """What the save key does."""

    refusal: str = "This game cannot be saved to a file"  # said if there is no `write`
    write: Callable[[str], str] | None = None  # saves under a name, and says how that went
    offer: str = ""  # the usual name


class Hooks(NamedTuple):
    """How a session reaches the world."""

    # Called after each move. What it returns is shown as a note.
    after_move: Callable[[], str] = lambda: ""
    adviser: Thinker | None = None  # gives hints
    saving: Saving = Saving()


class Session:
    def __init__(
        self,
        game: Game,
        match: Match,
        screen: Screen[Any],
        seats: Mapping[str, Seat],
        hooks: Hooks,
        now: float,
    ) -> None:
        """With nobody `Here` it is a demo. A player with no seat makes no moves, as when the house steers."""
        self.game = game
        self.match = match
        self.farewell = ""  # why the person elsewhere went
        self._screen = screen
        self._hooks = hooks
        self._house = game.house(match) if game.house else None
        self._here = [player for player, seat in seats.items() if isinstance(seat, Here)]
        self._machines = {player: seat for player, seat in seats.items() if isinstance(seat, Machine)}
        self._links = {player: seat.link for player, seat in seats.items() if isinstance(seat, Remote)}

        self._now = now
        self._status = match.status()  # asked many times for each move
        self._began = now - match.millis / 1000  # a continued game's clock goes on from its last move
        self._moved_at = now
        self._tick_due: float | None = None  # of the house's next move
        self._run_due: float | None = None  # of the next move in the player's run
        self._run_move = ""

        self._note = ""
        self._talk: tuple[str, ...] = ()
        self._helping = False
        self._advising = False  # a hint has been asked for, and has not come yet
        self._question: Question | None = None
        self._then: Callable[[str], None] = lambda answer: None  # what to do with the question's answer
        if match.moves:
            self._pause()

    @property
    def over(self) -> bool:
        return bool(self._status.ending)

    @property
    def me(self) -> str | None:
        """The player at this front end; of two, the one to move. None in a demo."""
        if len(self._here) > 1:
            for player in self._here:
                if self.match.rules.moves(player):
                    return player
        return self._here[0] if self._here else None

    def page(self) -> Play | Help:
        if self._helping and not self.over:
            return Help(self.game.title, self._screen.about, self._keys.help())
        return self.board()

    def board(self) -> Play:
        abandoned = self.match.quitter is not None
        me = self.me
        caption = "" if me else "Demo · q leaves"
        return Play(
            self._screen,
            self.match.rules.view(None if abandoned else me),
            self._keys,
            Remarks("" if self.over else self._note, caption, self._talk, abandoned),
            onlooker=me is None,
            kept=me is not None and len(self.match.setup.people) == 1,
            question=None if self.over else self._question,
        )

    def advance(self, now: float) -> float | None:
        """Make every move that is due. Return when the next will be, unless that depends on someone."""
        self._now = now
        while not self.over and self._make_a_due_move():
            pass
        if self._helping:
            return None
        dues = [due for due in (self._tick_due, self._run_due) if due is not None]
        for seat in self._machines.values():
            if self._too_soon_for(seat):
                dues.append(self._moved_at + seat.pace)
        return min(dues, default=None)

    def act(self, action: str, now: float) -> None:
        self._now = now
        verb, _, rest = action.partition(" ")
        if not action or self.over:
            return
        if action == AWAY:
            self._pause()
        elif self._question:
            self._question = None
            if verb == ANSWER and rest:
                self._then(rest)
        elif self._helping:
            self._helping = False
        else:
            self._note = ""
            self._obey(verb, rest)

    def tell(self, note: str) -> None:
        self._note = note

    def close(self) -> None:
        """Stop the machines' thinking."""
        for seat in self._machines.values():
            seat.thinker.stop()

    @property
    def _keys(self) -> KeyMap:
        return self._screen.keys if self._here else _DEMO_KEYS

    # What the person here does.

    def _obey(self, verb: str, rest: str) -> None:
        me = self.me
        if verb == "help":
            self._helping = True
        elif me is None:
            if verb == "quit":
                self._play(self.match.setup.players[0], QUIT)
        elif verb == "quit":
            self._play_mine(me, QUIT)
        elif self._run_due is not None:
            pass  # a run is not to be steered
        elif verb == "hint":
            self._ask_for_hint(me)
        elif verb == "save":
            self._offer_save()
        elif verb == "talk":
            self._offer_talk(me)
        else:
            reply = self._screen.act(self.match.rules.view(me), verb, rest)
            self._note = reply.note
            if reply.move:
                self._play_mine(me, reply.move)

    def _ask_for_hint(self, me: str) -> None:
        moves = self.match.rules.moves(me)
        if len(self.match.setup.people) > 1:
            self._note = "There are no hints between two people"
        elif len(moves) == 1:  # that is no help, so it costs no rank
            self._note = self._screen.hint(self.match.rules.view(me), moves[0])
        elif moves and self._hooks.adviser:
            if not self._status.assisted:
                self._play(me, HINT)
            self.close()  # the adviser gets the processor to itself
            self._advising = True
            self._note = "Thinking..."

    def _offer_save(self) -> None:
        refusal, write, offer = self._hooks.saving
        if write is None:
            self._note = refusal
            return

        def save(name: str) -> None:
            self._note = write(name)

        self._ask(Question("Save as:", offer), save)

    def _offer_talk(self, me: str) -> None:
        def say(text: str) -> None:
            self._send(SAY, text)
            self._add_talk(me, text)

        if not self._links:
            return
        if self.match.rules.moves(me):
            self._ask(Question("Say:", limit=LONGEST_TALK), say)
        else:
            self._note = "You can talk only on your own turn"

    def _ask(self, question: Question, then: Callable[[str], None]) -> None:
        self._question = question
        self._then = then

    def _pause(self) -> None:
        me = self.me
        if me and self._status.timer:
            self._play(me, PAUSE)

    def _play_mine(self, me: str, move: str) -> None:
        self._run_due = None
        try:
            self._play(me, move)
        except IllegalMove:  # such as steering a paused worm
            return
        self._send(MOVE, move)
        if self.over:
            return
        follow = self._screen.follow(self.match.rules.view(me))
        self._note = follow.note or self._note
        if follow.move:
            self._run_move = follow.move
            self._run_due = self._now + follow.wait

    # What happens by itself.

    def _make_a_due_move(self) -> bool:
        """Whether there was one."""
        for player, link in self._links.items():
            if self._hear(player, link):
                return True
        timer = self._status.timer
        # The clock stands still behind the help. A timer of 0 is a dealer's, who need not wait.
        if self._helping and timer != 0:
            self._tick_due = None
            return False
        return self._run_on() or self._tick(timer) or self._ask_machines()

    def _hear(self, player: str, link: Link) -> bool:
        try:
            message = link.receive()
            if message is None:
                return False
            kind, text = message
            if kind == SAY:
                if self.match.rules.moves(player):
                    self._add_talk(player, text)
            elif text == HINT:
                raise IllegalMove("there are no hints between two people")
            else:
                self._play(player, text)
        except ParlourError as error:
            illegal = isinstance(error, IllegalMove)
            self.farewell = f"{player} sent an illegal move" if illegal else str(error)
            self._play(player, QUIT)
        return True

    def _run_on(self) -> bool:
        me = self.me
        if me is None or self._run_due is None or self._now < self._run_due:
            return False
        self._play_mine(me, self._run_move)
        return True

    def _tick(self, timer: float | None) -> bool:
        if timer is None or self._house is None:
            self._tick_due = None
            return False
        if self._tick_due is None:
            self._tick_due = self._now + timer
        if self._now < self._tick_due:
            return False
        self._play(HOUSE, self._house())
        self._tick_due = self._tick_after(self._tick_due)
        return True

    def _tick_after(self, due: float) -> float | None:
        timer = self._status.timer
        if not timer:
            return None
        # Counting from when the last was due keeps the pace from drifting.
        if due + timer > self._now:
            return due + timer
        # But a host that has fallen behind makes no burst of steps to catch up.
        return self._now + timer

    def _ask_machines(self) -> bool:
        for player, seat in self._machines.items():
            if self.match.rules.moves(player):
                move = seat.thinker.move(self.match, player)
                if move and not self._too_soon_for(seat):
                    self._play(player, move)
                    return True
            elif seat.ponders and not self._advising:
                seat.thinker.ponder(self.match, player)
        self._collect_hint()
        return False

    def _too_soon_for(self, seat: Machine) -> bool:
        return self._now < self._moved_at + seat.pace

    def _collect_hint(self) -> None:
        me, adviser = self.me, self._hooks.adviser
        if self._advising and me and adviser and (move := adviser.move(self.match, me)):
            self._advising = False
            self._note = self._screen.hint(self.match.rules.view(me), move) + " · unranked"

    # What both do.

    def _play(self, player: str, move: str) -> None:
        self.match.play(player, move, int((self._now - self._began) * 1000))
        self._status = self.match.status()
        self._moved_at = self._now
        self._advising = False
        self._note = self._hooks.after_move() or self._note

    def _send(self, kind: str, text: str) -> None:
        for link in self._links.values():
            link.send(kind, text)

    def _add_talk(self, player: str, text: str) -> None:
        self._talk = (*self._talk, f"{player}: {text[:LONGEST_TALK]}")[-_LINES_OF_TALK:]
