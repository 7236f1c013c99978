"""Visitors' devices, and visitors together."""

import re


def arrive(hall, *names):
    panes = [hall.visit(name) for name in names]
    for pane in panes:
        pane.expect("Welcome")
    return panes


def test_a_device_is_added_by_a_code_and_can_remove_the_first(hall):
    [laptop] = arrive(hall, "ann")
    laptop.press("a")
    laptop.expect("Add a device", "this one")
    laptop.press("a")
    code = re.search(r"ssh ann\+(\w+)@", laptop.expect("Your code is"))[1]
    assert "code is wrong" in hall.knock("ann+222222", "phone")
    phone = hall.visit(f"ann+{code}", key="phone")
    phone.expect("Welcome, ann")
    laptop.expect("come in from somewhere else", "status=1")
    assert "code is wrong, used" in hall.knock(f"ann+{code}", "thief")
    phone.press("a", "Down", "Enter")
    phone.expect("Remove this device?")
    phone.press("y")
    phone.wait(lambda text: "devices of ann" in text and text.count("SHA256") == 1)
    assert "belongs to another key" in hall.knock("ann")
    phone.press("Enter", "y")
    phone.expect("your only device")
    assert "ann removed a device" in hall.log()


def test_a_device_that_has_lost_its_name_is_shown_out(hall):
    [laptop] = arrive(hall, "ann")
    hall.make_key("phone")
    hall.order("add-key", "ann", "phone.pub")
    laptop.press("a", "Down", "Enter")
    laptop.expect("Remove this device?")
    laptop.press("y")
    laptop.expect("no longer has the name ann", "status=1")
    phone = hall.visit("ann", key="phone")
    phone.expect("Welcome, ann")
    hall.order("release", "ann")
    phone.expect("no longer has the name ann", "status=1")


def test_removing_a_device_ends_the_code_that_it_may_have_asked_for(hall):
    [laptop] = arrive(hall, "ann")
    hall.make_key("stolen")
    hall.order("add-key", "ann", "stolen.pub")
    laptop.press("a", "a")
    code = re.search(r"ssh ann\+(\w+)@", laptop.expect("Your code is"))[1]
    laptop.press("Enter", "Down", "Down", "Enter")
    laptop.expect("Remove this device?", "stolen")
    laptop.press("y")
    laptop.wait(lambda text: "devices of ann" in text and "stolen" not in text)
    assert "code is wrong" in hall.knock(f"ann+{code}", "thief")
