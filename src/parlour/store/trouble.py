"""Trouble with a store or the disk, and who is told its cause.

A player on their own machine is, since they can mend it. A hall's visitor cannot, and must not learn where
the hall keeps its files, so there the cause goes to the operator's log.
"""

import sys
from collections.abc import Callable

from parlour.core.errors import ParlourError
from parlour.core.text import printable

Report = Callable[[str], None]  # puts a message in a hall's log
Warn = Callable[[str], None]  # tells whoever is there of something that need not stop them

FOR_A_VISITOR = "the hall has trouble with its files just now, and its operator has been told"


class DatabaseTrouble(ParlourError):
    """A store is locked or damaged, or the disk is full. Nothing has changed, and a later try may work."""


def cause_to_show(cause: str, on_trouble: Report | None) -> str:
    """Return the cause as it is or, where there is an operator, report it and return words for a visitor."""
    if on_trouble is None:
        return cause
    on_trouble(cause)
    return FOR_A_VISITOR


def warn_on_stderr(warning: str) -> None:
    print(printable(warning), file=sys.stderr)
