"""A guest takes a name in the middle of their visit, or shows that they have one."""

from parlour.app.hall.arrival import load_profile, merge_guests
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import ANSWER, Entry, Menu, Offer, Question, Text
from parlour.core.text import plural
from parlour.hall.workers.client import HallClient, Ticket
from parlour.store.hall.merging import Merged

_LONGEST_TYPED = 40  # more than a name, so that a long one is shortened by us and not by the field
_NEW = Question(
    "Name:",
    limit=_LONGEST_TYPED,
    explanation="Choose a name, of the letters a to z and digits. All that you have played goes with it.",
)
_OLD = Question("Name:", limit=_LONGEST_TYPED, explanation="The name that you already have in this hall.")
_CODE = Question(
    "Code:",
    limit=_LONGEST_TYPED,
    explanation="Give your recovery code, or get one from Add a device, on a device that has the name.",
)
_WAYS = (
    Entry("new", "Take a name", "to stand on the tables", key="n"),
    Entry("old", "I have a name", "on another device, or with a recovery code", key="i"),
)
_I_HAVE_ONE = Offer("old", "I have a name")

# A guest's games get new numbers when they enter the hall's store. These are the new ones, by the old.
NewNumbers = dict[int, int]


def choose(visit: Visit, hall: HallClient) -> None:
    while chosen := visit.choose(lambda: Menu("Your name in this hall", _WAYS)):
        way = take_a_name if chosen.action == "new" else _join_a_name
        if way(visit, hall) is not None:
            return


def take_a_name(visit: Visit, hall: HallClient) -> NewNumbers | None:
    """Ask for a name until one is given, or return None if the guest cancels."""
    question = _NEW._replace(offers=[_I_HAVE_ONE])
    while True:
        verb, _, typed = visit.decide(question).partition(" ")
        if verb == _I_HAVE_ONE.action:
            return _join_a_name(visit, hall, question.default)
        if verb != ANSWER or not typed:
            return None
        answer = hall.ask("take_name", typed, "")
        if "ticket" in answer:
            return _become(visit, hall, Ticket(*answer["ticket"]), is_new=True)
        nearest = answer["nearest"]
        offers = [Offer(f"{ANSWER} {nearest}", f"take {nearest}")] if nearest else []
        question = _NEW._replace(default=typed, explanation=answer["refusal"], offers=[*offers, _I_HAVE_ONE])


def _join_a_name(visit: Visit, hall: HallClient, typed: str = "") -> NewNumbers | None:
    name = visit.ask(_OLD._replace(default=typed))
    question = _CODE._replace(prompt=f"Code for {name}:")
    while name and (code := visit.ask(question)):
        answer = hall.ask("take_name", name, code)
        if "ticket" in answer:
            return _become(visit, hall, Ticket(*answer["ticket"]), is_new=False)
        question = question._replace(default=code, explanation=answer["refusal"])
    return None


def _become(visit: Visit, hall: HallClient, ticket: Ticket, is_new: bool) -> NewNumbers:
    hall.ticket = ticket._replace(web_address=visit.web_address)
    try:
        merged = merge_guests(hall)
        report = _in_words(merged) if merged else []
    except ParlourError:  # the cause is in the hall's log
        merged, is_new = None, False
        report = ["Your games as a guest are safe. They cannot move now, and will follow at your next visit."]
    # Nothing that waits for the person may come before this, since they can leave at any page.
    visit.become(load_profile(hall))
    visit.show_presence()
    if ticket.could_lose_name:
        visit.front.announce(f"You are {ticket.name}. Get a recovery code", "/recovery")
    if report and not is_new:
        visit.decide(Text("\n\n".join(report), title=f"You are now {ticket.name}"))
    return merged.scores.numbers if merged else {}


def _in_words(merged: Merged) -> list[str]:
    """What has become of all that the guest had, in a sentence for each thing that needs one."""
    scores, sentences = merged.scores, []
    brought = {
        plural(len(scores.numbers), "finished game"): scores.numbers,
        plural(merged.unfinished, "unfinished game"): merged.unfinished,
        "your progress": merged.has_notes,
        "your settings": merged.has_settings,
    }
    if things := [thing for thing, was_there in brought.items() if was_there]:
        listed = " and ".join(filter(None, [", ".join(things[:-1]), things[-1]]))
        sentences.append(f"You have brought along {listed}.")
    if seconds := scores.second_attempts + merged.second_attempts:
        dailies = plural(seconds, "daily challenge")
        sentences.append(
            f"This name had already begun {dailies} that you played too. Its first attempt stands."
        )
    if scores.late_dailies:
        sentences.append("Your daily challenges of past days count for your streak, but take no place.")
    return sentences
