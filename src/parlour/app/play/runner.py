"""One game, from its first move to the score store, with its journal kept on the way."""

from collections.abc import Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from parlour.app.play.bot_thread import BotThread
from parlour.app.play.request import Request
from parlour.app.visit import Visit
from parlour.core.controllers import Controller, Here, Machine, Remote
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import HINT, QUIT, Match
from parlour.core.rules import COMPUTER, HOUSE
from parlour.core.session import Hooks, Saving, Session

if TYPE_CHECKING:
    from parlour.store.journal import Journal

_ADVISER_SHARE = 4  # a hint may be asked for while the opponent holds its own memory


class Finished(NamedTuple):
    """A game that has just ended, for its end screen."""

    session: Session
    number: int | None  # in the score store, if it got there
    warnings: list[str]  # those that came up on the way


def play_to_the_end(
    visit: Visit,
    request: Request,
    match: Match,
    journal: "Journal | None" = None,
    note: str = "",
    others: Mapping[str, Controller] | None = None,
) -> Finished:
    """Play a game and store it. A continued one has a `journal`. `others` move for people elsewhere."""
    visit.last_words = []
    earlier = len(visit.warnings)
    runner = _Runner(visit, request.game, match, journal)
    session = runner.play(note, others or {})

    from parlour.app.play.score_entry import enter_score  # the first frame needs no store

    try:
        number = enter_score(visit, request.game, match, runner.journal)
    finally:  # they may leave while the store keeps them waiting
        _write_record_file(visit, request, match)
    # A game that was taken over in the middle says little about the player.
    if not request.first_moves and (learnt := request.game.learn(match)):
        visit.memory.note(request.game.name, learnt)
    return Finished(session, number, visit.warnings[earlier:])


def _write_record_file(visit: Visit, request: Request, match: Match) -> None:
    if request.record_to is not None:
        from parlour.store.saves import write_record

        try:
            write_record(match, visit.profile.locate(request.record_to))
        except ParlourError as error:
            visit.warn(f"The record is not written: {error}.")


def _tag_of(daily: str) -> str:
    if not daily:
        return ""
    from parlour.store.days import today  # no other game's first frame needs it

    return "daily" if daily == today() else f"daily of {daily}"


class _Runner:
    def __init__(self, visit: Visit, game: GameSpec, match: Match, journal: "Journal | None") -> None:
        self.journal = journal
        self._visit = visit
        self._game = game
        self._match = match
        self._has_a_peer = False  # someone plays at another terminal
        self._screen = visit.screen(game, match.setup.options)
        self._screen.sounds &= visit.profile.settings.sound

    def play(self, note: str, others: Mapping[str, Controller]) -> Session:
        """Play until the game is over. If anything else ends it, it is kept for later."""
        visit = self._visit
        self._has_a_peer = any(isinstance(controller, Remote) for controller in others.values())
        try:
            with closing(self._session(others)) as session:
                session.tell(note)
                session.advance(visit.front.now())
                visit.show(session.page())  # the first frame does not wait for the disk
                if warning := self._begin_journal():
                    session.tell(warning)
                visit.show_presence(self._game.name, self.journal.path if self.journal else None)
                visit.run(session)
            visit.show(session.board())  # the last move is seen at once, however long the score store takes
        except BaseException:
            self._keep_for_later()
            raise
        finally:
            visit.show_presence()
        return session

    def _session(self, others: Mapping[str, Controller]) -> Session:
        game, options = self._game, self._match.setup.options
        front, effort = self._visit.front, self._visit.profile.effort
        controllers: dict[str, Controller] = {player: Here() for player in self._match.setup.people}
        controllers |= others
        if game.computer and COMPUTER in self._match.setup.players:
            opponent = BotThread(partial(game.computer, options, effort), front.wake, effort)
            controllers[COMPUTER] = Machine(opponent, ponders=effort.ponders)
        adviser = None
        if game.bot:
            adviser = BotThread(partial(game.bot, options, effort.share(_ADVISER_SHARE)), front.wake, effort)
        hooks = Hooks(
            self._after_move,
            adviser,
            self._saving(),
            self._can_be_kept(),
            game.coach(self._match, effort.share(_ADVISER_SHARE)),
            partial(game.refute, self._match, effort.share(_ADVISER_SHARE)) if game.refute else None,
            _tag_of(self._match.setup.daily),
        )
        return Session(game, self._match, self._screen, controllers, hooks, front.now())

    def _saving(self) -> Saving:
        profile, setup = self._visit.profile, self._match.setup
        if len(setup.people) > 1:
            return Saving("A game between two people cannot be saved")
        if profile.keeps_nothing:
            return Saving("A guest's game is not kept")
        if not profile.may_name_files:
            return Saving("The hall keeps your game: just leave")
        if setup.daily:
            return Saving("A daily challenge cannot be saved. ^C keeps it for later")
        return Saving(write=self._save, default_name=f"~/{self._game.name}.save")

    def _save(self, name: str) -> str:
        from parlour.store.saves import save_game

        try:
            save_game(self._match, self._visit.profile.locate(name))
        except ParlourError as error:
            return f"Not saved: {error}"
        return f"Saved as {name}"

    def _begin_journal(self) -> str:
        """Start the journal, unless the game came with one. Returns a note if the game cannot be kept."""
        from parlour.store.journal import Journal

        if self._match.setup.daily:  # to have seen it is to have begun it
            self._visit.keep_guest()
        try:
            self.journal = self.journal or Journal.begin(self._visit.profile.games, self._match)
        except OSError as error:
            return self._cannot_keep(error)
        return ""

    def _after_move(self) -> str:
        _, player, move = self._match.moves[-1]
        audible = self._screen.sounds and move not in (HINT, QUIT)
        if audible and (tune := self._screen.tune(self._match.rules.view(player))):
            self._visit.front.sound(tune)
        if player != HOUSE:
            self._visit.keep_guest()
        try:
            if self.journal:
                self.journal.keep()
        except OSError as error:
            return self._cannot_keep(error)
        if self._visit.hall:
            self._visit.hall.show_move()
        return ""

    def _cannot_keep(self, error: OSError) -> str:
        profile = self._visit.profile
        cause = profile.explain(f"cannot write in {profile.games}: {error.strerror}")
        warning = f"Unfinished games cannot be kept: {cause}."
        if warning in self._visit.warnings:  # once is enough
            return ""
        self._visit.warn(warning)
        return f"This game cannot be kept: {'the hall has trouble' if self._visit.hall else error.strerror}"

    def _can_be_kept(self) -> bool:
        """In a hall a game at one screen for two is kept too, since a phone leaves it at any slip."""
        may_be_kept = len(self._match.setup.people) == 1 or self._visit.hall is not None
        return may_be_kept and not self._visit.profile.keeps_nothing

    def _keep_for_later(self) -> None:
        if self.journal is None:
            return
        setup = self._match.setup
        # A daily that has been seen has been begun.
        begun = setup.daily or any(move.player != HOUSE for move in self._match.moves)
        if begun and self._can_be_kept():
            self.journal.close()
            self._visit.last_words = ["The game is kept. Parlour's menu offers to continue it."]
        elif self._has_a_peer:  # whoever began the journal knows whether the two may meet again
            self.journal.close()
        else:
            self.journal.delete()
