"""What a session offers, refuses and asks."""

import pytest

from parlour.core.controllers import Here, Remote
from parlour.core.match import HINT, Match
from parlour.core.session import Saving
from parlour.games.dots.rules import Dots
from tests.core.test_session import Oracle, Wire, session_of
from tests.games.robots.fields import field
from tests.play import new_match


def between_people():
    match = new_match("dots")
    return Match(Dots, match.setup._replace(players=("ann", "bob")))


@pytest.mark.parametrize(("answer", "lines"), [("confirm", {("h", 1, 1)}), ("back", set())])
def test_a_move_that_draws_a_warning_waits_for_its_answer(answer, lines):
    session = session_of(new_match("dots"), warning=lambda move: f"Not {move}!")
    session.act("draw h 1 1", 0)
    assert (session.board().question.text, session.board().view.drawn) == ("Not h 1 1!", set())
    session.act(answer, 0)
    assert session.board().view.drawn == lines


def test_between_two_people_there_is_no_hint():
    session = session_of(between_people(), others={"bob": Here()}, adviser=Oracle("h 0 0"))
    session.act("hint", 0)
    assert ("no hints" in session.board().remarks.note, session.match.moves) == (True, [])


def test_a_hint_of_the_only_move_costs_nothing():
    session = session_of(field("I"), adviser=Oracle("next"))
    session.act("hint", 0)
    assert session.board().remarks.note
    assert (session.board().question, HINT in [move.text for move in session.match.moves]) == (None, False)


def test_the_help_names_saving_and_talk_only_where_they_work():
    def offered(session):
        session.act("help", 0)
        lines = [does for _, does in session.page().keys]
        return [word for word in ("save", "talk") if any(line.startswith(word) for line in lines)]

    assert offered(session_of(new_match("dots"), saving=Saving(write=str))) == ["save"]
    assert offered(session_of(between_people(), others={"bob": Remote(Wire())})) == ["talk"]


def test_waking_with_no_action_leaves_the_help_and_a_note_as_they_are():
    session = session_of(new_match("dots"))
    session.tell("Welcome")
    session.act("", 0)
    assert session.board().remarks.note == "Welcome"
    session.act("help", 0)
    session.act("", 0)
    assert session.page().title == "Dots"
