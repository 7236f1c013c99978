import csv
import time

import pytest

from parlour.core.errors import ParlourError
from parlour.hall.moderation import Operator
from parlour.store.hall import pupils, word_lists
from parlour.store.hall.guests import Guests
from parlour.store.hall.list_report import read_report
from parlour.store.hall.members import Device, Members
from parlour.store.hall.pupils import Pupils
from parlour.store.hall.word_lists import FOR_A_CLASS, FOR_A_FRIEND, Deck, Source, WordLists

DECK = Deck(dict.fromkeys(["new", "easy", "hard", "harder"], ""), "en")


@pytest.fixture
def week(db):
    return WordLists(db).add(FOR_A_CLASS, "ann", "Week 3", DECK, Source())


def test_the_report_has_the_hardest_words_first_and_counts_only_first_tries(db, week):
    first, second = Pupils(db).join(week.id, "Léa"), Pupils(db).join(week.id, "léa")
    for pupil, word, misses in [
        (first, "easy", 0),
        (first, "hard", 1),
        (first, "harder", 4),
        (first, "harder", 0),
        (second, "hard", 0),
        (second, "harder", 0),
        (second, "no longer in the list", 9),
    ]:
        Pupils(db).end_try(pupil, word, misses, is_solved=True)
    Pupils(db).note_letters(second, "new", "xz")
    report = read_report(db, week.id)
    assert report.words == [("harder", 2, 1, 4), ("hard", 2, 1, 1), ("easy", 1, 1, 0), ("new", 0, 0, 0)]
    assert [(each.label, each.known, each.missed) for each in report.pupils] == [
        ("Léa", 2, ["harder", "hard"]),
        ("léa (2)", 2, []),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", 'a",=1+1', "a;=1+1"])
def test_no_name_becomes_a_formula(db, week, name):
    Pupils(db).join(week.id, name)
    lines = read_report(db, week.id).as_csv().decode("utf-8-sig").splitlines()
    assert next(csv.reader(lines[1:]))[0].removeprefix("'") == name
    for delimiter in ",;":  # Excel uses either, by its country
        assert not any(
            cell.startswith(tuple("=+-@")) for cell in next(csv.reader(lines[1:], delimiter=delimiter))
        )


def test_lists_and_pupils_have_limits(db, week, monkeypatch):
    monkeypatch.setattr(word_lists, "MOST_LISTS", 1)
    monkeypatch.setattr(pupils, "MOST_PUPILS", 1)
    with pytest.raises(ParlourError, match="at most 1 lists"):
        WordLists(db).add(FOR_A_CLASS, "ann", "Week 4", DECK, Source())
    Pupils(db).join(week.id, "Bea")
    with pytest.raises(ParlourError, match="full"):
        Pupils(db).join(week.id, "Cy")


def test_nobody_joins_a_list_that_has_been_closed(db, week):
    WordLists(db).set_open(week.id, False)
    with pytest.raises(ParlourError, match="closed"):
        Pupils(db).join(week.id, "Bea")
    assert Pupils(db).of(week.id) == []


def test_wrong_codes_shut_one_address_out_for_a_while(db, week, monkeypatch):
    for _ in range(pupils.MOST_WRONG_CODES):
        assert Pupils(db).look_up("A", "2001:db8::1") is None
    with pytest.raises(ParlourError, match="too many wrong codes"):
        Pupils(db).look_up(week.code, "2001:db8::2")
    assert Pupils(db).look_up(week.code, "192.0.2.1") == week
    later = time.time() + pupils.WRONG_CODE_MINUTES * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert Pupils(db).look_up(week.code, "2001:db8::1") == week


def test_a_word_outlasts_its_guest_but_not_its_days(db, week, monkeypatch):
    word = WordLists(db).add(FOR_A_FRIEND, "guest-1", "A word", DECK, Source())
    Guests(db).forget("guest-1")
    WordLists(db).forget_the_old()
    assert WordLists(db).find(word.code).owner == ""
    later = time.time() + word_lists.FRIEND_DAYS * 86400 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    WordLists(db).forget_the_old()
    assert WordLists(db).all() == [week]


def test_results_go_with_their_list(db, week):
    Pupils(db).end_try(Pupils(db).join(week.id, "Bea"), "easy", 0, is_solved=True)
    WordLists(db).delete(week.id)
    assert db.rows("SELECT * FROM pupils") == db.rows("SELECT * FROM attempts") == []


def test_whoever_takes_a_released_name_sees_no_pupil(db, week, tmp_path):
    Members(db).add_devices("ann", [Device("browser 1")])
    Pupils(db).join(week.id, "Bea")
    Operator(str(tmp_path)).release("ann")
    assert WordLists(db).of("ann") == [week._replace(is_open=False, pupils=0)]


@pytest.mark.parametrize("owner", ["ann", "guest-1"])
def test_a_list_is_shut_for_as_long_as_its_owner_is_banned(db, tmp_path, owner):
    theirs = WordLists(db).add(FOR_A_FRIEND, owner, "", DECK, Source())
    another = WordLists(db).add(FOR_A_CLASS, "bob", "", DECK, Source())
    Members(db).add_devices(owner, [Device("browser 1")])
    pupil, operator = Pupils(db).join(theirs.id, "Jo"), Operator(str(tmp_path))
    operator.ban(owner)
    assert [WordLists(db).get(each.id).is_open for each in (theirs, another)] == [False, True]
    for play in (
        lambda: Pupils(db).join(theirs.id, "Al"),
        lambda: Pupils(db).note_letters(pupil, "new", "n"),
    ):
        with pytest.raises(ParlourError, match="closed"):
            play()
    operator.unban(owner)
    Pupils(db).note_letters(pupil, "new", "n")
