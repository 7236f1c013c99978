from collections import Counter
from itertools import permutations

import pytest

from parlour.core.ratings import Rating, after_game
from parlour.core.round_robin import Outcome, cross_table, pairings, standings


@pytest.mark.parametrize("count", range(12))
def test_each_pair_plays_both_seats_and_nobody_twice_in_a_round(count):
    games = pairings(range(count))
    assert sorted((game.first, game.second) for game in games) == list(permutations(range(count), 2))
    assert set(Counter((game.round, each) for game in games for each in game[1:]).values()) <= {1}
    assert max((game.round for game in games), default=0) <= 2 * count


def test_level_points_are_settled_by_the_games_between_them():
    outcomes = [Outcome(("a", "b"), 1), Outcome(("a", "c"), 0, is_forfeit=True), Outcome(("c", "d"), None)]
    ranked = standings("abcd", outcomes)
    assert [(each.rank, each.name, each.forfeits) for each in ranked] == [
        (1, "b", 0),
        (2, "a", 0),
        (3, "c", 1),
        (3, "d", 0),
    ]
    assert cross_table("", ranked, outcomes).rows[1] == [2, "a", "1", "0", "x", "1", "."]
    assert standings("abcd", outcomes, withdrawn="b")[-1].name == "b"


def test_a_win_raises_a_rating_and_a_draw_brings_two_together():
    loser, winner = after_game(Rating(), Rating(), winner=1)
    assert loser.mu < Rating().mu < winner.mu
    assert winner.sigma < Rating().sigma
    higher, lower = after_game(winner, loser, winner=None)
    assert loser.mu < lower.mu < higher.mu < winner.mu
