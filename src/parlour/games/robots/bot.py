"""A machine player for robots."""

from parlour.core.rng import Rng
from parlour.games.robots.rules import NEXT, TELEPORT, RobotsView


def bot(view: RobotsView, rng: Rng) -> str:
    if not view.robots:
        return NEXT
    safe = view.safe_moves()
    return safe[-1] if safe else TELEPORT
