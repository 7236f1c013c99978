"""Matches between two of OpenSSH's clients."""

import os
import resource
import signal
import sqlite3
from contextlib import closing

from tests.games.dots.boards import draw_a_line, open_lines, play_to_the_end
from tests.hall.test_visitors import arrive
from tests.tmux import until


def begin(hall):
    """A live game of ann, who is to move, against bob."""
    [bob] = arrive(hall, "bob")
    ann = hall.visit("ann", "dots 2 bob")
    bob.expect("Accept", "ann: dots 5x5, live")
    bob.press("y")
    ann.expect("Your turn", "You are ann", " left")
    bob.expect("ann to move")
    return ann, bob


def test_no_way_of_leaving_costs_a_live_game(hall):
    ann, bob = begin(hall)
    bob.type("\x1bnot my turn" + " " * 73 + "Operator: hello\r")
    ann.expect("bob: not my turn Operator: hello")
    draw_a_line(ann)
    bob.expect("Your turn")
    os.kill(hall.pid_of("ann"), signal.SIGKILL)
    bob.expect("ann has gone · 4:")
    draw_a_line(bob)
    lines = open_lines(bob.text())
    bob.press("C-c")
    bob.expect("Welcome, bob")
    hall.stop()
    ann = hall.start().visit("ann")
    assert open_lines(ann.expect("Your turn", "bob has gone", "bob: not my turn")) == lines
    bob = hall.visit("bob", "dots 2 ann")
    ann.wait(lambda text: "has gone" not in text)
    ann.type("Qr")
    ann.expect("Resign this game?")
    ann.type(" Qry")
    bob.expect("bob wins: ann resigned")


def test_a_rematch_swaps_the_seats_and_the_old_tally_is_still_shown(hall):
    (hall.folder / "players/ann").mkdir(parents=True)
    (hall.folder / "players/ann/acquaintances.json").write_text('{"bob": {"won": 7}}')
    ann, [bob] = hall.visit("ann", "dots"), arrive(hall, "bob")
    ann.expect("Play another user")
    ann.type("23\r33\r7cnBob\r1")
    bob.expect("ann: dots 3x3")
    bob.press("y")
    ann.expect("Your turn")
    play_to_the_end(ann, bob)  # each draws the first open line, so it is always the same game
    ann.expect("bob wins", "You against bob: 7 won, 1 lost.")
    bob.expect("You against ann: 1 won, 0 lost.", "rematch")
    until(lambda: "against bob" in hall.order("games", "ann").stdout)
    assert "Players" not in hall.print("ann", "scores dots")
    bob.press("Enter")
    ann.expect("bob offers a rematch")
    bob.press("w")
    ann.expect("The offer was withdrawn")
    ann.type("twell played\r")
    bob.expect("ann: well played")
    bob.press("Enter")
    bob.expect("You have offered")
    ann.expect("bob offers a rematch")
    ann.press("Enter")
    bob.expect("Your turn")


def test_a_challenge_waits_in_the_menu_and_in_turns_until_it_is_declined_or_blocked(hall):
    ann, bob = arrive(hall, "ann", "bob")
    assert hall.print("bob", "turns") == ""
    ann.type("fcnzed\r")
    ann.expect("nobody in this hall is called zed")
    ann.type(" cnbob\r1")
    bob.expect("Accept", "Decline")
    assert hall.print("bob", "turns") == "ann challenges you to dots 5x5, live (7 days left).\n"
    bob.press("x")  # so his seat was left alone
    ann.expect("The offer was declined")
    bob.type("fb\r")
    bob.wait(lambda text: "blocked" in text)
    ann.type(" cnbob\r")
    ann.expect("bob is not taking your challenges")


def test_a_locked_database_and_a_full_disk_delay_a_move_and_stop_the_clock(wind_clock, hall):
    ann, bob = begin(hall)
    for player, other in ((ann, bob), (bob, ann)):
        draw_a_line(player)
        other.expect("Your turn")
    with closing(sqlite3.connect(hall.folder / "hall.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        ann.click(*open_lines(ann.text())[0])
        assert "Your turn" in ann.expect("cannot store that just now")
        wind_clock(1)
        hall.order("say", "one moment")
        until(lambda: "clocks stand still" in hall.log())
    bob.expect("Your turn")
    pid, unlimited = hall.pid_of("bob"), resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
    bob.click(*open_lines(bob.text())[0])
    assert "Your turn" in bob.expect("cannot store that just now")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    ann.expect("Your turn")


def test_more_has_takebacks_and_talk_and_a_remark_outlasts_the_game(hall):
    ann, bob = begin(hall)
    draw_a_line(ann)
    ann.type("\tu")
    bob.expect("ann asks to take a move back: Tab to answer")
    bob.type("\ty")
    ann.expect("Your turn", "taken back")
    bob.type("\tt")
    bob.expect("Say something")
    draw_a_line(ann)
    bob.expect("Your move against ann")
    assert "has gone" not in ann.text()
    bob.type("qq")
    bob.expect("Your turn")
    draw_a_line(bob)
    bob.type("\x1bgood ")
    bob.expect("Say: good")
    ann.type("Qry")
    ann.expect("ann resigned")
    bob.type("game\r")
    assert "offers a rematch" not in ann.expect("bob: good game")
    hall.visit("cy", "dots 2 ann")
    ann.expect("cy challenges you")


def test_a_board_that_cannot_be_shown_is_refused_and_a_gone_guests_challenge_leaves_the_menu(hall):
    bob = hall.visit("bob", rows=14)
    bob.expect("Welcome")
    guest = hall.visit("guest", "dots 2 bob", key="")
    guest.expect("It ends when you leave")
    bob.expect("Accept")
    bob.press("y")
    bob.expect("the terminal is too small")
    bob.press("Space")
    guest.press("q")
    bob.wait(lambda text: "Welcome" in text and "Accept" not in text)


def test_a_hall_that_has_been_suspended_gives_the_time_back(wind_clock, hall):
    def last_round():
        with closing(sqlite3.connect(hall.folder / "hall.db")) as db:
            return db.execute("SELECT alive_at FROM hall").fetchone()[0]

    ann, bob = begin(hall)
    an_hour_on = last_round() + 3600
    hall.process.send_signal(signal.SIGSTOP)
    wind_clock(1, asleep=True)
    hall.process.send_signal(signal.SIGCONT)
    hall.order("ban", "192.0.2.1")  # so that the hall looks at its clocks now, and not at its next heartbeat
    until(lambda: last_round() > an_hour_on, "the hall to look at its clocks")
    draw_a_line(ann)
    bob.expect("Your turn")
    assert "out of time" not in ann.text()
