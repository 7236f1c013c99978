"""BSD `dab` as a bot for one 5x5 game. It runs in a terminal, where we press its keys and read its screen."""

from parlour.games.dots.rules import all_lines, move_for
from tests.tmux import until

_LINES = all_lines(5, 5)
_MIDDLE = 7  # of the board on the screen, both down and across
_DIAGONALS = {(-1, -1): "y", (-1, 1): "u", (1, -1): "b", (1, 1): "n"}


def _place(line):
    kind, row, col = line
    y, x = 2 + 2 * row, 2 + 2 * col  # of its first dot
    return (y + 1, x) if kind == "v" else (y, x + 1)


class Dab:
    def __init__(self, tmux, first):
        self._pane = tmux.open(f"/usr/games/dab -a -w -p {'ch' if first else 'hc'} 5 5")
        self._pane.expect("S h:")

    def __call__(self, view, rng):
        for line in view.last_turns[1 - view.seat]:
            if line not in self._drawn():
                self._draw(line)
        ahead = until(lambda: self._drawn() - view.drawn, "dab's move")
        # Its turn may be on the screen already, whole. The lines that close boxes came first.
        return move_for(max(ahead, key=lambda line: max(map(view.sides_drawn, view.beside(line)))))

    def _drawn(self):
        rows = [row.ljust(80) for row in self._pane.text().split("\n")]
        return {line for line in _LINES for y, x in [_place(line)] if rows[y][x] in "-|"}

    def _draw(self, line):
        row, col = _place(line)
        y, x = int(self._pane.show("cursor_y")), int(self._pane.show("cursor_x"))
        keys = ""
        if (row - y) % 2:  # half a box towards the middle, onto a line of the other direction
            down = 1 if y < _MIDDLE else -1
            right = 1 if x < _MIDDLE else -1
            keys = _DIAGONALS[down, right]
            y, x = y + down, x + right
        keys += ("j" if row > y else "k") * (abs(row - y) // 2)
        keys += ("l" if col > x else "h") * (abs(col - x) // 2)
        self._pane.type(keys + " ")
        until(lambda: line in self._drawn(), lambda: f"{line} on\n{self._pane.text()}")
