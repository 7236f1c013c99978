"""What the hall runs for a visitor by SSH: the ordinary commands, with a profile that may name no file."""

import pkgutil
from importlib import import_module

from parlour.app.hall.arrival import prepare_for_visitors
from parlour.cli import parser
from parlour.cli.dispatch import dispatch
from parlour.hall.workers.client import HallClient

_PACKAGES = ("core", "games", "store", "duel", "terminal", "app")
_NOT_FOR_VISITORS = ("own_bot", "simulation")  # the last parts of modules' names
_LIBRARIES = ("openskill.models", "textwrap", "tomllib")  # that Parlour loads late
_USUAL_COMMANDS = ("hangman easy", "robots --guard", "dots 5 5 1", "worm --seed 1", "daily", "scores")


def at_a_terminal(hall: HallClient) -> None:
    words = list(hall.ticket.words)
    dispatch(words[0] if words else "parlour", words, hall)


def prepare() -> None:
    """Load Parlour in the fork server. What is not set up here costs each visitor memory of their own."""
    for name in (*(f"parlour.{package}" for package in _PACKAGES), *_LIBRARIES):
        _load(name)
    for name, *words in map(str.split, _USUAL_COMMANDS):
        parser.parse(parser.parser_of(name, name, hide_files=True), words)
    prepare_for_visitors()


def _load(name: str) -> None:
    """Import a module, or a package and all that is in it."""
    module = import_module(name)
    for inner in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
        if inner.name.rpartition(".")[2] not in _NOT_FOR_VISITORS:
            _load(inner.name)
