"""The margin of a position by trying everything, with none of the engine's ideas."""

from functools import cache, lru_cache

from parlour.games.dots.rules import all_lines, beside, sides


def brute_margin(view, seat):
    """The final margin of a seat over the whole board."""
    lines = all_lines(view.rows, view.cols)
    to_come = _search(view.rows, view.cols)(sum(1 << lines.index(line) for line in view.open_lines()))
    lead = view.scores[seat] - view.scores[1 - seat]
    return lead + to_come if seat == view.turn else lead - to_come


@lru_cache(maxsize=1)
def _search(rows, cols):
    """The mover's margin over the open boxes, as a function of the open lines, a bit each."""
    bits = {line: 1 << number for number, line in enumerate(all_lines(rows, cols))}
    boxes = {
        bits[line]: [sum(map(bits.get, sides(box))) for box in beside(line, rows, cols)] for line in bits
    }

    @cache
    def margin(left):
        results = []
        for bit, masks in boxes.items():
            if left & bit:
                closed = [left & mask for mask in masks].count(bit)
                results.append(closed + margin(left ^ bit) if closed else -margin(left ^ bit))
        return max(results, default=0)

    return margin
