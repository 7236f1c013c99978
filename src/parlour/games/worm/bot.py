"""The autopilot. It eats only with a tidy body, which can always go on to fill the field.

`streets` says what tidy is, `routes` finds the way, and `stalling` buys time for a person's worm.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from parlour.core.rng import Rng
from parlour.games.worm.autopilot import routes
from parlour.games.worm.autopilot.stalling import stall
from parlour.games.worm.autopilot.streets import Streets
from parlour.games.worm.rules import REVERSE, Cell, WormView

_STEPS_BETWEEN_SEARCHES = 8
_streets = lru_cache(1)(Streets)


class Autopilot:
    """A bot for one game of the worm, called once before each step."""

    def __init__(self) -> None:
        self._expected: tuple[int, Cell | None] | None = None
        self._plan: Iterator[str] = iter("")

    def __call__(self, view: WormView, rng: Rng) -> str:
        self._view = view
        if self._expected != (view.steps, view.body[0]):
            # The game has just begun, or a person has been steering.
            self._plan = self._play(_streets(view.rows, view.cols), rng)
        step = next(self._plan)
        self._expected = view.steps + 1, view.target(step)
        return step

    def _play(self, streets: Streets, rng: Rng) -> Iterator[str]:
        while untidy := streets.untidy(self._body()):
            view = self._view
            route = routes.to_safety(streets, self._body(), view.growth, self._food(), untidy)
            # A worm of two cells could turn back without biting, but the rules ignore that step.
            yield from route if route and route[0] != REVERSE[view.heading] else stall(view, rng)
        while True:
            yield from self._eat(streets)

    def _eat(self, streets: Streets) -> Iterator[str]:
        """Yield steps to the food. While the search finds none, keep to the slow tour that is sure to."""
        food = self._food()
        tour = streets.tour(self._body(), food)
        while self._food() == food:
            route = routes.to_food(streets, self._body(), self._view.growth, food)
            yield from route or islice(tour, _STEPS_BETWEEN_SEARCHES)

    def _body(self) -> list[int]:
        cols = self._view.cols
        return [y * cols + x for y, x in reversed(self._view.body)]

    def _food(self) -> int:
        assert self._view.food, "the field is full"
        y, x = self._view.food
        return y * self._view.cols + x
