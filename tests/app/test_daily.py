from datetime import UTC, datetime, timedelta

import pytest

from parlour.app import daily
from parlour.app.results import dailies, score_tables, scoreboard
from parlour.app.results.replay import kept_game
from parlour.core.errors import ParlourError
from parlour.core.pages import Ending, Menu, Play, Scoreboard, Text
from parlour.games import NAMES, find_game
from parlour.store import days
from tests.play import finished
from tests.script import Until

ROBOTS = find_game("robots")
QUIT = "quit", "confirm"
TO_THE_END = Until(lambda page: isinstance(page, Ending), meanwhile=lambda page: "teleport")


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """Its one item is the present moment."""
    calendar = [datetime(2026, 3, 1, 22, 30, tzinfo=UTC)]
    monkeypatch.setattr(days, "now", lambda: calendar[0])
    return calendar


def today(visit):
    daily.play(visit, ROBOTS.name)


@pytest.fixture
def bob(profile):
    return profile._replace(player="bob", games=profile.games / "bob")


def test_only_the_first_attempt_counts_and_leaving_postpones_it(run, profile):
    left = run(today, "teleport").front.page
    assert left.remarks.tag == "daily"
    visit = run(today, *QUIT, "again", "back")
    assert visit.front.pages[0].view == left.view
    assert visit.front.shown(Text)[0].text.split("\n")[2:] == ["🟥", "Streak: 1 day"]
    visit = run(today, "practise", "teleport", *QUIT, "back")
    assert visit.front.page.play.view == left.view
    assert len(profile.scores().dailies("ann", ROBOTS)) == 1


def test_a_streak_is_the_days_in_a_row_on_which_a_move_was_made(run, calendar):
    streaks = []
    for moves in (["teleport"], ["teleport"], [], ["teleport"]):
        streaks.append(run(today, *moves, *QUIT, "back").last_words[-1])
        calendar[0] += timedelta(days=1)
    assert streaks == ["Streak: 1 day", "Streak: 2 days", "Streak: 0 days", "Streak: 1 day"]
    assert run(daily.choose).front.page.entries[1].more == "······· ······· ··■■·■·  1 day running"


def test_a_menu_left_open_past_midnight_spends_no_attempt(run, calendar, profile):
    def after_midnight(page):
        calendar[0] += timedelta(hours=2)
        return page.entries[1].action

    visit = run(daily.choose, after_midnight, "back")
    before, after = visit.front.shown(Menu)
    assert (before.footer, "2026-03-02" in after.title) == ("The next begins in 1 h 30 min", True)
    assert not visit.front.shown(Play)


def test_no_points_earn_no_place_and_no_star_but_a_loss_at_dots_has_its_place(run, bob):
    ending = run(today, "teleport", *QUIT, "back").front.shown(Ending)[0]
    assert (ending.tables[0].mine, ending.tables[0].rows[0][1:3]) == (None, (0, "ann"))
    run(today, *QUIT, "back", profile=bob)
    entry = run(daily.choose).front.page.entries[1]
    assert (entry.detail, "★" in entry.more, "■" in entry.more) == ("0 points, level 1", False, True)
    assert dailies.earns_a_place(-3, moved=True) and not dailies.earns_a_place(-25, moved=False)


def test_each_day_has_a_table_of_everyone(run, profile, bob, calendar):
    run(today, *QUIT, "back")
    ending = run(today, TO_THE_END, "back", profile=bob).front.shown(Ending)[0]
    assert (ending.tables[0].mine, [row[2] for row in ending.tables[0].rows]) == (0, ["bob", "ann"])
    assert "place 1 of 2" in run(daily.choose, profile=bob).front.page.entries[1].detail
    rows = score_tables.as_json(profile, [ROBOTS], "2026-03-01", pytest.fail)["robots"]["daily"]["2026-03-01"]
    assert [(row["player"], row["game"]) for row in rows] == [("bob", 2), ("ann", 1)]
    calendar[0] += timedelta(days=1)
    visit = run(
        lambda visit: scoreboard.browse(visit, ROBOTS, score_tables.DAILY), "earlier", "later", "later"
    )
    assert [len(page.table.rows) for page in visit.front.shown(Scoreboard)] == [0, 2, 0, 0]


def test_today_s_daily_is_replayed_only_for_those_who_have_played_it(run, profile, bob, calendar):
    run(today, "teleport", *QUIT, "back")
    run(today, "practise", "teleport", *QUIT, "back")
    for number in (1, 2):
        assert kept_game(profile, number)
        with pytest.raises(ParlourError, match="yet to play"):
            kept_game(bob, number)
    calendar[0] += timedelta(days=1)
    assert kept_game(bob, 1)


@pytest.mark.parametrize("name", NAMES)
def test_the_shared_picture_is_small_and_only_squares(name):
    _, _, *picture, _ = dailies.share_text(find_game(name), "2026-03-01", {}, finished(name), site="")
    assert 1 <= len(picture) <= 5
    assert set("".join(picture)) <= set("🟩🟨🟥🟦.")
