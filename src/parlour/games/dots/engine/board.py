"""A board as a player reads it: boxes on offer, safe lines, chains and loops.

A box with three or four open sides is a junction. Every other open box lies on a chain, which runs between
junctions and the rim, or on a loop. A safe line counts as a chain of no boxes.
"""

from collections.abc import Iterator, Set
from typing import NamedTuple

from parlour.games.dots.rules import Box, Line, all_lines, beside

# The ends of a chain are the numbers of junctions, from FIRST_JUNCTION up, or one of these.
RIM, LOOP, FIRST_JUNCTION = 0, 1, 2
LONG = 3  # boxes; the taker of a chain so long can always leave the last two, and so keep control
UNBOUNDED = 1023  # beyond any margin on any board
NO, YES, UNKNOWN = 0, 1, 2  # answers to "does the mover reach this margin?"
NO_MOVE = -1
# The search tries moves in the order of their priority. That of a move still to be tried is positive.
FAILED, PASSED_OVER, PUT_OFF, UNTRIED = 0, -1, 1, 1_000_000


class Stopped(Exception):
    """Thinking was cut short. What it had proved stays in the table."""


class Chain(NamedTuple):
    start: int
    end: int
    boxes: int
    line: Line  # the best one to open it with

    def spare(self) -> int:
        """The boxes that its taker must leave to keep control, if it is long."""
        return 4 if self.start == LOOP else 2


class Handout(NamedTuple):
    """The last boxes of a chain or loop, which the mover may leave so that the opponent must move on."""

    boxes: int  # two, or four of a loop
    decline: Line


class Board:
    def __init__(self, rows: int, cols: int, drawn: Set[Line]) -> None:
        self._rows, self._cols = rows, cols
        self._drawn = set(drawn)
        self._beside = {line: beside(line, rows, cols) for line in all_lines(rows, cols) if line not in drawn}
        self._open: dict[Box, list[Line]] = {}  # the open sides of each open box
        for line, boxes in self._beside.items():
            for box in boxes:
                self._open.setdefault(box, []).append(line)

    def open_boxes(self) -> int:
        return len(self._open)

    def capture(self) -> tuple[Line, Handout | None] | None:
        """A line that takes a box, if any does, and the choice if it is the last chance to decline."""
        endings = []  # the runs that are down to the boxes that could be declined, each with its first box
        for box, lines in self._open.items():
            if len(lines) == 1:
                run, end = self._follow(box, lines[0])
                # An opened loop is on offer from both ends.
                if end is not None and len(self._open[end]) == 1:
                    if len(run) + 1 != 4:
                        return lines[0], None
                    if box < end:  # it is met from each end, and counts once
                        endings.append((box, Handout(4, run[1])))
                elif len(run) == 2:
                    endings.append((box, Handout(2, run[1])))
                else:
                    return lines[0], None
        if not endings:
            return None
        if len(endings) == 1:
            box, offer = endings[0]
            return self._open[box][0], offer
        # What hangs on nothing costs four boxes to decline, so it is taken first.
        box = next((box for box, _ in endings if not self._is_anchored(box)), endings[0][0])
        return self._open[box][0], None

    def take_all(self) -> tuple[int, Handout | None, "Board"]:
        """How many boxes are on offer, the last chance to decline them, and the board without them."""
        left = Board(self._rows, self._cols, self._drawn)
        offer = None
        while capture := left.capture():
            offer = capture[1] or offer
            left._draw(capture[0])
        return self.open_boxes() - left.open_boxes(), offer, left

    def chains(self) -> list[Chain]:
        """Every chain, loop and safe line of a board with no box on offer."""
        chains = []
        seen: set[Line] = set()
        for start, line in self._starts():
            if line in seen:
                continue
            run, end = self._follow(start, line)
            seen.update(run)
            if start is not None and len(self._open[start]) == 2:
                chains.append(Chain(LOOP, LOOP, len(run), line))
            else:
                # Opened in the middle, a chain of two cannot be declined.
                chains.append(Chain(self._number(start), self._number(end), len(run) - 1, run[len(run) // 2]))
        return chains

    def _starts(self) -> Iterator[tuple[Box | None, Line]]:
        """Lines that lead from the rim, then from junctions; whatever they do not reach is a loop."""
        for line, boxes in self._beside.items():
            if len(boxes) == 1:
                yield None, line
        junctions = [box for box, lines in self._open.items() if len(lines) != 2]
        others = [box for box, lines in self._open.items() if len(lines) == 2]
        for box in junctions + others:
            for line in self._open[box]:
                yield box, line

    def _follow(self, start: Box | None, line: Line) -> tuple[list[Line], Box | None]:
        """The lines of a walk along a chain, and the box where it stops (None for the rim)."""
        run = [line]
        box = self._across(start, line)
        while box is not None and box != start and len(self._open[box]) == 2:
            first, second = self._open[box]
            run.append(second if first == run[-1] else first)
            box = self._across(box, run[-1])
        return run, box

    def _across(self, box: Box | None, line: Line) -> Box | None:
        return next((other for other in self._beside[line] if other != box), None)

    def _is_anchored(self, start: Box) -> bool:
        """Whether the region of a box reaches the rim or goes round in a circle."""
        seen = {start}
        trail = [(start, self._open[start][0])]
        while trail:
            box, line = trail.pop()
            beyond = self._across(box, line)
            if beyond is None or beyond in seen:
                return True
            seen.add(beyond)
            trail += [(beyond, onward) for onward in self._open[beyond] if onward != line]
        return False

    def _draw(self, line: Line) -> None:
        self._drawn.add(line)
        for box in self._beside.pop(line):
            self._open[box].remove(line)
            if not self._open[box]:
                del self._open[box]

    def _number(self, box: Box | None) -> int:
        return RIM if box is None else FIRST_JUNCTION + box[0] * self._cols + box[1]
