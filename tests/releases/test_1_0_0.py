"""A player's home folder as the first release left it. Never make it again."""

import re
import shutil
from pathlib import Path

import pytest

from parlour.store.settings import Settings, read_settings

KEPT = Path(__file__).with_name("1.0.0")


@pytest.fixture(autouse=True)
def home(tmp_path):
    return shutil.copytree(KEPT / "home", tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("command", "as_it_was_left"),
    [
        ("hangman", ["O _ E _ A _ _ O N", "Energy 9", "Max 590", "Wrong Q"]),
        ("robots", ["<0> Level 1 Score 0 Robots 10"]),
        ("thew", ["11*24", "WM:1", "7*6", "classic rules", "PAUSED"]),
        ("dots", ["3x3  level 1", "Z  root 0", "Your turn"]),
    ],
)
def test_an_unfinished_game_goes_on(tmux, command, as_it_was_left):
    pane = tmux.open(command)
    pane.expect("Unfinished")
    pane.press("c")
    pane.expect(*as_it_was_left)


def test_a_save_is_restored_and_played_on(tmux):
    pane = tmux.open("dots -r dots.save --record again.record")
    pane.expect("3x3  level 1", "Your turn")
    pane.press("Q")
    pane.expect("End the game?")
    pane.press("Enter")
    pane.expect("replay")
    moves = (tmux.home / "dots.save").read_text().partition("\n")[2]
    assert moves in (tmux.home / "again.record").read_text()


def test_the_scores_and_the_record_are_read(shell):
    assert re.search(r"Robots: All time\n.*\n.*\b0 +root +1 +quit", shell("parlour scores").stdout)
    assert "ending: quit" in shell("parlour verify robots.record").stdout
    assert "ending: quit" in shell("parlour verify --game 1").stdout


def test_the_settings_hold(home):
    settings = read_settings(home / ".config/parlour/settings.toml")
    assert settings == Settings(theme="light", sound=False, initial="Z", guard=True)
