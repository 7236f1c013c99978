"""Opening a tournament, joining one, and following it."""

import time
from functools import partial

from parlour.app.matches.terms_form import TermsForm, require_room_for, yes_or_no
from parlour.app.matches.visiting import open_match
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import BACK, Entry, Menu, Offer, Question, Text, stepped
from parlour.hall.matches import sheets, words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import A_DAY, ALL_MATCHES, OFFERED, PACES, PLAYING, UNTIMED
from parlour.store.hall.tournaments import LONGEST_TITLE, Tournaments

_STARTS = {"10 minutes": 600, "1 hour": 3600, "1 day": A_DAY, "3 days": 3 * A_DAY, "7 days": 7 * A_DAY}
_NAMES_ONLY = "a tournament is for names, and you are a guest"
_SURE = (Offer("yes", "yes", ("y",)), Offer(BACK, "no"))
_WARNINGS = {
    "withdraw": "Withdraw? You lose every game of it that you have not finished.",
    "cancel": "Cancel the tournament for everyone?",
}


def choose(visit: Visit, hall: HallClient) -> None:
    def menu() -> Menu:
        with hall.database() as db:
            listed = Tournaments(db).listed()
            entries = [
                Entry(str(each.id), each.title, sheets.state_of_tournament(each), gap=each is listed[0])
                for each in listed
            ]
        return Menu("Tournaments", [Entry("new", "Open one", "everyone plays everyone", "n"), *entries])

    while chosen := visit.choose(menu, topic=ALL_MATCHES, place="/tournaments"):
        if number := _open_one(visit, hall) if chosen.action == "new" else chosen.action:
            show(visit, hall, number)


def show(visit: Visit, hall: HallClient, number: int | str) -> None:
    page = partial(_page, visit, hall, int(number))
    while chosen := visit.choose(page, topic=ALL_MATCHES, place=f"/tournament/{number}"):
        try:
            _act(visit, hall, int(number), chosen.action)
        except ParlourError as error:
            visit.apologise(error)


def _open_one(visit: Visit, hall: HallClient) -> int | None:
    if not _has_a_name(visit):
        return None
    me = visit.profile.player
    title, start, allows_bots = f"{me}'s tournament", "1 day", False
    form = TermsForm(visit, A_DAY, may_be_rated=True, paces=[pace for pace in PACES if pace != UNTIMED])
    form.terms = form.terms._replace(rated=True)

    def menu() -> Menu:
        entries = [
            Entry("open", "Open it", "with you as its first entrant", "1"),
            Entry("title", "Title", title, "t", gap=True),
            Entry("start", "Starts in", "or when you say", "s", start),
            Entry("bots", "Bots", "may enter", "b", yes_or_no(allows_bots)),
        ]
        return Menu("A new tournament", entries + form.entries())

    while chosen := visit.choose(menu):
        if chosen.action == "open":
            require_room_for(visit, form.terms)
            with hall.database() as db:
                return Tournaments(db).open(me, title, form.terms, time.time() + _STARTS[start], allows_bots)
        if chosen.action == "title":
            title = visit.ask(Question("Title:", title, LONGEST_TITLE, "Everyone will see it.")) or title
        elif chosen.action == "start":
            start = stepped(list(_STARTS), start, chosen.change or 1)
        elif chosen.action == "bots":
            allows_bots = not allows_bots
        else:
            form.change(chosen)
    return None


def _page(visit: Visit, hall: HallClient, number: int) -> Menu:
    me = visit.profile.player
    with hall.database() as db:
        sheet = sheets.of_tournament(db, number, me)
        tournament = Tournaments(db).get(number)
        is_in = any(each.name == me and not each.has_withdrawn for each in Tournaments(db).entrants(number))
    first, last = [], []
    if tournament.state == OFFERED and not is_in:
        first.append(Entry("join", "Join", f"it starts in {words.time_until(tournament.starts)}", "y"))
    if visit.web_address:
        last.append(Entry("link", "Its link", "to pass on", "i"))
    if tournament.state == OFFERED and tournament.owner == me:
        last += [
            Entry("start", "Start now", "with these entrants", "s"),
            Entry("cancel", "Cancel it", key="x"),
        ]
    if is_in and tournament.state in (OFFERED, PLAYING):
        last.append(Entry("withdraw" if tournament.state == PLAYING else "leave", "Withdraw", key="w"))
    return sheet._replace(entries=[*first, *sheet.entries, *last], empty="No games")


def _act(visit: Visit, hall: HallClient, number: int, action: str) -> None:
    if action.startswith("/match/"):
        open_match(visit, hall, action.removeprefix("/match/"))
    elif action == "link":
        link = f"{visit.web_address}/tournament/{number}"
        visit.decide(Text("Anyone may follow it at this link.", link=link))
    elif _has_a_name(visit) and _is_sure(visit, action):
        with hall.database() as db:
            tournaments = Tournaments(db)
            if action == "join":
                require_room_for(visit, tournaments.get(number).terms)
                tournaments.join(number, visit.profile.player)
            elif action == "start":
                tournaments.start_now(number)
            elif action == "cancel":
                tournaments.cancel(number, only_if_open=True)
            else:
                tournaments.withdraw(number, visit.profile.player)


def _is_sure(visit: Visit, action: str) -> bool:
    return action not in _WARNINGS or visit.decide(Text(_WARNINGS[action], _SURE)) != BACK


def _has_a_name(visit: Visit) -> bool:
    """A guest is asked to take one, where they can."""
    if visit.profile.guest and visit.take_a_name is None:
        raise ParlourError(_NAMES_ONLY)
    if visit.profile.guest and visit.take_a_name:
        visit.take_a_name()
    return not visit.profile.guest
