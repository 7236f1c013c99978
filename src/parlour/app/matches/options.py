"""The menu behind More, in a match."""

from parlour.app.matches import blocks, board, talk
from parlour.app.matches.board import Board
from parlour.app.matches.offer import show_seat_link
from parlour.app.matches.terms_form import yes_or_no
from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu, Text
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.blocks import blocked_as


def choose(visit: Visit, hall: HallClient, playing: Board, seat: int) -> str:
    """Returns an action for the board, or nothing."""
    match = playing.match
    while chosen := visit.choose(lambda: _menu(visit, hall, playing, seat)):
        if chosen.action == "talk":
            talk.converse(visit, hall, match, seat)
        elif chosen.action == "confirm":
            visit.memory.note(board.MEMORY_TOPIC, {board.CONFIRMS_MOVES: not board.confirms_moves(visit)})
        elif chosen.action == "share":
            visit.decide(Text("Anyone may watch at this link.", link=visit.web_address + match.place))
        elif chosen.action == "seat":
            show_seat_link(visit, match, seat)
        elif chosen.action == "block":
            blocks.toggle(visit, hall, blocked_as(match.names[1 - seat]))
        else:
            return chosen.action
    return ""


def _menu(visit: Visit, hall: HallClient, playing: Board, seat: int) -> Menu:
    match, entries = playing.match, []
    if playing.is_asked_for_a_takeback:
        entries.append(Entry(board.ALLOW, "Allow", "your opponent to take a move back", "y"))
        entries.append(Entry(board.REFUSE, "Refuse", "so does making a move", "n"))
    elif not match.terms.rated:
        entries.append(Entry(board.ASK_TAKEBACK, "Take back", "your last move, if your opponent agrees", "u"))
    entries.append(Entry("talk", "Talk", "all that has been said", "t"))
    entries.append(Entry("confirm", "Confirm", "each move", "c", yes_or_no(board.confirms_moves(visit))))
    if visit.web_address:
        entries.append(Entry("share", "Share", "a link for watchers", "s"))
    if visit.web_address and match.can_change_hands(seat):
        entries.append(Entry("seat", "Move your seat", "to another browser, by a private link", "m"))
    if opponent := match.names[1 - seat]:
        entries.append(blocks.entry(visit, hall, opponent))
    entries.append(Entry(board.RESIGN, "Resign", "it asks first", "r"))
    return Menu(words.players(match), entries, text=f"{words.terms(match.terms).capitalize()}.")
