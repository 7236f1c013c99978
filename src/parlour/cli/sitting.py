"""One player at one terminal, from the first frame to the last line printed."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.cli.home import home_of
from parlour.core.errors import ParlourError
from parlour.core.screen import Tune
from parlour.core.text import printable
from parlour.duel import people
from parlour.terminal.driver import Interrupted, Terminal

if TYPE_CHECKING:
    from parlour.terminal.sound import Speaker


class Sitting:
    def __init__(self, args: argparse.Namespace) -> None:
        self.home = home_of(args)
        self.terminal = Terminal(self.home.settings.theme, may_suspend=not self.home.hall)
        self.parting: list[str] = []  # printed once the terminal is restored
        self.warnings: list[str] = []
        self._speaker: Speaker | None = None

    def __enter__(self) -> "Sitting":
        self.show_presence()
        self.terminal.open()
        self.terminal.chores.append(self._settle_in)
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        self.terminal.close()
        if self._speaker:
            self._speaker.close()
        with suppress(OSError):  # after a hang-up nobody is there to read it
            for line in self.parting:
                print(printable(line), flush=True)
            for line in self.warnings:
                print(printable(line), file=sys.stderr)
        if isinstance(failure, Interrupted):
            sys.exit(128 + failure.args[0])

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def show_presence(self, game: str = "", journal: Path | None = None) -> None:
        """Let the others in a hall see what this visitor is playing, if anything."""
        if self.home.hall:
            from parlour.hall import presence

            presence.show(self.home.hall, self.home.player, game, journal)

    def sound(self, tune: Tune) -> None:
        if self._speaker:
            self._speaker.play(*tune)

    def switch_sound_on(self) -> None:
        if self._speaker is None:
            from parlour.terminal.sound import Speaker

            self._speaker = Speaker(
                self.terminal.bell, remote=bool(self.home.hall) or "SSH_CONNECTION" in os.environ
            )

    def _settle_in(self) -> None:
        if people.SUPPORTED:
            from parlour.duel import doorbell

            with suppress(ParlourError):  # an account with no name cannot be invited
                doorbell.listen(self.home.person(self.home.player), self._announce)

    def _announce(self, name: str) -> None:
        how = f"To accept, type: dots 2 {name}"
        if self.home.hall:
            how = "See Challenge in the menu; ^C keeps a game"
        self.terminal.announce(f"{name} invites you to dots. {how}")
