from itertools import permutations

import pytest

from parlour.hall.matches import sheets
from parlour.store.hall import tournaments as limits
from parlour.store.hall.bans import Ban, Bans
from parlour.store.hall.match_rows import A_DAY, LIVE, Conflict, OverLimit
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members
from parlour.store.hall.ratings import Ratings
from parlour.store.hall.timekeeping import keep_time
from parlour.store.hall.tournaments import Tournaments
from tests.store.hall.club import RATED, enrol, move

NAMES = ["ann", "bob", "cy", "di", "ed"]


@pytest.fixture
def tournaments(db):
    enrol(db, *NAMES)
    return Tournaments(db)


def started(db, clock, names, pace=A_DAY):
    number = Tournaments(db).open(names[0], "Cup", RATED._replace(seconds_per_move=pace), clock[0] + 60)
    for name in names:
        Tournaments(db).join(number, name)
    assert keep_time(db, was_down=False) == 60
    clock[0] += 60
    keep_time(db, was_down=False)
    return number


def in_play(db, number):
    return [match for match in Tournaments(db).matches(number) if match.state == "playing"]


def test_an_odd_number_play_live_one_game_at_a_time_to_a_winner(db, tournaments, clock):
    number = started(db, clock, NAMES, LIVE)
    while games := in_play(db, number):
        busy = [name for match in games for name in match.names]
        assert len(busy) == len(set(busy))
        move(db, games[0].id, 2)
        Matches(db).resign(games[0].id, max(games[0].names))
        keep_time(db, was_down=False)
    assert sorted(match.names for match in tournaments.matches(number)) == list(permutations(NAMES, 2))
    sheet = sheets.of_tournament(db, number)
    assert "Won by ann." in sheet.text
    assert sheet.tables[0].rows[1] == [2, "bob", "6", "0", "x", "2", "2", "2"]
    assert Ratings(db).ladder("dots")[0].name == "ann"


@pytest.mark.parametrize("pace", [LIVE, A_DAY])
def test_the_withdrawn_the_banned_and_the_absent_forfeit_and_are_not_rated(db, tournaments, clock, pace):
    number = started(db, clock, NAMES[:4], pace)
    tournaments.withdraw(number, "cy")
    Bans(db).add("di", Ban())
    keep_time(db, was_down=False)
    while games := in_play(db, number):
        for match in games:
            assert set(match.names) == {"ann", "bob"}
            if match.names[0] == "bob":
                move(db, match.id)
        clock[0] += pace
        keep_time(db, was_down=False)
    ranked, _ = tournaments.results(number)
    assert [(each.name, each.won) for each in ranked[:2]] == [("bob", 6), ("ann", 4)]
    assert tournaments.get(number).state == "over"
    assert Ratings(db).ladder("dots") == []


def test_who_may_enter_and_the_limits(db, tournaments, clock, monkeypatch):
    Members(db).ensure("guest-1", "guest")
    Members(db).ensure("robby", "bot")
    plain, with_bots, _ = (
        tournaments.open("ann", "Cup", RATED, clock[0] + 60, each) for each in (False, True, False)
    )
    for name in ("guest-1", "robby"):
        with pytest.raises(Conflict, match="not for"):
            tournaments.join(plain, name)
    tournaments.join(with_bots, "robby")
    with pytest.raises(OverLimit, match="you have 3"):
        tournaments.open("ann", "Cup", RATED, 0)
    monkeypatch.setattr(limits, "MOST_UNFINISHED", 3)
    monkeypatch.setattr(limits, "MOST_ENTRANTS", 2)
    with pytest.raises(OverLimit, match="the hall has"):
        tournaments.open("bob", "Cup", RATED, 0)
    with pytest.raises(OverLimit, match="full"):
        tournaments.join(with_bots, "bob")
    clock[0] += 60
    keep_time(db, was_down=False)
    assert tournaments.get(plain).state == "void"  # with one entrant
    with pytest.raises(Conflict, match="no more entries"):
        tournaments.join(with_bots, "cy")
    with pytest.raises(Conflict, match="only the operator"):
        tournaments.cancel(with_bots, only_if_open=True)
    tournaments.cancel(with_bots)
    assert {match.reason for match in tournaments.matches(with_bots)} == {"cancelled"}
