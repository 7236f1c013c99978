"""Seeded random keys, clicks and resizes on every screen: no crash and no hang."""

import shutil
from pathlib import Path

import pytest

from tests.monkey import STEPS, Monkey

RECORD = Path(__file__).parents[1] / "records/worm-switches.jsonl"
PAST_GAMES = Path(__file__).parents[1] / "releases/1.0.0/home/scores"
SCREENS = [
    ("parlour", b""),
    ("parlour", b"s"),
    ("parlour", b"m"),
    ("parlour daily", b""),
    ("hangman s", b""),
    ("robots", b""),
    ("thew", b""),
    ("dots", b""),
    ("dots 3 3 3", b""),
    ("dots --hotseat", b""),
    ("parlour", b"o"),
    ("parlour", b"o2"),
    ("parlour", b"t1x"),
    ("parlour", b"tm"),
    ("parlour", b"e"),
    ("parlour", b"e4"),
    ("parlour", b"e5"),
    ("parlour", b"f"),
    ("parlour", b"p"),
    ("dots 3 3 --practice", b""),
    (f"parlour review {RECORD.with_name('dots-opening.jsonl')}", b""),
    (f"parlour replay {RECORD}", b""),
]


@pytest.mark.parametrize(("command", "first"), SCREENS, ids=lambda value: str(value)[:16])
def test_monkey(tmp_path, command, first):
    shutil.copytree(PAST_GAMES, tmp_path / "scores")
    monkey = Monkey(tmp_path, command.split(), first, seed=command[:14])
    for _ in range(STEPS):
        monkey.step()
    monkey.stop()
    for status, said in monkey.endings:
        assert "Traceback" not in said
        # A game that is begun just after a shrinking is rightly refused.
        assert status in (0, 143, -15) or "the terminal is too small" in said, said
