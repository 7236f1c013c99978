"""A pupil or a friend comes to a list, by its link, by its code, or by a private code of their own."""

from functools import partial

from parlour.app.hangman.lists import owning
from parlour.app.hangman.lists.lesson import in_class
from parlour.app.hangman.lists.practice import practise, progress, words_to_play
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import ANSWER, Entry, Menu, Offer, Question, Text
from parlour.core.text import normalise
from parlour.games.hangman.words.letters import letters_of
from parlour.hall.workers.client import HallClient
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.list_report import outcome
from parlour.store.hall.names import is_guest
from parlour.store.hall.pupils import Pupil, Pupils
from parlour.store.hall.word_lists import (
    FOR_A_CLASS,
    FOR_A_FRIEND,
    GONE,
    WordListRow,
    WordLists,
    plain_code,
)

_LONGEST_NAME = 30  # characters
_PUPILS = "pupils"  # a topic in the memory: by each list's code, the private code of who last played it here
_CODE = Question("Code:", limit=20, explanation="Type the code on the board, or your private code.")
_NO_SUCH_CODE = "no list has that code"
_I_HAVE_A_CODE = Offer("code", "I have a private code")
_NOT_ME = Entry("other", "Not me", "start as someone else", "n", gap=True)
_AT_HOME = Entry("home", "Go on at home", "shows your private code", "c")


def ask_for_a_code(visit: Visit, hall: HallClient) -> bool:
    """Play the list whose code is typed. Return False if the person cancels."""
    question = _CODE
    with hall.database() as db:
        while code := visit.ask(question):
            if found := _look_up(visit, hall, db, code):
                _enter(visit, hall, db, found)
                return True
            question = _CODE._replace(default=code, explanation=f"Sorry, {_NO_SUCH_CODE}. Please check it.")
    return False


def open_link(visit: Visit, hall: HallClient, code: str) -> None:
    with hall.database() as db:
        found = _look_up(visit, hall, db, code)
        if found is None:
            raise ParlourError(f"{_NO_SUCH_CODE}; perhaps it has been deleted")
        _enter(visit, hall, db, found)


def open_hall_list(visit: Visit, hall: HallClient) -> None:
    open_link(visit, hall, hall.ticket.list_code)


def _look_up(visit: Visit, hall: HallClient, db: HallDatabase, code: str) -> WordListRow | Pupil | None:
    if plain_code(code) in (hall.ticket.list_code, *visit.memory.recall(_PUPILS)):  # it is no guess
        return WordLists(db).find(code)
    return Pupils(db).look_up(code, hall.ticket.address)


def _enter(visit: Visit, hall: HallClient, db: HallDatabase, found: WordListRow | Pupil) -> None:
    word_list = WordLists(db).get(found.list_id) if isinstance(found, Pupil) else found
    if word_list.kind == FOR_A_FRIEND and word_list.owner == visit.profile.player:
        owning.my_lists(visit, hall, word_list.code)
        return
    if not word_list.is_open:
        raise ParlourError(GONE)
    visit.front.at(word_list.place)  # which also takes a private code out of the address bar
    if isinstance(found, Pupil):
        visit.memory.note(_PUPILS, {word_list.code: found.code})
    with in_class(visit):
        _take_turns(visit, hall, db, word_list)


def _take_turns(visit: Visit, hall: HallClient, db: HallDatabase, word_list: WordListRow) -> None:
    """Let one pupil after another play at this device, beginning with the one whom it remembers."""
    while True:
        pupil = Pupils(db).find(str(visit.memory.recall(_PUPILS).get(word_list.code)))
        if pupil is None:
            action, _, name = _ask_for_a_name(visit, word_list).partition(" ")
            if action == _I_HAVE_A_CODE.action and not ask_for_a_code(visit, hall):
                continue
            if action != ANSWER:
                return
            pupil = Pupils(db).join(word_list.id, normalise("NFC", name))
            visit.memory.note(_PUPILS, {word_list.code: pupil.code})
            practise(visit, db, word_list, pupil, f"Hello, {pupil.name}")
        if not _stay_until_someone_else_comes(visit, db, word_list, pupil):
            return
        visit.memory.note(_PUPILS, {word_list.code: ""})


def _ask_for_a_name(visit: Visit, word_list: WordListRow) -> str:
    """Return the action with which the question ends. An answer is never empty."""
    if word_list.kind == FOR_A_FRIEND:
        setter = "A friend" if is_guest(word_list.owner) or not word_list.owner else word_list.owner
        explanation, offers = f"{setter} has set a word for you, and will see your name.", []
    else:
        reader = "your teacher" if word_list.kind == FOR_A_CLASS else "whoever runs this hall"
        explanation, offers = f"{word_list.title}\nOnly {reader} sees your name.", [_I_HAVE_A_CODE]
    question = Question("First name:", limit=_LONGEST_NAME, explanation=explanation, offers=offers)
    while (action := visit.decide(question)).strip() == ANSWER:
        pass
    return action


def _stay_until_someone_else_comes(
    visit: Visit, db: HallDatabase, word_list: WordListRow, pupil: Pupil
) -> bool:
    """Show a pupil's own menu. Return True for "Not me", and False if they go back."""
    while chosen := visit.choose(partial(_menu, db, word_list, pupil)):
        if chosen.action == _NOT_ME.action:
            return True
        if chosen.action == _AT_HOME.action:
            _show_private_code(visit, pupil)
        else:
            practise(visit, db, word_list, pupil, "")
    return False


def _menu(db: HallDatabase, word_list: WordListRow, pupil: Pupil) -> Menu:
    deck, attempts = WordLists(db).deck(word_list.id), Pupils(db).attempts(pupil)
    go_on = Entry("play", "Go on", f"as {pupil.name}", "p")
    if word_list.kind == FOR_A_FRIEND:
        [word] = deck.clues
        if word not in attempts or attempts[word].first_misses is None:
            return Menu("A word for you", [go_on, _NOT_ME], text=f"Hello, {pupil.name}.")
        answer = letters_of(deck.language).capitals(word)
        text = f"The word was {answer}.\n{pupil.name}: {outcome(attempts[word])}."
        return Menu("A word for you", [_NOT_ME], text=text)
    if not words_to_play(deck, attempts, pupil):
        go_on = go_on._replace(label="Play them all again")
    text = f"Hello, {pupil.name}. {progress(deck, attempts)}"
    return Menu(word_list.title, [go_on, _AT_HOME, _NOT_ME], text=text)


def _show_private_code(visit: Visit, pupil: Pupil) -> None:
    where = f"open {visit.web_address}" if visit.web_address else "come here, go to More under Hangman"
    text = f"On any other device, {where}, choose Class code, and type it. Keep it to yourself."
    visit.decide(Text(text, title=f"Your private code is {pupil.spaced_code}"))
