"""The scores that a hall enters for visitors who have gone."""

import os
import signal
from contextlib import closing

import pytest

from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.scores.store import Scores
from tests.play import finished
from tests.tmux import until


def assert_entered_once(hall):
    [career] = until(lambda: Scores(hall.folder).careers(find_game("worm")))
    assert career.played == 1


@pytest.mark.parametrize("victim", ["the game", "the hall"])
def test_a_game_that_was_killed_at_its_ending_is_entered_without_its_owner(hall, victim):
    hall.visit("ann").expect("Welcome, ann")
    Journal.begin(hall.folder / "players/ann", finished("worm")).close()
    pid = hall.pid_of("ann")
    if victim == "the hall":
        os.kill(pid, signal.SIGSTOP)
        hall.stop(signal.SIGKILL)
    os.kill(pid, signal.SIGKILL)
    if victim == "the hall":
        hall.start()
    assert_entered_once(hall)


def test_a_score_that_the_store_kept_waiting_is_entered_when_its_owner_has_left(hall):
    pane = hall.visit("ann")
    pane.expect("Welcome, ann")
    with closing(Journal.begin(hall.folder / "players/ann", finished("worm"))) as journal:
        journal.finish()
    pane.press("q")
    pane.expect("status=0")
    assert_entered_once(hall)
