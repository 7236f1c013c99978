"""Positions of robots, drawn as text."""

from tests.play import new_match


def set_scene(match, **changes):
    match.rules._now = match.rules._now._replace(**changes)
    return match.rules._now


def field(*rows, size=(21, 78), guard=False, **state):
    def cells(sign):
        return frozenset((y, x) for y, row in enumerate(rows) for x, char in enumerate(row) if char == sign)

    match = new_match("robots", rows=size[0], cols=size[1], guard=guard)
    [player] = cells("I")
    set_scene(match, player=player, robots=cells("="), heaps=cells("@"), **state)
    return match
