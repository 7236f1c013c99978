import resource
import signal

import pytest

from parlour.core import record
from parlour.core.errors import ParlourError, TooNew
from parlour.files import write_text
from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.journal_files import journals, unclaimed
from tests.play import new_match


@pytest.fixture
def journal(tmp_path):
    journal = Journal.begin(tmp_path, new_match("robots"))
    step(journal)
    yield journal
    journal.close()


@pytest.fixture
def fill_disk():
    """Files can grow to this size and no further, until the limit is lifted with None."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    return lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, usual if size is None else (size, usual[1]))


def step(journal):
    journal.match.play("ann", "hint")
    journal.keep()


def moves_in(path):
    journal = Journal.claim(path, find_game)
    journal.close()
    return len(journal.match.moves)


def test_a_journal_in_use_is_nobody_else_s(journal, tmp_path):
    assert list(unclaimed(journals(tmp_path))) == []
    assert Journal.claim(journal.path, find_game) is None
    journal.close()
    assert list(unclaimed(journals(tmp_path))) == [journal.path]
    assert moves_in(journal.path) == 1


def test_play_goes_on_after_a_torn_line(journal):
    journal.close()
    journal.path.write_text(journal.path.read_text() + '[1234567890123456789012345,"an')
    again = Journal.claim(journal.path, find_game)
    step(again)
    again.close()
    assert moves_in(journal.path) == 2


def test_moves_that_a_full_disk_refused_are_written_later(journal, fill_disk):
    fill_disk(journal.path.stat().st_size + 4)
    try:
        with pytest.raises(OSError):
            step(journal)
    finally:
        fill_disk(None)
    step(journal)
    journal.close()
    assert moves_in(journal.path) == 3


def test_a_damaged_journal_is_set_aside_unchanged(journal):
    journal.close()
    journal.path.write_text(text := journal.path.read_text() + "garbage\n")
    with pytest.raises(ParlourError, match="line 3"):
        Journal.claim(journal.path, find_game)
    assert journal.path.with_suffix(".damaged").read_text() == text


def test_a_newer_journal_stays_where_it_is(journal):
    journal.close()
    journal.path.write_text(journal.path.read_text().replace('"rules":1', '"rules":2'))
    with pytest.raises(TooNew):
        Journal.claim(journal.path, find_game)
    assert journal.path.exists()


def test_a_failed_save_leaves_the_older_one_whole(tmp_path, fill_disk):
    write_text(tmp_path / "dots.save", "older")
    fill_disk(8)
    try:
        with pytest.raises(ParlourError, match="cannot write"):
            write_text(tmp_path / "dots.save", "newer, and too long")
    finally:
        fill_disk(None)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_a_journal_is_private_and_named_for_its_day(tmp_path):
    journal = Journal.begin(tmp_path / "parlour/games", new_match("robots", daily="2026-03-01"))
    journal.close()
    assert journal.path.parent.stat().st_mode & 0o777 == 0o700
    assert journal.path.name.startswith("robots-2026-03-01-")


def test_each_move_is_written_once_and_an_ended_game_is_not_offered(journal):
    step(journal)
    step(journal)
    journal.match.play("ann", "quit")
    journal.keep()
    journal.close()
    assert journal.path.read_text() == record.dump(journal.match)
    assert list(unclaimed([journal.path])) == []
