"""A member's own lists: making, changing, closing, copying and deleting them."""

from functools import partial

from parlour.app.hangman.friend import ask_for_a_word_to_send
from parlour.app.hangman.lists import following
from parlour.app.hangman.lists.editor import LONGEST_TITLE, Written, write_a_list
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.core.text import clip, plural
from parlour.games.hangman.rules import masked
from parlour.games.hangman.words.letters import letters_of
from parlour.hall.workers.client import HallClient
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.list_report import read_report
from parlour.store.hall.word_lists import (
    FOR_A_CLASS,
    FOR_A_FRIEND,
    FRIEND_DAYS,
    Deck,
    Source,
    WordListRow,
    WordLists,
)

_NEW = Entry("new", "New list", "for a class: paste, type or upload it", "n")
_FRIEND = Entry("word", "A word for a friend", "to send by a link", "w")
_CLOSE = Entry("close", "Close", "nobody can play, and the report stays", "c")
_OPEN = Entry("open", "Open", "let pupils play again", "o")
_NEEDS_A_NAME = Text(
    "Your lists and their results are kept under a name, so that only you can see them. "
    "It takes no password and no email address.",
    (Offer("name", "choose a name", ENTER), Offer(BACK, "cancel", LEAVE)),
)
_LABEL = 30  # columns of a title


def my_lists(visit: Visit, hall: HallClient, first: str = "") -> None:
    """Show a member's lists. `first` is where to go before that: an entry's action, or CODE-SCREEN."""
    with hall.database() as db:
        action = first.lower()
        while True:
            try:
                _follow(visit, db, action)
            except ParlourError as error:
                visit.apologise(error)
            chosen = visit.choose(partial(_lists_menu, visit, db), place="/lists")
            if chosen is None:
                return
            action = chosen.action


def set_a_word(visit: Visit, hall: HallClient) -> None:
    with hall.database() as db:
        _set_a_word(visit, db)


def _follow(visit: Visit, db: HallDatabase, action: str) -> None:
    if action == _NEW.action:
        _make_a_list(visit, db)
    elif action == _FRIEND.action:
        _set_a_word(visit, db)
    elif action:
        code, _, screen = action.partition("-")
        word_list = WordLists(db).owned(code, visit.profile.player)
        if word_list.kind == FOR_A_FRIEND:
            _manage_a_word(visit, db, word_list)
        else:
            _manage_a_list(visit, db, word_list, screen)


def _lists_menu(visit: Visit, db: HallDatabase) -> Menu:
    entries = [_NEW, _FRIEND]
    for number, row in enumerate(WordLists(db).of(visit.profile.player)):
        players = plural(row.pupils, "friend" if row.kind == FOR_A_FRIEND else "pupil")
        detail = f"{row.code if row.is_open else 'closed'}, {plural(row.size, 'word')}, {players}"
        entries.append(Entry(row.code.lower(), clip(row.title, _LABEL), detail, gap=number == 0))
    return Menu("Your word lists", entries)


def _make_a_list(visit: Visit, db: HallDatabase) -> None:
    visit.front.at(f"/lists/{_NEW.action}")  # so that a browser that connects again keeps what was typed
    if visit.profile.guest and not _take_a_name(visit):
        return
    WordLists(db).require_room(visit.profile.player)
    if written := write_a_list(visit):
        _manage_a_list(visit, db, WordLists(db).add(FOR_A_CLASS, visit.profile.player, *written))


def _take_a_name(visit: Visit) -> bool:
    if not visit.take_a_name:
        raise ParlourError("a list needs an owner: come with a name and an SSH key of your own")
    return visit.decide(_NEEDS_A_NAME) != BACK and visit.take_a_name() is not None


def _manage_a_list(visit: Visit, db: HallDatabase, word_list: WordListRow, action: str = "") -> None:
    lists = WordLists(db)
    while True:
        if action == following.BOARD:
            following.show_board(visit, db, word_list)
        elif action == following.REPORT:
            following.show_report(visit, db, word_list)
        elif action == "change" and (written := write_a_list(visit, _as_written(lists, word_list))):
            lists.change(word_list.id, *written)
        elif action in ("open", "close"):
            lists.set_open(word_list.id, action == "open")
        elif action == "copy":
            copy = _as_written(lists, word_list)
            title = f"Copy of {copy.title}"[:LONGEST_TITLE]
            word_list = lists.add(FOR_A_CLASS, word_list.owner, *copy._replace(title=title))
        elif action == "delete" and _delete(visit, lists, word_list):
            return
        word_list = lists.get(word_list.id)
        action = following.watch(visit, word_list, "", partial(_list_menu, db, word_list.id))
        if not action:
            return


def _list_menu(db: HallDatabase, list_id: int) -> Menu:
    row = WordLists(db).get(list_id)
    entries = [
        Entry(following.BOARD, "Show the code", "large, for the board, with its link and QR code", "b"),
        Entry(following.REPORT, "Report", "each pupil, and the hardest words", "r"),
        Entry("change", "Change", "the words, the title or the picture", "e", gap=True),
        Entry("copy", "Copy", "for another class, with a code of its own", "y"),
        _CLOSE if row.is_open else _OPEN,
        Entry("delete", "Delete", "with all its results", "d"),
    ]
    state = f"Its code is {row.code}" if row.is_open else "It is closed"
    text = f"{state}. It has {plural(row.size, 'word')} and {plural(row.pupils, 'pupil')}."
    return Menu(row.title, entries, text=text)


def _as_written(lists: WordLists, word_list: WordListRow) -> Written:
    return Written(word_list.title, lists.deck(word_list.id), lists.source(word_list.id))


def _delete(visit: Visit, lists: WordLists, word_list: WordListRow) -> bool:
    is_sure = following.confirm(visit, f"Delete {word_list.title}, with all its results?", "delete it")
    if is_sure:
        lists.delete(word_list.id)
    return is_sure


def _set_a_word(visit: Visit, db: HallDatabase) -> None:
    language = visit.profile.settings.language
    letters = letters_of(language)
    if card := ask_for_a_word_to_send(visit, letters):
        word, clue = card
        title, deck = f"The word {letters.capitals(masked(word, letters))}", Deck({word: clue}, language)
        visit.keep_guest()
        word_list = WordLists(db).add(FOR_A_FRIEND, visit.profile.player, title, deck, Source())
        _manage_a_word(visit, db, word_list)


def _manage_a_word(visit: Visit, db: HallDatabase, word_list: WordListRow) -> None:
    def menu() -> Menu:
        code = f"the code {word_list.code}, for Class code in hangman's menu,"
        what = "this link" if visit.web_address else code
        text = (
            f"Send {what} to any number of friends. It is good for {FRIEND_DAYS} days. "
            "You can see how they do here, or later under Word lists."
        )
        link = visit.web_address and visit.web_address + word_list.place
        entries = [Entry("delete", "Delete", "the word and its results", "d")]
        return Menu(
            word_list.title, entries, text=text, link=link, tables=read_report(db, word_list.id).tables()
        )

    while following.watch(visit, word_list, "", menu):
        if _delete(visit, WordLists(db), word_list):
            return
