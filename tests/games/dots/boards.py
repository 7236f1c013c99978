"""Playing dots on a real screen."""

import re


def open_lines(text):
    """The screen positions of the lines that are not drawn."""
    rows = text.split("\n")
    dots = {(y, found.start()) for y, row in enumerate(rows) for found in re.finditer(r"\*", row)}
    lines = [(y, x + 2) for y, x in dots if (y, x + 4) in dots] + [
        (y + 1, x) for y, x in dots if (y + 2, x) in dots
    ]
    return sorted((y, x) for y, x in lines if rows[y].ljust(x + 1)[x] in " .:")


def draw_a_line(pane):
    place = open_lines(pane.text())[0]
    pane.click(*place)
    pane.wait(lambda text: place not in open_lines(text))


def play_to_the_end(*panes):
    """Click on open lines for whoever is to move, and return the first pane's last screen."""

    def to_move():
        return [pane for pane in panes if re.search("Your turn|Player . to move", pane.text())]

    while "q leave" not in panes[0].wait(lambda text: "q leave" in text or to_move()):
        draw_a_line(to_move()[0])
    return panes[0].text()
