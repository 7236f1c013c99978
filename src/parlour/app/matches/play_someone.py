"""The menu called Play someone, and a visitor's list of games and offers."""

from parlour.app.matches import blocks, challenge, ladder, offer, tournaments
from parlour.app.matches.visiting import open_match
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import NOTIFY, Entry, Menu, Text
from parlour.core.text import plural
from parlour.games import CATALOGUE, load
from parlour.hall import presence
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.match_rows import ALL_MATCHES, OFFERED, OVER, PLAYING
from parlour.store.hall.matches import Matches
from parlour.store.hall.offers import Offers
from parlour.store.hall.tournaments import Tournaments

_HOW_TO_HOST = (
    "A friend needs only a phone or a browser, once you open a hall:\n\n"
    "    parlour serve --host 0.0.0.0 --web 8080\n"
    "    make web FLAGS='--host 0.0.0.0'   (if you use make play)\n\n"
    "It prints an address and a QR code for anyone on your network. Come in yourself, by that address or by "
    "ssh -p 2222 NAME@127.0.0.1, and choose Play someone there: it makes a link for them to open.\n\n"
    "With no hall, a game for two can be played from its own menu: at this keyboard, or with another user "
    "of this machine. Hangman's menu has a word for a friend."
)
[_WORD_FOR_A_FRIEND] = (row.word_for_a_friend for row in CATALOGUE.values() if row.word_for_a_friend)
_FINISHED_GAMES = 20  # that a visitor's list shows


def explain_hosting(visit: Visit) -> None:
    visit.decide(Text(_HOW_TO_HOST, title="Play someone"))


def choose(visit: Visit, hall: HallClient) -> None:
    screens = {
        "link": challenge.by_link,
        "member": challenge.choose_member,
        "anyone": challenge.anyone,
        "games": your_games,
        "ladder": ladder.choose,
        "tournaments": tournaments.choose,
        "block": blocks.choose,
        "word": load(_WORD_FOR_A_FRIEND),
    }
    while chosen := visit.choose(lambda: _menu(visit, hall), topic=ALL_MATCHES, place="/someone"):
        try:
            if chosen.action in screens:
                screens[chosen.action](visit, hall)
            elif chosen.action != NOTIFY:  # which a browser answers by itself
                open_match(visit, hall, chosen.action)
        except ParlourError as error:
            visit.apologise(error)


def your_games(visit: Visit, hall: HallClient) -> None:
    me = visit.profile.player

    def menu() -> Menu:
        with hall.database() as db:
            matches = Matches(db)
            listed = [
                *matches.waiting_for(me),
                *matches.current(me),
                *matches.of(me, [OVER], _FINISHED_GAMES),
            ]
        entries = [
            Entry(
                str(match.id),
                words.opponent(match, me),
                words.state(match, me),
                more=words.terms(match.terms),
            )
            for match in {match.id: match for match in listed}.values()
        ]
        return Menu("Your games and offers", entries, empty="You have none yet")

    while chosen := visit.choose(menu, topic=ALL_MATCHES, place="/matches"):
        open_match(visit, hall, chosen.action)


def answer_turn(visit: Visit, hall: HallClient, action: str) -> None:
    """Follow one of `turns.menu_entries`."""
    verb, _, number = action.partition(":")
    if verb == "all":
        your_games(visit, hall)
    elif verb == "decline":
        offer.call_off(visit, hall, int(number))
    else:
        if verb == "accept":
            offer.accept(visit, hall, int(number))
        open_match(visit, hall, number)


def _menu(visit: Visit, hall: HallClient) -> Menu:
    me = visit.profile.player
    with hall.database() as db:
        mine = Matches(db).of(me, [OFFERED, PLAYING])
        open_offers = Offers(db).open_to(me)
        to_join = sum(each.state == OFFERED for each in Tournaments(db).unfinished())
    games = sum(match.state == PLAYING for match in mine)
    entries = []
    if visit.web_address:
        entries.append(Entry("link", "Send a link", "to a friend, who needs only a phone", "l"))
    entries += [
        Entry("member", "Challenge", "a member, whether here or not", "c"),
        Entry("anyone", "Anyone", "offer a game to all in the hall", "a"),
        Entry("word", "A word", "you set it, and any number of friends guess", "w"),
        Entry("games", "Your games", f"{games} in play, {plural(len(mine) - games, 'offer')}", "g", gap=True),
        Entry("ladder", "Ladder", "everyone's rating and games", "r"),
        Entry("tournaments", "Tournaments", f"{to_join} to join" if to_join else "open one", "t"),
        Entry("block", "Block", "someone's challenges and talk", "b"),
    ]
    if not visit.front.keyboard:
        entries.append(Entry(NOTIFY, "Notify me", "when it is my turn, and this tab is hidden"))
    here = {visitor.name for visitor in presence.visitors(hall.folder)} if open_offers else set()
    for each in open_offers:
        where = "is here and" if each.names[0] in here else "is away, but"
        offers = f"{where} offers {words.terms(each.terms)}"
        entries.append(Entry(str(each.id), each.labels[0], offers, gap=each is open_offers[0]))
    return Menu("Play someone", entries)
