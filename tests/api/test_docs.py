"""The examples of docs/api.md run, and it lists what is public."""

import json
import re
from pathlib import Path

import parlour.api

PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text()
ROBOTS_BOT, GAME, MONTE_CARLO, LEARNING = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PRIVATE = {("HangmanView", "letters"), ("HangmanView", "first_rules"), ("HangmanView", "version")}


def test_the_first_bot_plays(shell, tmp_path):
    (tmp_path / "mybot.py").write_text(ROBOTS_BOT)
    done = shell(re.search(r"parlour bench .*--bot mybot.*", PAGE)[0])
    assert json.loads(done.stdout)["mean_level"] > 1


def test_the_monte_carlo_bot_beats_level_1(shell, tmp_path):
    (tmp_path / "carlo.py").write_text(MONTE_CARLO)
    report = json.loads(shell("parlour bench dots 3 3 1 --bot carlo:play --games 8 --json").stdout)
    assert report["won"] >= 7


def test_the_game_leaves_a_record_that_verifies(shell, tmp_path):
    (tmp_path / "example.py").write_text(GAME)
    assert "ending: eaten" in shell("python example.py && parlour verify game.jsonl").stdout


def test_the_learner_s_loops_reach_the_end():
    names = {}
    exec(LEARNING, names)
    assert names["env"].unwrapped.game.over


def test_every_public_name_is_listed():
    for name in parlour.api.__all__:
        assert f"`{name}" in PAGE
        section = PAGE.partition(f"## `{name}`")[2].partition("\n## ")[0]
        members = [member for member in vars(getattr(parlour.api, name)) if not member.startswith("_")]
        members = [member for member in members if (name, member) not in PRIVATE]
        assert [member for member in members if f"`{member}" not in section] == []
