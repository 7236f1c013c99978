"""A guest takes a name in the middle of their visit, or shows that they have one."""

import shutil
from contextlib import suppress

from parlour.app import notices
from parlour.app.hall.arrival import admit
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question
from parlour.core.record import renamed
from parlour.games import find_game
from parlour.hall.workers.client import HallClient
from parlour.store.journal import Journal
from parlour.store.journal_files import UNFINISHED, journals
from parlour.store.profile import Profile

_LONGEST = 16
_NEW = Question(
    "Name:",
    limit=_LONGEST,
    explanation="Choose a name, of plain letters and digits. Your scores and games will be kept under it.",
)
_OLD = Question("Name:", limit=_LONGEST, explanation="The name that you have on another device.")
_CODE = Question("Code:", limit=_LONGEST, explanation="On that device, choose Devices and then Add a device.")
_WAYS = (
    Entry("new", "Take a name", "to keep your scores and games", key="n"),
    Entry("old", "I have a name", "on another device, which gives you a code", key="i"),
)


def choose(visit: Visit, hall: HallClient) -> bool:
    """Whether they now have a name."""
    while chosen := visit.choose(lambda: Menu("Your name in this hall", _WAYS)):
        if chosen.action == "new":
            name, code = visit.ask(_NEW), ""
        else:
            name, code = _ask_for_a_code(visit)
        if name and _become(visit, hall, name, code):
            return True
    return False


def take_a_name(visit: Visit, hall: HallClient) -> bool:
    """Straight to the question. A name that is refused may be their own, so then both ways are offered."""
    name = visit.ask(_NEW)
    return bool(name) and (_become(visit, hall, name, "") or choose(visit, hall))


def _ask_for_a_code(visit: Visit) -> tuple[str, str]:
    """The name and the code; or neither, if they cancel."""
    if (name := visit.ask(_OLD)) and (code := visit.ask(_CODE)):
        return name, code
    return "", ""


def _become(visit: Visit, hall: HallClient, name: str, code: str) -> bool:
    assert hall.claim_name
    try:
        hall.claim_name(name.lower(), code)
    except ParlourError as error:
        visit.tell(str(error))
        return False
    guest = visit.profile
    visit.become(admit(hall))
    if not visit.profile.games.exists():
        _bring_along(visit, guest)
    shutil.rmtree(guest.games, ignore_errors=True)
    visit.show_presence()
    notices.answer_doorbell(visit)
    return True


def _bring_along(visit: Visit, guest: Profile) -> None:
    """Unfinished games, progress in the lessons, and settings."""
    for path in reversed(journals(guest.games, UNFINISHED)):
        with suppress(OSError, ParlourError):
            if journal := Journal.claim(path, find_game):
                journal.close()
                theirs = renamed(find_game(journal.match.setup.game), journal.match, visit.profile.player)
                Journal.begin(visit.profile.games, theirs).close()
    with suppress(OSError):
        visit.profile.games.mkdir(parents=True, exist_ok=True, mode=0o700)
        shutil.copy(guest.games / "memory.json", visit.profile.games)
    with suppress(ParlourError):
        for name, value in guest.settings._asdict().items():
            if name != "keys" and value != getattr(visit.profile.settings, name):
                visit.change_setting(name, value)
        for game, bindings in guest.settings.keys.items():
            visit.change_keys(find_game(game), bindings)
