"""The rules of the worm.

The body is updated in place, so a step costs the same at any length. A number is never under the body.
"""

from collections import deque
from collections.abc import Sequence, Set
from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import HOUSE, PAUSE, Setup, Status

Cell = tuple[int, int]  # row, column

VERSION = 1
SMALLEST, LARGEST = 4, 250
STEPS = {"h": (0, -1), "j": (1, 0), "k": (-1, 0), "l": (0, 1)}
REVERSE = {"h": "l", "j": "k", "k": "j", "l": "h"}
LOCK, AUTO, TICK = "lock", "auto", "tick"
FULL = "filled the field"
_NUMBERS_A_LEVEL = 5
_LARGEST_NUMBER = 9
_MOST_QUEUED = 3  # turns
_FIRST_TICK, _QUICKENING, _QUICKEST_TICK = 130, 10, 40  # milliseconds; it quickens with each level


class WormView(NamedTuple):
    rows: int
    cols: int
    classic: bool
    body: Sequence[Cell]  # head first
    occupied: Set[Cell]  # the same cells, for quick tests
    heading: str  # empty before the first step
    growth: int  # steps for which the tail will stay where it is
    food: Cell | None  # None once the field is full
    number: int
    score: int
    level: int
    to_eat: int  # before the next level
    turns: int
    tricks: int
    steps: int
    waiting: bool  # for the first direction key
    paused: bool
    locked: bool
    auto: bool
    ending: str

    def target(self, step: str) -> Cell | None:
        """Return the cell that a step takes the head to, or None for a wall."""
        if step not in STEPS:
            raise ValueError(f"{step!r} is not one of the steps {''.join(STEPS)}")
        return _ahead(self.body[0], step, self.rows, self.cols, self.classic)


def step_seconds(level: int) -> float:
    millis = _FIRST_TICK - _QUICKENING * (level - 1)
    return max(millis, _QUICKEST_TICK) / 1000


def _ahead(cell: Cell, step: str, rows: int, cols: int, walls: bool) -> Cell | None:
    dy, dx = STEPS[step]
    y, x = cell[0] + dy, cell[1] + dx
    if 0 <= y < rows and 0 <= x < cols:
        return y, x
    return None if walls else (y % rows, x % cols)


class Worm:
    """The worm's rules. The player queues turns; the house plays TICK or, in auto mode, a direction."""

    def __init__(self, setup: Setup) -> None:
        self._player = setup.solo()
        self._rows = setup.number("rows", SMALLEST, LARGEST)
        self._cols = setup.number("cols", SMALLEST, LARGEST)
        if self._rows % 2 or self._cols % 2:
            raise ParlourError("the worm needs an even number of rows and of columns")
        self._classic = bool(setup.options.get("classic"))
        self._auto = self._assisted = bool(setup.options.get("auto"))
        self._seed = setup.seed
        self._body = deque([(self._rows // 2, self._cols // 2)])
        self._occupied = set(self._body)
        self._queue: deque[str] = deque()
        self._food: Cell | None = None
        self._number = 0
        self._heading = self._ending = ""
        self._paused = self._locked = False
        self._growth = self._score = self._eaten = self._turns = self._tricks = self._steps = 0
        self._spawn_number()

    @classmethod
    def from_view(cls, view: WormView, setup: Setup) -> "Worm":
        """Make a game that goes on from a view, with no turn queued. The setup's seed decides all chance."""
        worm = cls(setup._replace(options={"rows": view.rows, "cols": view.cols, "classic": view.classic}))
        worm._body = deque(view.body)
        worm._occupied = set(view.body)
        worm._heading, worm._growth = view.heading, view.growth
        worm._food, worm._number = view.food, view.number
        worm._eaten = view.level * _NUMBERS_A_LEVEL - view.to_eat
        worm._score, worm._turns, worm._tricks, worm._steps = view.score, view.turns, view.tricks, view.steps
        worm._ending = view.ending
        return worm

    def __copy__(self) -> "Worm":
        twin = object.__new__(Worm)
        twin.__dict__ = self.__dict__.copy()
        twin._body = self._body.copy()
        twin._occupied = self._occupied.copy()
        twin._queue = self._queue.copy()
        return twin

    def play(self, player: str, move: str) -> None:
        ticking = player == HOUSE and self._timer() is not None
        if ticking and self._auto and move in STEPS:
            self._step(move)
        elif ticking and not self._auto and move == TICK:
            self._step(self._queue.popleft() if self._queue else self._heading)
        elif move not in self.moves(player):
            raise IllegalMove("that move is not open now")
        elif move == PAUSE:
            self._paused = not self._paused
        elif move == LOCK:
            self._switch(locked=not self._locked, auto=False)
        elif move == AUTO:
            self._switch(locked=False, auto=not self._auto)
        else:
            self._steer(move)

    def moves(self, player: str) -> list[str]:
        if player != self._player or self._ending:
            return []
        return [PAUSE, LOCK, AUTO] if self._paused or self._auto else [*STEPS, PAUSE, LOCK, AUTO]

    def view(self, player: str | None) -> WormView:
        return WormView(
            rows=self._rows,
            cols=self._cols,
            classic=self._classic,
            body=self._body,
            occupied=self._occupied,
            heading=self._heading,
            growth=self._growth,
            food=self._food,
            number=self._number,
            score=self._score,
            level=self._level(),
            to_eat=_NUMBERS_A_LEVEL - self._eaten % _NUMBERS_A_LEVEL,
            turns=self._turns,
            tricks=self._tricks,
            steps=self._steps,
            waiting=self._waiting(),
            paused=self._paused,
            locked=self._locked,
            auto=self._auto,
            ending=self._ending,
        )

    def status(self) -> Status:
        return Status(self._ending, {self._player: self._score}, self._timer(), self._assisted)

    def _level(self) -> int:
        return 1 + self._eaten // _NUMBERS_A_LEVEL

    def _waiting(self) -> bool:
        return not (self._heading or self._queue or self._auto)

    def _timer(self) -> float | None:
        if self._ending or self._paused or self._locked or self._waiting():
            return None
        return step_seconds(self._level())

    def _switch(self, locked: bool, auto: bool) -> None:
        if locked:
            self._tricks += 1
        if auto:
            self._assisted = True
        self._locked, self._auto, self._paused = locked, auto, False
        self._queue.clear()

    def _reverses(self, step: str, heading: str) -> bool:
        return len(self._body) > 1 and REVERSE[step] == heading

    def _steer(self, step: str) -> None:
        last = self._queue[-1] if self._queue else self._heading
        if self._reverses(step, last):
            return
        if self._locked:
            self._step(step)
        elif step != last and len(self._queue) < _MOST_QUEUED:
            self._queue.append(step)

    def _step(self, step: str) -> None:
        # A reversal may have been queued while the worm was still one cell long.
        if step != self._heading and not self._reverses(step, self._heading):
            if self._heading:  # setting off is no turn
                self._turns += 1
            self._heading = step
        self._steps += 1
        head = _ahead(self._body[0], self._heading, self._rows, self._cols, self._classic)
        if head is None:
            self._ending = "hit the wall"
            return
        tail_leaves_it = head == self._body[-1] and not self._growth
        if head in self._occupied and not tail_leaves_it:
            self._ending = "bit itself"
            return
        eats = head == self._food
        if eats:
            self._growth += 1 if self._classic else self._number
        if self._growth:
            self._growth -= 1
        else:
            self._occupied.remove(self._body.pop())
        self._body.appendleft(head)
        self._occupied.add(head)
        if eats:
            self._score += self._number
            self._eaten += 1
            self._spawn_number()

    def _spawn_number(self) -> None:
        cells = self._rows * self._cols
        if len(self._body) == cells:
            self._food = None
            self._ending = FULL
            return
        rng = Rng(self._seed, f"number {self._eaten}")
        self._number = 1 + rng.below(_LARGEST_NUMBER)
        while True:
            self._food = divmod(rng.below(cells), self._cols)
            if self._food not in self._occupied:
                return
