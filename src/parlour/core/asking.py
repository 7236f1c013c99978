"""What a session asks before a key does something that cannot be taken back."""

from parlour.core.keymap import ENTER
from parlour.core.pages import BACK, LATER, Offer, Text

CONFIRM = "confirm"
_GO_ON = Offer(BACK, "go on")


def before_quitting(kept: bool, daily: bool) -> Text:
    """A game that is `kept` can be left for later instead."""
    later = [Offer(LATER, "keep it for later", ("^C",))] if kept else []
    question = "End the game? It is today's only attempt." if daily else "End the game?"
    return Text(question, (Offer(CONFIRM, "end it", ENTER), *later, _GO_ON))


def before_help(daily: bool) -> Text:
    cost = "Help will be marked on today's result." if daily else "With help this game is not ranked."
    return Text(cost, (Offer(CONFIRM, "accept help", ENTER), _GO_ON))


def before_a_mistake(warning: str) -> Text:
    return Text(warning, (Offer(CONFIRM, "play it", ENTER), Offer(BACK, "think again")))
