"""What can be chosen in dots, and the game that comes of it.

| `rows`, `cols`, `level`, `initial` | as on the command line |
| `second` | the computer moves first |
| `practice` | moves can be taken back, and the computer adapts |
| `opening` | lines that are drawn from the start |
| `people`, `initials` | two players, and no computer |
| `hotseat`, `remote` | how those two play |
"""

from parlour.core.errors import UsageError
from parlour.core.game import Choices, Plan, Requester
from parlour.core.rules import COMPUTER, Setup
from parlour.core.text import first_initial, read_initial, whole_number
from parlour.games.dots.practice_rules import LADDER, rung_of
from parlour.games.dots.rules import LEVELS, MOST_COLS, MOST_ROWS, SMALLEST

SAVE = "~/dots.save"  # as the manual says
USUAL = {"rows": 5, "cols": 5, "level": 1}
HOTSEAT = {"people": ("Player A", "Player B"), "hotseat": True}
RANGES = {"rows": (SMALLEST, MOST_ROWS), "cols": (SMALLEST, MOST_COLS), "level": (LEVELS[0], LEVELS[-1])}
MANUAL_NAMES = {"rows": "length", "cols": "width", "level": "level", "initial": "initial"}
_COMPUTER_INITIAL = "C"


def read_choice(choice: str, text: str) -> int | str:
    """Parse the rows, the columns, the level or the initial, as a person typed it."""
    if choice == "initial":
        return read_initial(text)
    try:
        return whole_number(text, *RANGES[choice])
    except ValueError as error:
        raise UsageError(f"bad {MANUAL_NAMES[choice]}: {error}") from None


def initial_of(choices: Choices, name: str) -> str:
    return choices.get("initial") or first_initial(name)


def unlike(taken: str, wanted: str) -> str:
    """Return the wanted initial, or another if it cannot be told from the one that is taken."""
    return next(initial for initial in (wanted, "X", "O") if initial.upper() != taken.upper())


def prepare(choices: Choices, requester: Requester) -> Plan:
    choices = {**USUAL, **choices}
    passed_on = ("rows", "cols", "opening", "hotseat", "remote")
    options = {name: choices[name] for name in passed_on if name in choices}
    if "people" in choices:
        return Plan({**options, "initials": choices.get("initials", "AB")}, tuple(choices["people"]))
    mine = initial_of(choices, requester.name)
    theirs = unlike(mine, _COMPUTER_INITIAL)
    options["level"] = choices["level"]
    unranked = ""
    if choices.get("practice"):
        rung = rung_of(requester.learnt().get("rung"))
        options |= {"practice": True, "rung": rung, "level": LADDER[rung].level}
        unranked = "it is practice"
    if choices.get("second"):
        return Plan({**options, "initials": theirs + mine}, (COMPUTER, requester.name), unranked)
    return Plan({**options, "initials": mine + theirs}, (requester.name, COMPUTER), unranked)


def choices_of(setup: Setup) -> Choices:
    """Return the choices for another game like this."""
    if COMPUTER not in setup.players:
        return {"rows": setup.options["rows"], "cols": setup.options["cols"], **HOTSEAT}
    second = setup.players[0] == COMPUTER
    initials = setup.options.get("initials", "AB")
    board = {name: setup.options[name] for name in USUAL}
    practice = bool(setup.options.get("practice"))
    return {
        **board,
        "practice": practice,
        "second": second,
        "initial": initials[1] if second else initials[0],
    }
