import os
import sqlite3
import time
from contextlib import closing

import pytest

from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store import lock_waiter
from parlour.store.lock_waiter import Busy, LockWaiter
from parlour.store.scores.store import Scores
from tests.play import finished
from tests.users import AS_ROOT

ROBOTS = find_game("robots")


def file_one(scores, seed="1"):
    return scores.file(ROBOTS, finished("robots", seed), "ann", 0, pytest.fail)


def mode_of(scores):
    return scores.path.stat().st_mode & 0o777


@pytest.mark.parametrize(
    ("folder", "file"), [(0o2775, 0o664), (0o777, 0o666), (0o770, 0o660), (0o755, 0o644)]
)
def test_a_shared_file_has_its_folder_s_permissions_and_is_mended(tmp_path, folder, file):
    tmp_path.chmod(folder)
    scores = Scores(tmp_path, shared=True)
    file_one(scores)
    assert mode_of(scores) == file
    for wrong in (0o666, 0o600):
        scores.path.chmod(wrong)
        scores.careers(ROBOTS)
        assert mode_of(scores) == file


def test_a_private_file_a_frozen_one_and_one_with_another_name_are_not_opened_up(tmp_path):
    tmp_path.chmod(0o777)
    file_one(Scores(tmp_path))
    shared = Scores(tmp_path, shared=True)
    assert mode_of(shared) == 0o600
    shared.path.chmod(0o444)
    shared.careers(ROBOTS)
    assert mode_of(shared) == 0o444
    shared.path.chmod(0o600)
    os.link(shared.path, tmp_path / "secret")
    shared.careers(ROBOTS)
    assert mode_of(shared) == 0o600


@pytest.mark.skipif(not AS_ROOT, reason="it needs a second group")
def test_a_shared_file_takes_its_folder_s_group_or_else_gives_its_own_nothing_more(tmp_path, monkeypatch):
    os.chown(tmp_path, -1, 1)
    tmp_path.chmod(0o775)
    scores = Scores(tmp_path, shared=True)
    file_one(scores)
    assert (scores.path.stat().st_gid, mode_of(scores)) == (1, 0o664)

    def refuse(*arguments):
        raise PermissionError

    os.chown(tmp_path, -1, 2)
    monkeypatch.setattr(os, "fchown", refuse)
    scores.careers(ROBOTS)
    assert mode_of(scores) == 0o644


def test_a_sound_file_is_never_said_to_be_set_aside(tmp_path):
    scores = Scores(tmp_path)
    file_one(scores)
    with closing(sqlite3.connect(scores.path)) as db, db:
        db.execute("CREATE UNIQUE INDEX by_hand ON results (player)")
    with pytest.raises(ParlourError, match="UNIQUE"):
        file_one(scores, "2")
    assert list(tmp_path.glob("scores.damaged-*")) == []


@pytest.mark.parametrize("version", [0, 1, 2])
def test_another_program_s_database_is_set_aside(tmp_path, version):
    scores, warnings = Scores(tmp_path), []
    with closing(sqlite3.connect(scores.path)) as db:
        db.executescript(f"CREATE TABLE recipes (name); PRAGMA user_version = {version}")
    assert scores.file(ROBOTS, finished("robots"), "ann", 0, warnings.append) == 1
    assert str(next(tmp_path.glob("scores.damaged-*"))) in warnings[0]


def test_reading_and_moderating_make_no_file(tmp_path):
    scores = Scores(tmp_path)
    scores.rename("ann", "bob")
    assert (scores.careers(ROBOTS), scores.strike_player("ann"), list(tmp_path.iterdir())) == ([], 0, [])


def test_a_wait_is_shown_can_be_left_and_is_not_repeated_until_the_lock_has_gone(tmp_path):
    answers, shown = [True, False, False], []

    def show(path):
        shown.append(path)
        return answers.pop(0)

    scores = Scores(tmp_path, lock_waiter=LockWaiter(show))
    file_one(scores)
    with closing(sqlite3.connect(scores.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: scores.careers(ROBOTS), lambda: file_one(scores, "2")):
            with pytest.raises(Busy, match="locked"):
                attempt()
            assert shown == [scores.path] * 2
        other.execute("COMMIT")
        assert file_one(scores, "2") == 2
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Busy):
            scores.careers(ROBOTS)
        assert answers == []


def test_a_short_wait_is_not_shown_and_a_long_one_ends_by_itself(monkeypatch):
    clock, shown = [0], []
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(lock_waiter.time, "sleep", lambda seconds: clock.__setitem__(0, clock[0] + 0.25))
    waiting = LockWaiter(lambda path: shown.append(clock[0]) is None)
    assert waiting.until(lambda: clock[0] > 0.25, "scores.db")
    assert shown == []
    with pytest.raises(Busy):
        waiting.until(lambda: False, "scores.db")
    assert (shown[0], shown[-1]) == (1, 20.5)
