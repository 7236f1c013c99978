"""The margin of a position by trying everything, with none of the engine's ideas."""

from functools import cache

from parlour.games.dots.rules import sides


def brute_margin(view, seat):
    """The final margin of a seat over the whole board."""
    lines = view.open_lines()
    boxes = [(r, c) for r in range(view.rows) for c in range(view.cols) if (r, c) not in view.boxes]
    masks = [sum(1 << lines.index(side) for side in sides(box) if side in lines) for box in boxes]
    to_come = _search(tuple(masks))((1 << len(lines)) - 1)
    lead = view.scores[seat] - view.scores[1 - seat]
    return lead + to_come if seat == view.turn else lead - to_come


def _search(masks):
    @cache
    def margin(left):
        results = []
        for bit in (1 << n for n in range(left.bit_length()) if left >> n & 1):
            closed = sum(left & mask == bit for mask in masks)
            results.append(closed + margin(left ^ bit) if closed else -margin(left ^ bit))
        return max(results, default=0)

    return margin
