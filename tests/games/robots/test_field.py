from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.robots.field import Field
from parlour.games.robots.rules import NEXT, TELEPORT, ZAP, Robots


@settings(derandomize=True, max_examples=150, deadline=None)
@given(rows=st.integers(5, 21), cols=st.integers(5, 30), seed=st.text(max_size=4))
def test_bitboards_agree_with_the_rules(rows, cols, seed):
    game = Robots(Setup("robots", 1, seed, ("ann",), {"rows": rows, "cols": cols}))
    field, rng = Field(rows, cols), Rng(seed)
    for _ in range(60):
        view = game.view("ann")
        if view.eaten:
            break
        player, robots, heaps = field.position(view)
        steps = dict(field.safe_steps(player, robots, heaps))
        assert list(steps) == view.safe_moves()
        move = rng.choice(list(steps) or [ZAP if view.charges else TELEPORT]) if robots else NEXT
        game.play("ann", move)
        if move in steps or move == ZAP:
            zapped = robots & field.around(player) if move == ZAP else 0
            player += steps.get(move, 0)
            expected = player, *field.chase(player, robots ^ zapped, heaps | zapped)
            assert field.position(game.view("ann")) == expected
