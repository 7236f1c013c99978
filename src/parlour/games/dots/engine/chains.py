"""Plain reckoning with lists of chains, where speed does not matter. `Stack` makes the same moves quickly."""

from parlour.games.dots.engine.board import FIRST_JUNCTION, LONG, LOOP, Chain


def after(chains: list[Chain], opened: Chain) -> tuple[int, list[Chain]]:
    """The boxes that opening a chain gives away, and the chains that are left once they are taken."""
    rest = [chain for chain in chains if chain is not opened]
    boxes = opened.boxes
    for junction in {opened.start, opened.end}:
        if junction < FIRST_JUNCTION:
            continue
        touching = [chain for chain in rest if chain.start == junction or chain.end == junction]
        far_ends = [end for chain in touching for end in (chain.start, chain.end) if end != junction]
        arms = 2 * len(touching) - len(far_ends)  # a chain that comes back to the junction is two arms
        if arms == 1:  # a loop on a stem goes with its stem
            stem, rest = after(rest, touching[0])
            boxes += 1 + stem
        elif arms == 2:  # the junction is now a box like any other, in one chain
            start, end = far_ends or (LOOP, LOOP)
            rest = [chain for chain in rest if chain.start != junction and chain.end != junction]
            rest.append(Chain(start, end, 1 + sum(chain.boxes for chain in touching), touching[0].line))
    return boxes, rest


def expense(chain: Chain) -> int:
    """The usual order in which to open chains: the short, then those where control gains the least."""
    if chain.boxes < LONG:
        return chain.boxes
    return LONG + chain.boxes - chain.spare()


def count_boxes(chains: list[Chain]) -> int:
    junctions = {end for chain in chains for end in (chain.start, chain.end) if end >= FIRST_JUNCTION}
    return len(junctions) + sum(chain.boxes for chain in chains)


def tangle(chains: list[Chain]) -> int:
    """The chains that meet others. Each nearly doubles the work of a search, and the rest add little."""
    return sum(1 for chain in chains if chain.start >= FIRST_JUNCTION or chain.end >= FIRST_JUNCTION)


def greedy_margin(chains: list[Chain]) -> int:
    """The mover's margin if both sides always open the least expensive chain."""
    openings = []
    while chains:
        chain = min(chains, key=expense)
        boxes, chains = after(chains, chain)
        openings.append((boxes, chain.spare()))
    margin = 0  # of whoever must open the next chain, worked out from the last one backwards
    for boxes, spare in reversed(openings):
        taken = boxes + margin
        declined = boxes - 2 * spare - margin
        margin = -taken if boxes < LONG else -max(taken, declined)
    return margin
