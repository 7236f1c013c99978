"""The rules of dots and boxes. Sizes count boxes; seat 0 moves first."""

from collections.abc import Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, Setup, Status

Box = tuple[int, int]  # row, column
# ("h", r, c) runs from dot (r, c) to the right; ("v", r, c) runs down from it.
Line = tuple[str, int, int]

VERSION = 1
SMALLEST, MOST_ROWS, MOST_COLS = 2, 20, 30
LEVELS = range(4)


def all_lines(rows: int, cols: int) -> list[Line]:
    across = [("h", r, c) for r in range(rows + 1) for c in range(cols)]
    return across + [("v", r, c) for r in range(rows) for c in range(cols + 1)]


def sides(box: Box) -> tuple[Line, ...]:
    r, c = box
    return ("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)


def beside(line: Line, rows: int, cols: int) -> list[Box]:
    """Return the one or two boxes that a line is a side of."""
    kind, r, c = line
    before = (r - 1, c) if kind == "h" else (r, c - 1)
    return [(y, x) for y, x in (before, (r, c)) if 0 <= y < rows and 0 <= x < cols]


def move_for(line: Line) -> str:
    return f"{line[0]} {line[1]} {line[2]}"


class DotsView(NamedTuple):
    rows: int
    cols: int
    drawn: Set[Line]
    boxes: Mapping[Box, int]  # the seat that closed each
    turn: int  # the seat to move
    scores: tuple[int, int]
    players: tuple[str, ...]
    initials: tuple[str, ...]
    last_turns: tuple[tuple[Line, ...], ...]  # for each seat, the lines of its latest turn
    seat: int | None  # whose view this is
    again: bool = False  # the seat to move has just closed a box

    def open_lines(self) -> list[Line]:
        return [line for line in all_lines(self.rows, self.cols) if line not in self.drawn]

    def sides_drawn(self, box: Box) -> int:
        return sum(side in self.drawn for side in sides(box))

    def beside(self, line: Line) -> list[Box]:
        return beside(line, self.rows, self.cols)


class _Stroke(NamedTuple):
    """What a move touches. It is worked out once for a board, since a search plays each move many times."""

    line: Line
    boxes: tuple[tuple[Box, frozenset[Line]], ...]  # the boxes beside the line, each with its sides


@lru_cache(maxsize=4)
def _strokes(rows: int, cols: int) -> Mapping[str, _Stroke]:
    strokes = {}
    for line in all_lines(rows, cols):
        boxes = tuple((box, frozenset(sides(box))) for box in beside(line, rows, cols))
        strokes[move_for(line)] = _Stroke(line, boxes)
    return strokes


class Dots:
    def __init__(self, setup: Setup) -> None:
        self._rows = setup.number("rows", SMALLEST, MOST_ROWS)
        self._cols = setup.number("cols", SMALLEST, MOST_COLS)
        self._players = setup.players
        if len(self._players) != 2 or self._players[0] == self._players[1]:
            raise ParlourError("dots is for two players")
        if COMPUTER in self._players:
            setup.number("level", LEVELS[0], LEVELS[-1])
        initials = setup.options.get("initials", "AB")
        if not isinstance(initials, str) or len(initials) != 2:
            raise ParlourError("each player needs one initial")
        self._initials = tuple(initials)
        self.turn = 0  # the seat to move
        self.open = dict(_strokes(self._rows, self._cols))  # by move
        self._drawn: set[Line] = set()
        self._boxes: dict[Box, int] = {}
        self._scores = [0, 0]
        self._last_turns: list[tuple[Line, ...]] = [(), ()]
        self._moves_again = False
        if "opening" in setup.options:
            self._draw_opening(setup.number("opening", 0, len(self.open)), Rng(setup.seed, "opening"))

    @classmethod
    def from_view(cls, view: DotsView) -> "Dots":
        dots = object.__new__(cls)
        dots._rows, dots._cols = view.rows, view.cols
        dots._players, dots._initials = view.players, view.initials
        dots.turn = view.turn
        strokes = _strokes(view.rows, view.cols)
        dots.open = {move: stroke for move, stroke in strokes.items() if stroke.line not in view.drawn}
        dots._drawn = set(view.drawn)
        dots._boxes = dict(view.boxes)
        dots._scores = list(view.scores)
        dots._last_turns = list(view.last_turns)
        dots._moves_again = view.again
        return dots

    def __copy__(self) -> "Dots":
        twin = object.__new__(Dots)
        twin.__dict__ = self.__dict__.copy()
        twin.open = self.open.copy()
        twin._drawn = self._drawn.copy()
        twin._boxes = self._boxes.copy()
        twin._scores = self._scores.copy()
        twin._last_turns = self._last_turns.copy()
        return twin

    def play(self, player: str, move: str) -> None:
        seat = self.turn
        if player != self._players[seat]:
            raise IllegalMove("it is not your turn")
        if move not in self.open:
            raise IllegalMove("that is not an open line")
        line, boxes = self.open.pop(move)
        self._drawn.add(line)
        if self._moves_again:
            self._last_turns[seat] += (line,)
        else:
            self._last_turns[seat] = (line,)
        self._moves_again = False
        for box, its_sides in boxes:
            if its_sides <= self._drawn:
                self._boxes[box] = seat
                self._scores[seat] += 1
                self._moves_again = True
        if not self._moves_again:
            self.turn = 1 - seat

    def moves(self, player: str) -> list[str]:
        return list(self.open) if player == self._players[self.turn] else []

    def view(self, player: str | None) -> DotsView:
        # Copies, since the computer reads its view on another thread.
        return DotsView(
            rows=self._rows,
            cols=self._cols,
            drawn=frozenset(self._drawn),
            boxes=dict(self._boxes),
            turn=self.turn,
            scores=(self._scores[0], self._scores[1]),
            players=self._players,
            initials=self._initials,
            last_turns=tuple(self._last_turns),
            seat=self._players.index(player) if player in self._players else None,
            again=self._moves_again,
        )

    def status(self) -> Status:
        return Status("" if self.open else "finished", dict(zip(self._players, self._scores, strict=True)))

    def _draw_opening(self, count: int, rng: Rng) -> None:
        """Draw up to `count` random lines before the first move, none of which offers a box."""
        untried = list(self.open)
        while untried and len(self._drawn) < count:
            move = untried.pop(rng.below(len(untried)))
            line, boxes = self.open[move]
            # A third side would offer the box.
            if all(len(its_sides & self._drawn) < 2 for _, its_sides in boxes):
                self._drawn.add(line)
                del self.open[move]
