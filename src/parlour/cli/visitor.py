"""What the hall runs for a visitor by SSH: the ordinary commands, with a profile that may name no file."""

from parlour.app.arrival import admit
from parlour.cli.dispatch import dispatch
from parlour.games import NAMES
from parlour.hall.ticket import Ticket

# Loaded once for all visitors. What is missing here, each loads for themselves, in memory of their own.
PRELOAD = (
    "parlour.core",
    "parlour.games",
    "parlour.store",
    "parlour.duel",
    "parlour.terminal",
    "parlour.app",
    *(f"parlour.cli.{command}" for command in (*NAMES, "daily", "scores", "visitor")),
    "textwrap",
    "tomlkit",
    "tomllib",
)


def at_a_terminal(ticket: Ticket) -> None:
    words = list(ticket.words)
    dispatch(words[0] if words else "parlour", words, visitor=lambda: admit(ticket.name))
