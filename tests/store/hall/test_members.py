"""Names, codes and guests in hall.db."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.hall.membership import Membership
from parlour.hall.policy import Policy
from parlour.hall.slot import Caller
from parlour.store.hall.codes import Codes
from parlour.store.hall.guests import KEPT_DAYS, Guests
from parlour.store.hall.members import MOST_DEVICES, Device, Members
from parlour.store.hall.names import is_name, names_near, objection_to

REFUSED = """
shithead sh1thead big-shit fuck_you xxfuckxx n1gger cuntface ass69 adm1n admin_ admin2 ad-min admln
r00t guest_1 guest1 gu3st the-computer computer_ the_operator rnoderator
"""
ALLOWED = """
scunthorpe ann hancock yamashita shitake cassandra dickens therapist grape analyst raccoon spice
hail ann-hall rooter guesthouse staffan sussex computer-fan p455 ana1
"""
A_DAY = 86400


@pytest.fixture
def codes(db):
    Members(db).add_devices("ann", [Device("browser 1"), Device("browser 2")])
    return Codes(db)


def test_a_code_is_good_once_for_five_minutes_and_three_tries(codes, clock):
    code = codes.issue("ann")
    tries = [("bob", code), ("ann", "é"), ("ann", ""), ("ann", code.lower()), ("ann", code)]
    assert [codes.redeem(*each) for each in tries] == [False, False, False, True, False]
    code = codes.issue("ann")
    assert not any(codes.redeem("ann", typed) for typed in ("1", "2", "3", code))
    code = codes.issue("ann")
    clock[0] += 301
    assert not codes.redeem("ann", code)


def test_a_recovery_code_lasts_outlives_wrong_tries_and_works_once(codes, clock, db):
    old, code = codes.issue_for_recovery("ann"), codes.issue_for_recovery("ann")
    assert not any(code in str(row) for row in db.rows("SELECT * FROM members"))
    clock[0] += 1000 * A_DAY
    typed = [old, "", "1", "2", code.lower().replace("-", " "), code]
    assert [codes.redeem("ann", each) for each in typed] == [False, False, False, False, True, False]


@pytest.mark.parametrize("loss", ["a device", "all devices"])
def test_codes_end_with_a_device_that_may_have_asked_for_them(codes, db, loss):
    issued = codes.issue("ann"), codes.issue_for_recovery("ann")
    if loss == "a device":
        Members(db).remove_device("ann", "browser 1")
    else:
        Members(db).release("ann")
    assert not any(codes.redeem("ann", code) for code in issued)


@pytest.mark.parametrize(
    "name",
    REFUSED.split(),
)
def test_a_new_name_may_not_offend_or_pass_for_another(name):
    assert objection_to(name, Policy().reserved)


@pytest.mark.parametrize(
    "name",
    ALLOWED.split(),
)
def test_an_ordinary_name_is_allowed(name):
    assert objection_to(name, Policy().reserved) == ""


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("Zoë", "zoe"), ("Мария", "mariya"), ("Ann Lee", "ann-lee"), ("O'Neil", "oneil"), ("007bond", "bond")],
)
def test_the_nearest_name(typed, nearest):
    assert next(names_near(typed)) == nearest


@given(st.text())
def test_whatever_is_typed_only_good_names_are_offered(typed):
    assert all(map(is_name, names_near(typed)))


def keep(db, number, address="192.0.2.1", most_a_day=100):
    return Guests(db).keep(f"guest-{number}", Device(f"browser {number}"), address, most_a_day)


def test_a_guest_is_forgotten_ninety_days_after_the_last_visit(db, clock):
    keep(db, 1), keep(db, 2), keep(db, 3)
    Members(db).add_devices("ann", [Device("browser 9")])
    clock[0] += KEPT_DAYS * A_DAY
    assert Guests(db).forget_the_oldest(100, present=()) == []
    Members(db).note_visit("guest-2", Device("browser 2"))
    clock[0] += 1
    assert Guests(db).forget_the_oldest(100, present={"guest-3"}) == ["guest-1"]
    assert [member.name for member in Members(db).all()] == ["ann", "guest-2", "guest-3"]


def test_past_the_limit_the_longest_unseen_go_first(db, clock):
    for number in range(1, 6):
        keep(db, number)
        clock[0] += 60
    Members(db).note_visit("guest-1", Device("browser 1"))
    assert Guests(db).forget_the_oldest(3, present={"guest-2"}) == ["guest-3", "guest-4"]


def test_an_address_makes_only_so_many_guests_a_day(db, clock):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
    kept = [keep(db, number, address, most_a_day=2) for number, address in enumerate(addresses)]
    assert kept == [True, True, False, True]
    clock[0] += A_DAY
    assert keep(db, 9, addresses[0], most_a_day=2)


def test_by_the_usual_limits_one_address_cannot_push_a_guest_out():
    assert Policy().new_guests_per_address * (KEPT_DAYS + 1) < Policy().kept_guests


def test_a_former_name_leads_to_the_new_one_only_for_its_own_devices(db):
    members = Members(db)
    members.add_devices("ann", [Device("browser 1")])
    members.rename("ann", "anna")
    assert [members.present_name("ann", key) for key in ("browser 1", "browser 2")] == ["anna", "ann"]


def test_a_stranger_who_asks_for_a_guest_s_number_gets_another(db):
    Guests(db).keep("guest-1", Device("browser 1"), "192.0.2.1", most_a_day=1)
    membership, owner = Membership(db, Policy()), Caller("guest-1", "browser 1", "192.0.2.1", "web")
    assert membership.identify(owner).name == "guest-1"
    assert membership.identify(owner._replace(key="browser 2")).name == "guest-2"


def test_a_name_has_only_so_many_devices_and_too_many_add_none(db):
    members, devices = Members(db), [Device(f"browser {number}") for number in range(MOST_DEVICES + 1)]
    assert members.add_devices("ann", devices[:2] * 2) == 2
    with pytest.raises(ParlourError, match="at most 50 devices"):
        members.add_devices("ann", devices)
    assert members.add_devices("ann", devices[:-1]) == MOST_DEVICES - 2
    assert members.add_devices("ann", devices[:1]) == 0
