"""What a teacher has on the screen while a class plays: the code for the board, and the report."""

from collections.abc import Callable
from functools import partial

from parlour.app.hangman.lists.lesson import in_class
from parlour.app.visit import Visit
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.core.text import plural
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.list_report import PupilResult, read_report
from parlour.store.hall.pupils import Pupils
from parlour.store.hall.word_lists import RESULT_DAYS, WordListRow, WordLists

BOARD, REPORT = "board", "report"  # the screens, as their addresses name them
_PUPILS = Entry("pupils", "Pupils", "see a private code, or remove someone", "p")
_FIRST_TRY = "A word counts as solved at the first try if it had no wrong letter."


def watch(visit: Visit, word_list: WordListRow, screen: str, menu: Callable[[], Menu]) -> str:
    """Show a menu that follows a list's pupils, and return the action that is chosen, or "" for back.

    Each screen has its own address, so that it comes back by itself after a lost connection or a restart.
    """
    place = f"/lists/{word_list.code.lower()}" + (screen and f"-{screen}")
    with visit.waiting():  # a lesson is longer than anyone may be idle
        chosen = visit.choose(menu, topic=word_list.topic, place=place)
    return chosen.action if chosen else ""


def confirm(visit: Visit, question: str, deed: str) -> bool:
    return visit.decide(Text(question, (Offer(BACK, "cancel"), Offer("confirm", deed, ("y",))))) != BACK


def show_board(visit: Visit, db: HallDatabase, word_list: WordListRow) -> None:
    """The whole class sees this page, so it has no name and no result."""

    def menu() -> Menu:
        row = WordLists(db).get(word_list.id)
        site = visit.web_address.partition("://")[2]
        where = f"Go to {site}" if site else "Go to More under Hangman"
        how = f"{where}, choose Class code, and type {row.code}." if row.is_open else "This list is closed."
        joined = f"{plural(row.pupils, 'pupil has', 'pupils have')} joined."
        return Menu(
            row.title,
            [Entry(BACK, "Done")],
            logo=row.code,
            text=f"{how}\n{joined}",
            link=site and visit.web_address + row.place,
        )

    with in_class(visit):
        watch(visit, word_list, BOARD, menu)


def show_report(visit: Visit, db: HallDatabase, word_list: WordListRow) -> None:
    def menu() -> Menu:
        report = read_report(db, word_list.id)
        entries = [_PUPILS] if report.pupils else []
        if not visit.front.keyboard:
            address = f"/lists/{word_list.code.lower()}/report.csv"
            entries.append(Entry("download", "Download", "as CSV, for a spreadsheet", download=address))
        return Menu(
            f"Report: {word_list.title}",
            entries,
            text=f"{report.summary()}\n{_FIRST_TRY}",
            tables=report.tables(),
            footer=f"Results are kept for {RESULT_DAYS} days after a pupil last plays",
        )

    while action := watch(visit, word_list, REPORT, menu):
        if action == _PUPILS.action:
            _go_through_pupils(visit, db, word_list)


def _go_through_pupils(visit: Visit, db: HallDatabase, word_list: WordListRow) -> None:
    while pupil_id := watch(visit, word_list, REPORT, partial(_pupils_menu, db, word_list)):
        for result in read_report(db, word_list.id).pupils:
            if str(result.pupil.id) == pupil_id:
                _show_pupil(visit, db, result)


def _pupils_menu(db: HallDatabase, word_list: WordListRow) -> Menu:
    pupils = read_report(db, word_list.id).pupils
    entries = [
        Entry(str(each.pupil.id), each.label, f"knows {plural(each.known, 'word')}") for each in pupils
    ]
    return Menu(f"Pupils: {word_list.title}", entries, empty="There are none")


def _show_pupil(visit: Visit, db: HallDatabase, result: PupilResult) -> None:
    text = f"Private code: {result.pupil.spaced_code}\n\nMissed: {', '.join(result.missed) or 'nothing'}"
    remove = Entry("remove", "Remove", "with all their results", "d")
    is_chosen = visit.choose(lambda: Menu(result.label, [remove], text=text))
    if is_chosen and confirm(visit, f"Remove {result.label}, with all their results?", "remove them"):
        Pupils(db).remove(result.pupil)
