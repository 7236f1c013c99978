"""What anyone can read off a position by looking: boxes on offer, safe lines, chains and loops."""

from collections.abc import Iterable, Mapping, Set
from itertools import accumulate
from typing import NamedTuple

from parlour.core.text import first_initial
from parlour.games.dots.choices import unlike
from parlour.games.dots.rules import Box, DotsView, Line, sides

LONG = 3  # boxes; from this length a chain's taker can keep control


class BoxChain(NamedTuple):
    boxes: frozenset[Box]
    loop: bool

    @property
    def label(self) -> str:
        """The chain's length as text, followed by o for a loop."""
        return f"{len(self.boxes)}o" if self.loop else str(len(self.boxes))


def line_of(move: str) -> Line:
    kind, row, col = move.split()
    return kind, int(row), int(col)


def position(
    rows: int,
    cols: int,
    drawn: Set[Line],
    players: tuple[str, ...] = ("Player A", "Player B"),
    boxes: Mapping[Box, int] | None = None,
    turn: int = 0,
) -> DotsView:
    """Make a position that no moves have led to."""
    owners = list((boxes or {}).values())
    first, second = (first_initial(player.split()[-1]) for player in players)
    initials = first, unlike(first, second)
    scores = owners.count(0), owners.count(1)
    return DotsView(rows, cols, drawn, boxes or {}, turn, scores, players, initials, ((), ()), seat=None)


def after(view: DotsView, line: Line) -> DotsView:
    """Return the position after the mover has drawn a line."""
    seat = view.turn
    closed = [box for box in view.beside(line) if view.sides_drawn(box) == 3]
    scores, last_turns = list(view.scores), list(view.last_turns)
    scores[seat] += len(closed)
    last_turns[seat] = (*last_turns[seat], line) if view.again else (line,)
    return view._replace(
        drawn={*view.drawn, line},
        boxes={**view.boxes, **dict.fromkeys(closed, seat)},
        turn=seat if closed else 1 - seat,
        scores=(scores[0], scores[1]),
        last_turns=tuple(last_turns),
        again=bool(closed),
    )


def positions(view: DotsView, lines: Iterable[Line]) -> list[DotsView]:
    """List a position, and those that follow as each line is drawn."""
    return list(accumulate(lines, after, initial=view))


def is_over(view: DotsView) -> bool:
    return len(view.boxes) == view.rows * view.cols


def lead(view: DotsView, seat: int) -> int:
    return view.scores[seat] - view.scores[1 - seat]


def takes(view: DotsView, line: Line) -> bool:
    return any(view.sides_drawn(box) == 3 for box in view.beside(line))


def is_safe(view: DotsView, line: Line) -> bool:
    """Whether a line neither takes a box nor draws a third side."""
    return all(view.sides_drawn(box) < 2 for box in view.beside(line))


def on_offer(view: DotsView) -> int:
    """Count the boxes that the mover can take, one after another."""
    return len(_take_all(view, view.drawn, _open_boxes(view))[0])


def lines_to_take(view: DotsView) -> list[Line]:
    """List the lines that take all the boxes on offer, in an order in which they can be drawn."""
    return _take_all(view, view.drawn, _open_boxes(view))[1]


def gift(view: DotsView, line: Line) -> frozenset[Box]:
    """Return the boxes that a line gives away, in a position that has none on offer."""
    return _take_all(view, {*view.drawn, line}, view.beside(line))[0]


def is_handout(view: DotsView, line: Line) -> bool:
    """Whether a line leaves the boxes on offer in pairs, so that their taker must also move after them."""
    boxes, lines = _take_all(view, view.drawn, _open_boxes(view))
    return line in lines and not takes(view, line) and len(boxes) == 2 * (len(lines) - 1)


def splits_a_pair(view: DotsView, line: Line) -> bool:
    """Whether a line opens a chain of two in its middle, where it cannot be handed back."""
    return len(gift(view, line)) == 2 and gift(view, line) == set(view.beside(line))


def wants_odd_count(view: DotsView) -> bool:
    """Whether the long chain rule favours the mover when the number of long chains is odd.

    This is the rule of dots and chains, reckoned from the lines and boxes that are left. So it also holds
    after a line has closed two boxes at once, which turns the usual form of the rule round.
    """
    return (len(view.open_lines()) - len(_open_boxes(view))) % 2 == 0


def chains(view: DotsView) -> list[BoxChain]:
    """Find the runs of boxes that have two or three sides drawn."""
    found = []
    unvisited = {box for box in _open_boxes(view) if view.sides_drawn(box) >= 2}
    while unvisited:
        boxes = [min(unvisited)]
        unvisited.remove(boxes[0])
        for box in boxes:  # the list grows as the run is followed
            neighbours = unvisited.intersection(_through_open_sides(view, box))
            unvisited -= neighbours
            boxes += neighbours
        loop = all(len(set(boxes).intersection(_through_open_sides(view, box))) == 2 for box in boxes)
        found.append(BoxChain(frozenset(boxes), loop))
    return found


def opens_a_loop(view: DotsView, line: Line) -> bool:
    return any(chain.loop and not chain.boxes.isdisjoint(view.beside(line)) for chain in chains(view))


def opens_long(view: DotsView, line: Line) -> bool:
    """Whether a line opens a long chain or a loop."""
    return len(gift(view, line)) >= LONG and not on_offer(view)


def obvious(view: DotsView) -> list[Line]:
    """List a careful beginner's choices: lines that take a box, else safe ones, else the smallest gifts."""
    lines = view.open_lines()
    if taking := [line for line in lines if takes(view, line)]:
        return taking
    if safe := [line for line in lines if is_safe(view, line)]:
        return safe
    gifts = {line: len(gift(view, line)) for line in lines}
    least = min(gifts.values())
    return [line for line in lines if gifts[line] == least]


def by_appeal(view: DotsView) -> list[Line]:
    """List the open lines as a person would try them: to take, to hand out, or to give the least."""
    lines = view.open_lines()
    if to_take := set(lines_to_take(view)):
        return sorted(lines, key=lambda line: (not takes(view, line), line not in to_take))
    return sorted(lines, key=lambda line: (len(gift(view, line)), not splits_a_pair(view, line)))


def _take_all(view: DotsView, drawn: Set[Line], to_look_at: list[Box]) -> tuple[frozenset[Box], list[Line]]:
    """Take what is on offer among some open boxes, and all that this leads to. Return the boxes and lines."""
    drawn, taken, lines = set(drawn), set(), []
    while to_look_at:
        box = to_look_at.pop()
        missing = [side for side in sides(box) if side not in drawn]
        if len(missing) <= 1:
            taken.add(box)
        if len(missing) == 1:
            drawn.add(missing[0])
            lines.append(missing[0])
            to_look_at += view.beside(missing[0])
    return frozenset(taken), lines


def _open_boxes(view: DotsView) -> list[Box]:
    return [(r, c) for r in range(view.rows) for c in range(view.cols) if (r, c) not in view.boxes]


def _through_open_sides(view: DotsView, box: Box) -> list[Box]:
    open_sides = [side for side in sides(box) if side not in view.drawn]
    return [other for side in open_sides for other in view.beside(side) if other != box]
