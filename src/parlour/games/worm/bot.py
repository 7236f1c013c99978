"""The autopilot: it follows one round trip through every cell."""

from parlour.core.rng import Rng
from parlour.games.worm.rules import STEPS, WormView


class Autopilot:
    """A player for one game, called once before each step."""

    def __call__(self, view: WormView, rng: Rng) -> str:
        y, x = view.body[0]
        if x == 0:
            onward = "k" if y else "l"
        elif y % 2:
            onward = "h" if x > 1 or y == view.rows - 1 else "j"
        else:
            onward = "l" if x < view.cols - 1 else "j"
        for step in (onward, *STEPS):
            cell = view.target(step)
            if cell and (cell not in view.occupied or (cell == view.body[-1] and not view.growth)):
                return step
        return onward
