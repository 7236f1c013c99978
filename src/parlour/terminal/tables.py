"""Tables as lines of text, for the screen and for printing."""

from collections.abc import Iterable, Iterator, Sequence

from parlour.core.pages import Cell, Table
from parlour.core.text import clip, printable, width
from parlour.terminal.look import to_ascii

GAP = 2  # between columns
_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.:-=+*#"
_BAR_COLUMNS = 10


def table_lines(table: Table, ascii_only: bool = False, longest_cell: int = 36) -> list[str]:
    """Lay a table out as its heading and a line for each row. Numbers align right, and words left."""
    bars = _ASCII_BARS if ascii_only else _BARS
    columns = []
    for cells in zip(table.heading, *table.rows, strict=True):
        texts = [clip(_text(cell, bars), longest_cell) for cell in cells]
        columns.append(_pad(texts, to_the_right=any(isinstance(cell, int) for cell in cells)))
    return [(" " * GAP).join(row) for row in zip(*columns, strict=True)]


def printed(items: Iterable[str | Table], ascii_only: bool) -> Iterator[str]:
    """Yield the printed form of lines and tables, with an empty line before a table that is not first."""
    for number, item in enumerate(items):
        if isinstance(item, str):
            yield to_ascii(printable(item)) if ascii_only else printable(item)
            continue
        if number:
            yield ""
        yield item.title
        if item.rows:
            yield from map(str.rstrip, table_lines(item, ascii_only))
        else:
            yield "No scores yet"


def _text(cell: Cell, bars: str) -> str:
    if isinstance(cell, dict):
        part, whole = cell["part"], cell["whole"]
        filled = max(_BAR_COLUMNS * part // whole, min(part, 1))  # empty only for none, and full only for all
        return f"{bars[-1] * filled}{bars[0] * (_BAR_COLUMNS - filled)} {part} of {whole}"
    if not isinstance(cell, list):
        return printable(str(cell))
    least, most = min([0, *cell]), max([1, *cell])
    return "".join(bars[(score - least) * (len(bars) - 1) // (most - least)] for score in cell)


def _pad(texts: Sequence[str], to_the_right: bool) -> list[str]:
    widest = max(map(width, texts))
    gaps = [" " * (widest - width(text)) for text in texts]
    return [gap + text if to_the_right else text + gap for text, gap in zip(texts, gaps, strict=True)]
