"""Showing what two players have said, so that no line of it can pass for anyone else's."""

from collections.abc import Sequence

from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu, Table
from parlour.core.questions import WHAT_TO_SAY
from parlour.core.text import width, wrap
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.talk import Said, Talk

_WIDEST = 78  # columns of a terminal that a game's words use
_MARGINS = 4
_SAY = Entry("say", "Say something", key="s")


def lines(visit: Visit, match: HallMatch, said: Sequence[Said]) -> tuple[str, ...]:
    """In a terminal each line begins with its speaker. A browser frames each remark instead."""
    shown = []
    for seat, text in said:
        speaker = f"{match.labels[seat]}: "
        room = max(min(visit.front.size.cols, _WIDEST) - _MARGINS - width(speaker), 1)
        shown += [speaker + line for line in (wrap(text, room) if visit.front.keyboard else [text])]
    return tuple(shown)


def converse(visit: Visit, hall: HallClient, match: HallMatch, seat: int) -> None:
    """Show all the talk of a match, the latest first, and let the player add to it."""

    def menu() -> Menu:
        with hall.database() as db:
            now = Matches(db).get(match.id)  # a guest's seat may have gone to another browser
            rows = [(now.labels[who], text) for who, text in Talk(db).heard_by(now, visit.profile.player)]
        tables = [Table("The latest first", ("Who", "Said"), rows[::-1], wraps=True)] if rows else []
        text = "Only the two of you see this."
        return Menu(f"Talk with {match.labels[1 - seat]}", [_SAY], text=text, tables=tables)

    while visit.choose(menu, topic=match.topic):
        say(visit, hall, match)


def say(visit: Visit, hall: HallClient, match: HallMatch) -> None:
    if text := visit.ask(WHAT_TO_SAY):
        with hall.database() as db:
            Talk(db).say(match.id, visit.profile.player, text)
