"""A guest's games on their way to a name."""

import itertools
import shutil
import time
from contextlib import closing

import pytest

from parlour.core import record
from parlour.games import find_game
from parlour.hall.membership import Membership
from parlour.hall.policy import Policy
from parlour.hall.slot import Caller
from parlour.hall.startup import prepare_folder
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.members import Device
from parlour.store.hall.merging import merge_guest
from parlour.store.journal import Journal
from parlour.store.journal_files import UNFINISHED, journals
from parlour.store.memory import Memory
from parlour.store.profile import Profile
from parlour.store.saves import read_record
from parlour.store.scores.store import Scores
from parlour.store.settings import read_settings
from tests.killing import left_by_each_death
from tests.play import finished, new_match, under_way

WORM, ROBOTS = find_game("worm"), find_game("robots")
NOW = 1_800_000_000
TODAY, YESTERDAY = "2027-01-15", "2027-01-14"
GUEST = Caller("guest-1", "browser 1", "127.0.0.1", "web")


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOW)


def file(folder, match):
    player = match.setup.people[0]
    if not match.status().ending:
        match.play(player, "quit")
    return Scores(folder).file(find_game(match.setup.game), match, player, NOW, pytest.fail)


def daily(name, player, day):
    return finished(name, day, player=player, unranked="daily", daily=day)


def ann_in(hall):
    return Profile("ann", hall / "players/ann", hall)


def merge(hall, warn=pytest.fail):
    return merge_guest(hall, "guest-1", 1, ann_in(hall), warn)


@pytest.fixture
def guest(tmp_path):
    return tmp_path / "players/guest-1"


def test_every_game_enters_even_those_whose_record_is_gone(tmp_path, guest):
    file(guest, under_way("worm", "guest-1"))
    for seed in range(105):
        file(guest, new_match("robots", str(seed), "guest-1"))
    file(tmp_path, under_way("worm", "bob"))
    numbers = merge(tmp_path).scores.numbers
    scores = Scores(tmp_path)
    assert [career.played for career in scores.careers(ROBOTS)] == [105]
    assert [row.player for row in scores.table(WORM, WORM.leaderboards[0])] == ["bob", "ann"]
    assert record.load(scores.record(numbers[1]), find_game).match.setup.players == ("ann",)
    assert not guest.exists()


def test_a_daily_of_a_past_day_counts_for_the_streak_and_takes_no_place(tmp_path, guest):
    for day in (YESTERDAY, TODAY):
        file(guest, daily("robots", "guest-1", day))
    file(tmp_path, daily("robots", "bob", YESTERDAY))
    assert merge(tmp_path).scores.late_dailies == 1
    scores = Scores(tmp_path)
    played = scores.dailies("ann", ROBOTS)
    assert [scores.daily_rank(played[day].number) for day in (YESTERDAY, TODAY)] == [None, (1, 1)]
    assert [row.player for row in scores.daily_table(ROBOTS, YESTERDAY)] == ["bob"]
    assert scores.daily_rank(scores.dailies("bob", ROBOTS)[YESTERDAY].number) == (1, 1)


@pytest.mark.parametrize("name_has_finished", [False, True])
@pytest.mark.parametrize("guest_has_finished", [False, True])
def test_the_name_s_first_attempt_stands(tmp_path, guest, name_has_finished, guest_has_finished):
    ann = ann_in(tmp_path)
    for player, store, folder, has_finished in (
        ("ann", tmp_path, ann.games, name_has_finished),
        ("guest-1", guest, guest, guest_has_finished),
    ):
        if has_finished:
            file(store, daily("robots", player, TODAY))
        else:
            Journal.begin(folder, new_match("robots", player, player, "daily", TODAY)).close()
    merged = merge(tmp_path)
    assert merged.second_attempts + merged.scores.second_attempts == 1
    assert [row.number for row in ann.scores().daily_table(ROBOTS, TODAY)] == [1] * name_has_finished
    setups = [read_record(path).match.setup for path in journals(ann.games, UNFINISHED)]
    assert len(setups) == 2 - name_has_finished - guest_has_finished
    assert [setup.seed for setup in setups if setup.daily] == ["ann"] * (not name_has_finished)


def test_a_daily_that_a_guest_began_on_a_past_day_takes_no_place_when_it_is_finished(tmp_path, guest):
    Journal.begin(guest, new_match("robots", "1", "guest-1", "daily", YESTERDAY)).close()
    merge(tmp_path)
    [path] = journals(ann_in(tmp_path).games, UNFINISHED)
    file(tmp_path, read_record(path).match)
    assert list(Scores(tmp_path).dailies("ann", ROBOTS)) == [YESTERDAY]
    assert Scores(tmp_path).daily_table(ROBOTS, YESTERDAY) == []


def test_a_guest_s_damaged_scores_hold_up_nothing_else(tmp_path, guest):
    Journal.begin(guest, new_match("dots", player="guest-1")).close()
    (guest / "scores.db").write_text("no database" * 100)
    warnings = []
    assert merge(tmp_path, warnings.append).unfinished == 1
    assert "was damaged" in warnings[0]
    assert len(list(ann_in(tmp_path).games.glob("scores.damaged-*"))) == 1


def everything_of_ann(hall):
    with closing(prepare_folder(hall)) as db:  # which finishes a merge that was cut short
        membership = Membership(db, Policy())
        if membership.members.holds("guest-1", GUEST.key):  # they are still a guest, and so try again
            take_the_name(hall, membership)
        ann, memory = ann_in(hall), Memory(hall / "players/ann")
        return {
            "members": [member.name for member in membership.members.all()],
            "names": membership.members.names_of(GUEST.key),
            "blocks": Blocks(db).of("ann"),
            "games": [past[:3] for past in ann.scores().history("ann")],
            "careers": ann.scores().careers(WORM),
            "table": [row[:3] for row in ann.scores().table(WORM, WORM.leaderboards[0])],
            "unfinished": sorted(
                read_record(path).match.setup[:4] for path in journals(ann.games, UNFINISHED)
            ),
            "notes": (memory.recall("lessons"), memory.recall("puzzles")),
            "settings": read_settings(ann.games / "settings.toml")[:2],
            "guest's files": (hall / "players/guest-1").exists(),
        }


def take_the_name(hall, membership):
    code = membership.codes.issue("ann") if membership.members.devices("ann") else ""
    membership.name_guest("guest-1", GUEST._replace(name="ann", code=code))
    [(guest, guest_id, _)] = membership.guests.unfinished_merges("ann")
    merge_guest(hall, guest, guest_id, ann_in(hall), pytest.fail)
    membership.guests.forget(guest)


@pytest.mark.parametrize("name_exists", [False, True], ids=["a new name", "joining one"])
def test_naming_and_merging_can_be_killed_at_any_step(tmp_path, name_exists):
    template, numbers = tmp_path / "template", itertools.count()
    guest = template / "players/guest-1"
    template.mkdir()
    with closing(prepare_folder(template)) as db:
        membership = Membership(db, Policy())
        membership.keep_guest(GUEST)
        Blocks(db).add("guest-1", "rude")
        if name_exists:
            membership.members.add_devices("ann", [Device("browser 2")])
            Memory(template / "players/ann").note("puzzles", {"easy": 5})
            (template / "players/ann/settings.toml").write_text('theme = "dark"')
    file(guest, under_way("worm", "guest-1"))
    file(guest, daily("robots", "guest-1", TODAY))
    Journal.begin(guest, new_match("dots", player="guest-1")).close()
    Memory(guest).note("lessons", {"Third sides": True})
    Memory(guest).note("puzzles", {"easy": 2})
    (guest / "settings.toml").write_text('theme = "mono"\nsound = false')

    def copy():
        return shutil.copytree(template, tmp_path / str(next(numbers)))

    def work(hall):
        take_the_name(hall, Membership(prepare_folder(hall), Policy()))

    whole = everything_of_ann(copy())
    assert (whole["names"], whole["blocks"], len(whole["games"])) == (["ann"], ["rude"], 2)
    assert whole["unfinished"] == [("dots", 1, "1", ("ann", "the computer"))]
    assert whole["notes"] == ({"Third sides": True}, {"easy": 7 if name_exists else 2})
    assert whole["settings"] == ("dark" if name_exists else "mono", False)
    for hall in left_by_each_death(copy(), work):
        assert everything_of_ann(hall) == whole
        shutil.rmtree(hall)
