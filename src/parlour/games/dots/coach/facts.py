"""What anyone can read off a position by looking: boxes on offer, safe lines, chains and loops."""

from typing import NamedTuple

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


def position(rows: int, cols: int, drawn: frozenset[Line], players: tuple[str, str]) -> DotsView:
    """Make a position in which no box is closed yet, and the first of the players is to move."""
    initials = tuple(player.split()[-1][0].upper() for player in players)
    return DotsView(rows, cols, drawn, {}, 0, (0, 0), players, initials, ((), ()), seat=0)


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


def takes(view: DotsView, line: Line) -> bool:
    return any(view.sides_drawn(box) == 3 for box in view.beside(line))


def is_safe(view: DotsView, line: Line) -> bool:
    """Whether a line neither takes a box nor draws a third side."""
    return all(view.sides_drawn(box) < 2 for box in view.beside(line))


def on_offer(view: DotsView) -> int:
    """Count the boxes that the mover can take, one after another."""
    drawn, taken = set(view.drawn), set(view.boxes)
    to_look_at = _open_boxes(view)
    while to_look_at:
        box = to_look_at.pop()
        missing = [side for side in sides(box) if side not in drawn]
        if len(missing) <= 1:
            taken.add(box)
        if len(missing) == 1:
            drawn.add(missing[0])
            to_look_at += view.beside(missing[0])
    return len(taken) - len(view.boxes)


def given(view: DotsView, line: Line) -> int:
    """Count the boxes that the opponent can take after a line that itself takes none."""
    return on_offer(after(view, line))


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


def chain_at(view: DotsView, line: Line) -> BoxChain | None:
    """Return the chain that a line would open, if any."""
    return next((chain for chain in chains(view) if not chain.boxes.isdisjoint(view.beside(line))), None)


def obvious(view: DotsView) -> list[Line]:
    """List a careful beginner's choices: lines that take a box, else safe ones, else the smallest gifts."""
    lines = view.open_lines()
    if taking := [line for line in lines if takes(view, line)]:
        return taking
    if safe := [line for line in lines if is_safe(view, line)]:
        return safe
    gifts = {line: given(view, line) for line in lines}
    return [line for line in lines if gifts[line] == min(gifts.values())]


def _open_boxes(view: DotsView) -> list[Box]:
    return [(r, c) for r in range(view.rows) for c in range(view.cols) if (r, c) not in view.boxes]


def _through_open_sides(view: DotsView, box: Box) -> list[Box]:
    open_sides = [side for side in sides(box) if side not in view.drawn]
    return [other for side in open_sides for other in view.beside(side) if other != box]
