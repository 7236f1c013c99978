"""Dots between two people at two terminals: users of a machine, or visitors to a hall."""

import time
from contextlib import closing
from pathlib import Path

from parlour.cli.dots import Plan, initials, read_field
from parlour.cli.home import Home
from parlour.cli.playing import Series, new_setup
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError, UsageError
from parlour.core.match import Match
from parlour.duel import doorbell, notice
from parlour.duel.link import Link
from parlour.duel.meeting import Meeting
from parlour.games.dots.game import GAME
from parlour.games.dots.screen import size_for
from parlour.hall import presence
from parlour.hall.names import is_name
from parlour.terminal.dialogs import draw_text, require
from parlour.terminal.menu import Entry, Menu
from parlour.terminal.table import Table

_REPEAT = 30  # seconds between notices
_LOOK_EVERY = 0.05
_USUAL = Plan()
_PROTOCOL = f"1.{GAME.version}"  # of the messages, and of the rules


class Challenge:
    def __init__(self, home: Home, login: str, tty: str | None = None) -> None:
        if home.hall and (tty or not is_name(login := login.lower())):
            raise ParlourError("in the hall, give a visitor's name and nothing more")
        self._me, self._them = home.person(home.player), home.person(login)
        self._tty = notice.find_terminal(self._them, tty) if tty else None

    def play(self, sitting: Sitting, plan: Plan, record_to: Path | None = None) -> None:
        require(sitting.terminal, size_for(plan.length, plan.width))
        with closing(Meeting(self._me, self._them)) as meeting:
            sitting.show_presence(presence.INVITING + self._them.name)
            link = self._wait(sitting, meeting)
            sitting.show_presence()
            if link is None:
                return
            with closing(link):
                plan = plan._replace(initial=plan.initial_at(sitting.home))
                theirs = self._greet(sitting, link, plan)
                if theirs is None:
                    return
                sitting.terminal.announce("")
                first, second = (plan, theirs) if meeting.inviting else (theirs, plan)
                require(sitting.terminal, size_for(first.length, first.width))
                names = [self._me.name, self._them.name][:: 1 if meeting.inviting else -1]
                if names[0] == names[1]:
                    names[1] += " (2)"
                link.name = names[meeting.inviting]
                options = {
                    "rows": first.length, "cols": first.width, "remote": True,
                    "initials": initials(first.initial, second.initial),
                }  # fmt: skip
                match = Match(GAME.rules, new_setup(sitting, GAME, options, players=tuple(names)))
                table = Table(sitting.terminal, GAME, match, sitting.home.effort)
                table.peer = link
                Series(sitting, GAME, record_to).play_one(match, table=table)

    def _wait(self, sitting: Sitting, meeting: Meeting) -> Link | None:
        """None if the inviter gives up."""
        due, text = 0.0, ""
        while (connection := meeting.connection()) is None:
            if time.monotonic() >= due:
                self._show(sitting, f"Inviting {self._them.name} to dots...")
                due, text = time.monotonic() + _REPEAT, self._invite()
            if not self._show(sitting, text, _LOOK_EVERY):
                return None
        return Link(connection, self._them.name, sitting.terminal.wake)

    def _invite(self) -> str:
        """Send the notice, and say how that went."""
        me, them = self._me, self._them
        reply = f"dots 2 {me.name}"
        text = f"Message from Parlour: {me.name} invites you to dots. To accept, type: {reply}"
        written = not them.hall and notice.notify(them, text, self._tty)
        if doorbell.ring(me, them) or written:
            how = "" if them.hall else f"\nThey accept with: {reply}"
            return f"Waiting for {them.name}, who gets a notice every {_REPEAT} seconds.{how}"
        if them.hall and them == me:
            return "You are inviting yourself. Accept from another terminal.\nStill waiting."
        if them.hall:
            return f"{them.name} is not in the hall just now.\nStill waiting."
        return f"No terminal of {them.name} could be reached. Ask them to type:\n\n{reply}\n\nStill waiting."

    def _greet(self, sitting: Sitting, link: Link, plan: Plan) -> Plan | None:
        """Exchange boards and initials."""
        link.send("hello", f"{_PROTOCOL} {plan.length} {plan.width} {plan.initial}")
        while (message := link.receive()) is None:
            if not self._show(sitting, f"Waiting for {link.name} to answer.", _LOOK_EVERY):
                return None
        protocol, *fields = message[1].split(" ")
        if protocol != _PROTOCOL or len(fields) != 3:
            raise ParlourError(f"{link.name} has a version of Parlour that cannot play with this one")
        try:
            length, width, initial = map(read_field, ("length", "width", "initial"), fields)
        except UsageError as error:
            raise ParlourError(f"{link.name} sent a game that cannot be played: {error}") from None
        return Plan(int(length), int(width), initial=str(initial))

    def _show(self, sitting: Sitting, text: str, seconds: float = 0) -> bool:
        """Whether the player is willing to wait on."""
        frame = sitting.terminal.frame()
        draw_text(frame, text, ("q", "stop waiting"))
        sitting.terminal.paint(frame)
        return not seconds or sitting.terminal.key(seconds) not in ("q", "Q", "Esc")


def choose(sitting: Sitting, plan: Plan = _USUAL) -> None:
    """Challenge someone in the hall, or accept their challenge."""
    hall = sitting.home.hall
    assert hall is not None

    def entries() -> list[Entry]:
        me = sitting.home.player
        others = [visitor for visitor in presence.visitors(hall) if visitor.name != me]
        doing = {visitor.name: visitor.activity for visitor in others}
        keen = {visitor.name for visitor in others if visitor.doing == presence.INVITING + me}
        names = sorted(doing, key=lambda name: (name not in keen, name))
        return [Entry("", name, "challenges you!" if name in keen else doing[name]) for name in names]

    menu = Menu(sitting.terminal, "Whom do you want to play at dots?", empty="Nobody else is here")
    menu.refresh = presence.REFRESH
    if chosen := menu.choose(entries):
        Challenge(sitting.home, chosen.entry.label).play(sitting, plan)
