"""From the files of an older release to hall.db."""

import itertools
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from parlour.core.errors import ParlourError
from parlour.hall.moderation import Operator
from parlour.hall.startup import prepare_folder
from parlour.store.hall import database, upgrade
from parlour.store.hall.bans import Bans
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.folder import lock
from parlour.store.hall.members import Members
from tests.killing import left_by_each_death

RELEASES = Path(__file__).parents[2] / "releases"


@pytest.fixture
def old_folder(tmp_path):
    numbers = itertools.count()
    return lambda release="1.1.0": shutil.copytree(
        RELEASES / release / "hall", tmp_path / str(next(numbers)), symlinks=True
    )


def contents(folder):
    with closing(prepare_folder(folder)) as db:
        names = [member.name for member in Members(db).all()]
        return {name: Members(db).devices(name) for name in names}, Bans(db).all(), Blocks(db).of("bob")


def would_an_old_release_start(folder):
    """Both begin by making sure of these two folders."""
    return not any((folder / name).is_file() for name in ("live", "names"))


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_the_import_can_be_killed_at_any_step(old_folder, release):
    whole = contents(old_folder(release))
    old_names = sorted(os.listdir(RELEASES / release / "hall/names"))
    assert sorted(whole[0]) == old_names
    for folder in left_by_each_death(old_folder(release), upgrade.bring_up_to_date):
        if would_an_old_release_start(folder):
            assert sorted(os.listdir(folder / "names")) == old_names
            assert not (folder / "hall.db").exists()
        assert contents(folder) == whole
        assert not would_an_old_release_start(folder)


def test_the_import_is_made_once(old_folder):
    folder = old_folder()
    Operator(str(folder)).unban("rude")
    Operator(str(folder)).release("cy")
    devices, bans, blocks = contents(folder)
    assert ("cy" in devices, list(bans), blocks) == (False, ["198.51.100.7"], ["rude"])


def test_a_folder_that_an_old_hall_is_using_is_not_imported_but_can_be_backed_up(old_folder, tmp_path):
    folder = old_folder()
    held = lock(folder)
    with pytest.raises(ParlourError, match="older Parlour is running"):
        Operator(str(folder)).ban("ann")
    Operator(str(folder)).backup(str(tmp_path / "copy"))
    os.close(held)
    assert would_an_old_release_start(tmp_path / "copy")
    assert (tmp_path / "copy/scores.db").read_bytes()[60:64] == (2).to_bytes(4)  # SQLite's user_version
    assert contents(tmp_path / "copy") == contents(folder)


def test_damaged_bans_stop_the_import_and_leave_the_folder_as_it_was(old_folder):
    folder = old_folder()
    (folder / "bans.json").write_text("[1,")
    with pytest.raises(ParlourError, match=r"bans\.json is damaged"):
        prepare_folder(folder)
    assert would_an_old_release_start(folder)


def test_a_block_is_imported_beside_a_field_that_is_unknown(old_folder):
    folder = old_folder()
    (folder / "players/bob/acquaintances.json").write_text('{"v": 2, "guest": {"blocked": true, "mood": 1}}')
    assert contents(folder)[2] == ["guest"]


def test_a_ban_is_imported_beside_a_field_that_is_unknown_and_an_address_that_is_mistyped(old_folder):
    folder = old_folder()
    (folder / "bans.json").write_text('{"eve": {"why": "spam", "addresses": ["192.0.2", "192.0.2.7"]}}')
    with closing(prepare_folder(folder)) as db:
        assert Bans(db).cover("eve") and Bans(db).cover("zed", address="192.0.2.7")


@pytest.mark.parametrize("damage", [None, b"", b"no database" * 100])
def test_a_lost_database_frees_no_name(old_folder, damage):
    folder = old_folder()
    contents(folder)
    (folder / "hall.db").unlink()
    if damage is not None:
        (folder / "hall.db").write_bytes(damage)
    with pytest.raises(ParlourError, match=r"hall\.db"):
        prepare_folder(folder)


def test_on_a_network_disk_there_is_no_write_ahead_log(old_folder, monkeypatch):
    folder = old_folder()
    whole = contents(folder)
    monkeypatch.setattr(database, "_is_on_the_network", lambda path: True)
    with closing(prepare_folder(folder)) as db:
        assert db.value("PRAGMA journal_mode") == "delete"
    assert contents(folder) == whole
