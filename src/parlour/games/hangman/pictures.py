"""The drawings that show how much energy is lost: the gallows, and a gentler one."""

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

# Rows and columns, in the order in which they float away.
_BALLOONS = ((0, 2), (0, 10), (0, 6), (1, 0), (1, 12), (1, 4), (1, 8), (2, 2), (2, 10), (2, 6))
_BALLOON_TONES = ("foe", "prize", "good", "you", "accent")


def gallows(lost: int) -> list[Stroke]:
    """Draw the gallows and its man, with one part for each point of energy lost."""
    # Dots mark where the timber will stand.
    strokes = [(y, x, "·" * len(text), "faint") for part in _PARTS[lost:_TIMBER] for y, x, text in part]
    man = "foe bold" if lost == len(_PARTS) else "bold"
    for number, part in enumerate(_PARTS[:lost]):
        style = "prize" if number < _TIMBER else man
        strokes += [(y, x, text, style) for y, x, text in part]
    return strokes


def balloons(lost: int) -> list[Stroke]:
    """Draw a child who holds a balloon for each point of energy that is left."""
    strokes = []
    for number, (y, x) in enumerate(_BALLOONS):
        if number < lost:
            strokes.append((y, x + 1, "·", "faint"))
        else:
            tone = _BALLOON_TONES[number % len(_BALLOON_TONES)]
            strokes.append((y, x, "(_)", f"{tone} bold"))
    face = "(o.o)"
    if lost < len(_BALLOONS):
        face = "(^.^)"
        strokes += [(3, 5, "╲ │ ╱", "faint"), (4, 6, "╲│╱", "faint")]
    child = [(5, 5, face, "bold"), (6, 6, "╱│╲", "bold"), (7, 6, "╱ ╲", "bold")]
    return [*strokes, *child, (8, 0, "═══════════════", "good")]
