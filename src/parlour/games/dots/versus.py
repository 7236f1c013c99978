"""Dots between two people: they play on the inviter's board, with initials that can be told apart."""

from parlour.core.errors import UsageError
from parlour.core.game import Choices
from parlour.core.rules import Options
from parlour.core.versus import BoardOption, Versus
from parlour.games.dots.choices import RANGES, USUAL, initial_of, read_choice, unlike

_FIELDS = ("rows", "cols", "initial")  # of a greeting, such as "5 5 A"


def _greeting(choices: Choices, name: str) -> str:
    mine = {**USUAL, **choices, "initial": initial_of(choices, name)}
    return " ".join(str(mine[field]) for field in _FIELDS)


def _read_greeting(greeting: str) -> Choices:
    words = greeting.split(" ")
    if len(words) != len(_FIELDS):
        raise UsageError("it needs a length, a width and an initial")
    return {field: read_choice(field, word) for field, word in zip(_FIELDS, words, strict=True)}


def _agree(inviter_greeting: str, invited_greeting: str) -> Choices:
    inviter, invited = _read_greeting(inviter_greeting), _read_greeting(invited_greeting)
    initials = inviter["initial"] + unlike(inviter["initial"], invited["initial"])
    return {"rows": inviter["rows"], "cols": inviter["cols"], "initials": initials, "remote": True}


def _rematch(options: Options) -> Choices:
    first, second = options.get("initials", "AB")
    return {"rows": options["rows"], "cols": options["cols"], "initials": second + first, "remote": True}


def _describe(choices: Choices) -> str:
    return f"{choices['rows']}x{choices['cols']}"


_BOARD = (
    BoardOption("rows", "Length", "rows of boxes", *RANGES["rows"], USUAL["rows"]),
    BoardOption("cols", "Width", "columns of boxes", *RANGES["cols"], USUAL["cols"]),
)
VERSUS = Versus(_greeting, _agree, _rematch, _describe, _BOARD)
