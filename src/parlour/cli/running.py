"""What commands end in: a visit to the terminal, or something printed."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from parlour.app.visit import Visit
from parlour.core.errors import Interrupted, UsageError
from parlour.core.game import Choices, GameSpec
from parlour.core.pages import Table
from parlour.core.scores import Leaderboard
from parlour.core.text import printable
from parlour.store.profile import Profile

if TYPE_CHECKING:
    from argparse import Namespace

    from parlour.core.record import Record
    from parlour.hall.workers.client import HallClient


def at_terminal(profile: Profile, flow: Callable[[Visit], object], hall: "HallClient | None" = None) -> None:
    from parlour.terminal.driver import Terminal
    from parlour.terminal.front import TerminalFront

    terminal = Terminal(profile.settings.theme, may_suspend=not hall)
    remote = bool(hall) or "SSH_CONNECTION" in os.environ
    front = TerminalFront(terminal, remote, profile.may_name_files)
    visit = Visit(profile, front, hall)
    visit.after_first_page = lambda: _listen_for_notices(visit)
    try:
        visit.show_presence()
        if hall:
            from parlour.app.hall.arrival import show_notice
            from parlour.app.matches import turns

            turns.follow(visit, hall)
            show_notice(visit, hall)
        flow(visit)
    except Interrupted as interruption:
        sys.exit(interruption.exit_status)
    finally:
        front.close()
        with suppress(OSError):  # after a hang-up nobody is there to read it
            say(visit.last_words)
            for warning in visit.warnings:
                complain(warning)


def _listen_for_notices(visit: Visit) -> None:
    from parlour.app import notices  # sockets and threads are slow to load

    notices.listen(visit)


def play(args: "Namespace", game: GameSpec, choices: Choices) -> None:
    from parlour.app.play import series
    from parlour.app.play.request import Request

    request = Request(game, choices, args.seed, args.record)
    args.at_terminal(lambda visit: series.play(visit, request))


def print_scores(profile: Profile, game: GameSpec, leaderboards: Sequence[Leaderboard] = ()) -> None:
    """Print a game's leaderboards, as its own option for scores does."""
    from parlour.app.results import score_tables

    say(score_tables.leaderboards(profile, game, leaderboards or game.leaderboards, complain))


def chosen_record(args: "Namespace", of_game: str = "", to_be_shown: bool = True) -> "Record":
    """The record that FILE or --game names, or else the player's last."""
    from parlour.app.results.dailies import check_no_spoiler
    from parlour.app.results.replay import find_record

    if args.file is not None and args.number is not None:
        raise UsageError("give a FILE or --game, not both")
    profile = args.profile()
    found = find_record(profile, args.file, args.number, of_game, complain)
    if to_be_shown:
        check_no_spoiler(profile, found.game, found.match.setup)
    return found


def say(items: Iterable[str | Table]) -> None:
    from parlour.terminal.look import ascii_locale
    from parlour.terminal.tables import printed

    for line in printed(items, ascii_locale()):
        print(line)
    sys.stdout.flush()


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)
