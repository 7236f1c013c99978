"""Making an offer: to a member, to anyone in the hall, or by a link."""

from parlour.app.matches.terms_form import TermsForm, require_room_for, usual_board
from parlour.app.matches.visiting import open_match
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question
from parlour.hall import presence
from parlour.hall.workers.client import HallClient
from parlour.store.hall.bots import lately_connected
from parlour.store.hall.match_rows import A_DAY, LIVE, OFFERED, OVER, PLAYING, UNTIMED, Terms, label_of
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import BOT, GUEST_KIND, Members
from parlour.store.hall.names import LONGEST, is_guest, is_name
from parlour.store.hall.offers import Offers

_NAME = Question("Name:", limit=2 * LONGEST, explanation="Whom do you want to challenge?")
_RECENT_GAMES = 20  # whose opponents are listed


def by_link(visit: Visit, hall: HallClient) -> None:
    _choose_terms(visit, hall, "A game with whoever opens your link", "Make the link", UNTIMED, by_link=True)


def anyone(visit: Visit, hall: HallClient) -> None:
    _choose_terms(visit, hall, "A game with anyone in the hall", "Offer it", LIVE)


def member(visit: Visit, hall: HallClient, name: str) -> None:
    with hall.database() as db:
        _admit_as_opponent(hall, Members(db), name)
        Offers(db).check_opponent(visit.profile.player, name)
        label = label_of(name, Members(db).kind_of(name))
    pace = LIVE if _is_here(hall, name) else 3 * A_DAY
    _choose_terms(visit, hall, f"A game with {label}", "Challenge", pace, name)


def choose_member(visit: Visit, hall: HallClient) -> None:
    me = visit.profile.player
    with hall.database() as db:
        bots = {name: label_of(name, BOT) for name in lately_connected(db)}
        recent = Matches(db).of(me, [OVER], _RECENT_GAMES)
    past = {name: match.labels[seat] for match in recent for seat, name in enumerate(match.names) if name}

    def menu() -> Menu:
        visitors = presence.visitors(hall.folder)
        here = {each.name: each.activity for each in visitors if each.doing != presence.IN_CLASS}
        labels = {name: name for name in here} | bots | past
        doing = here | dict.fromkeys(bots, "takes challenges")
        names = [name for name in labels if name != me]
        entries = [Entry("name", "By name", "any member, whether here or not", "n")]
        entries += [
            Entry(f"@{name}", labels[name], doing.get(name, "away"), gap=name == names[0]) for name in names
        ]
        return Menu("Whom do you want to play?", entries)

    if chosen := visit.choose(menu, topic=presence.TOPIC):
        typed = visit.ask(_NAME) if chosen.action == "name" else chosen.action
        if typed:
            member(visit, hall, typed.lower().removeprefix("@"))


def at_once(visit: Visit, hall: HallClient, game: str, typed: str) -> None:
    """`GAME 2 NAME`: go on with a game against NAME, or accept their challenge, or make a live one."""
    me, name = visit.profile.player, typed.lower()
    if not is_name(name):
        raise ParlourError("in the hall, give a visitor's name and nothing more")
    visit.keep_guest()
    own = visit.profile.settings.choices()
    # In one transaction, so that two who do this at the same moment get one game.
    with hall.database() as db, db.transaction():
        theirs = [
            match
            for match in Matches(db).of(me, [OFFERED, PLAYING])
            if name != me and name in match.names and match.terms.game == game
        ]
        live = [match for match in theirs if match.is_live]
        to_accept = [match for match in theirs if match.state == OFFERED and match.waits_for(me)]
        if to_accept and not any(match.state == PLAYING for match in live):
            match = to_accept[0]
            Offers(db).accept(match.id, me, own=own)
        elif live:
            match = live[0]
        else:
            _admit_as_opponent(hall, Members(db), name)
            match = Offers(db).make(me, Terms(game, usual_board(visit, game), LIVE), name, own=own)
        require_room_for(visit, match.terms)
    open_match(visit, hall, match.id)


def _choose_terms(
    visit: Visit,
    hall: HallClient,
    title: str,
    verb: str,
    pace: int,
    opponent: str = "",
    by_link: bool = False,
) -> None:
    form = TermsForm(visit, pace, may_be_rated=not (visit.profile.guest or is_guest(opponent)))
    while chosen := visit.choose(lambda: Menu(title, [Entry("offer", verb, key="1"), *form.entries()])):
        if chosen.action != "offer":
            form.change(chosen)
            continue
        require_room_for(visit, form.terms)
        visit.keep_guest()
        with hall.database() as db:
            own = visit.profile.settings.choices()
            made = Offers(db).make(visit.profile.player, form.terms, opponent, by_link, own)
        open_match(visit, hall, made.id)
        return


def _admit_as_opponent(hall: HallClient, members: Members, name: str) -> None:
    """Give a row to a guest who is here but has done nothing yet, so that they can be challenged."""
    if is_guest(name) and _is_here(hall, name):
        members.ensure(name, GUEST_KIND)


def _is_here(hall: HallClient, name: str) -> bool:
    return any(visitor.name == name for visitor in presence.visitors(hall.folder))
