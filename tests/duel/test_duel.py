"""Two real processes, under two user ids where the tests run as root."""

import os
import pwd
import re
import select
import signal
import socket
from contextlib import closing, suppress

import pytest

from parlour.app.versus.dropped import reconcile
from parlour.core import record
from parlour.core.match import Match
from parlour.duel.connection import Connection
from parlour.duel.meeting import Meeting
from parlour.duel.people import Person, address, find_person
from parlour.duel.reconnect import Reconnector, waiting_games
from parlour.games.dots.game import GAME
from tests.games.dots.boards import draw_a_line, open_lines, play_to_the_end
from tests.play import new_match
from tests.script import ScriptedFront
from tests.tmux import until
from tests.users import AS_ROOT, FIRST, ME, SECOND, as_user


@pytest.fixture
def login(tmux, tmp_path, shell):
    shell("chmod 777 scores")
    return lambda user, command: tmux.open(f"{as_user(user, tmp_path)} {command}")


@pytest.fixture
def their_terminal():
    """A pty of the second user's: its master, its other end and its name."""
    pty, tty = os.openpty()
    os.chown(tty, pwd.getpwnam(SECOND).pw_uid, -1)
    os.chmod(tty, 0o620)
    yield pty, tty, os.ttyname(tty).removeprefix("/dev/")
    os.close(pty)
    os.close(tty)


def test_a_whole_game_with_talk_on_the_inviter_s_board(login, shell):
    inviter = login(FIRST, "dots")
    inviter.expect("Play another user")
    inviter.type(f"22\r32\r5B\r7{SECOND}\r")
    inviter.expect("waiting")
    guest = login(SECOND, f"dots 2 {FIRST}")
    inviter.expect("Your turn", "2x2")
    guest.expect(f"{FIRST} to move", "2x2")
    guest.press("Escape")
    guest.expect("only on your own turn")
    inviter.press("Escape")
    inviter.expect("Say:")
    inviter.type("good luck, %s é\r")
    guest.expect(f"{FIRST}: good luck, %s é")
    inviter.press("S")
    inviter.expect("cannot be saved")
    inviter.press("Tab")
    inviter.expect("no hints")
    result = next(
        line for line in play_to_the_end(inviter, guest).split("\n") if " wins: " in line or "draw: " in line
    )
    guest.expect(result.strip())
    assert "Players" not in shell("parlour scores dots").stdout
    records = [re.search(r"Against \S+: (\d) won, (\d) lost", pane.text()) for pane in (inviter, guest)]
    if AS_ROOT:
        assert records[0].groups() == records[1].groups()[::-1]
    inviter.press("Enter")
    guest.expect("wants a rematch")
    guest.press("Enter")
    guest.expect("Your turn", "2x2")
    inviter.expect("to move")


def test_two_who_invite_at_once_get_one_game_and_a_killed_player_can_come_back(login):
    panes = [login(me, f"dots 2 {them}") for me, them in ((FIRST, SECOND), (SECOND, FIRST))]
    assert sorted("Your turn" in pane.expect("DOTS") for pane in panes) == [False, True]
    mover, other = sorted(panes, key=lambda pane: "Your turn" not in pane.text())
    draw_a_line(mover)
    other.expect("Your turn")
    lines = open_lines(other.text())
    os.kill(panes[0].program(), signal.SIGKILL)
    panes[1].expect("has dropped out. Waiting 1:5")
    back = login(FIRST, f"dots 2 {SECOND}")
    back.wait(lambda text: open_lines(text) == lines)
    panes[1].wait(lambda text: "dropped" not in text)
    back.press("C-c")
    panes[1].expect("has left")
    login(FIRST, "dots").expect("Play another user")  # with no offer to continue


@pytest.mark.skipif(not AS_ROOT, reason="with one user on both sides, nothing tells whose a journal is")
def test_a_game_goes_on_when_both_have_dropped_even_if_a_move_never_arrived(login):
    def meet():
        first = login(FIRST, f"dots 2 {SECOND}")
        first.expect("waiting")
        return first, login(SECOND, f"dots 2 {FIRST}")

    first, second = meet()
    first.expect("Your turn")
    draw_a_line(first)
    second.expect("Your turn")
    os.kill(first.program(), signal.SIGKILL)
    second.expect("has dropped out")
    draw_a_line(second)
    lines = open_lines(second.text())
    os.kill(second.program(), signal.SIGHUP)
    second.expect("status=")
    assert "Continue" not in login(SECOND, "parlour").expect("Hangman")
    first, second = meet()
    assert open_lines(first.expect("Your turn")) == open_lines(second.expect("to move")) == lines
    first.press("C-c")  # which ends it
    second.expect("has left")
    second.press("q")
    second.expect("status=")
    assert len(open_lines(meet()[0].expect("Your turn"))) == len(lines) + 2


def test_a_record_that_makes_my_moves_for_me_is_not_my_game():
    def after(*moves):
        match = Match(GAME.rules, new_match("dots").setup._replace(players=("ann", "bob")))
        for player, move in moves:
            match.play(player, move)
        return match

    assert reconcile(after(("ann", "h 0 0")), after(("ann", "h 0 0"), ("bob", "h 0 1")), "bob")
    assert not reconcile(after(), after(("ann", "h 0 0")), "bob")
    assert not reconcile(after(("ann", "h 0 0")), after(("ann", "h 0 1")), "bob")


def test_a_player_who_does_not_come_back_is_given_up(tmux):
    script = "import parlour.duel.reconnect as l, parlour.cli.main as m; l.COMEBACK_TIMEOUT = 1; m.dots()"
    with closing(Meeting(find_person(ME), find_person(ME), "dots")) as meeting:
        pane = tmux.open(f"python -c '{script}' 2 {ME}")
        with until(meeting.accept) as sock:
            sock.sendall(b"hello 1.1 3 3 X\n")
            pane.expect("DOTS")
    pane.expect("did not come back")


def test_one_user_plays_from_two_terminals_with_initials_told_apart(tmux, their_terminal):
    os.chown(their_terminal[1], os.geteuid(), -1)
    first = tmux.open(f"dots 2 {ME} {their_terminal[2]}")
    first.expect("every 30 seconds")
    second = tmux.open(f"dots 2 {ME}")
    first.expect("Your turn", f" X  {ME} (2)")
    draw_a_line(first)
    second.expect("Your turn")
    second.press("C-c")
    first.expect("has left")


def test_the_notice_repeats_on_a_real_terminal_until_the_inviter_stops(tmux, their_terminal):
    pty, _, name = their_terminal
    script = "import parlour.app.versus.invite as c, parlour.cli.main as m; c._REPEAT = 0.2; m.dots()"
    pane, heard = tmux.open(f"python -c '{script}' 2 {SECOND} {name}"), b""
    while heard.count(f"To accept, type: dots 2 {ME}".encode()) < 3:
        assert select.select([pty], [], [], 20)[0]
        heard += os.read(pty, 1000)
    pane.press("q")
    pane.expect("status=0")


def test_mesg_n_is_respected_and_the_inviter_is_given_the_command(tmux, their_terminal):
    pty, tty, name = their_terminal
    user = "sys" if AS_ROOT else ME  # other tests run Parlours as SECOND, which would hear the doorbell
    os.chown(tty, pwd.getpwnam(user).pw_uid, -1)
    os.chmod(tty, 0o600)
    tmux.open(f"dots 2 {user} {name}").expect("No terminal", f"dots 2 {ME}", "Still waiting")
    assert not select.select([pty], [], [], 0)[0]


def test_an_open_parlour_shows_the_invitation(login):
    busy = login(SECOND, "robots")
    busy.expect("Level 1")
    login(FIRST, f"dots 2 {SECOND}")
    busy.expect(f"{FIRST} invites you to dots", f"dots 2 {FIRST}")


def test_a_third_user_cannot_take_the_seat():
    me, friend = find_person(ME), Person("friend", 54321)
    with closing(Meeting(me, friend, "dots")) as meeting, socket.socket(socket.AF_UNIX) as intruder:
        intruder.connect(address("dots", 0, me, friend))
        assert meeting.accept() is None
        assert intruder.recv(1) == b""


def test_a_stranger_cannot_take_over_from_a_player_who_has_dropped_out():
    me, friend, front = find_person(ME), Person("friend", 54321), ScriptedFront()
    ours, theirs = socket.socketpair()
    reconnector = Reconnector(Connection(ours, "friend", front), new_match("dots"), front)
    reconnector.listen(me, friend, lambda: None)
    theirs.close()
    assert "has dropped out" in until(reconnector.receive)[1]
    with closing(next(waiting_games(friend, me))) as stranger:

        def is_answered():
            reconnector.receive()
            return select.select([stranger], [], [], 0)[0]

        until(is_answered)
        assert stranger.recv(100) == b""  # and not the game's record
    reconnector.stop_listening()


def test_a_player_does_not_go_back_to_a_game_that_a_stranger_holds():
    me, friend = find_person(ME), Person("friend", 54321)
    with socket.create_server(address(f"seat-{me.uid}", 0, me, friend), family=socket.AF_UNIX):
        assert list(waiting_games(me, friend)) == []


def test_a_squatter_on_the_address_is_passed_over(login, tmp_path):
    candidate = address("dots", 0, find_person(FIRST), find_person(SECOND))
    with socket.socket(socket.AF_UNIX) as squatter:
        squatter.bind(candidate)
        if AS_ROOT:  # anyone else is the very user who is expected
            squatter.listen()
        panes = [login(me, f"dots 2 {them}") for me, them in ((FIRST, SECOND), (SECOND, FIRST))]
        assert all(pane.expect("DOTS") for pane in panes)


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b"move h 9 9\n", "illegal move"),
        (b"move h 0 0\nmove h 0 1\n", "illegal move"),
        (b"move hint\n", "illegal move"),
        (b"note you have lost\n", "not Parlour's"),
        (b"past h 0 0\n", "not Parlour's"),
        (b"\xff\x00\x1b[2J\n", "not Parlour's"),
        (b"say " + b"x" * 100_000, "not Parlour's"),
        (b"say spam\n" * 20_000, "flood"),
        (b"say \x1b]2;owned\x07\x9b hi\n", "?]2;owned?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nothing_from_the_other_side_crashes_the_game_or_reaches_the_terminal(login, data, shown):
    with closing(Meeting(find_person(ME), find_person(FIRST), "dots")) as meeting:
        pane = login(FIRST, f"dots 2 {ME}")
        with until(meeting.accept) as sock:
            with suppress(BrokenPipeError, ConnectionResetError):
                sock.sendall(b"hello 1.1 3 3 X\n" + data)
            pane.expect(shown)
            assert pane.show("pane_title") != "owned"
            pane.type("Q\rQ")
            pane.expect("status=0")


@pytest.mark.parametrize(("hello", "shown"), [(b"1.1 999 3 X", "bad length"), (b"9.9 3 3 X", "version")])
def test_a_bad_greeting_is_an_error(login, hello, shown):
    with closing(Meeting(find_person(ME), find_person(FIRST), "dots")) as meeting:
        pane = login(FIRST, f"dots 2 {ME}")
        with until(meeting.accept) as sock:
            sock.sendall(b"hello " + hello + b"\n")
            pane.expect(shown, "status=1")


@pytest.mark.parametrize(
    "data",
    [
        b"resume 99999 me\n",
        b"resume 1 me\npast {}\n",
        f"resume 1 ann\npast {record.dump(new_match('dots'))}".encode(),  # against the computer
    ],
    ids=["endless", "no record", "no duel"],
)
def test_a_bad_game_to_go_back_to_is_an_error(tmux, data):
    me = find_person(ME)
    with socket.create_server(address(f"seat-{me.uid}", 0, me, me), family=socket.AF_UNIX) as seat:
        pane = tmux.open(f"dots 2 {ME}")
        with seat.accept()[0] as sock:
            sock.sendall(data)
            assert "Traceback" not in pane.expect("status=1")
