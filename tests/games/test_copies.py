from copy import copy, deepcopy

import pytest

from parlour.core.match import Match
from parlour.games import find_game
from tests.play import finished


@pytest.mark.parametrize("name", ["dots", "robots", "worm"])
@pytest.mark.parametrize("seed", "123456")
def test_a_copy_of_the_rules_plays_on_alike_and_apart(name, seed):
    whole = finished(name, seed)
    moves = [move for move in whole.moves[:60] if move.text != "quit"]
    rules = Match(find_game(name).rules, whole.setup).rules
    copies, views = [], []
    for move in moves:
        copies.append(copy(rules))
        rules.play(move.player, move.text)
        views.append(deepcopy(rules.view("ann")))
    for start, twin in enumerate(copies):
        for move, view in zip(moves[start:], views[start:], strict=True):
            twin.play(move.player, move.text)
            assert twin.view("ann") == view
    assert rules.view("ann") == views[-1]
