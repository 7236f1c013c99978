"""What waits for a visitor: in the title menu, in a notice, in a browser's tab, and for a login script."""

from contextlib import suppress

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import OFFERED, HallMatch
from parlour.store.hall.matches import Matches

_MOST_IN_THE_MENU = 3


def follow(visit: Visit, hall: HallClient) -> None:
    """From now on keep `visit.turns` up to date, and announce whatever is new in it."""
    _update(visit, hall)
    visit.check_turns = lambda: _announce(visit, _update(visit, hall))


def _update(visit: Visit, hall: HallClient) -> list[HallMatch]:
    """Read `visit.turns` again if it may have changed, and return those that have just begun to wait."""
    if not hall.take_turns_change():
        return []
    me = hall.ticket.name
    known = {(match.id, match.state) for match in visit.turns}
    with suppress(ParlourError), hall.database() as db:  # it is in the log, and no reason to stop a game
        visit.turns = [match for match in Matches(db).current(me) if match.waits_for(me) or match.has_ended]
    waiting = [match for match in visit.turns if not match.has_ended]
    if waiting:  # a guest who is challenged must be known again when they come back to answer
        visit.keep_guest()
    visit.front.show_turns(len(waiting), words.calls(waiting, me))
    return [match for match in waiting if (match.id, match.state) not in known]


def _announce(visit: Visit, new: list[HallMatch]) -> None:
    way = ". See the menu; ^C keeps a game" if visit.front.keyboard else ""
    for match in new:
        can_wait = visit.is_in_class and match.state == OFFERED  # a game in play has a clock, and cannot
        if match.id != visit.match_on_show and not can_wait:
            visit.front.announce(f"{words.call(match, visit.profile.player)}{way}", match.place)


def menu_entries(visit: Visit, hall: HallClient) -> list[Entry]:
    """The entries for the top of the title menu. Each action is a verb, a colon and a match's number."""
    new = _update(visit, hall)
    _announce(visit, [match for match in new if match not in visit.turns[:_MOST_IN_THE_MENU]])
    me, entries = visit.profile.player, []
    for match in visit.turns[:_MOST_IN_THE_MENU]:
        opponent = words.opponent(match, me)
        if match.state == OFFERED:
            entries.append(
                Entry(f"accept:{match.id}", "Accept", f"{opponent}: {words.terms(match.terms)}", "y")
            )
            entries.append(Entry(f"decline:{match.id}", "Decline", f"{opponent}'s challenge", "x"))
        elif match.waits_for(me):
            left = f", {words.time_until(match.deadline)} left" if match.terms.seconds_per_move else ""
            entries.append(Entry(f"open:{match.id}", "Your move", f"against {opponent}{left}", "g"))
        else:
            entries.append(
                Entry(f"open:{match.id}", "Ended", f"with {opponent}. {words.headline(match)}", "g")
            )
    if more := len(visit.turns[_MOST_IN_THE_MENU:]):
        entries.append(Entry("all:0", f"{more} more", "games and offers wait for you"))
    keys = [entry.key for entry in entries]
    return [
        entry if keys.index(entry.key) == n else entry._replace(key="") for n, entry in enumerate(entries)
    ]


def lines(hall: HallClient) -> list[str]:
    """What `ssh HOST turns` prints."""
    me, address = hall.ticket.name, hall.ticket.web_address
    with hall.database() as db:
        waiting = Matches(db).waiting_for(me)
    return [_line(match, me, address) for match in waiting]


def _line(match: HallMatch, me: str, web_address: str) -> str:
    is_timed = match.state == OFFERED or match.terms.seconds_per_move
    left = f" ({words.time_until(match.deadline)} left)" if is_timed else ""
    link = f" {web_address}{match.place}" if web_address else ""
    return f"{words.call(match, me)}{left}.{link}"
