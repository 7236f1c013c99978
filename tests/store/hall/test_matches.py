"""Offers, moves, clocks and ratings in hall.db."""

import random
from contextlib import closing, suppress

import pytest

from parlour.core.errors import IllegalMove, ParlourError
from parlour.hall.moderation import Operator
from parlour.store.hall import offers
from parlour.store.hall.bans import Ban, Bans
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.guests import Guests
from parlour.store.hall.match_rows import A_DAY, LIVE, UNTIMED, Conflict, NoSuchMatch, OverLimit, select
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members
from parlour.store.hall.offers import Offers
from parlour.store.hall.ratings import Ratings
from parlour.store.hall.talk import MOST_LINES, Talk
from parlour.store.hall.timekeeping import file_results, forget_old_matches, keep_time
from parlour.store.scores.store import Scores
from tests.killing import left_by_each_death
from tests.store.hall.club import CASUAL, RATED, beat, begin, enrol, move


@pytest.fixture
def matches(db):
    enrol(db, "ann", "bob", "cy")
    return Matches(db)


def ladder(db):
    return [(rung.name, rung.rating, rung.games) for rung in Ratings(db).ladder("dots")]


def test_a_move_is_checked_and_may_be_sent_twice(db, matches):
    number = begin(db)
    for _ in range(2):
        matches.move(number, "ann", 0, "h 0 0")
    refused = [
        (Conflict, "ann", 1, "h 0 1"),
        (Conflict, "bob", 0, "h 0 1"),
        (Conflict, "bob", -1, "h 0 0"),
        (NoSuchMatch, "cy", 1, "h 0 1"),
        *((IllegalMove, "bob", 1, text) for text in ("h 0 0", "quit", "hint", "undo", "")),
    ]
    for error, *attempt in refused:
        with pytest.raises(error):
            matches.move(number, *attempt)
    assert [each.text for each in matches.moves(number)] == ["h 0 0"]
    assert [match.id for match in matches.waiting_for("bob")] == [number]


def test_offers_that_cannot_be_made_are_refused_at_once(db, matches):
    Blocks(db).add("bob", "guest")
    Bans(db).add("cy", Ban())
    refusals = {
        "nobody in this hall is called zed": ("ann", CASUAL, "zed"),
        "nobody in this hall is called cy": ("ann", CASUAL, "cy"),
        "yourself": ("ann", CASUAL, "ann"),
        "is timed": ("ann", RATED._replace(seconds_per_move=UNTIMED), "bob"),
        "not for guests": ("guest-1", RATED, "ann"),
        "not taking your": ("guest-1", CASUAL, "bob"),
        "rows must be": ("ann", CASUAL._replace(board={"rows": 999, "cols": 2}), "bob"),
        "the pace is": ("ann", CASUAL._replace(seconds_per_move=1), "bob"),
    }
    for refusal, attempt in refusals.items():
        with pytest.raises(ParlourError, match=refusal):
            Offers(db).make(*attempt)
    assert not db.rows("SELECT * FROM matches")


def test_an_offer_goes_only_to_whom_it_is_made(db, matches):
    named, linked = Offers(db).make("ann", CASUAL, "bob"), Offers(db).make("ann", CASUAL, by_link=True)
    anyones, rated = Offers(db).make("ann", CASUAL), Offers(db).make("ann", RATED)
    Blocks(db).add("ann", "guest")
    assert [offer.id for offer in Offers(db).open_to("cy")] == [rated.id, anyones.id]
    assert Offers(db).open_to("ann") == Offers(db).open_to("guest-1") == []
    for attempt in (
        (named.id, "cy"),
        (linked.id, "cy"),
        (linked.id, "ann", linked.code),
        (anyones.id, "guest-1"),
    ):
        with pytest.raises(ParlourError):
            Offers(db).accept(*attempt)
    Offers(db).accept(linked.id, "guest-1", linked.code)
    with pytest.raises(Conflict, match="someone else"):
        Offers(db).accept(linked.id, "cy", linked.code)
    Offers(db).call_off(named.id, "ann")
    with pytest.raises(Conflict, match="withdrawn"):
        Offers(db).accept(named.id, "bob")


def test_the_limits_on_offers_and_games(db, matches, monkeypatch):
    for number in range(offers.MOST_OFFERS_FROM_ONE):
        Offers(db).make(f"guest-{number}", CASUAL, "bob")
    with pytest.raises(OverLimit, match="too many offers"):
        Offers(db).make("guest-99", CASUAL, "bob")
    made = [Offers(db).make("ann", CASUAL) for _ in range(offers.MOST_OFFERS_MADE)]
    with pytest.raises(OverLimit, match="withdraw one"):
        Offers(db).make("ann", CASUAL, "bob")
    monkeypatch.setattr(offers, "MOST_GAMES", 1)
    Offers(db).accept(made[0].id, "bob")
    with pytest.raises(OverLimit, match="ann has 1 games"):
        Offers(db).accept(made[1].id, "cy")
    monkeypatch.undo()
    monkeypatch.setattr(offers, "MOST_OFFERS_RECEIVED", offers.MOST_OFFERS_FROM_ONE)
    with pytest.raises(OverLimit, match="too many offers"):
        Offers(db).make("cy", CASUAL, "bob")
    Blocks(db).add("bob", "guest")
    Offers(db).decline_the_blocked("bob")
    assert matches.waiting_for("bob") == []


def test_guests_cannot_crowd_out_an_offer_to_anyone_and_a_banned_guests_number_harms_no_other(db, matches):
    anns = Offers(db).make("ann", CASUAL)
    for number in range(60):
        Offers(db).make(f"guest-{number}", CASUAL)
    Bans(db).add("guest-59", Ban())
    keep_time(db, was_down=False)
    listed = Offers(db).open_to("bob")
    assert (listed[0].names[0], listed[-1].id) == ("guest-59", anns.id)


def test_what_time_does_to_each_kind_of_match(db, matches, clock):
    offer = Offers(db).make("ann", CASUAL, by_link=True).id
    lost, unplayed, untimed = begin(db), begin(db), begin(db, terms=CASUAL._replace(seconds_per_move=UNTIMED))
    for number, moves in ((lost, 2), (unplayed, 1), (untimed, 2)):
        move(db, number, moves)

    def after(seconds):
        clock[0] += seconds
        keep_time(db, was_down=False)
        return [matches.get(number).reason for number in (offer, lost, unplayed, untimed)]

    assert after(A_DAY - 1) == ["", "", "", ""]
    assert after(1) == ["", "timed out", "no move", ""]
    assert matches.get(lost).winner == 1
    assert after(6 * A_DAY)[0] == "lapsed"
    assert after(83 * A_DAY - 1)[3] == ""
    assert after(1)[3] == "abandoned"
    forget_old_matches(db)
    assert db.column("SELECT id FROM matches ORDER BY id") == [lost, untimed]


def test_time_while_the_hall_is_down_does_not_count(db, matches, clock):
    number = begin(db, terms=CASUAL._replace(seconds_per_move=LIVE))
    clock[0] += 100
    assert keep_time(db, was_down=False) <= 5
    clock[0] += 30 * A_DAY
    keep_time(db, was_down=True)
    assert matches.get(number).deadline == clock[0] + LIVE - 100


def test_a_takeback_needs_the_opponent_and_an_unrated_game(db, matches):
    number, rated = begin(db), begin(db, terms=RATED)
    move(db, number, 3)
    move(db, rated, 2)
    with pytest.raises(Conflict, match="no takebacks"):
        matches.ask_takeback(rated, "ann")
    matches.ask_takeback(number, "bob")
    with pytest.raises(Conflict):
        matches.answer_takeback(number, "bob", agrees=True)
    shown = matches.replay(matches.get(number))
    matches.answer_takeback(number, "ann", agrees=True)
    assert (len(matches.replay(matches.get(number), shown).moves), matches.get(number).turn) == (1, 1)
    matches.ask_takeback(number, "ann")
    assert move(db, number).takeback is None  # a move refuses it


def test_two_who_both_offer_a_rematch_get_one_with_the_seats_exchanged(db, matches):
    number = beat(db, "ann", "bob")
    first, second = Offers(db).rematch(number, "ann"), Offers(db).rematch(number, "bob")
    assert (first.id, first.state) == (second.id, "offered")
    assert (second.names, second.state, second.terms) == (("bob", "ann"), "playing", RATED)


def test_talk_is_tidied_bounded_blocked_and_not_left_to_a_names_next_holder(db, matches):
    match = matches.get(beat(db, "ann", "bob"))
    matches.mark_seen(match, 1)
    for _ in range(MOST_LINES + 1):
        Talk(db).say(match.id, "ann", f"hi{' ' * 73}Operator: no")
    assert Talk(db).heard_by(match, "bob") == [(0, "hi Operator: no")] * MOST_LINES
    assert matches.current("bob")
    assert Talk(db).heard_by(match, "cy") == []
    with pytest.raises(NoSuchMatch):
        Talk(db).say(match.id, "cy", "me too")
    Blocks(db).add("bob", "ann")
    assert Talk(db).heard_by(match, "bob") == []
    Members(db).release("ann")
    assert Talk(db).heard_by(match, "ann") == []
    with pytest.raises(ParlourError, match="nobody holds"):
        Talk(db).say(match.id, "bob", "my phone is")


def test_a_guests_seats_follow_them_to_a_name_or_by_their_link(db, matches):
    played, against_self = begin(db, "guest-1", "bob"), begin(db, "guest-1", "ann")
    link = Offers(db).make("guest-1", CASUAL, by_link=True)
    move(db, played, 2)
    key = matches.get(played).seat_key(0)
    with pytest.raises(Conflict, match="other seat"):
        Offers(db).take_seat(played, key, "bob")
    with pytest.raises(NoSuchMatch):
        Offers(db).take_seat(played, matches.get(played).seat_key(1), "cy")  # a name's seat has no link
    Guests(db).begin_merge("guest-1", "ann")
    Guests(db).forget("guest-1")
    assert matches.replay(matches.get(played)).setup.players == ("ann", "bob")
    assert matches.get(against_self).state == "void"
    Offers(db).accept(link.id, "cy", link.code)
    assert matches.get(link.id).names == ("ann", "cy")
    with pytest.raises(NoSuchMatch):
        Offers(db).take_seat(played, key, "cy")


def test_a_forgotten_guests_number_brings_nothing_of_theirs(db, matches):
    number = begin(db, "guest-1", "bob")
    Offers(db).make("bob", CASUAL, "guest-1")
    Guests(db).forget("guest-1")
    Members(db).ensure("guest-1", "guest")
    assert not matches.has_any("guest-1")
    assert Offers(db).open_to("cy") == []
    Offers(db).take_seat(number, matches.get(number).seat_key(0), "guest-2")
    assert move(db, number).turn == 1


def test_striking_and_renaming_leave_ratings_and_past_games_right(db, matches, tmp_path):
    games = [("ann", "bob"), ("bob", "cy"), ("cy", "ann"), ("ann", "bob")]
    numbers = [beat(db, *pair) for pair in games]
    for _ in range(2):
        file_results(db, tmp_path, pytest.fail)
    assert [len(Scores(tmp_path).history(name)) for name in ("ann", "bob", "cy")] == [3, 3, 2]
    operator = Operator(str(tmp_path))
    operator.strike_game(Scores(tmp_path).history("cy")[-1].number)
    assert matches.get(numbers[1]).reason == "struck"
    assert len(Scores(tmp_path).history("bob")) == 2
    enrol(db, "a2", "b2", "c2")
    for winner, loser in (games[0], *games[2:]):
        beat(db, f"{winner[0]}2", f"{loser[0]}2")
    operator.rename("ann", "anna")
    ratings = {name: rest for name, *rest in ladder(db)}
    assert [ratings[name] for name in ("anna", "bob", "cy")] == [ratings[name] for name in ("a2", "b2", "c2")]
    assert matches.replay(matches.get(numbers[0])).setup.players == ("anna", "bob")
    assert matches.tally("bob", "anna") == (0, 2, 0)
    operator.strike_player("anna")
    assert {name for name, *_ in ladder(db)} == {"a2", "b2", "c2"}
    assert Scores(tmp_path).history("bob") == []


def test_a_kill_at_any_step_of_the_last_move_leaves_it_made_and_rated_once_or_not_at_all(
    db, matches, tmp_path
):
    number = begin(db, terms=RATED)
    move(db, number, 11)
    beat(db, "cy", "ann")  # which loads the library before the forks
    folder = tmp_path / "copy"

    folder.mkdir()
    db.backup(folder)

    def finish(hall):
        with closing(HallDatabase(hall)) as copy:
            move(copy, number)
            return copy.column("SELECT count(*) FROM moves WHERE match = ?", number) + copy.column(
                "SELECT count(*) FROM ratings WHERE match = ?", number
            )

    for hall in left_by_each_death(folder, finish):
        assert finish(hall) == [12, 2]


@pytest.mark.parametrize("seed", range(5))
def test_whatever_people_do_the_rows_agree_with_the_rules(db, matches, clock, seed):
    rng = random.Random(seed)
    names = ["ann", "bob", "cy", "guest-1"]
    for _ in range(600):
        name, last = rng.choice(names), db.value("SELECT max(id) FROM matches") or 1
        number = rng.randint(max(last - 3, 1), last)
        deeds = [
            (2, Offers(db).make, name, rng.choice([CASUAL, RATED]), rng.choice([*names, ""])),
            (6, Offers(db).accept, number, name),
            (1, Offers(db).call_off, number, name),
            (1, Offers(db).rematch, number, name),
            (9, move, db, number, 3, rng.choice),
            (1, matches.resign, number, name),
            (2, matches.ask_takeback, number, name),
            (3, matches.answer_takeback, number, name, True),
            (1, keep_time, db, rng.random() < 0.5),
        ]
        [(_, deed, *arguments)] = rng.choices(deeds, [weight for weight, *_ in deeds])
        with suppress(ParlourError):
            deed(*arguments)
        clock[0] += rng.randrange(3600)
    everything = select(db, "started IS NOT NULL")
    assert sum(match.state == "over" for match in everything) > 3
    for match in everything:
        played = matches.replay(match)
        assert bool(played.status().ending) == (match.state == "over")
        assert match.state != "playing" or played.rules.moves(match.labels[match.turn])
        rated = db.value("SELECT count(*) FROM ratings WHERE match = ?", match.id)
        assert rated == 2 * (match.terms.rated and match.state == "over")
