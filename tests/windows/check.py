"""The games for one player on Windows' Python. `make windows-check` sets up wine, and runs this.

wine garbles what is printed after curses has ended, so only the games' screens and the files are looked at.
"""

import json
import os
import signal
from pathlib import Path

import pytest

from parlour.games import find_game
from parlour.store.scores.store import Scores
from tests.tmux import until

ROOT = Path(__file__).parents[2]
HOME = ROOT / "build/windows"
WINE = (
    f"WINEPREFIX={HOME}/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' "
    f"PYTHONPATH=Z:{ROOT}/src WINEPATH=Z:{HOME}/python/Library/bin "
    f"wine {HOME}/python/python.exe {ROOT}/tests/windows/launch.py"
)
SLOW = 30  # seconds; wine may have to start its server first


@pytest.fixture
def data(tmp_path):
    (tmp_path / "parlour/parlour").mkdir(parents=True)
    (tmp_path / "parlour/parlour/settings.toml").write_text("sound = false\n")  # ALSA's messages litter
    (tmp_path / "parlour.sh").write_text(f'exec env {WINE} "$@"\n')
    return tmp_path / "parlour/parlour"


def start(tmux, words, sign):
    pane = tmux.open(f"sh parlour.sh {words}")
    pane.expect(sign, seconds=SLOW)
    return pane


def kept_moves(data):
    lines = [line for path in data.glob("games/*.jsonl") for line in path.read_text().splitlines()[1:]]
    return [json.loads(line)[2] for line in lines]


def played(data, name):
    return sum(career.played for career in Scores(data).careers(find_game(name)))


def test_a_game_is_played_interrupted_continued_and_scored(tmux, data, shell):
    pane = start(tmux, "robots --seed 1", "Level 1")
    pane.press("Left", "Up", "t")
    until(lambda: kept_moves(data) == ["h", "k", "t"], lambda: kept_moves(data))

    other = start(tmux, "", "Classic terminal games")
    assert "Continue" not in other.text()  # the game is locked
    other.press("q")

    pane.press("C-c")
    pane.wait(lambda screen: "status=130" in screen.replace("\n", ""))
    pane = start(tmux, "robots", "Unfinished robots")
    pane.press("c")
    pane.expect("Level 1")
    pane.press("q", "Enter")
    pane.expect("play again")
    assert list(data.glob("games/robots-*")) == []
    assert played(data, "robots") == 1
    # wine's own services may inherit the pipe and keep it open, so its end is not waited for.
    printed = shell("sh parlour.sh scores --json 2>&1 | head -n 1").stdout
    assert json.loads(printed)["robots"]["players"][0]["played"] == 1


def test_a_killed_game_is_offered_and_a_damaged_store_is_set_aside(tmux, data):
    (data / "scores.db").write_bytes(b"not a database" * 100)
    pane = start(tmux, "robots --seed 1", "Level 1")
    pane.press("t")
    until(lambda: kept_moves(data))
    os.kill(pane.program(), signal.SIGKILL)
    pane = start(tmux, "robots", "Unfinished robots")
    pane.press("c")
    pane.expect("Level 1")
    pane.press("q", "Enter")
    pane.expect("play again")
    assert len(list(data.glob("scores.damaged-*"))) == 1
    assert played(data, "robots") == 1


def test_the_computer_answers_at_dots_and_the_game_is_saved(tmux, data, tmp_path):
    pane = start(tmux, "dots 3 3 1 --record game.jsonl", "Your turn")
    pane.press("Enter")
    until(lambda: len(kept_moves(data)) >= 2)
    pane.press("Q", "Enter")
    pane.expect("play again")
    assert b'{"result"' in (tmp_path / "game.jsonl").read_bytes()


def test_the_worm_runs_by_the_clock(tmux, data):
    pane = start(tmux, "worm", "Ss:0")
    pane.press("Down")
    until(lambda: kept_moves(data)[:3] == ["j", "tick", "tick"], lambda: kept_moves(data))


def test_hangman_takes_a_letter(tmux, data):
    start(tmux, "hangman easy", "Energy").press("z")
    until(lambda: "z" in kept_moves(data))


def test_a_resize_is_seen(tmux, data, tmp_path):
    pane = start(tmux, "robots", "Level 1")
    (tmp_path / "shrink").touch()
    pane.expect("too small")
