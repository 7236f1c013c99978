"""The rules of robots.

No robot shares a cell with another or with a heap. A robot is on the player's cell only once they are eaten.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.rng import Rng
from parlour.core.rules import Setup, Status

Cell = tuple[int, int]  # row, column

VERSION = 1
FIELD = (21, 78)
SMALLEST, LARGEST = 5, 250
STEPS = {
    "h": (0, -1),
    "j": (1, 0),
    "k": (-1, 0),
    "l": (0, 1),
    "y": (-1, -1),
    "u": (-1, 1),
    "b": (1, -1),
    "n": (1, 1),
    ".": (0, 0),
}
ZAP, TELEPORT, NEXT = "z", "t", "next"
_ADVICE = {TELEPORT: "; ask teleport_is_free()", ZAP: "; try it in a game from imagine()"}
_FIRST_ARMY, _FIRST_WORTH = 10, 10
_MOST_ROBOTS = 500
_CELLS_A_ROBOT = 3  # at least, so that a small field keeps room to move in
_MOST_ALLOWANCE = 3


def around(cell: Cell) -> Iterator[Cell]:
    """Yield a cell and its eight neighbours."""
    y, x = cell
    return product((y - 1, y, y + 1), (x - 1, x, x + 1))


def _towards(coordinate: int, goal: int) -> int:
    """Move a robot's row or column one step towards the goal."""
    if coordinate < goal:
        return coordinate + 1
    if coordinate > goal:
        return coordinate - 1
    return coordinate


class RobotsView(NamedTuple):
    rows: int
    cols: int
    player: Cell
    robots: frozenset[Cell]
    heaps: frozenset[Cell]
    level: int
    score: int
    worth: int  # points a robot
    charges: int
    allowance: int
    crashes: frozenset[Cell]  # where robots were destroyed in the last turn
    last: str  # the last move
    eaten: bool
    army: int  # the robots that the level began with

    def target(self, step: str) -> Cell | None:
        """Return the cell that a step leads to, or None if a wall or a heap blocks it."""
        if step not in STEPS:
            raise ValueError(f"{step!r} is not one of the steps {''.join(STEPS)}{_ADVICE.get(step, '')}")
        dy, dx = STEPS[step]
        y, x = self.player[0] + dy, self.player[1] + dx
        if 0 <= y < self.rows and 0 <= x < self.cols and (y, x) not in self.heaps:
            return y, x
        return None

    def is_safe(self, step: str) -> bool:
        target = self.target(step)
        return target is not None and self.robots.isdisjoint(around(target))

    def safe_moves(self) -> list[str]:
        return [step for step in STEPS if self.is_safe(step)]

    def teleport_is_free(self) -> bool:
        cells = product(range(self.rows), range(self.cols))
        return self.charges > 0 and any(_is_landing(self, cell, free=True) for cell in cells)


def _is_landing(view: RobotsView, cell: Cell, free: bool) -> bool:
    """Whether a teleport may end on this cell. A free one also keeps out of the robots' reach."""
    if cell == view.player or cell in view.heaps:
        return False
    return view.robots.isdisjoint(around(cell) if free else [cell])


class Robots:
    _now: RobotsView

    def __init__(self, setup: Setup) -> None:
        self._player = setup.solo()
        self._seed = setup.seed
        self._size = setup.number("rows", SMALLEST, LARGEST), setup.number("cols", SMALLEST, LARGEST)
        self._enter(level=1, army=_FIRST_ARMY, score=0, worth=_FIRST_WORTH, allowance=1, saved=0)

    @classmethod
    def from_view(cls, view: RobotsView, setup: Setup) -> "Robots":
        """Make a game that goes on from a view. The setup's seed decides all further chance."""
        robots = object.__new__(cls)
        robots._player = setup.solo()
        robots._seed = setup.seed
        robots._size = view.rows, view.cols
        robots._teleports = Rng(setup.seed, f"teleports {view.level}")
        robots._now = view
        return robots

    def __copy__(self) -> "Robots":
        twin = object.__new__(Robots)
        twin.__dict__ = self.__dict__.copy()
        twin._teleports = self._teleports.copy()
        return twin

    def play(self, player: str, move: str) -> None:
        now = self._now
        if player != self._player or now.eaten:
            raise IllegalMove("it is not your turn")
        if not now.robots:
            if move != NEXT:
                raise IllegalMove("the level is cleared")
            self._next_level()
        elif move in STEPS:
            target = now.target(move)
            if target is None:
                raise IllegalMove("the way is blocked")
            self._turn(move, target)
        elif move == ZAP:
            if not now.charges:
                raise IllegalMove("the screwdriver has no charge")
            self._turn(move, now.player, spent=1, zapped=now.robots.intersection(around(now.player)))
        elif move == TELEPORT:
            free = now.teleport_is_free()
            landing = self._random_cell(self._teleports, lambda cell: _is_landing(now, cell, free))
            self._turn(move, landing, spent=1 if free else 0)
        else:
            raise IllegalMove("there is no such move")

    def moves(self, player: str) -> list[str]:
        now = self._now
        if player != self._player or now.eaten:
            return []
        if not now.robots:
            return [NEXT]
        moves = [step for step in STEPS if now.target(step)] + [TELEPORT]
        if now.charges:
            moves.append(ZAP)
        return moves

    def view(self, player: str | None) -> RobotsView:
        return self._now

    def status(self) -> Status:
        return Status("eaten" if self._now.eaten else "", {self._player: self._now.score})

    def _turn(self, move: str, to: Cell, spent: int = 0, zapped: frozenset[Cell] = frozenset()) -> None:
        now = self._now
        py, px = to
        heaps = now.heaps | zapped
        arrivals: dict[Cell, int] = {}
        for y, x in now.robots - zapped:
            cell = _towards(y, py), _towards(x, px)
            arrivals[cell] = arrivals.get(cell, 0) + 1
        crashes = {cell for cell, count in arrivals.items() if count > 1 or cell in heaps}
        crashes.discard(to)  # robots that reach the player eat, and do not crash
        destroyed = len(zapped) + sum(arrivals[cell] for cell in crashes)
        self._now = now._replace(
            player=to,
            robots=frozenset(arrivals) - crashes,
            heaps=heaps | crashes,
            score=now.score + destroyed * now.worth,
            charges=now.charges - spent,
            crashes=zapped | crashes,
            last=move,
            eaten=to in arrivals,
        )

    def _next_level(self) -> None:
        now = self._now
        rng = Rng(self._seed, f"after level {now.level}")
        # The army and its worth grow as they do in Allan Black's version 1.7.
        army = now.army + 3 * now.level + rng.below(5 * now.level)
        worth = now.worth + 5 * now.level + rng.below(10 * now.level)
        # The manual: the chance of a larger allowance is the share of this one that was saved.
        earned = rng.below(now.allowance) < now.charges
        allowance = min(now.allowance + 1, _MOST_ALLOWANCE) if earned else now.allowance
        self._enter(now.level + 1, army, now.score, worth, allowance, saved=now.charges)

    def _enter(self, level: int, army: int, score: int, worth: int, allowance: int, saved: int) -> None:
        # Each level has its own streams, so that one seed gives everyone the same levels however they play.
        rng = Rng(self._seed, f"level {level}")
        self._teleports = Rng(self._seed, f"teleports {level}")
        rows, cols = self._size
        player = self._random_cell(rng, lambda cell: True)
        taken = {player}
        army = min(army, _MOST_ROBOTS, rows * cols // _CELLS_A_ROBOT)
        for _ in range(army):
            taken.add(self._random_cell(rng, lambda cell: cell not in taken))
        self._now = RobotsView(
            rows=rows,
            cols=cols,
            player=player,
            robots=frozenset(taken - {player}),
            heaps=frozenset(),
            level=level,
            score=score,
            worth=worth,
            charges=allowance + saved,
            allowance=allowance,
            crashes=frozenset(),
            last="",
            eaten=False,
            army=army,
        )

    def _random_cell(self, rng: Rng, suits: Callable[[Cell], bool]) -> Cell:
        rows, cols = self._size
        while True:
            cell = divmod(rng.below(rows * cols), cols)
            if suits(cell):
                return cell
