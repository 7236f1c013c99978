"""A game's way from its last move to the score store, with every accident on the way."""

import errno
import fcntl
import multiprocessing
import os
import random
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path

import pytest

from parlour.core import record
from parlour.core.match import QUIT, Match
from parlour.games import NAMES, find_game
from parlour.store import journal as journal_module
from parlour.store import profile as profile_module
from parlour.store.journal import Journal
from parlour.store.journal_files import journals, unclaimed
from parlour.store.profile import Profile, own_profile
from parlour.store.results import NotKept, end_game, enter_result, enter_waiting
from parlour.store.scores.store import Scores
from tests.play import finished, new_match

ROBOTS = find_game("robots")
FORK = multiprocessing.get_context("fork")


@pytest.fixture
def profile(tmp_path):
    return Profile("ann", tmp_path / "games", tmp_path)


def played(profile, game=ROBOTS):
    return sum(career.played for career in profile.scores().careers(game))


def leave(profile, match, name="robots-game-1.finished"):
    """A journal as the first release left it, without a result line."""
    profile.games.mkdir(exist_ok=True)
    path = profile.games / name
    path.write_text(record.header_line(match.setup) + "".join(map(record.move_line, match.moves)))
    return path


class Accident:
    """Strikes at one step of all the writes, renames, removals and commits, counted from 0."""

    def __init__(self, monkeypatch, at, strike):
        self.steps = 0
        self._at, self._strike = at, strike
        accident, write, connect = self, journal_module._write, sqlite3.connect

        def torn_write(file, text):
            write(file, text[: len(text) // 2])
            self.step()
            write(file, text[len(text) // 2 :])
            return len(text.encode())

        class Connection(sqlite3.Connection):
            def execute(self, statement, *values):
                if statement.split()[0] in ("BEGIN", "INSERT", "DELETE", "COMMIT"):
                    accident.step(sqlite3.OperationalError("disk I/O error"))
                cursor = super().execute(statement, *values)
                if statement == "COMMIT":  # it may also succeed, and be reported as a failure
                    accident.step(sqlite3.OperationalError("disk I/O error"))
                return cursor

        monkeypatch.setattr(journal_module, "_write", torn_write)
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Connection))
        for name in ("rename", "unlink", "mkdir"):
            monkeypatch.setattr(Path, name, self._before(getattr(Path, name)))

    def step(self, error=None):
        self.steps += 1
        if self.steps - 1 == self._at:
            self._strike(error or OSError(errno.ENOSPC, "No space left on device"))

    def _before(self, function):
        def wrapper(*arguments, **settings):
            self.step()
            return function(*arguments, **settings)

        return wrapper


def play_and_enter(profile, whole, moves_made):
    """What the application does, with a player who always tries again."""
    game, journal = find_game(whole.setup.game), None
    match = Match(game.rules, whole.setup)
    with suppress(OSError):
        journal = Journal.begin(profile.games, match)
    for millis, player, move in whole.moves:
        match.play(player, move, millis)
        with suppress(OSError):
            if journal:
                journal.keep()
        moves_made.value += 1
    while True:
        with suppress(NotKept):
            return enter_result(profile, game, match, journal, lambda text: None)


def short_game(name):
    whole = finished(name, str(random.Random(name).random()))
    match = Match(find_game(name).rules, whole.setup)
    for millis, player, move in whole.moves[:2]:
        match.play(player, move, millis)
    if not match.status().ending:
        match.play("ann", QUIT, match.millis)
    return match


def fail(error):
    raise error


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("strike", [fail, lambda error: os._exit(9)], ids=["fails", "is killed"])
def test_a_score_is_entered_exactly_once_whichever_step(tmp_path, name, strike):
    whole, game = short_game(name), find_game(name)
    for at in range(100):
        profile = Profile("ann", tmp_path / f"games{at}", tmp_path / f"scores{at}")
        moves_made = FORK.Value("i", 0, lock=False)

        def process(profile=profile, at=at, moves_made=moves_made):
            accident = Accident(pytest.MonkeyPatch(), at, strike)
            play_and_enter(profile, whole, moves_made)
            os._exit(0 if accident.steps > at else 7)

        child = FORK.Process(target=process)
        child.start()
        child.join()
        assert child.exitcode in (0, 7, 9)
        if child.exitcode == 7:  # there is no such step
            break
        offered = list(unclaimed(journals(profile.games, ".jsonl")))
        for _ in range(2):
            enter_waiting(profile, pytest.fail)
        # A write that is cut short may yet have held the whole of the last move.
        if moves_made.value == len(whole.moves) or (moves_made.value == len(whole.moves) - 1 and not offered):
            assert (played(profile, game), offered, list(profile.games.glob("*.[jf]*"))) == (1, [], []), at
            assert profile.scores().record(1) == record.dump(whole)
        elif moves_made.value:  # killed in the middle of the game
            with closing(Journal.claim(offered[0], find_game)) as journal:
                assert journal.match.moves == whole.moves[: moves_made.value]
            assert played(profile, game) == 0
    assert 10 < at < 99


def test_an_ended_game_under_an_unfinished_name_is_entered_and_not_continued(profile):
    first = leave(profile, finished("robots", "1"), "robots-game-1.jsonl")
    leave(profile, finished("robots", "2"), "robots-game-2.jsonl")
    going_on = leave(profile, new_match("robots"), "robots-game-3.jsonl")
    assert Journal.claim(first, find_game) is None
    enter_waiting(profile, pytest.fail)
    assert (played(profile), list(profile.games.iterdir())) == (2, [going_on])


def test_a_waiting_game_keeps_its_date_and_goes_before_a_later_one(profile):
    first, second = (finished("robots", seed, daily="2026-03-01") for seed in "12")
    os.utime(leave(profile, first), (1000, 1000))
    assert enter_result(profile, ROBOTS, second, None, pytest.fail) == 2
    assert profile.scores().past_game(1)[3::2] == (1000, "2026-03-01")


def test_one_bad_waiting_game_holds_up_no_other(profile, monkeypatch):
    for number, seed in enumerate(("bad", "good")):
        os.utime(leave(profile, finished("robots", seed), f"robots-game-{number}.finished"), (number, number))
    (profile.games / "robots-game-x.finished").write_text("rubbish\n")
    dump = record.dump
    monkeypatch.setattr(record, "dump", lambda match: 1 / 0 if match.setup.seed == "bad" else dump(match))
    warnings = []
    assert enter_result(profile, ROBOTS, finished("robots"), None, warnings.append) == 2
    assert "robots-game-0.finished cannot be entered" in warnings[0]
    assert "set aside" in warnings[1]


@pytest.mark.parametrize(
    ("seed", "millis"), [("\udcff", 0), ("é" * 3000, 0), ("😀" * 9000, 0), ("\0", 2**42 + 5)], ids=range(4)
)
def test_whatever_is_ranked_can_be_replayed(profile, seed, millis):
    match = new_match("hangman", seed)
    for player, move in (("*", "deal cat"), ("ann", "a"), ("ann", QUIT)):
        match.play(player, move, millis)
    hangman = find_game("hangman")
    enter_result(profile, hangman, match, None, pytest.fail)
    [row] = profile.scores().table(hangman, hangman.leaderboards[1])
    assert record.load(profile.scores().record(row.number), find_game).match.setup.seed == seed


def test_a_game_too_long_to_be_replayed_is_not_ranked(profile, monkeypatch):
    monkeypatch.setattr(record, "MOST_BYTES", 100)
    enter_result(profile, ROBOTS, finished("robots"), None, pytest.fail)
    assert profile.scores().careers(ROBOTS)[0].best is None


def test_a_game_that_had_no_journal_is_given_one_if_the_store_refuses_it(profile, tmp_path):
    profile.scores().path.mkdir()
    warnings = []
    assert enter_result(profile, ROBOTS, finished("robots"), None, warnings.append) is None
    enter_waiting(profile, warnings.append)
    assert "will be entered" in warnings[0] and "still wait" in warnings[1]
    profile.scores().path.rmdir()
    enter_waiting(profile, pytest.fail)
    assert played(profile) == 1


def test_ending_a_kept_game_enters_it_as_quit(profile):
    end_game(profile, Journal.begin(profile.games, new_match("robots")), pytest.fail)
    assert record.load(profile.scores().record(1), find_game).match.quitter == "ann"
    assert list(profile.games.iterdir()) == []


def test_a_player_who_may_not_write_the_machine_s_table_is_told(tmp_path, monkeypatch):
    monkeypatch.delenv("PARLOUR_SCORES", raising=False)
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(profile_module, "_MACHINE_SCORES", tmp_path / "machine")
    assert (own_profile().closed_table, own_profile().shared) == (None, False)
    (tmp_path / "machine").mkdir()
    assert (own_profile().score_folder, own_profile().shared) == (tmp_path / "machine", True)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    warnings = []
    enter_waiting(own_profile(), warnings.append)
    enter_result(own_profile(), ROBOTS, finished("robots"), None, warnings.append)
    assert [warning.startswith("Your scores are private") for warning in warnings] == [True, True]
    assert played(Profile("", tmp_path, tmp_path / "parlour")) == 1


def byte_range_lock(descriptor, how):
    """`flock` as NFS and the BSDs have it: it needs a file open for writing, and conflicts with SQLite's."""
    fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, 0, 0, 0))


def no_locks(descriptor, how):
    raise OSError(errno.ENOLCK, "No locks available")


@pytest.mark.parametrize("flock", [byte_range_lock, no_locks])
def test_other_systems_locks_keep_games_and_set_damage_aside(profile, monkeypatch, flock):
    monkeypatch.setattr(fcntl, "flock", flock)
    journal = Journal.begin(profile.games, new_match("robots"))
    if flock is byte_range_lock:
        assert list(unclaimed([journal.path])) == []
    journal.close()
    assert list(unclaimed([journal.path])) == [journal.path]
    Scores(profile.score_folder).path.write_bytes(b"damaged" * 999)
    warnings = []
    end_game(profile, Journal.claim(journal.path, find_game), warnings.append)
    assert played(profile) == 1
    assert "was damaged" in warnings[0]


def test_a_game_is_never_said_to_wait_unless_all_its_moves_are_written(profile, monkeypatch):
    match, warnings = new_match("robots"), []
    journal = Journal.begin(profile.games, match)
    profile.scores().path.mkdir()
    monkeypatch.setattr(journal_module, "_write", lambda file, text: fail(OSError(errno.ENOSPC, "full")))
    match.play("ann", QUIT)
    with pytest.raises(NotKept, match=r"scores\.db"):
        enter_result(profile, ROBOTS, match, journal, pytest.fail)
    end_game(profile, journal, warnings.append)
    assert "still kept as unfinished" in warnings[0]
    assert list(unclaimed(journals(profile.games))) == [journal.path]


def test_a_game_that_has_to_wait_waits_once_and_goes_in_before_the_next(profile):
    profile.scores().path.mkdir()
    first, second = finished("robots", "1"), finished("robots", "2")
    enter_result(profile, ROBOTS, first, Journal.begin(profile.games, first), lambda text: None)
    assert [path.suffix for path in profile.games.iterdir()] == [".finished"]
    profile.scores().path.rmdir()
    assert enter_result(profile, ROBOTS, second, Journal.begin(profile.games, second), pytest.fail) == 2


def test_a_named_folder_is_shared(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("PARLOUR_SCORES", str(tmp_path))
    tmp_path.chmod(0o770)
    own_profile().scores().file(ROBOTS, finished("robots"), "ann", 0, pytest.fail)
    assert (tmp_path / "scores.db").stat().st_mode & 0o777 == 0o660
