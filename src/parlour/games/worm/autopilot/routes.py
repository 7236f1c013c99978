"""The search for a route that leaves the worm tidy.

All routes grow together, a step at a time, and each cell keeps the best route that is on it at that
step. So a route may come late to a cell, and find there a gap that the tail has since opened.
The rule of the road is applied to the body as it will be at the end of the route; on the way
it is enough not to bite.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

from parlour.games.worm.autopilot.streets import Streets

# Work is counted in routes extended, never in time, so that a game can be played again.
_WORK = 8000
_NARROWEST = 6  # routes that are kept at each step, however little work is left
_LOOKAHEAD_STEPS = 16  # steps for which to look on for a neater route than the shortest

# A route is cheaper if it lies along the young part of the body, which will be there for long, and if
# it is straight. The free cells then stay in one open piece, where the next number is soon reached.
# Only the ratios of these costs matter, and `benchmarks.worm` is their judge.
_STEP = 37
_TURN = 9
# What is taken off for a young cell at each position by a step (`Exit` names them), and for a used square.
_DOOR, _AHEAD, _OUTER = 37, 13, 10
_SQUARE = 13
_OLD = 0.4  # the share of the body, from its tail, that will soon be gone
_ALWAYS_OLD = 10  # further cells that count as old, which matters in a short worm

_Steps = tuple[str, "_Steps | None"]  # the last step, and those before it
_Route = tuple[int, int, _Steps]  # cost, cells, steps


def to_food(streets: Streets, body: Sequence[int], growth: int, food: int) -> str:
    """Find the steps that take a tidy body, given tail first, to the food. Return "" if work runs out."""
    search = _Search(streets, body, growth)
    distance = streets.distances(food)
    meals: list[_Route] = []
    last = streets.cells
    while search.routes and search.work > 0:
        # The tail moves on every step but the one that eats.
        search.extend(search.steps - 1, distance)
        if meal := search.routes.pop(food, None):
            meals.append(meal)
            last = min(last, search.steps + _LOOKAHEAD_STEPS)
        if meals:
            left = last - search.steps
            search.routes = {cell: route for cell, route in search.routes.items() if distance[cell] <= left}
        search.narrow(search.work // (streets.rows + streets.cols), distance)
    return _cheapest(meals)


def to_safety(streets: Streets, body: Sequence[int], growth: int, food: int, untidy: int) -> str:
    """Find steps that keep off the food until `untidy` cells have left the tail. Return "" if none do."""
    search = _Search(streets, body, growth)
    nowhere = [0] * streets.cells
    length = growth + untidy
    while search.routes and search.steps < length:
        search.extend(length, nowhere)
        search.routes.pop(food, None)
        search.narrow(_WORK // length, nowhere)
    return _cheapest(list(search.routes.values()))


def _cheapest(routes: list[_Route]) -> str:
    steps: _Steps | None = min(routes)[2] if routes else None
    backwards = []
    while steps:
        step, steps = steps
        backwards.append(step)
    return "".join(reversed(backwards))


def _fading(streets: Streets, body: Sequence[int], growth: int) -> Iterator[int]:
    """Yield the set of a body's cells that are left after no step, one step, two steps and so on."""
    cells = streets.bits(body)
    yield from repeat(cells, growth + 1)
    for cell in body:
        cells ^= 1 << cell
        yield cells
    yield from repeat(0)


class _Search:
    def __init__(self, streets: Streets, body: Sequence[int], growth: int) -> None:
        self.routes: dict[int, _Route] = {body[-1]: (0, 0, ("", None))}  # by the cell of the head
        self.steps = 0
        self.work = _WORK
        self._streets = streets
        self._seen: set[int] = set()
        young = body[int(_OLD * len(body)) + _ALWAYS_OLD :]
        self._future = zip(_fading(streets, body, growth), _fading(streets, young, growth), strict=True)
        self._after: list[tuple[int, int]] = []  # the body and its young part, by steps from now

    def extend(self, soonest: int, distance: list[int]) -> None:
        """Take each route a step further. It must be tidy after `soonest + distance[cell]` steps."""
        self.steps += 1
        self.work -= len(self.routes)
        exits, after = self._streets.exits, self._after
        after += islice(self._future, soonest + self._streets.rows + self._streets.cols - len(after))
        present, _ = after[self.steps]  # the body at this very step, which must not be bitten
        longer: dict[int, _Route] = {}
        for cell, (so_far, trail, steps) in self.routes.items():
            taken, young = after[soonest + distance[cell]]
            taken |= trail
            young |= trail
            for step, to, bit, door, square, ahead, outer in exits(cell):
                # Streets.allowed, written out for speed.
                cost = so_far + _STEP
                if taken & square:
                    if not taken & door:
                        continue
                    cost -= _SQUARE
                if taken & bit or present & bit:
                    continue
                if step != steps[0]:  # the route's last
                    cost += _TURN
                if young & door:
                    cost -= _DOOR
                if young & ahead:
                    cost -= _AHEAD
                if young & outer:
                    cost -= _OUTER
                if to not in longer or cost < longer[to][0]:
                    longer[to] = cost, trail | bit, (step, steps)
        self.routes = longer

    def narrow(self, width: int, distance: list[int]) -> None:
        """Keep `width` routes: those on new ground, then the nearest to the goal, then the cheapest."""
        routes, seen, width = self.routes, self._seen, max(width, _NARROWEST)
        if len(routes) > width:
            best = sorted(routes, key=lambda cell: (cell in seen, distance[cell], routes[cell][0]))
            self.routes = {cell: routes[cell] for cell in best[:width]}
        seen.update(self.routes)
