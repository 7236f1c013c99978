"""A plain list of moves: `h 0 2` or OpenSpiel's `P1(h,0,2)`, with or without numbers, between any signs."""

import re

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.games.dots.coach.formats.size import ROWS_BY_COLS, BoardSize, SizeUnknown, checked_size
from parlour.games.dots.coach.transcript import WrittenMove
from parlour.games.dots.rules import all_lines

# Once every sign is a space, all the forms are the same words.
_MOVE = re.compile(r"(?:[0-9]{1,4} )?(?:p([12]) )?([hv]) ?([0-9]{1,3}) ([0-9]{1,3}) ")
_LIKE_A_MOVE = re.compile(r"(?:[0-9]{1,4} )?(?:p[0-9] )?(?:[a-z] ?[0-9]|[hv] )")
_NOT_MOVES = re.compile(rf"^[^0-9:]*:|\b{ROWS_BY_COLS}\b|#\s.*")  # a label, the size, and a comment
_LAST_WORDS = re.compile(r"([0-9]+ )?(\w+ )?resign\w* ")


def read(text: str) -> list[WrittenMove]:
    """Rows before the first move are a title."""
    rows = [_words(_NOT_MOVES.sub(" ", row)) for row in text.splitlines()]
    # A mistyped first move must not pass for a title.
    first = next((n for n, row in enumerate(rows) if _LIKE_A_MOVE.match(row) or _MOVE.search(row)), len(rows))
    words = "".join(rows[first:])
    moves: list[WrittenMove] = []
    at = 0
    while found := _MOVE.match(words, at):
        player, kind, row, col = found.groups()
        seat = int(player) - 1 if player else None
        moves.append(WrittenMove(f"{kind} {row} {col}", (kind, int(row), int(col)), seat))
        at = found.end()
    if words[at:] and not _LAST_WORDS.fullmatch(words, at):
        unread = printable(words[at : at + 12].strip())
        raise ParlourError(f"move {len(moves) + 1} ({unread}) cannot be read; a move is written like h 0 2")
    return moves


def size_of(text: str, moves: list[WrittenMove]) -> BoardSize:
    """The size that the text names, or else that of the board that its moves fill."""
    if named := re.search(rf"\b{ROWS_BY_COLS}\b", text):
        return checked_size(int(named[1]), int(named[2]))
    lines = {move.line for move in moves}
    rows, cols = max(row for _, row, _ in lines), max(col for _, _, col in lines)
    if len(lines) != 2 * rows * cols + rows + cols or lines != set(all_lines(rows, cols)):
        raise SizeUnknown
    return checked_size(rows, cols)


def _words(row: str) -> str:
    """The row's words and numbers, each followed by one space. A minus stays, so that it is refused."""
    return "".join(f"{word} " for word in re.findall(r"(?:(?<!\w)-(?=[0-9]))?[^\W_]+", row.lower()))
