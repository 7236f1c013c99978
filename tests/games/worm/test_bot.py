import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games.worm.autopilot import routes
from parlour.games.worm.autopilot.streets import Streets
from parlour.games.worm.bot import Autopilot
from parlour.games.worm.rules import FULL, TICK
from tests.play import new_match, play_out

sides = st.sampled_from([4, 6, 8, 10])


def start(rows, cols, classic, seed):
    return new_match("worm", str(seed), rows=rows, cols=cols, classic=classic)


def fly(match, bot=None, until=lambda view: view.steps >= 100_000):
    view = match.rules.view
    play_out(match, {"ann": bot or Autopilot()}, lambda: TICK, lambda player: until(view(player)))
    return view(None)


@given(sides, sides, st.booleans(), st.integers(0, 999))
def test_the_field_is_always_filled(rows, cols, classic, seed):
    assert fly(start(rows, cols, classic, seed)).ending == FULL


@pytest.mark.parametrize("classic", [True, False])
def test_the_field_of_an_80x24_terminal_is_filled(classic):
    assert fly(start(18, 38, classic, 1)).ending == FULL


@pytest.mark.parametrize("classic", [True, False])
def test_the_field_is_filled_even_if_no_search_ever_succeeds(monkeypatch, classic):
    monkeypatch.setattr(routes, "_WORK", 0)
    assert fly(start(8, 10, classic, 1)).ending == FULL


@given(sides, sides, st.randoms(use_true_random=False))
def test_a_body_laid_by_the_rule_always_has_a_step_until_it_fills_the_field(rows, cols, random):
    streets = Streets(rows, cols)
    body = [random.randrange(rows * cols)]
    while ways := streets.allowed(body[-1], streets.bits(body)):
        body.append(random.choice(ways).to)
    assert sorted(body) == list(range(rows * cols))
    assert streets.untidy(body) == 0
    assert body[0] in [way.to for way in streets.exits(body[-1])]


def test_a_body_against_the_traffic_is_untidy():
    assert Streets(4, 4).untidy([2, 1, 0]) == 2


@pytest.mark.parametrize("classic", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_a_worm_that_a_person_has_steered_is_brought_to_safety(classic, seed):
    game = start(10, 12, classic, seed)
    # The person is the autopilot in a mirror, whose streets run the wrong way.
    mirror = {"h": "l", "l": "h", "j": "j", "k": "k"}
    autopilot = Autopilot()

    def person(view, rng):
        seen = view._replace(
            body=[(y, 11 - x) for y, x in view.body],
            occupied={(y, 11 - x) for y, x in view.body},
            food=(view.food[0], 11 - view.food[1]),
            heading=mirror.get(view.heading, ""),
        )
        return mirror[autopilot(seen, rng)]

    view = fly(game, person, until=lambda view: len(view.body) >= 25)
    assert Streets(10, 12).untidy([y * 12 + x for y, x in reversed(view.body)])
    assert fly(game).ending == FULL
