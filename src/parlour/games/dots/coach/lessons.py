"""A course in dots. In every exercise it is the learner's move, and they can win."""

from typing import NamedTuple

from parlour.games.dots.coach.formats import diagram
from parlour.games.dots.coach.puzzles import for_the_learner
from parlour.games.dots.rules import DotsView


class Exercise(NamedTuple):
    task: str
    drawing: str  # the count of its lines says whether the learner moved first

    def position(self) -> DotsView:
        transcript, _ = diagram.read(self.drawing)
        return for_the_learner(transcript.start)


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
        "A chain of three or more boxes is long. Whoever must open the first long chain or loop usually "
        "loses, because the opponent can keep control from there to the end. The number of long chains "
        "says who that will be. Loops are not counted.\n\nAdd the number of dots to the number of long "
        "chains. An even sum favours the player who moved first, and an odd sum the other. So on 3x3 and "
        "5x5, with 16 and 36 dots, the first player wants an even number of long chains, and on 4x4, with "
        "25 dots, an odd one.\n\nEach earlier line that closes two boxes at once turns the rule round. Use "
        "your safe lines to join or to split chains.",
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
                *   *---*---*
                |   |       |
                *   *   *   *
                |   |   |   |
                *   *   *   *
                |   |
                *   *   *   *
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
    Lesson(
        "Giving up control",
        "Control has a price: two boxes in each chain, and four in each loop. Chains of three and small "
        "loops hardly pay for it.\n\nBefore you leave the last boxes, work out by how much the player who "
        "must open the rest would lose it. If that is less than the price, take everything and open the "
        "rest yourself.",
        (
            Exercise(
                "Only a loop of four and a chain of three are to come. Is control worth two boxes?",
                """
                *---*---*---*---*   *
                |       |           |
                *   *   *---*---*---*
                |       |           |
                *---*---*   *---*   *
                """,
            ),
            Exercise(
                "A loop of four is open. Count what is left before you pay for control.",
                """
                *   *---*   *---*---*
                |           |       |
                *---*---*---*---*   *
                            |       |
                *---*---*   *---*---*
                """,
            ),
        ),
    ),
    Lesson(
        "Loops and the count",
        "When control is kept, a long chain ends with one line that closes two boxes, and a loop with two "
        "such lines. Each of them turns round who moves last, so the two of a loop cancel out. That is why "
        "the long chain rule counts chains, and not loops.\n\nSo to turn a long chain into a loop, or to "
        "stop that, changes the count by one.",
        (
            Exercise(
                "You moved second, and there are 20 dots. Make the number of long chains odd, with a loop.",
                """
                *---*---*   *---*
                |       |       |
                *   *   *---*   *
                |               |
                *---*---*   *   *
                    |       |   |
                *   *   *---*   *
                """,
            ),
            Exercise(
                "You moved second, and there are 20 dots. Make the count odd, and leave the loop out of it.",
                """
                *---*   *---*---*
                    |   |       |
                *   *   *   *   *
                |       |       |
                *   *---*---*---*
                |           |
                *   *---*   *   *
                """,
            ),
        ),
    ),
    Lesson(
        "The early sacrifice",
        "Do not wait for the safe lines to run out. By then the chains have their shape, and a sacrifice "
        "may come too late to change the count.\n\nIf the count is lost anyway, keep the long chains small."
        " Open one before it can grow or join another. Your opponent must then pay two boxes for control, "
        "or give it up, and has less to win with it.",
        (
            Exercise(
                "There are ten safe lines, and all of them lose. Give away one box now.",
                """
                *---*---*---*
                |           |
                *   *   *   *
                        |
                *   *---*   *

                *---*   *   *
                """,
            ),
            Exercise(
                "You lead by two, but cannot get control. Give away a long chain before it grows.",
                """
                *   *---*---*   *---*
                |       | A |
                *   *   *---*---*   *
                |   |   | A |       |
                *   *   *---*   *---*
                    |           |
                *---*---*   *---*   *
                """,
            ),
        ),
    ),
    Lesson(
        "Nimstring",
        "Forget the score, and call it a loss to open a long chain or a loop. That game is Nimstring, and "
        "its winner gets control.\n\nThe board falls into regions, and each has a value. A region in which "
        "every line would lose is worth 0. Any other is worth the least number that no move in it leads to,"
        " so it can be brought to each smaller value.\n\nTwo regions of the same value cancel: whatever "
        "your opponent does in one, you can make them equal again. So leave equal values, and your opponent"
        " runs out of moves first.",
        (
            Exercise(
                "Make the two lower regions alike, so that you can copy whatever your opponent does.",
                """
                *---*---*---*---*

                *---*---*---*---*
                |       |       |
                *   *   *   *   *
                        |
                *---*   *   *   *
                """,
            ),
            Exercise(
                "The lower left region is worth 1, and the lower right 3. Bring the right one down to 1.",
                """
                *---*---*---*---*

                *---*---*---*---*
                        |
                *---*   *   *   *
                        |
                *   *---*---*   *
                """,
            ),
        ),
    ),
)
