"""Visitors' devices, and visitors together."""

import json
import os
import re
import signal

from tests.games.dots.boards import draw_a_line, open_lines, play_to_the_end


def arrive(hall, *names):
    panes = [hall.visit(name) for name in names]
    for pane in panes:
        pane.expect("Welcome")
    return panes


def challenge(inviter, invited):
    """ann challenges bob, each at the title menu."""
    inviter.press("v")
    inviter.expect("bob")
    inviter.press("Enter")
    invited.expect("ann invites you")
    invited.press("v")
    invited.expect("challenges you")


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


def test_two_visitors_play_dots_and_talk_through_drops(hall):
    ann, bob = arrive(hall, "ann", "bob")
    challenge(ann, bob)
    bob.press("Enter")
    ann.expect("Your turn")
    ann.type("\x1bhello\r")
    bob.expect("ann: hello")
    draw_a_line(ann)
    bob.expect("Your turn")
    os.kill(ann.program(), signal.SIGKILL)
    bob.expect("ann has dropped out")
    draw_a_line(bob)
    ann = hall.visit("ann")
    ann.expect("Your turn")
    bob.wait(lambda text: "dropped" not in text)
    os.kill(bob.program(), signal.SIGSTOP)  # and nobody is told
    draw_a_line(ann)
    bob = hall.visit("bob")
    assert open_lines(bob.expect("Your turn")) == open_lines(ann.text())
    draw_a_line(bob)
    ann.expect("Your turn")
    ann.press("C-c")
    ann.expect("Welcome, ann")
    bob.expect("ann has left")


def test_a_rematch_swaps_the_seats_and_the_record_lasts(hall):
    (hall.folder / "players/ann").mkdir(parents=True)
    (hall.folder / "players/ann/acquaintances.json").write_text('{"bob": {"won": 7}}')
    ann, [bob] = hall.visit("ann", "dots"), arrive(hall, "bob")
    ann.expect("Play another user")
    ann.type("23\r33\r7")
    ann.expect("bob")
    ann.press("Enter")
    bob.expect("ann invites you")
    bob.press("v", "Enter")
    ann.expect("3x3")
    play_to_the_end(ann, bob)  # each draws the first open line, so it is always the same game
    ann.expect("bob wins", "Against bob: 7 won, 1 lost.")
    bob.expect("Against ann: 1 won, 0 lost.", "rematch")
    assert json.loads((hall.folder / "players/ann/acquaintances.json").read_text())["bob"]["lost"] == 1
    bob.press("Enter")
    ann.expect("bob wants a rematch")
    ann.press("Enter")
    bob.expect("Your turn")


def test_a_challenge_is_declined_and_a_person_blocked(hall):
    ann, bob = arrive(hall, "ann", "bob")
    challenge(ann, bob)
    bob.press("d")
    ann.expect("bob has declined")
    bob.wait(lambda text: "Whom do you want" in text and "challenges you" not in text)
    bob.press("b", "Enter")
    bob.expect("blocked")
    bob.press("q")
    ann.press("Enter", "v", "Enter")
    ann.expect("Waiting for bob")
    assert "invites" not in bob.expect("waiting; blocked")
    bob.press("Up", "Enter")  # he may still play her, and then hears nothing
    ann.expect("Your turn")
    ann.type("\x1brude\r")
    ann.expect("ann: rude")
    draw_a_line(ann)
    assert "rude" not in bob.expect("Your turn")


def test_a_class_plays_its_teachers_list_and_can_touch_no_file(closed_hall, tmp_path):
    (tmp_path / "week.csv").write_text("Word,Clue\ncat,purrs\n")
    hall = closed_hall.start("--words", tmp_path / "week.csv")
    [ann] = arrive(hall, "ann")
    ann.press("e", "5")
    ann.expect("purrs")
    ann.press("a")
    ann.expect("All solved", "Not ranked")
    ann.press("Enter")
    assert str(tmp_path) not in ann.wait(lambda screen: "All solved" not in screen and "purrs" in screen)
    for command in ("robots --record offered-words", "dots -r offered-words", "hangman --words host_key"):
        hall.visit("bob", command).expect("names a file", "status=1")
    hall.stop()
    [ann] = arrive(hall.start(), "ann")
    ann.press("e")
    assert "This hall's words" not in ann.expect("A word for a friend")
