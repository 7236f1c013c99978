"""A stand-in for a casual player of dots."""

from parlour.games.dots.coach import facts
from parlour.games.dots.rules import move_for

_SLIPS = 12  # one move in so many is drawn at random


def casual(view, rng):
    """Takes boxes, avoids third sides, gives away the least, and sometimes slips."""
    lines = view.open_lines() if rng.below(_SLIPS) == 0 else facts.obvious(view)
    return move_for(rng.choice(lines))
