"""The end of a game: its result, laid over the part of the last picture that matters least."""

from collections.abc import Sequence

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.pages import Ending, Table, Text
from parlour.core.text import width, wrap
from parlour.terminal import board
from parlour.terminal.dialogs import draw_text, offered_keys
from parlour.terminal.tables import table_lines

_GAP = 4  # between tables
_MARGINS = 6  # columns for the border and the space inside it
_LONGEST_CELL = 12


def draw(frame: Frame, ending: Ending) -> None:
    play = ending.play
    if not frame.size.holds(play.screen.needs(play.view)):
        draw_text(frame, Text("\n".join([ending.headline, *ending.remarks]), ending.offers))
        return
    board.draw(frame, play)
    frame.cursor, frame.buttons = None, []
    spare = play.screen.spare_rows(play.view, frame.page)
    room = frame.page.cols - _MARGINS

    lines = [[(ending.headline, "bold")]]
    if places := [f"{each.title}: place {each.mine + 1}" for each in ending.tables if each.mine is not None]:
        lines.append([("   ".join(places), "good bold")])
    lines += [[(line, "prize")] for remark in ending.remarks for line in wrap(remark, room)]
    rows_left = len(spare) - len(lines) - 3  # after the keys and two borders
    lines += _side_by_side(ending.tables, Size(rows_left, room))
    lines.append(legend(*offered_keys(ending.offers)))

    border = 1 if rows_left >= 0 else 0
    height = len(lines) + 2 * border
    centred = spare.start + (len(spare) - height + 1) // 2
    top = max(min(centred, frame.page.rows - height), 0)
    if border:
        widest = max(sum(width(text) for text, _ in line) for line in lines)
        cols = min(widest + _MARGINS, frame.page.cols)
        left = (frame.page.cols - cols) // 2
        for y in range(top, top + height):
            frame.put(y, left, " " * cols)
        frame.box(top, left, Size(height, cols), "accent")
    else:
        for y in {*spare, *range(top, top + height)}:
            frame.blank(y)
    for y, line in enumerate(lines, top + border):
        frame.centre(y, *line)


def _side_by_side(tables: Sequence[Table], room: Size) -> list[list[Piece]]:
    """The tops of as many tables as there is room for."""
    if room.rows < 3:  # a title, a heading and one row
        return []
    blocks: list[list[Piece]] = []
    used = -_GAP
    for table in tables:
        heading, *rows = table_lines(table, longest_cell=_LONGEST_CELL)
        used += _GAP + width(heading)
        if rows and used <= room.cols:
            block = [(table.title.ljust(width(heading)), "accent bold"), (heading, "faint")]
            block += [(row, "you bold" if place == table.mine else "") for place, row in enumerate(rows)]
            blocks.append(block[: room.rows])
    lines = []
    for y in range(max(map(len, blocks), default=0)):
        line: list[Piece] = []
        for block in blocks:
            blank = " " * width(block[0][0]), ""
            line += [(" " * _GAP, ""), block[y] if y < len(block) else blank]
        lines.append(line[1:])
    return lines
