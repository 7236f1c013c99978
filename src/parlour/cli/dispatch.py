"""From the words of a command line to their command, and from its failure to an exit status."""

import io
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from parlour.app.visit import Visit
from parlour.cli.running import at_terminal, complain, say
from parlour.core.errors import Interrupted, ParlourError, UsageError
from parlour.games import CATALOGUE, NAMES, PROGRAMS, load
from parlour.store.lock_waiter import LockWaiter
from parlour.store.profile import Profile, own_profile

if TYPE_CHECKING:
    from parlour.hall.workers.client import HallClient

_SIGINT = 2


def dispatch(program: str, words: list[str], hall: "HallClient | None" = None) -> NoReturn:
    """Run a command line and exit. `words` begin with the command, if any. A failure is told in a line."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115 (it lasts as long as the process)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        _run_within_memory(program, words, hall)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except KeyboardInterrupt:
        sys.exit(Interrupted(_SIGINT).exit_status)
    except (ParlourError, OSError) as error:
        with suppress(OSError):  # the failure may be that the terminal has gone
            complain(f"{program}: {error}")
        # The hall refuses whatever it refuses with status 1.
        sys.exit(2 if isinstance(error, UsageError) and not hall else 1)
    sys.exit(0)


def _run_within_memory(program: str, words: list[str], hall: "HallClient | None") -> None:
    with suppress(MemoryError):
        _run(program, words, hall)
        return
    # Only out here has the failure let go of what filled the memory.
    raise ParlourError("out of memory: this needs more than the machine, or a limit on this process, allows")


@cache
def _mention_wait(path: Path) -> bool:
    """Say once that a store is locked, for commands that print. A visit shows a page instead."""
    complain(f"Waiting for {path}, which another program has locked. ^C leaves.")
    return True


def _run(program: str, words: list[str], hall: "HallClient | None") -> None:
    lock_waiter = LockWaiter(_mention_wait)

    def profile() -> Profile:
        return _profile_in(hall)._replace(lock_waiter=lock_waiter)

    name = PROGRAMS.get(words[0], words[0]) if words else ""
    # The two commonest starts have nothing to parse, and are spared loading the parser.
    if not words:
        from parlour.app.home.menu import arrive

        at_terminal(profile(), arrive, hall)
    elif hall and name == "turns":  # which only a hall has
        _print_turns(hall, words[1:])
    elif name in NAMES and len(words) == 1:
        at_terminal(profile(), lambda visit: _open_game(visit, name), hall)
    else:
        from parlour.cli import parser

        if name not in parser.COMMANDS:
            parser.explain(words)
        usage_name = f"parlour {words[0]}" if program == "parlour" else program
        args = parser.parse(parser.parser_of(name, usage_name, hide_files=bool(hall)), words[1:])
        args.profile = profile
        args.at_terminal = lambda flow: at_terminal(args.profile(), flow, hall)
        if getattr(args, "hall_folder", None) is not None:
            from parlour.hall.moderation import reader_of

            args.profile = lambda: reader_of(args.hall_folder)._replace(lock_waiter=lock_waiter)
        parser.command(name).run(args)


def _print_turns(hall: "HallClient", arguments: list[str]) -> None:
    from parlour.app.matches import turns

    if arguments:
        raise UsageError("it takes no arguments, and prints the games and offers that wait for you")
    say(turns.lines(hall))


def _profile_in(hall: "HallClient | None") -> Profile:
    if hall is None:
        return own_profile()
    from parlour.app.hall.arrival import admit

    return admit(hall)


def _open_game(visit: Visit, name: str) -> None:
    """What a game's command does with no arguments: the same as its entry in the title menu."""
    from parlour.app.play.unfinished import ask_then_play

    if CATALOGUE[name].opens_with_menu:
        load(CATALOGUE[name].menu)(visit)
    else:
        ask_then_play(visit, name)
