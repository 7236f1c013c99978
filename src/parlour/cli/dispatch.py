"""From the words of a command line to their command, and from its failure to an exit status."""

import io
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from parlour.cli.running import KILLED, at_terminal, complain
from parlour.core.errors import ParlourError, UsageError
from parlour.games import NAMES, PROGRAMS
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
        _obey(program, words, visitor)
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


def _obey(program: str, words: list[str], visitor: Callable[[], Profile] | None) -> None:
    profile = visitor or own_profile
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
        args = parser.parse(parser.Parser(prog=usage_name, hide_files=bool(visitor)), name, words[1:])
        args.profile = profile
        parser.command(name).run(args)
