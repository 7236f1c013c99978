"""The page that is up while another program has the score store locked."""

from pathlib import Path

from parlour.core.front import Front
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Offer, Text

_OFFERS = (Offer(BACK, "go on without them", LEAVE),)
_BETWEEN_TRIES = 0.1  # seconds


def show_wait(front: Front, path: Path) -> bool:
    """Show it for a moment. False if the person will wait no longer."""
    front.show(Text(f"Waiting for the scores: another program has locked {path.name}.", _OFFERS))
    return front.wait(front.now() + _BETWEEN_TRIES) != BACK
