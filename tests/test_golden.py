"""Records as released versions wrote them. Never make them again: a failure here is a broken promise."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from parlour.core import record
from parlour.games import NAMES, find_game
from parlour.store.scores.store import Scores

HERE = Path(__file__).parent
RECORDS = sorted((HERE / "records").glob("*.jsonl"))
CHECK = """
import sys
from parlour.core import record
from parlour.games import find_game
for path in sys.argv[1:]:
    found = record.load(open(path).read(), find_game)
    print(found.has_result, dict(found.match.status().scores))
"""


def pythons():
    """One interpreter for each version from 3.11 on that this machine has."""
    places = [sys.executable, *(shutil.which(f"python3.{minor}") for minor in range(11, 20))]
    places += (Path.home() / ".pyenv/versions").glob("3.1[1-9]*/bin/python")
    found = {}
    for place in filter(None, places):
        asked = subprocess.run([place, "-c", "import sys; print(sys.version_info[:2])"], capture_output=True)
        if asked.returncode == 0:
            found.setdefault(asked.stdout, place)
    return list(found.values())


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_golden_record_verifies_and_is_written_back_the_same(path):
    found = record.load(path.read_text(), find_game)
    assert found.has_result
    assert record.dump(found.match) == path.read_text()


def test_every_game_has_a_golden_record():
    assert {path.stem.partition("-")[0] for path in RECORDS} == set(NAMES)


def test_the_results_are_the_same_on_every_python_and_hash_seed():
    interpreters = pythons()
    assert len(interpreters) > 1 or not os.environ.get("CI"), "CI must have two versions of Python"
    expected = [f"True {dict(record.load(p.read_text(), find_game).match.status().scores)}" for p in RECORDS]
    for python in interpreters:
        for seed in ("1", "2"):
            env = {
                "PYTHONPATH": str(HERE.parent / "src"),
                "PYTHONHASHSEED": seed,
                "PYTHONDONTWRITEBYTECODE": "1",
            }
            done = subprocess.run([python, "-c", CHECK, *RECORDS], env=env, capture_output=True, text=True)
            assert done.stdout.splitlines() == expected, done.stderr


def test_a_score_store_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "scores.db")) as db:
        db.executescript((HERE / "records/scores-1.sql").read_text())
    scores, robots = Scores(tmp_path), find_game("robots")
    [row] = scores.table(robots, robots.leaderboards[1])
    assert record.load(scores.record(row.number), find_game).match.status().scores == {"ann": row.score}
    assert [career.played for career in scores.careers(robots)] == [1]
