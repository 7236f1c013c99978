"""A short course in dots. In every exercise it is the learner's move, the score is 0:0, and they can win."""

from textwrap import dedent
from typing import NamedTuple

from parlour.games.dots.coach import facts
from parlour.games.dots.coach.puzzles import PLAYERS
from parlour.games.dots.rules import DotsView, all_lines


class Exercise(NamedTuple):
    task: str
    drawing: str  # as the manual draws a board

    def position(self) -> DotsView:
        text = dedent(self.drawing).strip("\n").split("\n")
        rows, cols = len(text) // 2, text[0].count("*") - 1
        inked = {(y, x) for y, row in enumerate(text) for x, char in enumerate(row) if char in "-|"}
        offsets = {"h": (0, 2), "v": (1, 0)}  # from a line's first dot to its middle
        drawn = frozenset(
            (kind, r, c)
            for kind, r, c in all_lines(rows, cols)
            if (2 * r + offsets[kind][0], 4 * c + offsets[kind][1]) in inked
        )
        return facts.position(rows, cols, drawn, PLAYERS)


class Lesson(NamedTuple):
    title: str  # progress is kept under it
    text: str
    exercises: tuple[Exercise, ...]


LESSONS = (
    Lesson(
        "Third sides",
        "A box belongs to whoever draws its fourth side. So the third side is a gift: it lets your "
        "opponent take the box, and often a whole row of boxes after it.\n\nA line that gives no box "
        "a third side is called safe. For as long as there is one, it is nearly always the thing to "
        "play.",
        (
            Exercise(
                "Find the one safe line.",
                """
                *---*---*---*
                    |
                *   *   *   *
                    |       |
                *---*---*---*
                            |
                *---*---*   *
                """,
            ),
            Exercise(
                "Again only one line is safe. Look at the boxes on both sides of it.",
                """
                *---*---*---*
                        |
                *---*   *   *
                |       |
                *   *---*   *
                |       |   |
                *---*   *   *
                """,
            ),
        ),
    ),
    Lesson(
        "The smallest chain",
        "When no safe line is left, the boxes lie in chains. Whoever draws a line in a chain opens "
        "it, and the opponent can take all of it.\n\nSo count the boxes in each chain, and open the "
        "smallest. Your opponent takes it, and must then open the next one for you.",
        (
            Exercise(
                "No line is safe. Give away as little as you can.",
                """
                *   *---*   *
                |       |
                *---*   *---*
                    |
                *   *---*---*
                |
                *---*---*---*
                """,
            ),
            Exercise(
                "Which chain is the smallest?",
                """
                *   *   *   *   *
                    |   |   |   |
                *---*   *   *   *
                        |       |
                *---*---*---*---*
                |               |
                *   *---*---*   *
                """,
            ),
        ),
    ),
    Lesson(
        "All but two",
        "Whoever takes the last box of a chain must move again, and so must open the next "
        "chain.\n\nInstead, take all but the last two boxes, and draw the line at their far end. Your"
        " opponent gets those two with one line, and must then open the next chain for you. This is "
        "called keeping control.",
        (
            Exercise(
                "A chain of three is open. Take one box, and leave the last two.",
                """
                *---*---*---*
                |       |   |
                *   *   *   *
                |   |   |   |
                *   *   *   *
                |   |   |
                *   *   *---*
                """,
            ),
            Exercise(
                "Take what you can afford, and keep control.",
                """
                *---*---*---*
                |           |
                *---*---*   *
                |       |
                *   *   *---*
                |   |       |
                *   *---*   *
                """,
            ),
        ),
    ),
    Lesson(
        "Loops",
        "A chain that closes on itself is a loop. Once it is opened, it can be taken from both ends, "
        "so leaving two boxes does not work.\n\nTo keep control in a loop, leave four, and draw the "
        "line in their middle. That costs twice as much as in a chain, so first count whether the "
        "rest is worth it.",
        (
            Exercise(
                "A loop of four is open. Leave all four, and keep control.",
                """
                *---*---*   *---*---*
                |       |
                *   *   *---*---*---*
                |   |       |       |
                *   *---*   *---*   *
                |       |   |       |
                *---*   *   *---*---*
                """,
            ),
            Exercise(
                "This loop has six boxes. Take some, and keep control.",
                """
                *---*---*   *---*---*
                |       |   |       |
                *---*   *   *   *   *
                |   |   |       |   |
                *   *   *---*---*   *
                |       |           |
                *---*---*   *---*---*
                """,
            ),
        ),
    ),
    Lesson(
        "The two-box handout",
        "A chain of two can be opened in two ways. If you open it at an end, your opponent may take "
        "it, or hand it back to you with a line at the other end.\n\nIf you open it in the middle, it"
        " falls into two single boxes, and there is no handing back. So always give two boxes from "
        "the middle.",
        (
            Exercise(
                "Give away the chain of two, so that it cannot be handed back.",
                """
                *   *   *---*
                |   |
                *   *---*---*
                |           |
                *---*---*   *
                |           |
                *   *---*---*
                """,
            ),
            Exercise(
                "Find the chain of two, and open it the right way.",
                """
                *   *   *   *---*
                |       |       |
                *---*---*---*   *
                |           |   |
                *   *---*   *   *
                |   |       |
                *   *   *---*---*
                """,
            ),
        ),
    ),
    Lesson(
        "Counting long chains",
        "A chain of three or more boxes is long. Whoever must open the first long chain usually "
        "loses, and who that is depends only on how many there are.\n\nAdd the number of dots to the "
        "number of long chains, not counting loops. The player who moved first wants that sum to be "
        "even, and the other wants it to be odd. Use your safe lines to join or to split chains.",
        (
            Exercise(
                "You moved first, and there are 16 dots. Make the number of long chains even.",
                """
                *   *---*   *
                |       |
                *---*   *---*

                *   *---*---*
                |
                *   *---*---*
                """,
            ),
            Exercise(
                "You moved second, and there are 16 dots. Make the number of long chains odd.",
                """
                *   *   *---*
                |   |
                *   *---*---*
                |           |
                *   *---*   *
                            |
                *   *---*---*
                """,
            ),
        ),
    ),
    Lesson(
        "A sacrifice",
        "Sometimes every safe line leaves the wrong number of long chains. Then it is worth giving "
        "away a box or two at once.\n\nA sacrifice can cut a chain before it grows long, or use up "
        "the last safe line. The long chains that you win later pay for it.",
        (
            Exercise(
                "Every safe line loses. Find a sacrifice that wins.",
                """
                *---*---*---*
                |
                *   *---*---*

                *---*---*   *
                            |
                *---*---*---*
                """,
            ),
            Exercise(
                "Here just one line wins, and it gives something away.",
                """
                *---*---*   *
                |           |
                *   *   *---*
                |   |       |
                *   *---*   *
                |
                *---*---*---*
                """,
            ),
        ),
    ),
)
