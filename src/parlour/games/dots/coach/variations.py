"""The lines on an analysis board: a main line, and one variation that branches off it."""

from parlour.games.dots.coach import facts
from parlour.games.dots.coach.transcript import Transcript
from parlour.games.dots.rules import DotsView, Line, sides


class Variations:
    def __init__(self, game: Transcript, ply: int = 0) -> None:
        self.shown = game  # the main line, or the variation
        self.positions = game.positions()  # of the line that is shown
        self.ply = ply
        self._main = game

    @property
    def position(self) -> DotsView:
        return self.positions[self.ply]

    @property
    def branch(self) -> int | None:
        """The ply at which the variation leaves the main line, or None if the main line is shown."""
        pairs = enumerate(zip(self.shown.lines, self._main.lines, strict=False))
        return next((ply for ply, (shown, main) in pairs if shown != main), None)

    def play(self, line: Line) -> None:
        """Draw a line from the position shown. Past the end of the main line, that line grows."""
        lines = (*self.shown.lines[: self.ply], line)
        self.ply += 1
        if self.shown.lines[: self.ply] == lines:
            return
        if self._main.lines == lines[:-1]:
            self._main = self._main._replace(lines=lines)
        is_main = self._main.lines[: self.ply] == lines
        self._show(self._main if is_main else self.shown._replace(lines=lines))

    def leave_the_variation(self) -> None:
        """Go back to the main line, at the position where it was left."""
        if (branch := self.branch) is not None:
            self._show(self._main)
            self.ply = min(self.ply, branch)

    def _show(self, game: Transcript) -> None:
        self.shown, self.positions = game, game.positions()


def toggled(view: DotsView, line: Line) -> DotsView:
    """Draw or erase a line in setting up a position. A box that it closes goes to the mover."""
    drawn = set(view.drawn) ^ {line}
    owners = {**dict.fromkeys(view.beside(line), view.turn), **view.boxes}
    boxes = {box: seat for box, seat in owners.items() if drawn.issuperset(sides(box))}
    return facts.position(view.rows, view.cols, drawn, view.players, boxes, view.turn)
