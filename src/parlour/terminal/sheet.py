"""What stands above a menu's entries: its text, link, chart and tables, as lines."""

from collections.abc import Sequence
from itertools import accumulate

from parlour.core import qr
from parlour.core.frame import Piece, Size
from parlour.core.pages import Menu, Table
from parlour.core.text import width, wrap
from parlour.terminal.tables import GAP, table_lines

_WIDEST_TEXT = 76
_WIDEST_FIGURE = 8
_CHART_ROWS = 4
_AXIS_COLUMNS = 7
_WIDEST_BAR = 4


def lines_of(menu: Menu, room: Size, ascii_only: bool) -> list[Piece]:
    """Each line with its style. There may be more than `room` has rows for, but then no QR code."""
    lines: list[Piece] = []
    if menu.text:
        lines += [(line, "") for line in wrap(menu.text, min(room.cols, _WIDEST_TEXT))]
    if menu.link:
        lines += [(line, "prize bold") for line in wrap(menu.link, room.cols)]
    above_the_code = len(lines)
    if len(menu.chart) > 1:
        lines += [("", ""), *_chart(menu.chart, room.cols, ascii_only)]
    for table in (part for whole in menu.tables for part in _in_parts(whole, room.cols)):
        if table.wraps:
            heading, *rows = table_lines(_wrapped(table, room.cols), ascii_only, longest_cell=room.cols)
        else:
            heading, *rows = table_lines(table, ascii_only)
        title = f"{table.title} (a wider window shows more)" if width(heading) > room.cols else table.title
        lines += [("", ""), (title, "accent bold"), (heading, "faint")]
        lines += [(row, "you bold" if index == table.mine else "") for index, row in enumerate(rows)]
    code = qr.in_blocks(menu.link, on_dark=False) if menu.link and not ascii_only else []
    if len(lines) + len(code) <= room.rows:
        lines[above_the_code:above_the_code] = [(row, "print") for row in code]
    return lines[1:] if lines[:1] == [("", "")] else lines


def _in_parts(table: Table, cols: int) -> list[Table]:
    """Cut a table that has too many columns into narrower ones, which all have its first column."""
    indexes = range(len(table.heading))
    widths = [width(table_lines(_with_columns(table, [index]))[0]) for index in indexes]
    fitting = sum(end <= cols + GAP for end in accumulate(each + GAP for each in widths))
    # A last column of prose, such as the clues, is better cut short than parted from its rows.
    needed = len(widths) - 1 if widths[-1] > _WIDEST_FIGURE else len(widths)
    if table.wraps or not 2 <= fitting < needed:
        return [table]
    rest = _with_columns(table, [0, *indexes[fitting:]])
    return [_with_columns(table, indexes[:fitting]), *_in_parts(rest, cols)]


def _with_columns(table: Table, indexes: Sequence[int]) -> Table:
    heading = [table.heading[index] for index in indexes]
    return table._replace(heading=heading, rows=[[row[index] for index in indexes] for row in table.rows])


def _wrapped(table: Table, cols: int) -> Table:
    """The table with a row for each line of its last column."""
    others = table._replace(heading=table.heading[:-1], rows=[row[:-1] for row in table.rows])
    room = max(cols - width(table_lines(others)[0]) - GAP, 1)
    rows = []
    for *cells, prose in table.rows:
        for line in wrap(str(prose), room):
            rows.append([*cells, line])
            cells = [""] * len(cells)
    return table._replace(rows=rows)


def _chart(figures: Sequence[int], cols: int, ascii_only: bool) -> list[Piece]:
    """Bars for the latest figures that fit, from the least of them to the most."""
    shades = " .:#" if ascii_only else " ▁▂▃▄▅▆▇█"
    figures = figures[-(cols - _AXIS_COLUMNS) :]
    bar_width = min((cols - _AXIS_COLUMNS) // len(figures), _WIDEST_BAR)
    least, most, steps = min(figures), max(figures), len(shades) - 1
    heights = [1 + (figure - least) * (_CHART_ROWS * steps - 1) // (most - least or 1) for figure in figures]
    labels = {0: str(least), _CHART_ROWS - 1: str(most)}
    lines = []
    for row in reversed(range(_CHART_ROWS)):
        bars = "".join(shades[min(max(height - row * steps, 0), steps)] * bar_width for height in heights)
        lines.append((f"{labels.get(row, ''):{_AXIS_COLUMNS}}{bars}", "you"))
    return lines
