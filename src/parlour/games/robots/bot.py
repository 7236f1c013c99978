"""A machine player for robots.

Until a teleport nothing is left to chance, so the bot plans a whole level at once. It looks for a way to
clear it with no charge, then with one zap, then two: charges that are saved raise the allowance and pay
for the crowded levels. A charge does more as a zap, whose outcome can be searched, than as a teleport.
So the bot teleports only where no plan clears the level, after leaving as few robots as it can.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from operator import itemgetter

from parlour.core.rng import Rng
from parlour.games.robots.field import Field, Position
from parlour.games.robots.rules import NEXT, TELEPORT, ZAP, RobotsView

# How many robots are left, the position (player, robots, heaps), the move that led to it, and from where.
# A plain tuple, since a search makes tens of thousands.
_Node = tuple[int, int, int, int, str, "_Node | None"]
_Beams = dict[int, list[_Node]]  # by turn
_Plan = dict[tuple[Position, int], str]  # a move for each position and count of charges

# Effort is counted in positions times the field's area, never in time, so that play is the same everywhere.
_EFFORT = 72_000_000  # on the search that spends no charge; with n zaps it gets 1 / (3n + 1) of this
_SHARE = 150  # a beam is as wide as the positions still to spend, divided by this
_NARROWEST = 2
_PER_CELL = 3  # positions in a beam with the player on one cell; more would crowd out other ideas

_field = lru_cache(maxsize=2)(Field)
_remaining, _player, _robots = itemgetter(0), itemgetter(1), itemgetter(2)  # of a node


class Planner:
    """A bot for one game of robots, which plans a level at a time."""

    def __init__(self) -> None:
        self._plan: _Plan = {}  # the latest plan, which spares a search on every turn

    def __call__(self, view: RobotsView, rng: Rng) -> str:
        if not view.robots:
            return NEXT
        field = _field(view.rows, view.cols)
        position = field.position(view)
        if (position, view.charges) not in self._plan:
            self._plan = _retrace(_search(field, position, view.charges), view.charges)
        return self._plan[position, view.charges]


def _search(field: Field, position: Position, charges: int) -> _Node:
    """Return the last node of the cheapest way found to clear the level, or else to leave fewest robots."""
    best: _Node = (position.robots.bit_count(), *position, "", None)
    starts = {0: [best]}
    for zaps in range(charges + 1):
        beams = _walk(field, starts, _EFFORT // field.area // (3 * zaps + 1))
        best = min(best, *(beam[0] for beam in beams.values()), key=_remaining)
        if not _remaining(best) or zaps == charges:
            break
        starts = _zap(field, beams)
        if not starts:
            break
    return best


def _walk(field: Field, starts: _Beams, budget: int) -> _Beams:
    """Run a beam search by safe steps, which each start joins on its turn. Fewer robots is better.

    The robots corner any player who does not destroy them, so the search needs no limit of depth.
    """
    beams: _Beams = {}
    beam: list[_Node] = []
    turn, last = min(starts), max(starts)
    while beam or turn <= last:
        # Positions with the same player and robots count as one, though their heaps may differ.
        found = {(_player(node), _robots(node)): node for node in starts.get(turn, ())}
        for node in beam:
            _, player, robots, heaps, _, _ = node
            for step, offset in field.safe_steps(player, robots, heaps):
                cell = player + offset
                survivors, wrecks = field.chase(cell, robots, heaps)
                found[cell, survivors] = survivors.bit_count(), cell, survivors, wrecks, step, node
                budget -= 1
        if beam := _narrow(sorted(found.values(), key=_remaining), max(budget // _SHARE, _NARROWEST)):
            beams[turn] = beam
            if not _remaining(beam[0]):
                break
        turn += 1
    return beams


def _narrow(nodes: list[_Node], width: int) -> list[_Node]:
    beam = []
    crowd: Counter[int] = Counter()
    for node in nodes:
        if crowd[_player(node)] < _PER_CELL:
            crowd[_player(node)] += 1
            beam.append(node)
            if len(beam) == width:
                break
    return beam


def _zap(field: Field, beams: _Beams) -> _Beams:
    """Return the nodes that follow a zap, from every position in which it would hit a robot."""
    after: _Beams = defaultdict(list)
    for turn, beam in beams.items():
        for node in beam:
            _, player, robots, heaps, _, _ = node
            if zapped := robots & field.around(player):
                survivors, wrecks = field.chase(player, robots ^ zapped, heaps | zapped)
                after[turn + 1].append((survivors.bit_count(), player, survivors, wrecks, ZAP, node))
    return after


def _retrace(end: _Node, charges: int) -> _Plan:
    """Return the plan that leads to a node, and teleports from there if robots are left."""
    path = []
    node: _Node | None = end
    move = TELEPORT
    while node:
        _, player, robots, heaps, led_here, node = node
        path.append((Position(player, robots, heaps), move))
        move = led_here
    plan = {}
    for position, move in reversed(path):
        plan[position, charges] = move
        if move == ZAP:
            charges -= 1
    return plan
