"""Playing a friend by a link: the first to open it plays, and anyone after them watches."""

import signal

from parlour.app.hall import watch
from parlour.app.play import series, unfinished
from parlour.app.play.request import Request, last_choices
from parlour.app.play.runner import play_to_the_end
from parlour.app.versus import invite
from parlour.app.visit import Visit
from parlour.core.errors import Interrupted, ParlourError
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.games import CATALOGUE, find_game, games_for_two, load, versus_of
from parlour.hall.workers.client import HallClient
from parlour.store.hall import links
from parlour.store.hall.links import Invitation
from parlour.store.settings import Settings

_HOW_TO_HOST = (
    "A friend needs only a phone or a browser, once you open a hall:\n\n"
    "    parlour serve --host 0.0.0.0 --web 8080\n"
    "    make web FLAGS='--host 0.0.0.0'   (if you use make play)\n\n"
    "It prints an address and a QR code for anyone on your network. Come in yourself, by that address or by "
    "ssh -p 2222 NAME@127.0.0.1, and choose Play a friend there: it makes a link for them to open.\n\n"
    "With no hall, a game for two can be played from its own menu: at this keyboard, or with another user "
    "of this machine. Words has a word for a friend."
)
_OPENED = "links"  # a topic in the memory: the seed of the game that each word's link began
_HOSTING = "hosting"  # another topic: the link at which this visitor waits for a game
_NO_WEB = "This hall is not open to browsers, so it makes no links. Challenge lets you play another visitor."


def explain_hosting(visit: Visit) -> None:
    visit.decide(Text(_HOW_TO_HOST, title="Play a friend"))


def make_a_link(visit: Visit, hall: HallClient) -> None:
    if not visit.web_address:
        visit.tell(_NO_WEB)
        return
    _go_on_hosting(visit, hall)
    entries = [
        Entry(name, name.capitalize(), versus_of(name).describe(last_choices(visit, name)))
        for name in games_for_two()
    ]
    for listing in CATALOGUE.values():
        if listing.word_for_a_friend:
            entries.append(Entry(listing.name, "A word", "you set it, and they guess"))
    entries = [entry._replace(key=str(number)) for number, entry in enumerate(entries, 1)]
    while chosen := visit.choose(lambda: Menu("Make a link for a friend, who needs no account", entries)):
        try:
            if chosen.action in games_for_two():
                _host_a_game(visit, hall, chosen.action)
            else:
                _set_a_word(visit, hall, chosen.action)
        except ParlourError as error:
            visit.apologise(error)


def open_a_link(visit: Visit, hall: HallClient, code: str) -> None:
    me = visit.profile.player
    invitation, friend = links.take(hall.folder, code, me)
    if friend == me:  # the link is theirs by their name, which must be the same if they come back
        visit.keep_guest()
    hall.tell("changed", _topic_of(code))
    request = Request(find_game(invitation.game), invitation.choices)
    if seed := visit.memory.recall(_OPENED).get(code):  # perhaps as a guest, before they took a name
        _go_on_guessing(visit, request, seed)
    elif not friend:
        visit.tell("That is your own link. Send it to a friend.")
    elif friend != me:
        watch.follow_player(visit, hall, friend, invitation.game)
    elif invitation.game in games_for_two():
        invite.invite(visit, request, invitation.host)
    else:
        match = request.match(visit, request.plan(visit))
        visit.memory.note(_OPENED, {code: match.setup.seed})
        finished = play_to_the_end(visit, request, match, note=f"{invitation.host} has set this word for you")
        series.wants_another(visit, finished, again="")


def _go_on_guessing(visit: Visit, request: Request, seed: str) -> None:
    if journal := unfinished.claim_latest(visit, f"{request.game.name}-game", seed):
        series.wants_another(visit, play_to_the_end(visit, request, journal.match, journal), again="")
    else:
        visit.tell("You have had your go at that word.")


def _host_a_game(visit: Visit, hall: HallClient, game: str) -> None:
    choices = last_choices(visit, game)
    # The friend plays on the host's board, but under an initial of their own.
    board = {choice: value for choice, value in choices.items() if choice not in Settings._fields}
    code = links.make(hall.folder, Invitation(visit.profile.player, game, board))
    visit.memory.note(_HOSTING, {"code": code, "game": game})
    _go_on_hosting(visit, hall)


def _go_on_hosting(visit: Visit, hall: HallClient) -> None:
    """Wait at this visitor's link for a game, if they have one, and play whoever opens it.

    A phone drops its connection while the link is pasted into another app, so a drop leaves the link good.
    """
    hosting = visit.memory.recall(_HOSTING)
    code, game = hosting.get("code"), hosting.get("game")
    if not code or game not in games_for_two() or not links.is_good(hall.folder, code):
        return
    has_dropped = False
    try:
        if friend := _wait_for_friend(visit, hall, code, "The game begins when a friend opens this link."):
            visit.memory.note(_HOSTING, {"code": ""})
            invite.invite(visit, Request(find_game(game), last_choices(visit, game)), friend)
    except Interrupted as interruption:
        has_dropped = interruption.signal_number == signal.SIGHUP
        raise
    finally:
        if not has_dropped:
            links.withdraw(hall.folder, code)


def stop_hosting(visit: Visit, hall: HallClient) -> None:
    if code := visit.memory.recall(_HOSTING).get("code"):
        links.withdraw(hall.folder, code)


def _set_a_word(visit: Visit, hall: HallClient, game: str) -> None:
    """Make a link that outlasts the host's waiting, since the friend can guess without them."""
    request = load(CATALOGUE[game].word_for_a_friend)(visit)
    if request is None:
        return
    visit.keep_guest()
    code = links.make(hall.folder, Invitation(visit.profile.player, game, request.choices))
    text = f"Send this link, which is good for {links.HOURS} hours. Wait here to watch them guess."
    if friend := _wait_for_friend(visit, hall, code, text):
        watch.follow_player(visit, hall, friend, game)


def _wait_for_friend(visit: Visit, hall: HallClient, code: str, text: str) -> str:
    """The name of whoever opens a link first, or nothing if the host stops waiting."""
    page = Text(text, (Offer(BACK, "stop waiting", LEAVE),), link=f"{visit.web_address}/join/{code}")
    with hall.following(_topic_of(code)), visit.waiting():
        visit.show(page)
        while not (friend := links.taker(hall.folder, code)):
            if visit.front.wait() == BACK:
                return ""
    return friend


def _topic_of(code: str) -> str:
    return f"link {code}"
