import multiprocessing
import os
import random
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime

import pytest

from parlour.app.results.score_tables import standings, table_of, tabs_of
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.match import QUIT, Match
from parlour.games import find_game
from parlour.store.profile import Profile
from parlour.store.scores.store import Scores
from parlour.terminal.tables import table_lines
from tests.games.robots.fields import set_scene
from tests.play import finished, new_match, under_way
from tests.tmux import until

ROBOTS, WORM = find_game("robots"), find_game("worm")
WEEK, ALL_TIME = ROBOTS.leaderboards[:2]
FORK = multiprocessing.get_context("fork")


@pytest.fixture
def scores(tmp_path):
    return Scores(tmp_path)


def file_robots(scores, player, score, when=None, warn=pytest.fail, **setup):
    match = new_match("robots", os.urandom(4).hex(), player, **setup)
    set_scene(match, score=score)
    match.play(player, QUIT)
    return scores.file(ROBOTS, match, player, when or time.time(), warn)


def standing(scores, board):
    return [(row.player, row.score) for row in scores.table(ROBOTS, board)]


def test_a_personal_table_has_each_player_s_best(scores):
    for player, score in (("ann", 30), ("bob", 50), ("ann", 70), ("ann", 10), ("cy", 50)):
        file_robots(scores, player, score)
    assert standing(scores, WEEK) == standing(scores, ALL_TIME) == [("ann", 70), ("bob", 50), ("cy", 50)]
    assert scores.table(ROBOTS, WEEK)[0].details == {"Level": 1, "Ending": "quit"}
    assert scores.careers(ROBOTS)[0] == ("ann", 3, 70, [30, 70, 10])


def test_a_later_equal_score_displaces_no_earlier_one(scores):
    first = [file_robots(scores, f"p{number}", 50) for number in range(20)]
    file_robots(scores, "p0", 50)  # neither on its player's own row
    file_robots(scores, "late", 50)  # nor at the foot of a full table
    assert [row.number for row in scores.table(ROBOTS, ALL_TIME)] == first


def test_a_game_that_had_help_is_on_no_table(scores):
    hinted, piloted = new_match("worm", "1"), new_match("worm", "2")
    for match, move in ((hinted, "hint"), (piloted, "auto")):
        match.play("ann", move)
        match.rules._score = 5
        match.play("ann", QUIT)
        scores.file(WORM, match, "ann", 0, pytest.fail)
    assert scores.table(WORM, WORM.leaderboards[0]) == []
    assert scores.careers(WORM) == [("ann", 2, None, [5, 5])]


def test_the_week_runs_from_monday_to_sunday(scores, monkeypatch):
    sunday, monday, next_sunday = (
        datetime(2026, 3, *when).timestamp() for when in ((1, 23, 59), (2,), (8, 23, 59))
    )
    file_robots(scores, "ann", 90, sunday)
    file_robots(scores, "ann", 20, monday)
    monkeypatch.setattr(time, "time", lambda: next_sunday)
    assert (standing(scores, WEEK), standing(scores, ALL_TIME)) == ([("ann", 20)], [("ann", 90)])
    monkeypatch.setattr(time, "time", lambda: next_sunday + 60)
    assert standing(scores, WEEK) == []


def test_a_table_has_its_length(scores):
    for number in range(23):
        file_robots(scores, f"p{number}", number)
    assert [score for _, score in standing(scores, WEEK)] == list(range(22, 2, -1))


def test_an_unranked_game_is_kept_but_on_no_table(scores):
    number = file_robots(scores, "ann", 30, unranked="started with --seed")
    assert (standing(scores, ALL_TIME), scores.history("ann")[0].number) == ([], number)
    assert scores.careers(ROBOTS) == [("ann", 1, None, [30])]


def test_filing_a_game_twice_counts_once(scores):
    match = finished("worm")
    assert len({scores.file(WORM, match, "ann", 0, pytest.fail) for _ in range(2)}) == 1
    assert scores.record(1) == record.dump(match)


def test_records_on_a_table_and_the_latest_hundred_are_kept(scores):
    best, second, third, *_ = [file_robots(scores, "ann", 999 - number) for number in range(102)]
    assert scores.record(best) and scores.record(third)
    with pytest.raises(ParlourError, match="no longer kept"):
        scores.record(second)


def test_only_the_first_attempt_at_a_daily_counts(scores):
    for score in (10, 90):
        file_robots(scores, "ann", score, daily="2026-03-01", unranked="daily")
    assert scores.dailies("ann", ROBOTS) == {"2026-03-01": (1, "10 points, level 1", 10, False, False)}


def test_a_damaged_file_is_kept_aside(scores, tmp_path):
    scores.path.write_bytes(b"not a database" * 100)
    warnings = []
    file_robots(scores, "ann", 10, warn=warnings.append)
    [aside] = tmp_path.glob("scores.damaged-*")
    assert aside.read_bytes() == b"not a database" * 100
    assert str(aside) in warnings[0]
    assert standing(scores, WEEK) == [("ann", 10)]


def test_no_flipped_bit_gives_a_crash_or_stops_scores_for_good(scores, tmp_path):
    for number in range(3):
        file_robots(scores, "ann", number, daily="2026-03-01" * (number == 1))
    profile = Profile("ann", tmp_path, tmp_path)
    sound, rng = scores.path.read_bytes(), random.Random(1)
    for place in rng.sample([place for place, byte in enumerate(sound) if byte and place >= 100], 400):
        scores.path.write_bytes(
            sound[:place] + bytes([sound[place] ^ 1 << rng.randrange(8)]) + sound[place + 1 :]
        )
        with suppress(ParlourError):
            assert table_lines(standings(profile, ROBOTS, ALL_TIME))
            assert table_lines(table_of(profile, ROBOTS, tabs_of(ROBOTS)[-1], "", page=1)[0])
            assert len(scores.dailies("ann", ROBOTS)) <= 3
        assert file_robots(scores, "bob", 10, warn=lambda text: None)


def test_one_game_finished_many_times_has_one_place(scores):
    for millis, seed in enumerate("1112"):
        match = new_match("worm", seed)
        match.rules._score = 5
        match.play("ann", QUIT, millis)
        scores.file(WORM, match, "ann", 0, pytest.fail)
    assert len(scores.table(WORM, WORM.leaderboards[0])) == 2


def test_a_file_from_a_newer_parlour_is_left_alone(scores):
    with closing(sqlite3.connect(scores.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = scores.path.read_bytes()
    with pytest.raises(ParlourError, match="newer"):
        file_robots(scores, "ann", 10)
    assert scores.path.read_bytes() == before


def test_a_shared_file_that_is_a_link_is_not_followed(tmp_path):
    (tmp_path / "scores.db").symlink_to(tmp_path / "victim")
    with pytest.raises(ParlourError, match="link"):
        file_robots(Scores(tmp_path, shared=True), "ann", 10)
    assert not (tmp_path / "victim").exists()


@pytest.mark.parametrize("start", [b"", b"damaged" * 999], ids=["new", "damaged"])
def test_fifty_processes_that_finish_at_once_lose_no_score(scores, start):
    scores.path.write_bytes(start)
    gate = FORK.Barrier(50)

    def finish(number):
        gate.wait()
        file_robots(scores, f"p{number}", number, warn=lambda text: None)

    writers = [FORK.Process(target=finish, args=(number,)) for number in range(50)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert sorted(career.best for career in scores.careers(ROBOTS)) == list(range(50))


def test_a_writer_killed_at_any_moment_loses_no_older_score(scores):
    rng, filed = random.Random(1), FORK.Value("i", 0, lock=False)

    def write():
        while True:
            file_robots(scores, "ann", filed.value)
            filed.value += 1

    for _ in range(15):
        before, writer = filed.value, FORK.Process(target=write)
        writer.start()
        until(lambda: filed.value > before)  # noqa: B023
        time.sleep(rng.random() / 100)  # the random moment
        writer.kill()
        writer.join()
        assert scores.careers(ROBOTS)[0].played >= filed.value


def test_a_score_of_nothing_takes_no_place(scores):
    file_robots(scores, "ann", 0)
    assert standing(scores, ALL_TIME) == []
    assert scores.careers(ROBOTS) == [("ann", 1, 0, [0])]
    file_robots(scores, "ann", 1)
    assert standing(scores, ALL_TIME) == [("ann", 1)]


def test_a_player_s_history_has_every_kept_game_newest_first(scores):
    dots = find_game("dots")
    duel = Match(dots.rules, new_match("dots").setup._replace(players=("bob", "ann")))
    duel.play("bob", QUIT)
    first = file_robots(scores, "ann", 0, when=1000, daily="2026-03-01", unranked="daily")
    file_robots(scores, "bob", 10)
    second = scores.file(dots, duel, "ann", 2000, pytest.fail)
    assert scores.history("ann") == [
        (second, "dots", "ann", 2000, "stopped at 0:0 against bob", ""),
        (first, "robots", "ann", 1000, "0 points, level 1", "2026-03-01"),
    ]
    assert scores.past_game(first) == scores.history("ann")[1]
    assert scores.careers(dots) == []
    assert scores.strike_player("bob") == 1
    for missing in (0, 4, 10**30):
        with pytest.raises(ParlourError, match="no game number"):
            scores.record(missing)


def test_a_day_s_table_has_first_attempts_and_says_which_had_help(scores):
    day = "2026-03-01"
    attempts = [
        ("idle", 99, "hint"),
        ("ann", 10, "."),
        ("bob", 30, "hint ."),
        ("cy", 10, "."),
        ("ann", 50, "."),
    ]
    for player, score, moves in attempts:
        match = new_match("robots", "1", player, "daily", day)
        for move in moves.split():
            match.play(player, move)
        set_scene(match, score=score)
        match.play(player, QUIT, score)
        scores.file(ROBOTS, match, player, 1234, pytest.fail)
    table = scores.daily_table(ROBOTS, day)
    assert [(row.player, row.score, row.helped) for row in table] == [
        ("ann", 10, False),
        ("cy", 10, False),
        ("bob", 30, True),
        ("idle", 99, True),
    ]
    dailies = [scores.dailies(row.player, ROBOTS)[day] for row in table]
    assert [scores.daily_rank(daily.number) for daily in dailies] == [(1, 4), (2, 4), (3, 4), (4, 4)]
    assert [daily.won for daily in dailies] == [True, False, False, False]
    assert [daily.moved for daily in dailies] == [True, True, True, False]
    assert table[0].finished == 1234


@pytest.mark.parametrize("seed", range(3))
def test_after_strikes_the_store_is_as_if_those_games_were_never_played(tmp_path, seed):
    rng = random.Random(seed)
    struck, clean = Scores(tmp_path / "struck"), Scores(tmp_path / "clean")
    games = [
        (f"p{rng.randrange(24)}", rng.randrange(9), rng.choice(["", "", "started with --seed"]))
        for _ in range(60)
    ]
    numbers = [file_robots(struck, player, score, unranked=why) for player, score, why in games]
    gone = rng.sample(numbers, 15)
    for number in gone:
        struck.strike(number)
    struck.strike_player(games[0][0])
    for number, (player, score, why) in zip(numbers, games, strict=True):
        if number not in gone and player != games[0][0]:
            file_robots(clean, player, score, unranked=why)
    assert standing(struck, WEEK) == standing(clean, WEEK)
    assert struck.careers(ROBOTS) == clean.careers(ROBOTS)
    assert struck.history(games[0][0]) == []


def test_scoring_goes_on_after_the_newest_result_is_deleted_by_hand(scores):
    file_robots(scores, "ann", 10)
    false = file_robots(scores, "ann", 990)
    with closing(sqlite3.connect(scores.path)) as db, db:
        db.execute("DELETE FROM results WHERE id = ?", (false,))
    assert file_robots(scores, "ann", 5) == false + 1
    assert standing(scores, ALL_TIME) == [("ann", 10)]
    assert scores.careers(ROBOTS) == [("ann", 2, 10, [10, 5])]


def test_no_one_s_clock_removes_another_s_week(scores):
    file_robots(scores, "ann", 10)
    file_robots(scores, "bob", 20, when=time.time() + 7 * 86400)
    assert standing(scores, WEEK) == [("ann", 10)]


def test_a_renamed_player_keeps_everything_and_takes_nothing_of_another_s(scores):
    number = file_robots(scores, "ann", 30)
    file_robots(scores, "bob", 10)
    with pytest.raises(ParlourError, match="already scores"):
        scores.rename("ann", "bob")
    scores.rename("ann", "anne")
    file_robots(scores, "anne", 20)
    assert standing(scores, ALL_TIME) == [("anne", 30), ("bob", 10)]
    assert scores.careers(ROBOTS)[0] == ("anne", 2, 30, [30, 20])
    assert (scores.history("anne")[-1].number, scores.history("ann")) == (number, [])


def test_a_snapshot_is_a_whole_store(scores, tmp_path):
    file_robots(scores, "ann", 30)
    (tmp_path / "copy").mkdir()
    copy = Scores(tmp_path / "copy")
    copy.path.write_bytes(scores.database.snapshot())
    assert file_robots(copy, "bob", 10) == 2
    assert standing(copy, ALL_TIME) == [("ann", 30), ("bob", 10)]


def test_a_game_begun_under_another_name_is_its_finisher_s(scores):
    assert scores.history("bob") == []
    number = scores.file(ROBOTS, finished("robots", player="ann"), "bob", 0, pytest.fail)
    assert scores.strike(number).player == "bob"
    assert scores.careers(ROBOTS) == []


@pytest.mark.parametrize("details", ["{", "7", "[" * 100_000], ids=["broken", "a number", "deep"])
def test_whatever_another_user_writes_into_a_row_can_be_shown(scores, details):
    file_robots(scores, "ann", 10)
    with closing(sqlite3.connect(scores.path)) as db, db:
        db.execute("UPDATE results SET details = ?, finished = ?, score = 'x'", (details, 2**62))
    [row] = scores.table(ROBOTS, ALL_TIME)
    assert (row.details, row.score, time.gmtime(row.finished).tm_year) == ({}, 0, 3000)


def test_a_score_is_placed_between_its_neighbours_whether_or_not_it_is_on_the_table(scores):
    for name in ("ann", "bob", "cy"):
        match = under_way("robots", name)
        match.play(name, "quit")
        scores.file(ROBOTS, match, name, time.time(), pytest.fail)
    first, second, third = scores.table(ROBOTS, ALL_TIME)
    assert scores.around(ROBOTS, ALL_TIME, second.score, second.number) == (2, [first], [third])
    assert scores.around(ROBOTS, ALL_TIME, third.score, None) == (4, [third], [])
    assert scores.around(ROBOTS, ALL_TIME, first.score + 1, None) == (1, [], [first])
    assert [scores.best(name, ROBOTS, ALL_TIME) for name in ("bob", "di")] == [second.score, None]
