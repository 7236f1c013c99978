"""The play loop, less the waiting: one match, its clock, and whoever makes each player's moves.

A session does no I/O and reads no clock. Its host goes round three calls until the session is over:

    deadline = session.advance(now)     # makes every move that is due
    page = session.page()               # to be shown until there is an action, or the deadline
    session.act(action, now)
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.core import questions
from parlour.core.controllers import MOVE, NOTE, SAY, Controller, Here, Machine, Peer, Remote, Thinker
from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.game import GameSpec
from parlour.core.keymap import KeyMap
from parlour.core.match import HINT, QUIT, Match
from parlour.core.pace import DEMO_KEYS, IntervalTimer, Pace
from parlour.core.pages import ASK_FIRST, AWAY, Help, Play, Question
from parlour.core.rules import HOUSE, PAUSE
from parlour.core.screen import LINES_OF_TALK, Remarks, Reply, Screen
from parlour.core.slideshow import Slide, Slideshow


class Saving(NamedTuple):
    """What the save key does."""

    refusal: str = "This game cannot be saved to a file"  # said if there is no `write`
    write: Callable[[str], str] | None = None  # saves under a name, and says how that went
    default_name: str = ""


class Hooks(NamedTuple):
    """How a session reaches the world."""

    # Called after each move. What it returns is shown as a note.
    after_move: Callable[[], str] = lambda: ""
    adviser: Thinker | None = None  # gives hints
    saving: Saving = Saving()
    kept: bool = False  # the game can be left now and continued later
    # Given a move that the player is about to make, returns why they should think again, or "".
    warning: Callable[[str], str] = lambda move: ""
    refute: Callable[[str], Sequence[Slide]] | None = None  # shows what follows a move that is warned of
    tag: str = ""  # what kind of game this is, such as "daily"


class Session:
    def __init__(
        self,
        game: GameSpec,
        match: Match,
        screen: Screen[Any],
        controllers: Mapping[str, Controller],
        hooks: Hooks,
        now: float,
    ) -> None:
        """With no controller that is `Here` the session is a demo. A player with none makes no moves."""
        self.game = game
        self.match = match
        self.farewell = ""  # why the person elsewhere went
        self._screen = screen
        self._hooks = hooks
        self._house = game.house(match) if game.house else None
        self.here = [player for player, controller in controllers.items() if isinstance(controller, Here)]
        self._machines = {
            player: controller
            for player, controller in controllers.items()
            if isinstance(controller, Machine)
        }
        self._peers = {
            player: controller.peer
            for player, controller in controllers.items()
            if isinstance(controller, Remote)
        }

        can_hint = game.bot is not None and len(match.setup.people) == 1
        means = {"save": hooks.saving.write, "talk": self._peers, "hint": can_hint}
        self._without = tuple(action for action, there in means.items() if not there)

        self._now = now
        self._status = match.status()  # asked many times for each move
        self._began = now - match.millis / 1000  # a continued game's clock goes on from its last move
        self._moved_at = now
        self._pace = Pace()  # changes only in a demo
        self._house_timer = IntervalTimer()
        self._run_due: float | None = None  # when the next move of the player's run is due
        self._run_move = ""

        self._note = ""
        self._peer_note = ""
        self._talk: tuple[str, ...] = ()
        self._helping = False
        self._advising = False  # a hint has been asked for, and has not come yet
        self._asker = questions.Asker()
        self._doubted = ""  # the move that was last warned of
        self._refutation: Slideshow | None = None  # while it is shown, the warning's question waits
        if match.moves and self.here:
            self._pause()

    @property
    def over(self) -> bool:
        return bool(self._status.ending)

    @property
    def me(self) -> str | None:
        """The player at this front end; of two, the one to move. None in a demo."""
        if len(self.here) > 1:
            for player in self.here:
                if self.match.rules.moves(player):
                    return player
        return self.here[0] if self.here else None

    def page(self) -> Play | Help:
        if self._refutation:
            return self._refutation.page()
        if not self._helping or self.over:
            return self.board()
        keys = self._keys.help(self._without + self._screen.without)
        return Help(self.game.title, self._screen.about, keys, self._screen.legend)

    def board(self) -> Play:
        me, over = self.me, self.over
        abandoned = self.match.quitter is not None
        remarks = Remarks(
            note="" if over else self._note or self._peer_note,
            caption="" if me or over else f"Demo {self._pace}",
            caption_keys="Space pause · Up Down speed · q leave",
            talk=self._talk,
            abandoned=abandoned,
            tag=self._hooks.tag,
        )
        view = self.match.rules.view(None if abandoned else me)
        if abandoned and me and self.game.reveal:
            view = self.game.reveal(self.match)
        return Play(
            self._screen,
            view,
            self._keys,
            remarks,
            onlooker=me is None,
            kept=self._hooks.kept,
            is_running=bool(me and self._status.timer) and not self._held,
            question=None if over else self._asker.question,
            without=self._without,
        )

    def advance(self, now: float) -> float | None:
        """Make every move that is due. Return when the next will be, unless that depends on someone."""
        self._now = now
        while not self.over and self._make_a_due_move():
            pass
        if self._held:
            return None
        dues = [due for due in (self._house_timer.due, self._run_due) if due is not None]
        for controller in self._machines.values():
            if now < self._ready_at(controller):
                dues.append(self._ready_at(controller))
        return min(dues, default=None)

    def act(self, action: str, now: float) -> None:
        self._now = now
        if not action or self.over:
            return
        if action == AWAY:
            self._pause()
        elif self._refutation:
            self._refutation.act(action, now)
            if self._refutation.over:
                self._refutation = None
        elif self._asker.question and action == questions.SEE_WHY.action and self._hooks.refute:
            self._refutation = Slideshow(self._screen, self._hooks.refute(self._doubted))
        elif self._asker.question:
            self._asker.answer(action)
        elif self._helping:
            self._helping = False
        else:
            self._note = ""
            self._dispatch(action)

    def tell(self, note: str) -> None:
        self._note = note

    def close(self) -> None:
        """Stop the machines' thinking."""
        for controller in self._machines.values():
            controller.thinker.stop()

    @property
    def _keys(self) -> KeyMap:
        return self._screen.keys if self.here else DEMO_KEYS

    @property
    def _held(self) -> bool:
        """Whether the clock and the machines stand still, for the help, a question or a pause."""
        return self._helping or self._asker.question is not None or self._pace.paused

    # What the person here does.

    def _dispatch(self, action: str) -> None:
        verb, _, rest = action.partition(" ")
        me = self.me
        if verb == "help":
            self._helping = True
        elif me is None and verb == "quit":
            self._play(self.match.setup.players[0], QUIT)
        elif me is None:
            self._pace.act(verb)
        elif verb == ASK_FIRST:
            self._ask_first(me, rest)
        elif verb == "quit":
            self._quit(me)
        elif self._run_due is not None:
            pass  # a run is not to be steered
        elif verb == "hint":
            self._ask_for_hint(me)
        elif verb == "save":
            self._offer_save()
        elif verb == "talk":
            self._offer_talk(me)
        else:
            self._try(me, self._screen.act(self.match.rules.view(me), verb, rest))

    def _try(self, me: str, reply: Reply) -> None:
        self._note = reply.note
        if not reply.move:
            return
        if reply.assists:
            self._once_help_is_accepted(lambda: self._play_mine(me, reply.move))
        elif warning := self._hooks.warning(reply.move):
            self._doubted = reply.move
            question = questions.before_a_mistake(warning, can_show_why=self._hooks.refute is not None)
            self._asker.confirm(question, lambda: self._play_mine(me, reply.move))
        else:
            self._play_mine(me, reply.move)

    def _quit(self, me: str, is_sure: bool = True) -> None:
        begun = any(move.player != HOUSE for move in self.match.moves)
        # A daily, or a game with someone, cannot be begun again, so even an untouched one is worth asking.
        if self.match.setup.daily or self._peers or (begun and not (self._screen.quits_at_once and is_sure)):
            question = questions.before_quitting(self._hooks.kept, bool(self.match.setup.daily))
            self._asker.confirm(question, lambda: self._play_mine(me, QUIT))
        else:
            self._play_mine(me, QUIT)

    def _ask_first(self, me: str, action: str) -> None:
        self._pause()
        if action == "quit":
            self._quit(me, is_sure=False)
        else:
            question = questions.before_an_action(self._screen.asks_first[action])
            self._asker.confirm(question, lambda: self._dispatch(action))

    def _once_help_is_accepted(self, help_out: Callable[[], None]) -> None:
        setup = self.match.setup
        at_stake = setup.daily or not setup.unranked
        if at_stake and not self._status.assisted:
            self._asker.confirm(questions.before_help(daily=bool(setup.daily)), help_out)
        else:
            help_out()

    def _ask_for_hint(self, me: str) -> None:
        moves = self.match.rules.moves(me)
        if len(self.match.setup.people) > 1:
            self._note = "There are no hints between two people"
        elif len(moves) == 1:  # that is no help, so it costs no rank
            self._note = self._screen.hint(self.match.rules.view(me), moves[0])
        elif moves and self._hooks.adviser:
            self._once_help_is_accepted(lambda: self._start_hint(me))

    def _start_hint(self, me: str) -> None:
        if not self._status.assisted:
            self._play(me, HINT)
        self.close()  # the adviser gets the processor to itself
        self._advising = True
        self._note = "Thinking..."

    def _offer_save(self) -> None:
        refusal, write, default_name = self._hooks.saving
        if write is None:
            self._note = refusal
        else:
            question = Question("Save as:", default_name, names_a_file=True)
            self._asker.ask(question, lambda name: self.tell(write(name)))

    def _offer_talk(self, me: str) -> None:
        def say(text: str) -> None:
            self._send(SAY, text)
            self._add_talk(me, text)

        if not self._peers:
            return
        if self.match.rules.moves(me):
            self._asker.ask(questions.WHAT_TO_SAY, say)
        else:
            self._note = "You can talk only on your own turn"

    def _pause(self) -> None:
        me = self.me
        if me is None:
            self._pace.paused = True  # so that no machine thinks for an empty room
        elif self._status.timer:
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
        """Make one move that is due, or take one peer's message. Return False if there was none."""
        for player, peer in self._peers.items():
            if self._receive_from(player, peer):
                return True
        timer = self._status.timer
        if self._held and timer != 0:  # a timer of 0 is a dealer's, who need not wait
            self._house_timer.stop()
            return False
        return self._continue_run() or self._tick(timer) or self._ask_machines()

    def _receive_from(self, player: str, peer: Peer) -> bool:
        try:
            message = peer.receive()
            if message is None:
                return False
            kind, text = message
            if kind == NOTE:
                self._peer_note = text
            elif kind == SAY:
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

    def _continue_run(self) -> bool:
        me = self.me
        if me is None or self._run_due is None or self._now < self._run_due:
            return False
        self._play_mine(me, self._run_move)
        return True

    def _tick(self, timer: float | None) -> bool:
        if timer is None or self._house is None:
            self._house_timer.stop()
            return False
        if not self._house_timer.is_due(self._now, self._pace.scale(timer)):
            return False
        self._play(HOUSE, self._house())
        if self._status.timer:
            self._house_timer.next(self._now, self._pace.scale(self._status.timer))
        else:
            self._house_timer.stop()
        return True

    def _ask_machines(self) -> bool:
        for player, controller in self._machines.items():
            if self.match.rules.moves(player):
                move = controller.thinker.move(self.match, player)
                if move and self._now >= self._ready_at(controller):
                    self._play(player, move)
                    return True
            elif controller.ponders and not self._advising:
                controller.thinker.ponder(self.match, player)
        self._collect_hint()
        return False

    def _ready_at(self, controller: Machine) -> float:
        return self._moved_at + self._pace.scale(controller.pace)

    def _collect_hint(self) -> None:
        me, adviser = self.me, self._hooks.adviser
        if self._advising and me and adviser and (move := adviser.move(self.match, me)):
            self._advising = False
            self._note = self._screen.hint(self.match.rules.view(me), move)

    # Shared by the person's moves and the automatic ones.

    def _play(self, player: str, move: str) -> None:
        self.match.play(player, move, int((self._now - self._began) * 1000))
        self._status = self.match.status()
        self._moved_at = self._now
        self._advising = False
        if player != HOUSE and player not in self.here:
            self._note = ""  # the note was about the position before this move
        self._note = self._hooks.after_move() or self._note

    def _send(self, kind: str, text: str) -> None:
        for peer in self._peers.values():
            peer.send(kind, text)

    def _add_talk(self, player: str, text: str) -> None:
        self._talk = (*self._talk, f"{player}: {text[: questions.LONGEST_TALK]}")[-LINES_OF_TALK:]
