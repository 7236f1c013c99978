"""A game that Parlour has never heard of gets everything from its row in the catalogue."""

import json
from pathlib import Path

import pytest

from tests.tmux import EXTRA_VARIABLES
from tests.web.browsing import press, see

NIM = Path(__file__).with_name("nim")


@pytest.fixture(autouse=True)
def with_nim(monkeypatch):
    monkeypatch.setitem(EXTRA_VARIABLES, "PYTHONPATH", str(NIM))


def take(pane, sticks, expected):
    pane.expect(expected)
    pane.press(str(sticks))


def test_it_is_in_the_menu_and_is_continued_recorded_and_replayed(tmux, shell):
    pane = tmux.open("parlour")
    take(pane, 5, "take the last stick")
    take(pane, 2, "7 sticks")
    pane.expect("4 sticks")
    pane.press("C-c")
    pane = tmux.open("parlour")
    pane.expect("your unfinished game of nim")
    pane.press("c")
    take(pane, 1, "4 sticks")
    take(pane, 2, "2 sticks")
    pane.expect("You won")
    pane.press("Tab")
    pane.expect("Nim", "Played")
    assert "game: nim" in shell("parlour verify").stdout
    assert json.loads(shell("parlour scores nim --json").stdout)["nim"]["players"][0]["played"] == 1
    tmux.open("parlour replay").expect("Replay 5/5")


def test_it_has_a_command_and_stays_out_of_what_it_lacks(tmux, shell):
    tmux.open("parlour nim --seed 1").expect("7 sticks")
    assert "Take the last stick" in shell("parlour --help").stdout
    assert "nim" not in shell("parlour bench --help").stdout
    assert "no daily challenge" in shell("parlour daily nim").stderr
    pane = tmux.open("parlour")
    pane.expect("Nim")
    pane.press("d")
    assert "Nim" not in pane.expect("daily challenge of")


def test_in_a_hall_a_terminal_challenges_a_browser_to_it(closed_hall, browse):
    hall = closed_hall.start_with_web()
    page = browse(f"{hall.url}/scores")
    page.route("**/static/boards/nim.js", lambda route: route.fulfill(path=NIM / "nim.js"))
    page.goto(hall.url)
    see(page, "Welcome")
    ann = hall.visit("ann")
    ann.expect("Welcome")
    ann.type("fcnguest-1\rjl1")
    see(page, "ann: nim, live")
    press(page, "Accept")
    take(ann, 2, "7 sticks, ann to move")
    see(page, "5 sticks")
    press(page, "Take two")
    take(ann, 1, "3 sticks")
    see(page, "2 sticks")
    press(page, "Take two")
    ann.expect("guest-1 wins")
    press(page, "Rematch")
    ann.expect("offers a rematch")
    ann.press("Enter")
    see(page, "guest-1 to move")
