"""What the hall runs for each visitor: the ordinary commands, less every option that names a file."""

import argparse
import fcntl
import resource
import sys
import termios
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlour.cli.filing import end_game
from parlour.cli.home import Home
from parlour.cli.parser import Parser, command, command_name, conclude, parse
from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.games import find_game
from parlour.hall.hall import games_folder
from parlour.hall.names import is_guest
from parlour.store.journal import UNFINISHED, Journal, journals

_EFFORT = Effort(seconds=1.0, megabytes=32, ponders=False)
_MOST_UNFINISHED = 50
_MOST_MEMORY = 512 * 2**20


class _Refuse(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *given: object, **named: object) -> None:
        parser.error(f"{self.option_strings[0]} names a file, and the hall has none for visitors")


class _VisitorParser(Parser):
    def add_argument(self, *flags: str, **settings: Any) -> Any:
        if settings.get("metavar") == "FILE":
            settings = {"action": _Refuse, "nargs": "?", "help": argparse.SUPPRESS}
        return super().add_argument(*flags, **settings)


def _visit(hall: Path, name: str, words: list[str]) -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY)  # so that resizes and the hang-up reach us
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    program = words[0] if words else "menu"
    module = command_name(program)
    args: argparse.Namespace = parse(module, words[1:], _VisitorParser(prog=program))
    args.home = Home(name, games_folder(hall, name), hall, effort=_EFFORT, hall=hall, guest=is_guest(name))
    _end_oldest(args.home)
    command(module).run(args)


def _end_oldest(home: Home) -> None:
    """Unfinished games must not fill the disk. Those past the limit are ended, and their scores entered."""
    for path in journals(home.games, f"*{UNFINISHED}")[_MOST_UNFINISHED:]:
        with suppress(ParlourError):
            if journal := Journal.claim(path, find_game):
                end_game(home, journal, print)


if __name__ == "__main__":
    conclude("parlour", lambda: _visit(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]), usage_status=1)
