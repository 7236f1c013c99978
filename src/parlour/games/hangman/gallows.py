"""The drawing, which gains a part for each point of energy lost."""

from parlour.core.frame import Stroke

# Each part is some strokes of row, column and text.
_PARTS = (
    [(8, 0, "═══════════════")],
    [*((y, 2, "║") for y in range(1, 8)), (8, 2, "╩")],
    [(0, 2, "╔════════╗"), (1, 3, "╱")],
    [(1, 11, "│")],
    [(2, 9, "(o.o)")],
    [(3, 11, "│"), (4, 11, "│")],
    [(3, 10, "╱")],
    [(3, 12, "╲")],
    [(5, 10, "╱")],
    [(5, 12, "╲"), (2, 9, "(x.x)")],
)
_TIMBER = 3  # the parts that are gallows and not man


def gallows(lost: int) -> list[Stroke]:
    # Dots mark the place where the timber will stand.
    strokes = [(y, x, "·" * len(text), "faint") for part in _PARTS[lost:_TIMBER] for y, x, text in part]
    man = "foe bold" if lost == len(_PARTS) else "bold"
    for number, part in enumerate(_PARTS[:lost]):
        style = "prize" if number < _TIMBER else man
        strokes += [(y, x, text, style) for y, x, text in part]
    return strokes
