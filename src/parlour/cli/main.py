"""The five programs that Parlour installs."""

import gc
import sys
from typing import NoReturn

# Loading makes many objects and no garbage, so Python's usual 700 only slows the start.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def parlour() -> NoReturn:
    _run("parlour", sys.argv[1:])


def hangman() -> NoReturn:
    _run("hangman", ["hangman", *sys.argv[1:]])


def robots() -> NoReturn:
    _run("robots", ["robots", *sys.argv[1:]])


def dots() -> NoReturn:
    _run("dots", ["dots", *sys.argv[1:]])


def thew() -> NoReturn:
    _run("thew", ["thew", *sys.argv[1:]])


def _run(program: str, words: list[str]) -> NoReturn:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from parlour.cli.dispatch import dispatch

    dispatch(program, words)
