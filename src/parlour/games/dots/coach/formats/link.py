"""A position as a few letters, for an address: 5x5-, and its bits in URL-safe base 64.

There is a bit for whose turn it is, then one for each line, and then one for the owner of each closed box.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from parlour.core.errors import ParlourError
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats.size import checked_size
from parlour.games.dots.rules import DotsView, all_lines

PLACE = "/analyse"
LONGEST = 200  # characters of a code that fit in a hall's address
CODE = r"([0-9]{1,2})x([0-9]{1,2})-([A-Za-z0-9_-]{2,400})"


def code_of(view: DotsView) -> str:
    bits = [view.turn, *(line in view.drawn for line in all_lines(view.rows, view.cols))]
    bits += [view.boxes[box] for box in sorted(view.boxes)]
    number = sum(bit << place for place, bit in enumerate(bits))
    letters = urlsafe_b64encode(number.to_bytes(_bytes_for(len(bits)), "little"))
    return f"{view.rows}x{view.cols}-{letters.decode().rstrip('=')}"


def position_of(code: str) -> DotsView:
    found = re.fullmatch(CODE, code)
    damaged = ParlourError("that link to a position is damaged, or cut short")
    if not found or len(found[3]) % 4 == 1:  # no bytes are written so
        raise damaged
    rows, cols = checked_size(int(found[1]), int(found[2]))
    number = int.from_bytes(urlsafe_b64decode(found[3] + "=="), "little")
    lines = all_lines(rows, cols)
    view = facts.position(rows, cols, {line for place, line in enumerate(lines, 1) if number >> place & 1})
    closed = [(r, c) for r in range(rows) for c in range(cols) if view.sides_drawn((r, c)) == 4]
    boxes = {box: number >> place & 1 for place, box in enumerate(closed, 1 + len(lines))}
    position = facts.position(rows, cols, view.drawn, boxes=boxes, turn=number & 1)
    if code_of(position) != code:
        raise damaged
    return position


def _bytes_for(bits: int) -> int:
    return (bits + 7) // 8
