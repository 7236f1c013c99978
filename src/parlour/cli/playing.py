"""Playing games at a sitting: new ones and kept ones, from the first move to the score."""

import argparse
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from parlour.cli.filing import file_game
from parlour.cli.parser import command, parse
from parlour.cli.records import save_game
from parlour.cli.sitting import Sitting
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import QUIT, Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, HOUSE, Options, Setup
from parlour.store.files import write_text
from parlour.store.journal import Journal
from parlour.terminal.dialogs import require
from parlour.terminal.ending import AGAIN, SCORES, Ending, show_ending
from parlour.terminal.table import Table

_SEEDED = "started with --seed"
_BREATHER = 3  # seconds between games that follow each other by themselves


def new_setup(
    sitting: Sitting, game: Game, options: Options, seed: str | None = None, unranked: str = "",
    players: tuple[str, ...] = (),
) -> Setup:  # fmt: skip
    if sitting.home.guest:
        unranked = "you are a guest"
    elif seed is not None:
        unranked = _SEEDED
    players = players or (sitting.home.player,)
    seed = os.urandom(12).hex() if seed is None else seed
    return Setup(game.name, game.version, seed, players, options, int(time.time()), unranked)


def record_path(args: argparse.Namespace) -> Path | None:
    """Where `--record` points, checked now so that a game is not played in vain."""
    if args.record is None:
        return None
    path = Path(args.record)
    # A file is replaced by way of its folder; a device or a pipe is written as it is.
    places = [path, path.resolve().parent] if path.is_file() else [path if path.exists() else path.parent]
    if path.is_dir() or not all(os.access(place, os.W_OK) for place in places):
        raise ParlourError(f"cannot write the record to {path}: it is not a file in a writable folder")
    return path


class Series:
    """Games of one kind, for as long as the player asks for another."""

    def __init__(
        self, sitting: Sitting, game: Game, record_to: Path | None = None, endless: bool = False
    ) -> None:
        self.sitting, self.game = sitting, game
        self.note = ""  # for the first screen
        self._record_to, self._endless = record_to, endless

    def play(self, fresh: Callable[[], Setup]) -> None:
        """New games, each set up for the terminal as it then is."""
        setup = fresh()
        self._check_fits(setup)
        while self.play_one(Match(self.game.rules, setup)):
            setup = _after(setup, fresh())

    def restore(self, saved: record.Record) -> None:
        """Go on with a game from a saved file."""
        self._check_fits(saved.match.setup)
        if saved.torn:
            self.note = "The save is damaged: this is as far as it goes"
            self.sitting.warn(f"The save is damaged: it is cut short in line {saved.lines + 1}.")
        # A copy of a daily challenge is not the first attempt.
        saved.match.setup = saved.match.setup._replace(daily="")
        self.resume(saved.match)

    def resume(self, match: Match, journal: Journal | None = None) -> None:
        """Go on with a game, and then with others like it."""
        while self.play_one(match, journal):
            before = match.setup
            if before.unranked:  # for a reason that belongs to the start of that game, not to this one
                args = parse(self.game.name)
                args.bare = False
                command(self.game.name).play(self.sitting, args)
                return
            fresh = new_setup(self.sitting, self.game, before.options, players=before.players)
            match, journal = Match(self.game.rules, fresh), None

    def play_one(self, match: Match, journal: Journal | None = None, table: Table | None = None) -> bool:
        """Play a game to its end screen, and say whether another is wanted."""
        sitting = self.sitting
        sitting.parting, earlier = [], len(sitting.warnings)
        try:
            table = table or Table(sitting.terminal, self.game, match, sitting.home.effort)
            table.screen.note, self.note = self.note, ""
            journal = journal or self._begin_journal(table)
            self._arrange(table, journal)
            table.play()
        except BaseException:
            self._put_by(match, journal)
            raise
        finally:
            sitting.show_presence()
        number = file_game(sitting.home, self.game, match, journal, sitting.warn)
        if self._record_to:
            self._write_record(match, self._record_to)
        return self._end(table, number, sitting.warnings[earlier:])

    def _check_fits(self, setup: Setup) -> None:
        view = self.game.rules(setup).view(None)
        require(self.sitting.terminal, self.game.screen(setup.options).needs(view))

    def _begin_journal(self, table: Table) -> Journal | None:
        try:
            return Journal.begin(self.sitting.home.games, table.match)
        except OSError as error:
            self._cannot_keep(table, error)
            return None

    def _arrange(self, table: Table, journal: Journal | None) -> None:
        sitting, setup = self.sitting, table.match.setup
        sitting.show_presence(self.game.name, journal.path if journal else None)
        if journal:
            table.keep = partial(self._keep, table, journal)
        if self.game.computer and COMPUTER in setup.players:
            table.bots = {COMPUTER: partial(self.game.computer, setup.options, sitting.home.effort)}
        if table.screen.sounds and sitting.home.settings.sound:
            sitting.terminal.chores.append(sitting.switch_sound_on)
            table.sound = sitting.sound
        if len(setup.people) > 1:
            table.why_no_save = "A game between two people cannot be saved"
        elif sitting.home.hall:
            table.why_no_save = (
                "A guest's game is not kept" if sitting.home.guest else "The hall keeps your game: just leave"
            )
        elif setup.daily:
            table.why_no_save = "A daily challenge cannot be saved. ^C keeps it for later"
        else:
            table.save = partial(save_game, table.match)
            table.save_offer = f"~/{self.game.name}.save"

    def _keep(self, table: Table, journal: Journal) -> None:
        try:
            journal.keep()
        except OSError as error:
            self._cannot_keep(table, error)

    def _cannot_keep(self, table: Table, error: OSError) -> None:
        warning = f"Unfinished games cannot be kept in {self.sitting.home.games}: {error.strerror}."
        if warning not in self.sitting.warnings:
            table.screen.note = f"This game cannot be kept: {error.strerror}"
            self.sitting.warn(warning)

    def _put_by(self, match: Match, journal: Journal | None) -> None:
        if journal is None:
            return
        begun = match.setup.daily or any(move.player != HOUSE for move in match.moves)
        if begun and len(match.setup.people) == 1 and not self.sitting.home.guest:
            journal.close()
            self.sitting.parting = ["The game is kept. Parlour's menu offers to continue it."]
        else:
            journal.delete()

    def _write_record(self, match: Match, path: Path) -> None:
        try:
            write_text(path, record.dump(match))
        except ParlourError as error:
            self.sitting.warn(f"The record is not written: {error}.")

    def _end(self, table: Table, number: int | None, warnings: list[str]) -> bool:
        from parlour.cli import daily, scores

        sitting, match = self.sitting, table.match
        result = self.game.result(match, match.setup.people[0])
        two = len(match.setup.people) > 1
        remarks = [f"Not ranked: {match.unranked}."] if match.unranked and not two else []
        tables = []
        if match.setup.daily:
            remarks = ["This is your result in today's challenge."]
        elif not two and (number or sitting.home.guest):  # a store that has just failed is not tried again
            with suppress(ParlourError):
                tables = [(board, sitting.home.scores().table(self.game, board)) for board in result.boards]
        ending = Ending(_headline(table, result.summary), remarks + warnings, tables, number)
        sitting.parting = [ending.headline, *remarks, *scores.printed(self.game, tables)]
        if self._endless and match.quitter:
            return False
        again = "" if table.peer else "share" if match.setup.daily else "play again"
        while (choice := show_ending(table, ending, again, _BREATHER if self._endless else None)) == SCORES:
            scores.browse(sitting, (result.boards or self.game.boards)[0])
        if match.setup.daily:
            daily.share(sitting, self.game, match, show=choice == AGAIN)
            return False
        return choice == AGAIN


def _after(before: Setup, fresh: Setup) -> Setup:
    """The game after a seeded one differs from it, and is still the same for everyone."""
    if before.unranked != _SEEDED:
        return fresh
    return fresh._replace(seed=f"{Rng(before.seed, 'next game').below(2**60):x}")


def _headline(table: Table, summary: str) -> str:
    match = table.match
    status = match.status()
    if len(match.setup.people) == 1:
        return (
            f"{'Game over' if status.ending in (QUIT, 'finished') else status.ending.capitalize()}: {summary}"
        )
    scores = ", ".join(f"{player} {score}" for player, score in status.scores.items())
    winners = [player for player, score in status.scores.items() if score == max(status.scores.values())]
    if match.quitter:
        return f"{table.farewell or match.quitter + ' has left'}: {scores}"
    return f"{winners[0]} wins: {scores}" if len(winners) == 1 else f"A draw: {scores}"
