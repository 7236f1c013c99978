"""Playing dots on a real screen, in either look and at any size."""

import re
from itertools import pairwise


def open_lines(text):
    """The screen positions of the lines that are not drawn."""
    rows = text.split("\n")
    dots = [(y, found.start()) for y, row in enumerate(rows) for found in re.finditer(r"[*●]", row)]
    ys, xs = sorted({y for y, _ in dots}), sorted({x for _, x in dots})
    lines = [(y, (left + right) // 2) for y in ys for left, right in pairwise(xs)]
    lines += [((top + bottom) // 2, x) for top, bottom in pairwise(ys) for x in xs]
    return sorted((y, x) for y, x in lines if rows[y].ljust(x + 1)[x] in " .:╌╎")


def draw_a_line(pane):
    place = open_lines(pane.text())[0]
    pane.click(*place)
    pane.wait(lambda text: place not in open_lines(text) or "q leave" in text)


def play_to_the_end(*panes):
    """Click on open lines for whoever is to move, and return the first pane's last screen."""

    def to_move():
        return [pane for pane in panes if re.search("Your turn|Player . to move", pane.text())]

    while "q leave" not in panes[0].wait(lambda text: "q leave" in text or to_move()):
        draw_a_line(to_move()[0])
    return panes[0].text()
