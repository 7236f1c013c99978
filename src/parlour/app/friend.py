"""Playing a friend by a link: the first to open it plays, and anyone after them watches."""

from pathlib import Path

from parlour.app import hangman_menu, invite, series, unfinished, watch
from parlour.app.dots_menu import last_chosen
from parlour.app.request import Request
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.games import find_game
from parlour.hall import links, ticket
from parlour.hall.links import Invitation

_LOOK_EVERY = 0.2  # seconds
_HOW_TO_HOST = (
    "A friend needs only a phone or a browser, once you open a hall:\n\n"
    "    parlour serve --host 0.0.0.0 --web 8080\n"
    "    make web FLAGS='--host 0.0.0.0'   (if you use make play)\n\n"
    "It prints an address and a QR code for anyone on your network. Come in yourself, by that address or by "
    "ssh -p 2222 NAME@127.0.0.1, and choose Play a friend there: it makes a link for them to open.\n\n"
    "With no hall, the menu of dots has a game for two at this keyboard, and one with another user of this "
    "machine. Words has a word for a friend."
)
_OPENED = "links"  # a topic in the memory: the seed of the game that each word's link began
_NO_WEB = "This hall is not open to browsers, so it makes no links. Challenge lets you play another visitor."


def play_a_friend(visit: Visit) -> None:
    hall = visit.profile.hall
    if hall is None:
        visit.decide(Text(_HOW_TO_HOST, title="Play a friend"))
        return
    if not ticket.held().web_address:
        visit.tell(_NO_WEB)
        return
    last = last_chosen(visit)
    board = {"rows": last["rows"], "cols": last["cols"]}
    entries = [
        Entry("dots", "Dots", f"on {board['rows']}x{board['cols']}, as set in its menu", key="1"),
        Entry("hangman", "A word", "you set it, and they guess", key="2"),
    ]
    while chosen := visit.choose(lambda: Menu("Make a link for a friend, who needs no account", entries)):
        try:
            if chosen.action == "dots":
                _host_dots(visit, hall, Invitation(visit.profile.player, "dots", board))
            else:
                _set_a_word(visit, hall)
        except ParlourError as error:
            visit.apologise(error)


def join(visit: Visit, hall: Path, code: str) -> None:
    """What opening a link does."""
    me = visit.profile.player
    invitation, friend = links.take(hall, code, me)
    request = Request(find_game(invitation.game), invitation.choices)
    if seed := visit.memory.recall(_OPENED).get(code):  # perhaps as a guest, before they took a name
        _go_on_guessing(visit, request, seed)
    elif not friend:
        visit.tell("That is your own link. Send it to a friend.")
    elif friend != me:
        watch.follow_player(visit, hall, friend, invitation.game)
    elif invitation.game == "dots":
        invite.invite(visit, request, invitation.host)
    else:
        match = request.match(visit, request.plan(visit))
        visit.memory.note(_OPENED, {code: match.setup.seed})
        series.play_one(visit, request, match, note=f"{invitation.host} has set this word for you", again="")


def _go_on_guessing(visit: Visit, request: Request, seed: str) -> None:
    if journal := unfinished.claim_latest(visit, "hangman-game", seed):
        series.play_one(visit, request, journal.match, journal, again="")
    else:
        visit.tell("You have had your go at that word.")


def _host_dots(visit: Visit, hall: Path, invitation: Invitation) -> None:
    code = links.make(hall, invitation)
    try:
        if friend := _wait_for_friend(visit, hall, code, "The game begins when a friend opens this link."):
            invite.invite(visit, Request(find_game("dots"), invitation.choices), friend)
    finally:
        links.withdraw(hall, code)


def _set_a_word(visit: Visit, hall: Path) -> None:
    """Its link outlasts the host's waiting, since the friend can play without them."""
    request = hangman_menu.ask_for_a_word(visit, {"language": visit.profile.settings.language})
    if request is None:
        return
    if not request.plan(visit).options["alphabet"]:
        raise ParlourError("there is no alphabet to offer for that word, and a phone would need one")
    code = links.make(hall, Invitation(visit.profile.player, "hangman", request.choices))
    text = f"Send this link, which is good for {links.HOURS} hours. Wait here to watch them guess."
    if friend := _wait_for_friend(visit, hall, code, text):
        watch.follow_player(visit, hall, friend, "hangman")


def _wait_for_friend(visit: Visit, hall: Path, code: str, text: str) -> str:
    """Their name, or nothing if the host stops waiting."""
    page = Text(text, (Offer(BACK, "stop waiting", LEAVE),), link=f"{ticket.held().web_address}/join/{code}")
    visit.show(page)
    while not (friend := links.taker(hall, code)):
        if visit.front.wait(visit.front.now() + _LOOK_EVERY) == BACK:
            return ""
    return friend
