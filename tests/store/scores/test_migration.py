"""The first release wrote scores-1.db, and scores-1.json is what it read back. Never make them again."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from parlour.core import record
from parlour.games import all_games, find_game
from parlour.store.scores import schema
from parlour.store.scores.store import Scores
from tests.play import finished

RECORDS = Path(__file__).parents[2] / "records"
OLD = gzip.decompress((RECORDS / "scores-1.db.gz").read_bytes())
AS_IT_READ = json.loads((RECORDS / "scores-1.json").read_text())
ROBOTS = find_game("robots")
ALL_TIME = ROBOTS.leaderboards[1]


@pytest.fixture
def scores(tmp_path):
    (tmp_path / "scores.db").write_bytes(OLD)
    return Scores(tmp_path)


def by_hand(scores, statement):
    with closing(sqlite3.connect(scores.path)) as db, db:
        return db.execute(statement).fetchall()


def contents(scores):
    return {
        game.name: {
            "tables": {
                board.name: [list(row[:4]) for row in scores.table(game, board)]
                for board in game.leaderboards
                if not (board.weekly or board.is_optional)
            },
            "careers": [list(career) for career in scores.careers(game)],
            "dailies": {day: daily.summary for day, daily in scores.dailies("ann", game).items()},
        }
        for game in all_games()
    }


def migrate(scores):
    assert scores.history("ann")
    assert by_hand(scores, "PRAGMA user_version") == [(3,)]


def test_it_is_read_whole_even_while_it_cannot_be_written(scores):
    with closing(sqlite3.connect(scores.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert contents(scores) == AS_IT_READ
    assert scores.path.read_bytes() == OLD


def test_it_is_migrated_whole(scores):
    queries = (
        "SELECT * FROM records",
        "SELECT id, digest, game, player, score, details, summary, finished, daily FROM results",
    )
    before = [by_hand(scores, query) for query in queries]
    migrate(scores)
    assert contents(scores) == AS_IT_READ
    assert [by_hand(scores, query) for query in queries] == before
    assert all(daily.moved for daily in scores.dailies("ann", ROBOTS).values())
    assert all(
        record.load(scores.record(game.number), find_game).has_result for game in scores.history("ann")
    )


def test_a_migration_that_fails_changes_nothing(scores, monkeypatch):
    monkeypatch.setattr(schema, "count_totals", lambda db: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        migrate(scores)
    assert scores.path.read_bytes() == OLD


def test_games_that_were_on_no_table_move_up_after_a_strike(scores):
    by_hand(scores, "UPDATE records SET data = 'damaged' WHERE result = 1")  # it must hide no other
    [best] = [row for row in scores.table(ROBOTS, ALL_TIME) if row.player == "cy"]
    [(runner_up,)] = by_hand(
        scores,
        "SELECT max(score) FROM results JOIN records ON result = id"
        f" WHERE records.player = 'cy' AND id != {best.number}",
    )
    scores.strike(best.number)
    assert [row.score for row in scores.table(ROBOTS, ALL_TIME) if row.player == "cy"] == [runner_up]
    assert [career[1:3] for career in scores.careers(ROBOTS) if career.player == "cy"] == [(105, runner_up)]


def test_a_result_deleted_by_hand_before_the_migration_keeps_its_number(scores):
    [(newest,)] = by_hand(scores, "SELECT max(id) FROM results")
    by_hand(scores, f"DELETE FROM results WHERE id = {newest}")
    assert scores.file(ROBOTS, finished("robots"), "ann", 0, pytest.fail) == newest + 1


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_the_candidates_found_in_headers_are_those_that_the_rules_give(scores, tmp_path_factory, game):
    migrate(scores)
    refiled = Scores(tmp_path_factory.mktemp("refiled"))
    kept = f"SELECT result FROM records JOIN results ON id = result WHERE game = '{game.name}'"
    for (number,) in by_hand(scores, f"{kept} ORDER BY result"):
        past = scores.past_game(number)
        match = record.load(scores.record(number), find_game).match
        refiled.file(game, match, past.player, past.finished, pytest.fail)
    # Weeks are left out, since they depend on this machine's time zone.
    query = f"SELECT board, player, start, score FROM standings WHERE score > 0 AND game = '{game.name}'"
    assert sorted(by_hand(scores, query)) == sorted(by_hand(refiled, query)) != []


def test_a_game_that_version_1_had_filed_is_not_filed_again(scores):
    number = scores.history("cy")[0].number
    match = record.load(scores.record(number), find_game).match
    assert scores.file(ROBOTS, match, "cy", 0, pytest.fail) == number
