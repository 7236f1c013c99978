"""A position drawn in text, as in books:

    +-+-+ +
    |A|   |
    +-+ + +
    B to move

Parlour's own boards can be read too, as they are copied from a terminal.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats.size import checked_size
from parlour.games.dots.coach.transcript import Transcript
from parlour.games.dots.rules import Box, DotsView, Line, sides

_ACROSS, _DOWN = "-=_–—─━═", "|#│┃║"
_CURSOR = ".:╌╎"  # Parlour's, on a line that is open
# A row of dots, perhaps after a coordinate or a mail's quoting.
_DOT_ROW = re.compile(
    rf"[ >]*+(?:\w{{1,2}} +)?(?P<dots>(?P<dot>[+*.●•·])(?:(?:(?!(?P=dot))[{_ACROSS} .╌])++(?P=dot))++) *"
)
_TO_MOVE = re.compile(r"\b(\w) to (?:move|play)\b", re.IGNORECASE)


class _DotRow(NamedTuple):
    number: int  # in the text, from 0
    columns: list[int]  # of its dots


def is_in(text: str) -> bool:
    return len(_dot_rows(_rows(text))) > 1


def read(text: str) -> tuple[Transcript, str]:
    """Return the position, and the text that follows the diagram."""
    rows = _rows(text)
    dot_rows = _dot_rows(rows)
    _check_spacing(dot_rows)
    size = checked_size(len(dot_rows) - 1, len(dot_rows[0].columns) - 1)
    drawn: set[Line] = set()
    letters: dict[Box, str] = {}
    for r, (number, columns) in enumerate(dot_rows):
        for c, (left, right) in enumerate(pairwise(columns)):
            if any(sign in _ACROSS for sign in rows[number][left:right]):
                drawn.add(("h", r, c))
    for r, (above, below) in enumerate(pairwise(dot_rows)):
        for number in range(above.number + 1, below.number):
            # By the row below, since a pasted text may have lost the indent of its first row.
            uprights, inside = _read_boxes(rows[number], number, below.columns)
            drawn |= {("v", r, c) for c in uprights}
            letters |= {(r, c): letter for c, letter in inside.items()}
    to_move = _TO_MOVE.search(text)
    position = _position(
        facts.position(*size, frozenset(drawn)), letters, to_move[1].upper() if to_move else ""
    )
    doubt = ""
    if letters and not to_move:
        mover = position.players[position.turn]
        doubt = f"The diagram does not say who is to move. By the count of its lines it is {mover}."
    return Transcript(position, doubt=doubt), _TO_MOVE.sub("", "\n".join(rows[dot_rows[-1].number + 1 :]))


def write(view: DotsView) -> str:
    """The first player is A and the second B, whatever their names."""
    rows = []
    for r in range(view.rows + 1):
        rows.append("+" + "".join("-+" if ("h", r, c) in view.drawn else " +" for c in range(view.cols)))
        boxes = ""
        for c in range(view.cols + 1):
            boxes += "|" if ("v", r, c) in view.drawn else " "
            boxes += "AB"[view.boxes[r, c]] if (r, c) in view.boxes else " "
        rows.append(boxes.rstrip())
    return "\n".join([*rows[:-1], f"{'AB'[view.turn]} to move"])


def _rows(text: str) -> list[str]:
    return text.expandtabs().splitlines()


def _dot_rows(rows: list[str]) -> list[_DotRow]:
    return [
        _DotRow(number, [x for x in range(*found.span("dots")) if row[x] == found["dot"]])
        for number, row in enumerate(rows)
        if (found := _DOT_ROW.fullmatch(row))
    ]


def _check_spacing(dot_rows: list[_DotRow]) -> None:
    spacings = [[x - row.columns[0] for x in row.columns] for row in dot_rows]
    for row, spacing in zip(dot_rows, spacings, strict=True):
        if spacing != spacings[0]:
            raise ParlourError(f"line {row.number + 1}: its dots are not below those of the first row")


def _read_boxes(row: str, number: int, columns: list[int]) -> tuple[list[int], dict[int, str]]:
    """Read a row between two rows of dots. Return the columns of its lines, and its letters by column."""
    uprights, letters = [], {}
    for x, sign in enumerate(row):
        if sign in _DOWN and x in columns:
            uprights.append(columns.index(x))
        elif sign in _DOWN:
            raise ParlourError(f"line {number + 1}: the {sign} in column {x + 1} is not between two dots")
        elif sign == " " or sign in _CURSOR or not columns[0] <= x <= columns[-1]:
            continue
        elif sign.isalnum() and x not in columns:
            letters[sum(x > column for column in columns) - 1] = sign.upper()[0]
        else:
            raise ParlourError(
                f"line {number + 1}: {printable(sign)} in column {x + 1} is no part of a board"
            )
    return uprights, letters


def _position(view: DotsView, letters: dict[Box, str], to_move: str) -> DotsView:
    for r in range(view.rows):
        for c in range(view.cols):
            box = f"the box in row {r + 1}, column {c + 1}"
            closed = view.drawn >= set(sides((r, c)))
            if closed and (r, c) not in letters:
                raise ParlourError(f"{box} is closed, but has no letter to say whose it is")
            if not closed and (r, c) in letters:
                raise ParlourError(f"{box} has the letter {letters[r, c]}, but is not closed")
    initials = _initials({*letters.values(), *to_move})
    boxes = {box: initials.index(letter) for box, letter in letters.items()}
    # Every line passes the turn but those that close a box. That is wrong by one if a line has closed two.
    turn = initials.index(to_move) if to_move else (len(view.drawn) - len(boxes)) % 2
    players = f"Player {initials[0]}", f"Player {initials[1]}"
    return facts.position(view.rows, view.cols, view.drawn, players, boxes, turn)


def _initials(used: set[str]) -> list[str]:
    """The players' letters. The earlier in the alphabet is taken for the first player's."""
    if len(used) > 2:
        raise ParlourError(
            f"there are two players, but the diagram has the letters {', '.join(sorted(used))}"
        )
    spare = [letter for letter in "AB" if letter not in used]
    return sorted([*used, *spare][:2])
