"""The end of a game: a card, laid over the part of the last picture that matters least."""

from collections.abc import Sequence

from parlour.core import font
from parlour.core.frame import DOUBLE, THIN, Frame, Piece, Size, legend
from parlour.core.pages import Ending, Table, Text
from parlour.core.text import width, wrap
from parlour.terminal import board
from parlour.terminal.dialogs import draw_text, offer_buttons, offered_keys
from parlour.terminal.tables import table_lines

_WIDTH = 78
_GAP = 4  # between tables
_MARGINS = 4  # columns for the border and the space inside it
_LONGEST_CELL = 12
_Lines = list[list[Piece]]


def draw(frame: Frame, ending: Ending) -> None:
    play = ending.play
    keys = legend(*offered_keys(ending.offers))
    needs = play.screen.needs(play.view)
    if not frame.size.holds(Size(needs.rows, max(needs.cols, _columns(keys) + _MARGINS))):
        draw_text(frame, Text("\n".join([ending.headline, *ending.remarks]), ending.offers))
        return
    board.draw(frame, play._replace(remarks=play.remarks._replace(result_follows=True)))
    frame.buttons = []
    spare = play.screen.spare_rows(play.view, frame.page)
    last_row = frame.page.rows + (frame.size.rows - frame.page.rows) // 2  # counted from the page's top
    hangs_below = spare.stop == frame.page.rows
    rows = last_row - spare.start if hangs_below else len(spare)
    cols = min(_WIDTH, frame.size.cols)
    if not hangs_below:
        cols -= _MARGINS  # clear of the field's own border
    lines = _inside(ending, Size(rows - 2, cols - _MARGINS), frame.ascii_only)

    height = len(lines) + 2
    top = spare.start if hangs_below else spare.start + (rows - height) // 2
    top = max(min(top, last_row - height), 0)
    cols = min(max(cols, _columns(keys) + _MARGINS), frame.size.cols)
    left = (frame.page.cols - cols) // 2
    for y in range(top, top + height):
        frame.put(y, left, " " * cols)
    for y in spare if hangs_below else ():
        frame.blank(y)
    tone, pen = ("good", DOUBLE) if ending.won else ("accent", THIN)
    frame.box(top, left, Size(height, cols), tone, pen)
    headline = f" {ending.headline} "
    end = frame.centre(top, (headline, f"{tone} bold reverse"))
    frame.point(top, end - width(headline))
    for y, line in enumerate(lines, top + 1):
        frame.centre(y, *line)
    end = frame.centre(top + height - 1, (" ", ""), *keys, (" ", ""))
    offer_buttons(frame, top + height - 1, end - 1, ending.offers)


def _inside(ending: Ending, room: Size, ascii_only: bool) -> _Lines:
    """The lines within the card: what must be said, and then as much else as there is room for."""
    lines: _Lines = []
    ranks = [
        f"{each.title}: place {each.skipped + each.mine + 1}"
        for each in ending.tables
        if each.mine is not None
    ]
    if ranks:
        lines.append([("   ".join(ranks), "good bold")])
    lines += [[(line, "prize")] for remark in ending.remarks for line in wrap(remark, room.cols)]
    if ending.won:
        lines = _cheer(room.rows - len(lines), ascii_only) + lines
    lines += _side_by_side(ending.tables, Size(room.rows - len(lines), room.cols))
    return lines or [[]]


def _cheer(rows: int, ascii_only: bool) -> _Lines:
    big = font.banner("VICTORY", "#") if ascii_only else font.half_banner("VICTORY")
    if len(big) > rows:
        return [[("◆ ◆ ◆  VICTORY  ◆ ◆ ◆", "prize bold")]]
    return [[(row, "prize")] for row in big]


def _columns(line: list[Piece]) -> int:
    return sum(width(text) for text, _ in line)


def _side_by_side(tables: Sequence[Table], room: Size) -> _Lines:
    """The tops of as many tables as there is room for."""
    if room.rows < 3:  # a title, a heading and one row
        return []
    blocks: _Lines = []
    used = -_GAP
    for table in tables:
        heading, *rows = table_lines(table, longest_cell=_LONGEST_CELL)
        used += _GAP + width(heading)
        if rows and used <= room.cols:
            block = [(table.title.ljust(width(heading)), "accent bold"), (heading, "faint")]
            block += [(row, "you bold" if index == table.mine else "") for index, row in enumerate(rows)]
            blocks.append(block[: room.rows])
    lines = []
    for y in range(max(map(len, blocks), default=0)):
        line: list[Piece] = []
        for block in blocks:
            blank = " " * width(block[0][0]), ""
            line += [(" " * _GAP, ""), block[y] if y < len(block) else blank]
        lines.append(line[1:])
    return lines
