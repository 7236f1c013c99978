"""The play loop: one match at one terminal, with its clock, its bots and perhaps a person elsewhere."""

import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.frame import Frame
from parlour.core.game import Effort, Game
from parlour.core.match import HINT, QUIT, Match
from parlour.core.rules import HOUSE, PAUSE, Bot
from parlour.core.screen import Tune
from parlour.terminal.dialogs import Prompt, draw_help, fits
from parlour.terminal.driver import RESUMED, Terminal
from parlour.terminal.thinker import Thinker

LONGEST_TALK = 120


class Peer(Protocol):
    """A person at another terminal. Their link wakes ours when something arrives."""

    name: str

    def receive(self) -> tuple[str, str] | None:
        """The next ("move", text) or ("say", text). Raises ParlourError once they have gone."""

    def send(self, kind: str, text: str) -> None: ...


class Table:
    """Set the attributes that the game needs, then `play`. Players with no bot or peer share the keyboard."""

    def __init__(self, terminal: Terminal, game: Game, match: Match, effort: Effort) -> None:
        self.terminal, self.game, self.match = terminal, game, match
        self.screen = game.screen(match.setup.options)
        self.bots: Mapping[str, Callable[[], Bot]] = {}
        self.demo = False  # nobody at the keyboard plays
        self.pace = 0.2  # seconds that a bot's move takes at least, so that the eye can follow
        self.peer: Peer | None = None
        self.keep: Callable[[], None] = lambda: None  # called after each move
        self.sound: Callable[[Tune], None] = lambda tune: None
        self.save: Callable[[str], str] | None = None  # writes the named file and says so
        self.save_offer = ""
        self.why_no_save = "This game cannot be saved to a file"
        self.farewell = ""  # why the peer went

        self._house = game.house(match) if game.house else None
        self._began = time.monotonic() - match.millis / 1000
        self._tick_due: float | None = None
        self._follow_up: tuple[float, str] | None = None  # when, and what
        self._thinkers: dict[str, Thinker] = {}
        # A hint may be asked for while the opponent holds its own share of memory.
        modest = effort._replace(megabytes=effort.megabytes // 4)
        self._adviser = Thinker(lambda: game.bot(match.setup.options, modest), terminal.wake)
        self._ponders = effort.ponders
        self._advising = self._helping = False
        self._prompt: tuple[Prompt, Callable[[str], None]] | None = None

    @property
    def me(self) -> str | None:
        """The player at the keyboard; of two, the one to move. None in a demo."""
        here = self._here
        if len(here) > 1:
            return next((player for player in here if self.match.rules.moves(player)), here[0])
        return here[0] if here else None

    @cached_property
    def _here(self) -> list[str]:
        others = {*self.bots, self.peer.name if self.peer else None}
        return [] if self.demo else [player for player in self.match.setup.players if player not in others]

    def play(self) -> None:
        """Return when the match is over."""
        self._thinkers = {player: Thinker(bot, self.terminal.wake) for player, bot in self.bots.items()}
        try:
            self._pause(self.match.moves != [])
            while not self.match.status().ending:
                if not self._move_without_key():
                    self._take_key()
            self._prompt, self._helping = None, False
            self._paint()  # the last move is seen at once, however long the score store takes
        finally:
            for thinker in self._thinkers.values():
                thinker.stop()

    def draw(self, frame: Frame) -> bool:
        """Whether the game fits the frame."""
        self.screen.abandoned = self.match.quitter is not None
        view = self.match.rules.view(None if self.screen.abandoned else self.me)
        keys = [("^C", "leave it for later")] if self.me and len(self.match.setup.people) == 1 else []
        if not fits(frame, self.screen.needs(view), *keys):
            return False
        self.screen.draw(view, frame)
        return True

    def _move_without_key(self) -> bool:
        """Make one move that is due from the house, a run of steps, a bot or the peer."""
        if self.peer and self._hear(self.peer):
            return True
        view, timer, now = self.match.rules.view(self.me), self.match.status().timer, time.monotonic()
        cramped = not self.terminal.size.holds(self.screen.needs(view))
        if timer != 0 and (cramped or self._helping):
            self._pause(cramped)
            self._tick_due = None
            return False
        if self._follow_up and now >= self._follow_up[0]:
            self._play_mine(self._follow_up[1])
            return True
        if timer is None:
            self._tick_due = None
        elif self._house:
            self._tick_due = self._tick_due or now + timer
            if now >= self._tick_due:
                # The pace does not drift; but a host that is late makes no burst to catch up.
                due = self._tick_due
                self._play(HOUSE, self._house())
                after = self.match.status().timer
                self._tick_due = None if not after else due + after if due + after > now else now + after
                return not after
        return self._ask_bots()

    def _ask_bots(self) -> bool:
        for player, thinker in self._thinkers.items():
            if not self.match.rules.moves(player):
                if self._ponders and self.me and not self._advising:
                    thinker.ponder(self.match, player)
            elif move := thinker.move(self.match, player, self.pace):
                self._play(player, move)
                return True
        if self._advising and self.me and (move := self._adviser.move(self.match, self.me)):
            self._advising = False
            self.screen.show_hint(self.match.rules.view(self.me), move)
            self.screen.note += " · unranked"
        return False

    def _hear(self, peer: Peer) -> bool:
        try:
            message = peer.receive()
            if message is None:
                return False
            kind, text = message
            if kind == "say":
                if self.match.rules.moves(peer.name):
                    self._say(peer.name, text)
            elif text == HINT:
                raise IllegalMove("there are no hints between two people")
            else:
                self._play(peer.name, text)
        except ParlourError as error:
            self.farewell = (
                f"{peer.name} sent an illegal move" if isinstance(error, IllegalMove) else str(error)
            )
            self._play(peer.name, QUIT)
        return True

    def _take_key(self) -> None:
        if not self.terminal.has_keys:
            self._paint()
        dues = [due for due in (self._tick_due, self._follow_up and self._follow_up[0]) if due]
        key = self.terminal.key(max(min(dues) - time.monotonic(), 0) if dues else None)
        if key == RESUMED:
            self._pause()
        elif key and self._prompt:
            prompt, then = self._prompt
            prompt.press(key)
            if prompt.done:
                self._prompt = None
                if prompt.text.strip() and not prompt.cancelled:
                    then(prompt.text.strip())
        elif key and self._helping:
            self._helping = False
        elif key:
            self._press(key)

    def _paint(self) -> None:
        frame = self.terminal.frame()
        if self._helping:
            draw_help(frame, self.game.title, self.screen.about, self.screen.bindings)
        elif self.draw(frame) and self._prompt:
            self._prompt[0].draw(frame, frame.page.rows - 1)
        self.terminal.paint(frame)

    def _press(self, key: str) -> None:
        me, action = self.me, self.screen.action(key)
        view = self.match.rules.view(me)
        self.screen.note = ""
        if action == "redraw":
            self.terminal.redraw()
        elif action == "help":
            self._helping = True
        elif me is None:
            if action == "quit" or key in ("q", "Esc"):
                self._play(self.match.setup.players[0], QUIT)
        elif action == "quit":
            self._play_mine(QUIT)
        elif self._follow_up or not self.terminal.size.holds(self.screen.needs(view)):
            pass
        elif action == "hint":
            self._hint(me)
        elif action == "save":
            self._offer_save()
        elif action == "talk":
            self._offer_talk(me)
        elif move := self.screen.press(view, action, key):
            self._play_mine(move)

    def _hint(self, me: str) -> None:
        if len(self.match.setup.people) > 1:
            self.screen.note = "There are no hints between two people"
        elif len(moves := self.match.rules.moves(me)) == 1:  # no help, so it costs no rank
            self.screen.show_hint(self.match.rules.view(me), moves[0])
        elif moves:
            if not self.match.status().assisted:
                self._play(me, HINT)
            for thinker in self._thinkers.values():
                thinker.stop()
            self._advising = True
            self.screen.note = "Thinking..."

    def _offer_save(self) -> None:
        save = self.save
        if save is None:
            self.screen.note = self.why_no_save
        else:
            self._prompt = (
                Prompt("Save as:", self.save_offer),
                lambda name: setattr(self.screen, "note", save(name)),
            )

    def _offer_talk(self, me: str) -> None:
        peer = self.peer
        if peer is None:
            return
        if not self.match.rules.moves(me):
            self.screen.note = "You can talk only on your own turn"
            return

        def say(text: str) -> None:
            peer.send("say", text)
            self._say(me, text)

        self._prompt = Prompt("Say:", limit=LONGEST_TALK), say

    def _say(self, name: str, text: str) -> None:
        self.screen.talk = (*self.screen.talk[-1:], f"{name}: {text[:LONGEST_TALK]}")

    def _pause(self, wanted: bool = True) -> None:
        if wanted and self.me and self.match.status().timer:
            self._play(self.me, PAUSE)

    def _play_mine(self, move: str) -> None:
        me = self.me
        assert me is not None
        try:
            self._play(me, move)
        except IllegalMove:
            return
        if self.peer:
            self.peer.send("move", move)
        follow = None if self.match.status().ending else self.screen.follow(self.match.rules.view(me))
        self._follow_up = follow and (time.monotonic() + follow[0], follow[1])

    def _play(self, player: str, move: str) -> None:
        self.match.play(player, move, int((time.monotonic() - self._began) * 1000))
        self._advising = False
        self.keep()
        if move not in (HINT, QUIT) and (tune := self.screen.tune(self.match.rules.view(player))):
            self.sound(tune)
