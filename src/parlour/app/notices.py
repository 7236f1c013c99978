"""What reaches a person whatever page they are on: an invitation, or a word from the hall's operator."""

import threading
from contextlib import suppress
from functools import partial

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.text import wrap
from parlour.duel import doorbell, people
from parlour.games import CATALOGUE, games_for_two

_READING_TIME = 5  # seconds for each line of the hall's, before the next takes its place


def listen(visit: Visit) -> None:
    if visit.hall:
        visit.hall.listen(partial(_announce_in_lines, visit.front), visit.front.wake)
        return
    with suppress(ParlourError):  # not on Linux, or an account with no name: nobody can ring
        doorbell.listen(people.find_person(visit.profile.player), partial(_announce_invitation, visit.front))


def _announce_invitation(front: Front, name: str, game: str) -> None:
    if game not in games_for_two():  # release 1.1.0 names no game
        game = games_for_two()[0]
    front.announce(f"{name} invites you to {game}. To accept, type: {CATALOGUE[game].program} 2 {name}")


def _announce_in_lines(front: Front, text: str) -> None:
    """Show a notice, a line at a time where one line is all that a front has for it."""
    first, *more = wrap(text, max(front.size.cols - 2, 1)) if front.keyboard else [text]  # it has a margin
    front.announce(first)
    for number, line in enumerate(more, 1):
        timer = threading.Timer(number * _READING_TIME, front.announce, [line])
        timer.daemon = True
        timer.start()
