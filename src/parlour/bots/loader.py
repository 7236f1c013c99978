"""Someone's own bot: loading it by the name that they typed, and telling them when it fails.

The name comes from the command line and from nowhere else. No record or saved game can make Parlour load one.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from traceback import TracebackException
from typing import Any

from parlour.api.making import factory_of
from parlour.core.errors import ParlourError, UsageError
from parlour.core.rng import Rng
from parlour.core.rules import Bot

_MOVES_SHOWN = 11  # legal moves that an error lists; enough for all those of robots


class BotFailure(ParlourError):
    """A bot raised an exception, or made no legal move."""

    def __init__(self, message: str, traceback: str = "", record: str = "") -> None:
        super().__init__(message)
        self.traceback = traceback  # as text, which can come back from another process
        self.record = record  # of the game so far, if it is to be watched

    def with_advice(self, advice: str, record: str = "") -> "BotFailure":
        return BotFailure(f"{self}. {advice}", self.traceback, record)


def split_name(name: str) -> tuple[str, str]:
    """Split MODULE:FUNCTION, or raise UsageError."""
    module, _, function = name.partition(":")
    if not (module and function):
        raise UsageError(f"a bot is named as MODULE:FUNCTION, such as mybot:play, not {name!r}")
    if module.endswith(".py") or "/" in module:
        dotted = module.removesuffix(".py").strip("./").replace("/", ".")
        raise UsageError(f"a bot is named by its module and not its file, as in {dotted}:{function}")
    return module, function


def load_bot(name: str, game: str, role: str = "the bot") -> Bot:
    """Import the bot named MODULE:FUNCTION. The module is installed or is in the current folder."""
    module, function = split_name(name)
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        bot = getattr(import_module(module), function)
    except (Exception, SystemExit) as error:
        raise _failure(f"cannot load {role} {name}", error) from None

    detach = factory_of(game).detach

    def guarded(view: Any, rng: Rng) -> str:
        try:
            move = bot(detach(view), rng)
        except (Exception, SystemExit) as error:
            raise _failure(f"{role} failed", error) from None
        except KeyboardInterrupt as interrupt:  # its writer will want to know where it was stuck
            sys.stderr.write(_traceback(interrupt))
            raise
        if not isinstance(move, str):
            raise BotFailure(
                f"{role} returned {move!r}; a move is a string, such as 'h' or, in dots, 'h 0 0'"
            )
        return move

    return guarded


def illegal_move(role: str, move: str, why: object, legal: Sequence[str]) -> BotFailure:
    shown = ", ".join(map(repr, legal[:_MOVES_SHOWN]))
    more = " and others" if len(legal) > _MOVES_SHOWN else ""
    return BotFailure(f"the {role}'s move {move!r} is illegal: {why}; it could play {shown}{more}")


@contextmanager
def showing_traceback() -> Iterator[None]:
    """Put a bot's traceback above the line that reports its failure."""
    try:
        yield
    except BotFailure as failure:
        sys.stderr.write(failure.traceback)
        raise


def _failure(what: str, error: BaseException) -> BotFailure:
    return BotFailure(f"{what}: {type(error).__name__}: {error}", _traceback(error))


def _traceback(error: BaseException) -> str:
    trace = TracebackException.from_exception(error)
    # The first frame is ours, and the machinery of imports is no help either.
    trace.stack[:] = [frame for frame in trace.stack[1:] if "importlib" not in frame.filename]
    has_a_location = trace.stack or isinstance(error, SyntaxError)
    return "".join(trace.format()) if has_a_location else ""
