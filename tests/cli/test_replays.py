"""Replays, casts and the daily challenge."""

import json
import re
from pathlib import Path

from parlour.app.streaks import streak_of

RECORDS = Path(__file__).parents[1] / "records"


def test_a_replay_pauses_steps_seeks_both_ways_and_changes_speed(tmux):
    pane = tmux.open(f"parlour replay {RECORDS}/dots-opening.jsonl")
    pane.expect("Replay")
    pane.press("Space", "Home", "Right", "Right", "Right")
    third = pane.expect("Replay 3/48 paused")
    pane.press("End")
    pane.expect("48/48 end", "ann 10")
    pane.press("PgUp")
    pane.expect("44/48")
    pane.press("Home", "PgDn", "Left")
    pane.wait(third.__eq__)
    pane.type("++++ ")
    pane.expect("48/48")


def test_a_game_from_a_larger_terminal_is_seen_through_a_window(tmux):
    pane = tmux.open(f"parlour replay {RECORDS}/robots-levels.jsonl", rows=10, cols=60)
    pane.expect("Replay", "I")


def test_the_last_game_is_kept_recorded_and_replayed(tmux, shell, tmp_path):
    pane = tmux.open("robots --record game")
    pane.expect("Level 1")
    pane.type("tqq")
    pane.expect("status=0")
    assert "assisted: no" in shell("parlour verify game").stdout
    shell("parlour replay --record copy")
    assert (tmp_path / "copy").read_text() == (tmp_path / "game").read_text()
    pane.run("parlour replay")
    pane.expect("Replay 2/2", "<0>")


def test_a_cast_paints_what_the_game_showed(tmux, shell, tmp_path):
    shell(f"parlour replay {RECORDS}/dots-opening.jsonl --cast game.cast")
    header, *events = map(json.loads, (tmp_path / "game.cast").read_text().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert [event[0] for event in events] == sorted(event[0] for event in events)
    (tmp_path / "output").write_text("".join(event[2] for event in events))
    tmux.open("cat output; read").expect("ann 10", "the computer 15", "| C |")


def test_the_daily_is_the_same_for_everyone_and_only_the_first_attempt_counts(tmux):
    mine, theirs = (
        tmux.open(f"{who} parlour daily robots", rows=rows)
        for who, rows in (("", 24), ("HOME=~/other PARLOUR_SCORES=", 40))
    )
    assert mine.expect("Level 1").strip() == theirs.expect("Level 1").strip()
    mine.press("t")
    before = mine.expect("<0>")
    mine.press("C-c")
    mine.run("parlour daily robots")
    mine.wait(before.__eq__)
    mine.press("q", "Enter")
    assert re.search(
        r"Parlour daily robots, \d{4}-\d\d-\d\d\s+\d+ points, level 1\s+Streak: 1 day", mine.expect("Streak")
    )
    mine.press("q")
    mine.expect("Streak: 1 day", "status=0")
    mine.run("parlour daily")
    mine.expect("level 1 · 1 day running")
    mine.press("2")
    mine.expect("had today's attempt")
    mine.type("pq")
    mine.expect("only the first attempt")


def test_each_daily_starts(tmux):
    pane = tmux.open("parlour daily")
    for keys, sign in (("1", "Energy 10"), ("\x1bq3", "5x5  level 2"), ("Qq4", "Ss:0")):
        pane.type(keys)
        pane.expect(sign)


def test_a_streak_is_the_days_in_a_row():
    days = {"2026-02-27", "2026-02-28", "2026-03-01", "2026-02-25"}
    assert [streak_of(days, today) for today in ("2026-03-01", "2026-03-02", "2026-03-03")] == [3, 3, 0]
