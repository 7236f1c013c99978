"""The end of a game: its result, laid over the part of the last picture that matters least."""

import time
from typing import NamedTuple

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.game import Board, Row
from parlour.core.screen import ENTER
from parlour.core.text import width, wrap
from parlour.terminal.dialogs import draw_text
from parlour.terminal.standings import table_lines
from parlour.terminal.table import Table

AGAIN, SCORES, LEAVE = "again", "scores", "leave"
_CHOICES = {
    **dict.fromkeys(ENTER, AGAIN),
    **dict.fromkeys(("q", "Q", "Esc"), LEAVE),
    "Tab": SCORES,
}
_GAP = 4  # between tables


class Ending(NamedTuple):
    headline: str
    remarks: list[str]
    tables: list[tuple[Board, list[Row]]]
    number: int | None  # of this game in the store

    def places(self) -> list[str]:
        return [
            f"{board.title}: place {rank}"
            for board, rows in self.tables
            for rank, row in enumerate(rows, 1)
            if row.number == self.number
        ]


def show_ending(table: Table, ending: Ending, again: str = "play again", seconds: float | None = None) -> str:
    """Wait for the player's choice. With `again` empty there is no next game; after `seconds` it begins."""
    keys = [("Enter", again)] if again else []
    keys += [("Tab", "scores"), ("q", "leave")]
    terminal = table.terminal
    table.screen.note = ""
    due = seconds and time.monotonic() + seconds
    while not due or time.monotonic() < due:
        frame = terminal.frame()
        if table.draw(frame):
            frame.cursor, frame.buttons = None, []
            spare = table.screen.spare_rows(table.match.rules.view(table.me), frame.page)
            _draw(frame, spare, table, ending, legend(*keys))
        else:
            frame = terminal.frame()
            draw_text(frame, "\n".join([ending.headline, *ending.remarks]), *keys)
        terminal.paint(frame)
        key = terminal.key(max(due - time.monotonic(), 0) if due else None)
        if table.screen.action(key) == "redraw":
            terminal.redraw()
        elif key in _CHOICES:
            return _CHOICES[key] if again or _CHOICES[key] != AGAIN else LEAVE
    return AGAIN


def _draw(frame: Frame, spare: range, table: Table, ending: Ending, keys: list[Piece]) -> None:
    cols = frame.page.cols
    remarks = [line for remark in ending.remarks for line in wrap(remark, cols - 6)]
    lines = [[(ending.headline, "bold")]]
    lines += [[("   ".join(ending.places()), "good bold")]] if ending.places() else []
    lines += [[(remark, "prize")] for remark in remarks]
    framed = len(spare) >= len(lines) + 3
    lines += _tables(table, ending, len(spare) - len(lines) - 3, cols - 6)
    lines.append(keys)
    height = len(lines) + 2 * framed
    top = max(min(spare.start + (len(spare) - height + 1) // 2, frame.page.rows - height), 0)
    if framed:
        wide = min(max(sum(width(text) for text, _ in line) for line in lines) + 6, cols)
        frame.box(top, (cols - wide) // 2, Size(height, wide), "accent")
    else:
        for y in {*spare, *range(top, top + height)}:
            frame.blank(y)
    for y, line in enumerate(lines, top + framed):
        frame.centre(y, *line)


def _tables(table: Table, ending: Ending, height: int, room: int) -> list[list[Piece]]:
    """The tops of the score tables, side by side, if there is room."""
    blocks = []
    for board, rows in ending.tables:
        heading, *texts = table_lines(table.game, rows, longest_name=8)
        mine = [row.number == ending.number for row in rows]
        block = [(board.title.ljust(width(heading)), "accent bold"), (heading, "faint")]
        block += [(text, "you bold" if me else "") for text, me in zip(texts, mine, strict=True)]
        room -= width(heading) + _GAP
        if rows and height >= 3 and room >= -_GAP:
            blocks.append(block[:height])
    lines: list[list[Piece]] = [[] for _ in range(max(map(len, blocks), default=0))]
    for block in blocks:
        for y, line in enumerate(lines):
            line += [block[y] if y < len(block) else (" " * width(block[1][0]), ""), (" " * _GAP, "")]
    return [line[:-1] for line in lines]
