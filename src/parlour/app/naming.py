"""A guest takes a name in the middle of their visit, or shows that they have one."""

import shutil
from contextlib import suppress

from parlour.app import notices
from parlour.app.arrival import admit
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.pages import Entry, Menu, Question

_LONGEST = 16
_NEW = Question(
    "Name:", limit=_LONGEST, explanation="Your scores and games are kept under it, for this browser."
)
_OLD = Question("Name:", limit=_LONGEST, explanation="The name that you have on another device.")
_CODE = Question("Code:", limit=_LONGEST, explanation="On that device, choose Devices and then Add a device.")
_WAYS = (
    Entry("new", "Take a name", "to keep your scores and games", key="n"),
    Entry("old", "I have a name", "on another device, which gives you a code", key="i"),
)


def choose(visit: Visit) -> None:
    while chosen := visit.choose(lambda: Menu("Your name in this hall", _WAYS)):
        if take_a_name(visit) if chosen.action == "new" else _show_a_code(visit):
            return


def take_a_name(visit: Visit) -> bool:
    while name := visit.ask(_NEW):
        if _become(visit, name, ""):
            return True
    return False


def renamed(game: Game, match: Match, name: str) -> Match:
    """A guest's game, as if it had been played under this name."""
    [guest] = match.setup.people
    players = tuple(name if player == guest else player for player in match.setup.players)
    theirs = Match(game.rules, match.setup._replace(players=players))
    for millis, player, move in match.moves:
        theirs.play(name if player == guest else player, move, millis)
    return theirs


def _show_a_code(visit: Visit) -> bool:
    name = visit.ask(_OLD)
    code = name and visit.ask(_CODE)
    return bool(code) and _become(visit, name, code)


def _become(visit: Visit, name: str, code: str) -> bool:
    assert visit.claim
    try:
        name = visit.claim(name.lower(), code)
    except ParlourError as error:
        visit.tell(str(error))
        return False
    guest = visit.profile
    visit.become(admit(name))
    # Progress in the lessons comes along. Unfinished games do not: their records bear the guest's name.
    with suppress(OSError):
        if not visit.profile.games.exists():
            visit.profile.games.mkdir(parents=True, mode=0o700)
            shutil.copy(guest.games / "memory.json", visit.profile.games)
    shutil.rmtree(guest.games, ignore_errors=True)
    visit.show_presence()
    notices.answer_doorbell(visit.profile, visit.front)
    return True
