"""Score tables as lines of text, for the screen and for printing."""

from collections.abc import Sequence

from parlour.core.game import Career, Game, Row
from parlour.core.text import clip, printable, width

_LONGEST_CELL = 36


def table_lines(game: Game, rows: Sequence[Row], longest_name: int = _LONGEST_CELL) -> list[str]:
    """A heading, and a line for each row."""
    cells = [
        (
            rank,
            row.score,
            clip(row.player, longest_name),
            *(row.details.get(name, "") for name in game.columns),
        )
        for rank, row in enumerate(rows, 1)
    ]
    return _align(("#", game.points, "Name", *game.columns), cells)


def career_lines(careers: Sequence[Career], ascii_only: bool) -> list[str]:
    bars = "_.:-=+*#" if ascii_only else "▁▂▃▄▅▆▇█"
    cells = [(c.player, c.played, "-" if c.best is None else c.best, _chart(c.recent, bars)) for c in careers]
    return _align(("Name", "Played", "Best", "Recent games"), cells)


def _chart(scores: Sequence[int], bars: str) -> str:
    least, most = min([0, *scores]), max([1, *scores])
    return "".join(bars[(score - least) * (len(bars) - 1) // (most - least)] for score in scores)


def _align(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """Numbers stand to the right of their column, and words to the left."""
    texts = [[clip(printable(str(cell)), _LONGEST_CELL) for cell in row] for row in (heading, *rows)]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    numeric = [any(isinstance(row[n], int) for row in rows) for n in range(len(heading))]
    lines = []
    for row in texts:
        gaps = [" " * (columns - width(text)) for text, columns in zip(row, widths, strict=True)]
        cells = (
            gap + text if right else text + gap for text, gap, right in zip(row, gaps, numeric, strict=True)
        )
        lines.append("  ".join(cells))
    return lines
