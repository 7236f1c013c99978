"""Questions that are put to a player over their game, in a session or in a hall's match."""

from collections.abc import Callable

from parlour.core.keymap import ENTER
from parlour.core.pages import ANSWER, BACK, LATER, Offer, Question, Text

CONFIRM = "confirm"
GO_ON = Offer(BACK, "go on")
THINK_AGAIN = Offer(BACK, "think again")
SEE_WHY = Offer("why", "see why", ("w",))
LONGEST_TALK = 120
WHAT_TO_SAY = Question("Say:", limit=LONGEST_TALK)


class Asker:
    """Holds the question that is open, if any, and what is to be done with its answer."""

    def __init__(self) -> None:
        self.question: Question | Text | None = None
        self._then: Callable[[str], None] = lambda answer: None

    def ask(self, question: Question, then: Callable[[str], None]) -> None:
        """`then` is given what they type, unless that is nothing."""
        self.question, self._then = question, then

    def confirm(self, question: Text, then: Callable[[], None]) -> None:
        """`then` is called if they take the offer CONFIRM."""
        self.question, self._then = question, lambda answer: then()

    def answer(self, action: str) -> None:
        """Close the question, with the action that the player has taken on it."""
        verb, _, text = action.partition(" ")
        self.question = None
        if verb == CONFIRM or (verb == ANSWER and text):
            self._then(text)


def before_quitting(kept: bool, daily: bool) -> Text:
    """A game that is `kept` can be left for later instead."""
    later = [Offer(LATER, "keep it for later", ("^C",))] if kept else []
    question = "End the game? It is today's only attempt." if daily else "End the game?"
    return Text(question, (Offer(CONFIRM, "end it", ENTER), *later, GO_ON))


def before_help(daily: bool) -> Text:
    cost = "Help will be marked on today's result." if daily else "With help this game is not ranked."
    return Text(cost, (Offer(CONFIRM, "accept help", ENTER), GO_ON))


def before_a_mistake(warning: str, can_show_why: bool) -> Text:
    why = [SEE_WHY] if can_show_why else []
    return Text(warning, (Offer(CONFIRM, "play it", ENTER), *why, THINK_AGAIN))


def before_an_action(question: str) -> Text:
    return Text(question, (Offer(CONFIRM, "yes", ENTER), Offer(BACK, "no")))
