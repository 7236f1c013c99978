"""A whole game in two rows of a terminal: up while the first player is winning, and down while the second is.

What is proved is a solid bar, and what is only estimated is a dotted line.
"""

from parlour.core.frame import Frame, Piece
from parlour.core.screen import Chart
from parlour.core.text import clip, width
from parlour.games.dots.picture import tone_of
from parlour.games.dots.rules import DotsView

_NAME_COLUMNS = 12
_WIDE_MARGIN = 5  # from which a bar has its full height
_HALF_BARS = "▄", "▀"  # in the upper row, and in the lower
_DOTS = "'·."  # from the top of a row to its bottom
_BLANK = " ", ""


def draw_graph(frame: Frame, view: DotsView, chart: Chart) -> None:
    """Each row begins with its player and their score. In a long game one column stands for several moves."""
    labels = [_label(view, seat) for seat in (0, 1)]
    room = frame.page.cols - sum(width(text) for text, _ in labels[0])
    count = len(chart.margins)
    shown = min(count, room)
    columns = [_column(view, chart, n * count // shown, frame.ascii_only) for n in range(shown)]
    here = chart.current * shown // count
    columns[here] = [("▼", "prize bold"), ("│", "prize bold")]
    for seat, label in enumerate(labels):
        frame.centre(seat, *label, *(column[seat] for column in columns))


def _label(view: DotsView, seat: int) -> list[Piece]:
    tone, initial, name = tone_of(view, seat), view.initials[seat], clip(view.players[seat], _NAME_COLUMNS)
    gap = " " * (_NAME_COLUMNS + 1 - width(initial + name))
    return [(initial, f"{tone} bold reverse"), (f" {name}{gap}", tone), (f"{view.scores[seat]:3} ", "bold")]


def _column(view: DotsView, chart: Chart, index: int, ascii_only: bool) -> list[Piece]:
    """Return the upper and the lower cell for one position."""
    margin, chance = chart.margins[index], chart.estimates.get(index)
    if margin == 0:
        return [("=", "bold")] * 2
    if margin is not None:
        seat = int(margin < 0)
        sign = "█" if abs(margin) >= _WIDE_MARGIN or ascii_only else _HALF_BARS[seat]
    elif chance is not None:
        levels = 2 * len(_DOTS)
        seat, level = divmod(min(int((1 - chance) * levels), levels - 1), len(_DOTS))
        sign = _DOTS[level]
    else:
        return [("_", "faint"), _BLANK]
    return [(sign, tone_of(view, seat)) if row == seat else _BLANK for row in (0, 1)]
