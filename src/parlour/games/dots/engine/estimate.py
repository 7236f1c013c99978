"""What a position is worth if both sides always give away as little as they can."""

from parlour.games.dots.engine.board import FIRST_JUNCTION, LOOP, Chain


def after(chains: list[Chain], opened: Chain) -> tuple[int, list[Chain]]:
    """The boxes that opening a chain gives away, and the chains that are left once they are taken."""
    rest = [chain for chain in chains if chain is not opened]
    boxes = opened.boxes
    for junction in {opened.start, opened.end}:
        if junction < FIRST_JUNCTION:
            continue
        arms = [chain for chain in rest if junction in chain[:2]]
        far = [end for chain in arms for end in chain[:2] if end != junction]
        if len(arms) == 1 and far:  # a loop on a stem goes with its stem
            stem, rest = after(rest, arms[0])
            boxes += 1 + stem
        elif arms and 2 * len(arms) - len(far) == 2:
            start, end = far or (LOOP, LOOP)
            rest = [chain for chain in rest if junction not in chain[:2]]
            rest.append(Chain(start, end, 1 + sum(arm.boxes for arm in arms), arms[0].line))
    return boxes, rest


def expense(chain: Chain) -> int:
    """The usual order in which to open chains: the short, then those where control gains the least."""
    return chain.boxes if chain.boxes < 3 else 3 + chain.boxes - chain.spare()


def estimate(chains: list[Chain]) -> int:
    """The mover's margin."""
    given = []
    while chains:
        chain = min(chains, key=expense)
        boxes, chains = after(chains, chain)
        given.append((boxes, chain.spare()))
    value = 0
    for boxes, declined in reversed(given):
        value = -(boxes + value if boxes < 3 else max(boxes + value, boxes - 2 * declined - value))
    return value
