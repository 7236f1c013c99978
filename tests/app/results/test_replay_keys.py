"""What each key does in a replay."""

import pytest

from parlour.app.results.replay import replay
from parlour.core.pages import AWAY, Help
from parlour.games import find_game
from tests.play import finished, new_match

DOTS = find_game("dots")


@pytest.fixture
def after(run):
    """The page after some actions, in a game of 31 lines."""
    match = finished("dots")
    return lambda *actions: run(lambda visit: replay(visit, DOTS, match), *actions).front.page


@pytest.mark.parametrize(
    ("actions", "place", "state"),
    [
        ("forward forward back", 1, "paused"),
        ("back", 0, "paused"),
        ("skip skip", 6, "x1"),
        ("end", 31, "end"),
        ("end forward", 31, "end"),
        ("end back", 30, "paused"),
        ("end rewind", 28, "x1"),
        ("end start", 0, "x1"),
        ("pause", 0, "paused"),
        ("pause pause slower", 0, "x0.5"),
        ("slower " * 5, 0, "x0.25"),
        ("faster " * 9, 0, "x64"),
    ],
)
def test_the_board_and_the_caption_follow_the_keys(after, actions, place, state):
    page = after(*actions.split())
    assert f" {place}/31 {state}" in page.remarks.caption
    assert (len(page.view.drawn), page.onlooker, page.remarks.abandoned) == (place, True, False)


def test_the_help_outlasts_an_absence_and_its_closing_key_does_nothing_else(after):
    assert isinstance(after("help", AWAY), Help)
    assert after("help", "end").view.drawn == set()


def test_a_game_that_was_quit_ends_as_abandoned(run):
    match = new_match("dots")
    match.play("ann", "quit")
    assert run(lambda visit: replay(visit, DOTS, match), "end").front.page.remarks.abandoned
