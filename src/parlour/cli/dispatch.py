"""From the words of a command line to their command, and from its failure to an exit status."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NoReturn

from parlour.cli.running import KILLED, at_terminal, complain
from parlour.core.errors import ParlourError, UsageError
from parlour.games import NAMES, PROGRAMS
from parlour.store.patience import Patience
from parlour.store.profile import Profile, own_profile

_SIGINT = 2


def dispatch(program: str, words: list[str], visitor: Callable[[], Profile] | None = None) -> NoReturn:
    """`words` begin with the command, if there is one. A failure is one line that names its cause."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115 (it lasts as long as the process)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        _obey_within_memory(program, words, visitor)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except KeyboardInterrupt:
        sys.exit(KILLED + _SIGINT)
    except (ParlourError, OSError) as error:
        complain(f"{program}: {error}")
        # The hall refuses whatever it refuses with status 1.
        sys.exit(2 if isinstance(error, UsageError) and not visitor else 1)
    sys.exit(0)


def _obey_within_memory(program: str, words: list[str], visitor: Callable[[], Profile] | None) -> None:
    with suppress(MemoryError):
        _obey(program, words, visitor)
        return
    # Only out here has the failure let go of what filled the memory.
    raise ParlourError("out of memory: this needs more than the machine, or a limit on this process, allows")


@cache
def _mention_wait(path: Path) -> bool:
    """Once, for commands that print. A visit to the terminal shows a page instead."""
    complain(f"Waiting for {path}, which another program has locked. ^C leaves.")
    return True


def _obey(program: str, words: list[str], visitor: Callable[[], Profile] | None) -> None:
    patience = Patience(_mention_wait)

    def profile() -> Profile:
        return (visitor or own_profile)()._replace(patience=patience)

    name = PROGRAMS.get(words[0], words[0]) if words else ""
    # The two commonest starts have nothing to parse, and are spared loading the parser.
    if not words:
        from parlour.app.title import title

        at_terminal(profile(), title)
    elif name in NAMES and len(words) == 1:
        from parlour.app.title import open_game

        at_terminal(profile(), lambda visit: open_game(visit, name, {}))
    else:
        from parlour.cli import parser

        if name not in parser.COMMANDS:
            parser.explain(words)
        usage_name = f"parlour {words[0]}" if program == "parlour" else program
        args = parser.parse(parser.parser_of(name, usage_name, hide_files=bool(visitor)), words[1:])
        args.profile = profile
        if getattr(args, "hall", None) is not None:
            from parlour.app.moderation import reader_of

            args.profile = lambda: reader_of(args.hall)._replace(patience=patience)
        parser.command(name).run(args)
