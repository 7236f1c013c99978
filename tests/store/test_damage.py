"""Each page of a small store is zeroed in turn, as a failing disk might do it."""

import gzip
import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from parlour.core.errors import ParlourError
from parlour.core.match import QUIT
from parlour.games import find_game
from parlour.hall.matches import sheets
from parlour.hall.startup import prepare_folder
from parlour.irc.archive import Archive
from parlour.store.hall import timekeeping
from parlour.store.hall.bans import Ban, Bans
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import OVER, PLAYING, select
from parlour.store.hall.members import Members
from parlour.store.hall.pupils import Pupils
from parlour.store.hall.repair import repair_if_damaged
from parlour.store.hall.tournaments import Tournaments
from parlour.store.hall.word_lists import FOR_A_CLASS, Deck, Source, WordLists
from parlour.store.lock_waiter import Busy, LockWaiter
from parlour.store.salvage import salvage
from parlour.store.scores import schema
from parlour.store.scores.database import Repaired
from parlour.store.scores.store import Scores
from tests.play import finished, new_match
from tests.store.hall.club import RATED, beat, begin, enrol, move

PAGE = 4096
ROBOTS = find_game("robots")
ALL_TIME = ROBOTS.leaderboards[1]


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


def each_page_zeroed(path):
    sound = path.read_bytes()
    for start in range(0, len(sound), PAGE):
        for aside in path.parent.glob("*.damaged-*"):
            aside.unlink()
        damaged = sound[:start] + bytes(PAGE) + sound[start + PAGE :]
        path.write_bytes(damaged)
        yield damaged


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def kept_aside(folder):
    [aside] = folder.glob("*.damaged-*")
    return aside


@pytest.fixture
def scores(tmp_path):
    """Enough games that the results, the records and the standings each take several pages."""
    scores = Scores(tmp_path)
    for number in range(45):
        player = f"a-player-with-a-long-name-{number % 9}"
        match = next(
            each
            for seed in range(100)
            if (each := finished("robots", f"{number} {seed}", player=player)).status().scores[player]
        )
        scores.file(ROBOTS, match, player, 0, pytest.fail)
    scores.strike(45)
    return scores


def test_no_page_of_the_scores_costs_a_game_a_number_or_a_place(scores, tmp_path):
    queries = [
        "SELECT id, digest, player, score, details, summary, ranked FROM results",
        "SELECT * FROM standings ORDER BY result, board",
        "SELECT * FROM totals ORDER BY player",
    ]
    before = [rows(scores.path, query) for query in queries]
    next_numbers, records = [], []
    for damaged in each_page_zeroed(scores.path):
        with pytest.raises(Repaired, match="with the 44 games"):
            scores.database.repair()
        assert kept_aside(tmp_path).read_bytes() == damaged
        assert [rows(scores.path, query) for query in queries] == before
        assert rows(scores.path, "PRAGMA integrity_check") == [("ok",)]
        records.append(len(rows(scores.path, "SELECT 1 FROM records")))
        next_numbers.append(scores.file(ROBOTS, finished("robots"), "ann", 0, pytest.fail))
    assert sorted(next_numbers)[:2] == [45, 46]  # one page alone knows that 45 has been used and struck
    assert min(records) > 20 and records.count(44) > len(records) * 0.75


def test_reading_repairs_the_scores_too_and_says_so(scores, tmp_path):
    table, warnings = scores.table(ROBOTS, ALL_TIME), []
    os.truncate(scores.path, scores.path.stat().st_size - 100)
    with open(scores.path, "r+b") as file:
        file.write(bytes(16))
    found = Scores(tmp_path, warn=warnings.append).table(ROBOTS, ALL_TIME)
    assert [row[:3] for row in found] == [row[:3] for row in table]
    assert str(kept_aside(tmp_path)) in warnings[0]


def test_in_a_hall_only_the_operator_hears_of_a_repair(scores, tmp_path):
    next(each_page_zeroed(scores.path))
    match, log = new_match("robots"), []
    match.play("ann", QUIT)
    assert Scores(tmp_path, on_trouble=log.append).file(ROBOTS, match, "ann", 0, pytest.fail) == 46
    assert str(kept_aside(tmp_path)) in log[0]


def test_a_store_of_the_first_release_is_saved_with_its_best_scores(tmp_path):
    scores = Scores(tmp_path, warn=lambda warning: None)
    old = gzip.decompress((Path(__file__).parents[1] / "records/scores-1.db.gz").read_bytes())
    scores.path.write_bytes(old)
    table, results = scores.table(ROBOTS, ALL_TIME), rows(scores.path, "SELECT id, score FROM results")
    scores.path.write_bytes(bytes(PAGE) + old[PAGE:])
    assert scores.table(ROBOTS, ALL_TIME) == [row for row in table if row.score]
    assert rows(scores.path, "SELECT id, score FROM results") == results


def test_a_repair_waits_for_others_and_they_go_on_with_the_new_file(scores, tmp_path):
    with closing(sqlite3.connect(scores.path, isolation_level=None)) as other:
        other.executescript("BEGIN IMMEDIATE; DELETE FROM results WHERE id = 1")
        with pytest.raises(Busy):
            salvage(scores.path, schema.create_tables, lock_waiter=LockWaiter(lambda path: False))
        other.execute("COMMIT")
        salvage(scores.path, schema.create_tables)
        other.execute("DELETE FROM results WHERE id = 2")
    assert rows(scores.path, "SELECT min(id), count(*) FROM results") == [(3, 42)]
    assert kept_aside(tmp_path)


@pytest.mark.parametrize("kind", ["", "WITHOUT ROWID"])
def test_every_kind_and_size_of_value_is_read_as_sqlite_reads_it(tmp_path, kind):
    def create(db):
        db.execute(f"CREATE TABLE things (key INT PRIMARY KEY, value) {kind}")

    rng, path = random.Random(1), tmp_path / "db"
    values = [None, 0, 1, 0.5, "", "é" * 9000, *(sign * 2**power for sign in (1, -1) for power in range(63))]
    values += [rng.randbytes(size) for size in (*range(985, 1005), *range(4045, 4065), 8000, 20_000)]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        create(db)
        db.executemany("INSERT INTO things VALUES (?, ?)", enumerate([*values, *["deleted" * 99] * 99]))
        db.execute("DELETE FROM things WHERE key >= ?", [len(values)])
    assert salvage(path, create).incomplete == set()
    assert rows(path, "SELECT * FROM things ORDER BY key") == list(enumerate(values))
    sound = path.read_bytes()
    path.write_bytes(sound[:PAGE] + bytes(PAGE) + sound[2 * PAGE :])  # the root, from which all else hangs
    salvage(path, create)
    assert len(values) - 10 < len(rows(path, "SELECT * FROM things")) <= len(values)


@pytest.fixture
def hall(tmp_path):
    with closing(prepare_folder(tmp_path)) as db:
        enrol(db, "ann", "bob", "cy", "eve")
        Bans(db).add("eve", Ban(["browser eve"], ["192.0.2.0/24"]))
        Blocks(db).add("ann", "eve")
        beat(db, "ann", "bob")
        move(db, begin(db), 12)
        move(db, begin(db), 3)
        number = Tournaments(db).open("ann", "Cup", RATED, 2e9)
        for name in ("bob", "cy"):
            Tournaments(db).join(number, name)
        Tournaments(db).start_now(number)
        move(db, Tournaments(db).matches(number)[0].id, 12)
        word_list = WordLists(db).add(FOR_A_CLASS, "ann", "Pets", Deck({"cat": ""}, "en"), Source())
        Pupils(db).end_try(Pupils(db).join(word_list.id, "Jo"), "cat", 0, True)
    return tmp_path


def everything_in(path):
    tables = [name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    unchanging = set(tables) - {"tournaments"}  # whose pairing is looked at again
    return {table: sorted(rows(path, f"SELECT * FROM {table}"), key=str) for table in unchanging}


def test_no_page_of_the_hall_frees_a_name_or_lifts_a_ban(hall):
    path, refusals, lossless = hall / "hall.db", 0, 0
    before = everything_in(path)
    for damaged in each_page_zeroed(path):
        log = []
        try:
            repair_if_damaged(hall, log.append)
        except ParlourError as error:
            assert "backup" in str(error) and path.read_bytes() == damaged
            refusals += 1
            continue
        assert kept_aside(hall).read_bytes() == damaged and str(kept_aside(hall)) in log[0]
        after = everything_in(path)
        assert all(after[table] == before[table] for table in ("members", "devices", "bans"))
        if "nothing is lost" in log[0]:
            assert after == before
            lossless += 1
        else:
            the_hall_goes_on(hall)
    assert refusals <= 6  # the three tables, and the pages of the schema that tell where they are
    assert lossless >= 30  # every index


def the_hall_goes_on(hall):
    with closing(prepare_folder(hall)) as db:
        assert db.rows("PRAGMA foreign_key_check") == []
        timekeeping.keep_time(db, was_down=True)
        for match in select(db, "state = ?", PLAYING):
            assert move(db, match.id, 12).state == OVER
            assert sheets.of_match(db, match.id)
        assert sheets.of_member(db, "ann")
        assert all(sheets.of_tournament(db, each.id) for each in Tournaments(db).listed())
        db.rows("UPDATE matches SET is_filed = 1 WHERE id != 2")  # filing them all would only take longer
        timekeeping.file_results(db, hall, pytest.fail)


@pytest.mark.parametrize("field", ["name", "id"])
def test_a_member_who_is_changed_and_looks_whole_keeps_the_hall_shut(hall, field):
    data = bytearray((hall / "hall.db").read_bytes())
    name_at = data.index(b"eveperson")
    data[name_at if field == "name" else name_at - 11] += 1  # ten bytes of header lie between the two
    (hall / "hall.db").write_bytes(data)
    with pytest.raises(ParlourError, match="its members cannot all be read"):
        prepare_folder(hall)


def test_a_table_whose_definition_is_garbled_is_made_again(hall):
    path, before = hall / "hall.db", everything_in(hall / "hall.db")
    path.write_bytes(path.read_bytes().replace(b"recovery_hash", b"recovery_h\xffsh"))
    repair_if_damaged(hall, lambda warning: None)
    assert everything_in(path) == before and rows(path, "SELECT recovery_hash FROM members")


def test_a_ban_that_is_only_in_the_log_of_a_killed_hall_outlasts_a_repair(hall, tmp_path_factory):
    copy = tmp_path_factory.mktemp("killed")
    with closing(HallDatabase(hall)) as db:
        Bans(db).add("cy", Ban())
        page = db.value("SELECT rootpage FROM sqlite_master WHERE name = 'devices_by_key'")
        for name in ("hall.db", "hall.db-wal", "names"):
            (copy / name).write_bytes((hall / name).read_bytes())
    with open(copy / "hall.db", "r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    with closing(prepare_folder(copy)) as db:
        assert Bans(db).cover("cy") and Members(db).names_of("browser ann") == ["ann"]
    assert kept_aside(copy)


def test_a_page_of_the_irc_bot_s_file_costs_only_the_games_on_it(tmp_path):
    path, states = tmp_path / "irc.sqlite", [(f"#{number}", "x" * 200) for number in range(60)]
    with closing(Archive(path)) as archive:
        archive.save("net", states)
    for _ in each_page_zeroed(path):
        with closing(Archive(path)) as archive:
            saved = archive.load("net")
        assert len(saved) >= 40 and set(saved) <= set(states) and kept_aside(tmp_path)
