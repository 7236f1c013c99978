"""A locked store, a full disk and too little memory, as a player meets them."""

import os
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from parlour.games import find_game
from parlour.store.scores.store import Scores
from tests.play import finished

ROBOTS = find_game("robots")
NO_ROOM = "prlimit --fsize=0:unlimited"  # Python ignores the signal, so every write to a file fails


@pytest.fixture
def scores(tmp_path):
    return Scores(tmp_path / "scores")


@pytest.fixture
def lock(scores):
    scores.file(ROBOTS, finished("robots"), "other", 0, pytest.fail)
    with closing(sqlite3.connect(scores.path, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield db


def end_a_game(pane):
    pane.expect("Level 1")
    pane.press("q")  # with no move made, it does not ask
    return pane


def test_a_wait_for_the_daily_menu_is_shown_once_and_can_be_left(tmux, lock):
    pane = tmux.open("parlour daily")
    pane.expect("Waiting for the scores")
    pane.press("q")
    pane.expect("first attempt", seconds=10)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_wait_and_the_score_is_entered_later(tmux, shell, scores, lock, number):
    pane = end_a_game(tmux.open("robots"))
    pane.expect("Waiting for the scores")
    os.kill(pane.program(), number)
    pane.expect("The score is kept", f"status={128 + number}", seconds=10)
    lock.execute("COMMIT")
    shell("parlour scores")
    assert len(scores.careers(ROBOTS)) == 2


def test_a_wait_ends_when_the_lock_is_let_go(tmux, lock):
    pane, printing = end_a_game(tmux.open("robots")), tmux.open("parlour scores robots")
    pane.expect("Waiting for the scores")
    printing.expect("Waiting for")
    lock.execute("COMMIT")
    assert "not entered" not in pane.expect("play again")
    printing.expect("status=0")


def test_with_a_full_disk_the_score_is_held_until_there_is_room(tmux, scores):
    pane = end_a_game(tmux.open(f"{NO_ROOM} robots"))
    pane.expect("is not entered", "try again")
    resource.prlimit(pane.program(), resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    pane.press("Enter")
    assert "not entered" not in pane.expect("play again")
    assert len(scores.careers(ROBOTS)) == 1


def test_giving_up_on_a_full_disk_says_what_is_lost(tmux):
    pane = end_a_game(tmux.open(f"{NO_ROOM} robots"))
    pane.expect("try again")
    pane.press("q")
    pane.expect("is lost", "play again")


def test_running_out_of_memory_is_one_line(shell):
    done = shell("prlimit --data=50000000 parlour verify /dev/zero")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("parlour: out of memory")
