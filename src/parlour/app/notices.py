"""What reaches a person whatever page they are on: an invitation, or a word from the hall's operator."""

import time
from contextlib import suppress
from functools import partial

from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.text import wrap
from parlour.duel import doorbell, people
from parlour.store.profile import Profile

_READING_TIME = 5  # seconds for each line of the operator's, before the next takes its place


def answer_doorbell(profile: Profile, front: Front) -> None:
    with suppress(ParlourError):  # not on Linux, or an account with no name: nobody can ring
        doorbell.listen(people.find_person(profile.player, profile.hall), partial(_invited, profile, front))


def listen(profile: Profile, front: Front) -> None:
    answer_doorbell(profile, front)
    if profile.hall:
        from parlour.hall import ticket

        ticket.listen(partial(_addressed, front))


def _invited(profile: Profile, front: Front, name: str) -> None:
    if not profile.hall:
        front.announce(f"{name} invites you to dots. To accept, type: dots 2 {name}")
        return
    from parlour.app import acquaintances

    if not acquaintances.find(profile, name).blocked:
        way = "See Challenge in the menu; ^C keeps a game" if front.keyboard else "Answer"
        front.announce(f"{name} invites you to dots. {way}", "/challenge")


def _addressed(front: Front, text: str) -> None:
    first, *more = wrap(f"Operator: {text}", max(front.size.cols - 2, 1))  # a notice has a margin
    front.announce(first)
    for line in more:
        time.sleep(_READING_TIME)
        front.announce(line)
