"""Replays, casts and the daily challenge."""

import json
import re
from pathlib import Path

from parlour.games import find_game
from parlour.store.scores.store import Scores
from tests.play import finished, under_way
from tests.users import ME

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
    pane.type("tq\rq")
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
    tmux.open("cat output; read").expect("ann 10", "the computer 15", "  C  ")


def test_the_daily_is_the_same_for_everyone_and_only_the_first_attempt_counts(tmux):
    mine, theirs = (
        tmux.open(f"{who} parlour daily robots", rows=rows)
        for who, rows in (("", 24), ("HOME=~/other PARLOUR_SCORES=", 40))
    )
    assert mine.expect("Level 1", "DAILY").strip() == theirs.expect("Level 1", "DAILY").strip()
    mine.press("t")
    before = mine.expect("<0>")
    mine.press("C-c")
    mine.expect("status=130")
    mine.run("parlour daily robots")
    mine.wait(before.__eq__)
    mine.press("q", "Enter", "Enter")
    assert re.search(
        r"Parlour daily robots, \d{4}-\d\d-\d\d\s+\d+ points, level 1\s+🟥\s+Streak: 1 day",
        mine.expect("Streak"),
    )
    mine.press("q")
    mine.expect("Streak: 1 day", "status=0")
    mine.run("parlour daily")
    mine.expect("points, level 1", "1 day running")
    mine.press("2")
    mine.expect("had today's attempt")
    mine.type("pq")
    mine.expect("only the first attempt")


def test_each_daily_starts(tmux):
    pane = tmux.open("parlour daily")
    pane.type("1")
    pane.expect("Energy 10")
    for keys, sign in (("\x1b", "End the game?"), ("\rq3", "5x5  level 2"), ("Q\rq4", "Ss:0")):
        pane.type(keys)
        pane.expect(sign)


def test_a_kept_game_is_verified_replayed_and_reviewed_by_its_number(tmux, shell, tmp_path):
    for name in ("dots", "robots"):
        Scores(tmp_path / "scores").file(find_game(name), under_way_and_ended(name), ME, 0, print)
    assert re.search(r"Game +Date\n.* 2 +19(69|70)-", shell("parlour scores robots").stdout)
    assert "game: dots" in shell("parlour verify --game 1").stdout
    tmux.open("parlour replay --game 2").expect("Replay", "Level 1")
    tmux.open("parlour review").expect("play on", "Move ")
    moves = json.loads(shell("parlour review --game 1 --json").stdout)["moves"]
    assert list(moves[0])[:6] == ["number", "player", "move", "best", "before", "after"]
    assert "only dots" in shell("parlour review --game 2").stderr
    assert "no game number 3" in shell("parlour verify --game 3").stderr


def under_way_and_ended(name):
    if name == "dots":
        return finished(name, player=ME)
    match = under_way(name, ME)
    match.play(ME, "quit")
    return match
