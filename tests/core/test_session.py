"""The play loop, by a made-up clock."""

import pytest

from parlour.core.controllers import Here, Machine, Remote
from parlour.core.errors import ParlourError
from parlour.core.match import HINT
from parlour.core.pages import AWAY, Help
from parlour.core.playback import Playback
from parlour.core.rules import COMPUTER
from parlour.core.session import Hooks, Saving, Session
from parlour.games import find_game
from tests.games.robots.fields import field
from tests.play import new_match, new_screen


class Oracle:
    """A thinker whose answer the test gives."""

    def __init__(self, answer=None):
        self.answer, self.pondered = answer, 0

    def move(self, match, player):
        return self.answer

    def ponder(self, match, player):
        self.pondered += 1

    def stop(self):
        pass


class Wire:
    def __init__(self, *arriving):
        self.arriving, self.sent = list(arriving), []

    def receive(self):
        message = self.arriving.pop(0) if self.arriving else None
        if isinstance(message, Exception):
            raise message
        return message

    def send(self, kind, text):
        self.sent.append((kind, text))


def session_of(match, now=0, others=(), **hooks):
    name = match.setup.game
    seats = {"ann": Here(), **dict(others)}
    return Session(find_game(name), match, new_screen(name, match.setup.options), seats, Hooks(**hooks), now)


@pytest.fixture
def worm():
    """It set off at time 0, and takes a step every 0.13 seconds."""
    session = session_of(new_match("worm", rows=40, cols=40))
    assert session.advance(0) is None
    session.act("left", 0)
    assert session.advance(0) == pytest.approx(0.13)
    return session


def steps(session):
    return session.board().view.steps


def test_a_tick_comes_when_it_is_due_and_a_late_one_does_not_slow_the_pace(worm):
    assert (worm.advance(0.129), steps(worm)) == (pytest.approx(0.13), 0)
    assert (worm.advance(0.2), steps(worm)) == (pytest.approx(0.26), 1)


def test_after_a_long_stall_there_is_no_burst(worm):
    assert (worm.advance(5), steps(worm)) == (pytest.approx(5.13), 1)


def test_keys_do_not_hurry_the_worm(worm):
    for now in (0.01, 0.02, 0.03):
        worm.act("left", now)
        assert worm.advance(now) == pytest.approx(0.13)


@pytest.mark.parametrize(("stop", "go"), [("pause", "pause"), (AWAY, "pause"), ("help", "back")])
def test_the_clock_stands_still_and_then_gives_a_whole_tick(worm, stop, go):
    worm.act(stop, 0.1)
    assert worm.advance(9) is None
    assert isinstance(worm.page(), Help) == (stop == "help")
    worm.act(go, 9)
    assert (worm.advance(9), steps(worm)) == (pytest.approx(9.13), 0)


def test_being_away_twice_does_not_unpause(worm):
    worm.act(AWAY, 0)
    worm.act(AWAY, 0)
    assert worm.board().view.paused


def test_a_continued_game_is_paused_and_its_clock_goes_on_from_its_last_move(worm):
    worm.advance(2)
    again = session_of(worm.match, now=500)
    assert again.advance(500) is None
    again.act("pause", 501)
    assert worm.match.millis == 3000


def test_the_dealer_does_not_wait():
    session = session_of(new_match("hangman"))
    assert session.advance(0) is None
    assert "_" in session.board().view.mask


def test_a_count_is_played_at_once_and_sitting_turn_by_turn():
    session = session_of(field("I" + " " * 70 + "="))
    for action in ("type 3", "down"):
        session.act(action, 0)
    assert (session.advance(0), len(session.match.moves)) == (None, 3)
    session.act("sit", 1)
    assert (session.advance(1), len(session.match.moves)) == (pytest.approx(1.07), 4)
    session.act("teleport", 1.01)
    session.advance(1.07)
    assert [move.text for move in session.match.moves[3:]] == [".", "."]


def test_a_machine_keeps_its_pace_and_ponders_in_between():
    oracle = Oracle("v 0 0")
    session = session_of(new_match("dots"), others={COMPUTER: Machine(oracle, pace=0.5, ponders=True)})
    session.advance(0)
    assert oracle.pondered
    session.act("draw", 10)
    assert (session.advance(10.4), len(session.match.moves)) == (10.5, 1)
    session.advance(10.5)
    assert session.match.moves[1] == (10500, COMPUTER, "v 0 0")


def test_a_hint_is_recorded_once_and_is_dropped_if_the_player_moves_first():
    adviser = Oracle()
    session = session_of(new_match("robots"), adviser=adviser)
    session.act("hint", 0)
    session.act("confirm", 0)
    session.advance(0)
    assert session.board().remarks.note == "Thinking..."
    session.act("teleport", 0)
    adviser.answer = "z"
    session.advance(0)
    assert session.board().remarks.note == ""
    session.act("hint", 0)
    session.advance(0)
    assert session.board().remarks.note == "Hint: z (zap)"
    assert [move.text for move in session.match.moves] == [HINT, "t"]


def test_what_follows_a_move_can_leave_a_note():
    session = session_of(new_match("robots"), after_move=lambda: "The disk is full")
    session.act("teleport", 0)
    assert session.board().remarks.note == "The disk is full"


@pytest.mark.parametrize(("action", "saved"), [("answer here", ["here"]), ("answer ", []), ("back", [])])
def test_saving_asks_for_a_name(action, saved):
    names = []
    session = session_of(new_match("dots"), saving=Saving(write=lambda name: names.append(name) or "Saved"))
    session.act("save", 0)
    assert session.board().question.prompt == "Save as:"
    session.act(action, 0)
    assert (names, session.board().question) == (saved, None)


def test_moves_and_talk_cross_a_link_each_on_their_own_turn():
    wire = Wire(("say", "too soon"))
    session = session_of(new_match("dots"), others={COMPUTER: Remote(wire)})
    for action in ("talk", "answer hello", "draw"):
        session.advance(0)
        session.act(action, 0)
    wire.arriving = [("say", "hi"), ("move", "v 0 0")]
    session.advance(0)
    assert wire.sent == [("say", "hello"), ("move", "h 0 0")]
    assert session.board().remarks.talk == ("ann: hello", f"{COMPUTER}: hi")
    assert len(session.board().view.drawn) == 2


@pytest.mark.parametrize(
    ("message", "farewell"),
    [(("move", "v 0 0"), "illegal move"), (("move", HINT), "illegal move"), (ParlourError("gone"), "gone")],
)
def test_a_link_that_fails_ends_the_game_and_says_why(message, farewell):
    session = session_of(new_match("dots"), others={COMPUTER: Remote(Wire(message))})
    session.advance(0)
    assert (session.match.quitter, farewell in session.farewell) == (COMPUTER, True)


def test_a_playback_keeps_the_game_s_time_but_shortens_long_thoughts():
    match = new_match("robots")
    for millis in (500, 60_000, 60_001):
        match.play("ann", "t", millis)
    playback = Playback(find_game("robots"), match, new_screen("robots", match.setup.options), 0)
    assert [playback.advance(now) for now in (0, 0.5, 1.5, 2)] == [0.5, 1.5, 1.53, None]
    for action in ("start", "faster"):
        playback.act(action, 10)
    assert playback.advance(10) == 10.25
    playback.act("forward", 10)
    assert playback.advance(99) is None
    assert "1/3 paused" in playback.page().remarks.caption


def question(session):
    return session.board().question and session.board().question.text


@pytest.mark.parametrize(("answer", "over"), [("confirm", True), ("back", False), ("quit", False)])
def test_once_a_move_is_made_quitting_asks(answer, over):
    session = session_of(new_match("robots"))
    for action in ("teleport", "quit"):
        session.act(action, 0)
    assert (question(session), session.over) == ("End the game?", False)
    session.act(answer, 0)
    assert (question(session), session.over, len(session.match.moves)) == (None, over, 1 + over)


def test_an_untouched_game_and_the_worm_end_at_once_but_not_in_the_daily(worm):
    untouched, daily = session_of(new_match("hangman")), session_of(new_match("worm", daily="2026-03-01"))
    daily.act("left", 0)
    for session in (untouched, worm, daily):
        session.advance(0)
        session.act("quit", 0)
    assert (untouched.over, worm.over, daily.over) == (True, True, False)
    assert (daily.advance(9), steps(daily)) == (None, 0)  # it stands still for the question


@pytest.mark.parametrize(("name", "action"), [("robots", "hint"), ("worm", "auto")])
@pytest.mark.parametrize(
    ("setup", "asks"),
    [
        ({}, "not ranked"),
        ({"daily": "2026-03-01", "unranked": "daily"}, "marked"),
        ({"unranked": "seed"}, None),
    ],
)
def test_the_first_help_asks_where_it_costs_something(name, action, setup, asks):
    session = session_of(new_match(name, **setup), adviser=Oracle())
    session.act(action, 0)
    if asks:
        assert asks in question(session)
        assert not session.match.status().assisted
        session.act("confirm", 0)
    assert session.match.status().assisted
    session.act(action, 0)
    assert not question(session)


def test_a_note_goes_when_the_other_player_moves():
    wire = Wire()
    session = session_of(new_match("dots"), others={COMPUTER: Remote(wire)})
    for action in ("draw", "talk"):
        session.act(action, 0)
    assert "own turn" in session.board().remarks.note
    wire.arriving = [("move", "v 0 0")]
    session.advance(0)
    assert session.board().remarks.note == ""


@pytest.mark.parametrize("pause", ["pause", AWAY])
def test_a_demo_can_be_paused_and_sped_up(pause):
    match, screen = new_match("robots"), new_screen("robots", {})
    demo = Session(find_game("robots"), match, screen, {"ann": Machine(Oracle("t"), pace=1)}, Hooks(), 0)
    demo.act("faster", 0)
    assert demo.advance(0) == 0.5
    demo.act(pause, 0)
    assert (demo.advance(9), match.moves, "paused" in demo.board().remarks.caption) == (None, [], True)
