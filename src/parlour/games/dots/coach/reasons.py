"""Why one line is better than another.

A sentence is said only if it has been checked on the position, and if it is true of one of the two lines and
false of the other. Where none is, nothing is said. Each kind has its check by brute force in the tests.
"""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.text import plural
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Comparison, Option
from parlour.games.dots.rules import DotsView, Line

YOU = "you"
_PRICES = {2: "two", 4: "four"}  # of keeping control, in a chain and in a loop


class Names(NamedTuple):
    """What a sentence calls the two players, and the two lines."""

    mover: str
    opponent: str
    worse: str = "this line"
    better: str = "a better one"


class _Fight(NamedTuple):
    """How the fight for control comes out."""

    opener: int  # the seat that is left with nothing to do but open a long chain or a loop
    long_chains: int  # that are opened from then on, not counting loops


def fate(margin: int) -> str:
    if margin == 0:
        return "draws"
    return f"wins by {margin}" if margin > 0 else f"loses by {-margin}"


def boxes(count: int) -> str:
    return plural(count, "box", "boxes")


def prospects(chance: float, names: Sequence[str]) -> str:
    """Say who an estimate of the first seat's chance favours. It never sounds certain."""
    percent = min(round(20 * max(chance, 1 - chance)) * 5, 95)
    return "about even" if percent == 50 else f"{percent}% for {names[chance < 0.5]}"


def margins(comparison: Comparison, names: Names) -> str:
    """The sentence that can always be said."""
    worse, better = fate(comparison.worse.margin), fate(comparison.better.margin)
    return f"With best play {names.worse} {worse}, and {names.better} {better}."


def reason(comparison: Comparison, names: Names) -> str:
    """Say what tells the better line from the worse, or return "" if nothing simple does."""
    if facts.on_offer(comparison.view):
        return _price_of_control(comparison, names) or _boxes_left(comparison, names)
    return _way_of_opening(comparison, names) or _gifts(comparison, names) or _control(comparison, names)


def hint(view: DotsView, line: Line) -> str:
    """Say what sets a good line apart from all others, if anything does that can be seen without a proof."""
    lines = view.open_lines()
    if facts.takes(view, line):
        return "It is the only one that takes a box." if facts.obvious(view) == [line] else ""
    if facts.is_handout(view, line):
        return f"It leaves the last {boxes(facts.on_offer(view))}, so your opponent must move after them."
    if facts.on_offer(view):
        return ""
    gift = facts.gift(view, line)
    if not gift:
        return "It is the only safe one." if facts.obvious(view) == [line] else ""
    if facts.splits_a_pair(view, line):
        return "It gives away two boxes from the middle, so that they cannot be handed back."
    if len(gift) != 2 and {facts.gift(view, each) for each in facts.obvious(view)} == {gift}:
        return f"No line is safe, and it opens the smallest chain, of {boxes(len(gift))}."
    if any(facts.is_safe(view, each) for each in lines):
        return f"It is a sacrifice of {boxes(len(gift))}."
    return ""


def capitalised(name: str) -> str:
    """A name at the start of a sentence. A line's own name, such as `h 0 2`, stays as it is."""
    return name if name[:2] in ("h ", "v ") else name[:1].upper() + name[1:]


# With boxes on offer.


def _price_of_control(comparison: Comparison, names: Names) -> str:
    view, worse, better, rest = comparison
    offered = facts.on_offer(view)
    taking_all = facts.lead(view, view.turn) + offered + rest
    the_rest = f"whoever moves first in the rest of the board {fate(rest)} there"
    if facts.takes(view, worse.line) and worse.margin == taking_all:
        for price, in_words in _PRICES.items():
            if better.margin == facts.lead(view, view.turn) + offered - 2 * price - rest:
                choice = f"{capitalised(names.better)} keeps it, and {names.worse} gives it up."
                return f"Control is worth its price of {in_words} boxes: {the_rest}. {choice}"
    has_a_rest = len(view.boxes) + offered < view.rows * view.cols
    pays = has_a_rest and offered in _PRICES and facts.is_handout(view, worse.line)
    if pays and facts.takes(view, better.line) and better.margin == taking_all:
        choice = f"{capitalised(names.worse)} pays for it, and {names.better} takes."
        return f"Control is not worth its price of {_PRICES[offered]} boxes: {the_rest}. {choice}"
    return ""


def _boxes_left(comparison: Comparison, names: Names) -> str:
    view, worse, better, _ = comparison
    if facts.takes(view, worse.line):
        return ""
    left = facts.on_offer(facts.after(view, worse.line))
    leaves = f"{capitalised(names.worse)} leaves {boxes(left)} to {names.opponent}"
    if facts.takes(view, better.line):
        return f"{leaves}, and {names.better} takes a box first."
    fewer = facts.on_offer(facts.after(view, better.line))
    return f"{leaves}, and {names.better} only {fewer}." if fewer < left else ""


# With none on offer.


def _way_of_opening(comparison: Comparison, names: Names) -> str:
    view, worse, better, _ = comparison
    if facts.splits_a_pair(view, better.line) and facts.gift(view, worse.line) == set(
        view.beside(better.line)
    ):
        return (
            f"{capitalised(names.worse)} opens a chain of two at its end, so it can be handed back. "
            f"{capitalised(names.better)} opens it in the middle."
        )
    opens_a_chain = facts.opens_long(view, worse.line) and not facts.opens_a_loop(view, worse.line)
    if opens_a_chain and facts.opens_a_loop(view, better.line) and _is_declined(view, worse):
        return (
            f"{capitalised(names.worse)} opens a chain, where {names.opponent} can keep control for two "
            f"boxes. {capitalised(names.better)} opens a loop, where that costs four."
        )
    return ""


def _gifts(comparison: Comparison, names: Names) -> str:
    view = comparison.view
    worse, better = (len(facts.gift(view, option.line)) for option in (comparison.worse, comparison.better))
    if worse > better:
        fewer = f"only {better}" if better else "none"
        return f"{capitalised(names.worse)} gives away {boxes(worse)}, and {names.better} {fewer}."
    if better and not worse:
        sacrifice = f"{capitalised(names.worse)} is safe, but {names.better} sacrifices {boxes(better)}."
        return f"{sacrifice} {_control(comparison, names)}".strip()
    return ""


def _control(comparison: Comparison, names: Names) -> str:
    view = comparison.view
    # Control is the cause only if it is forced: lost after the worse line, and won after the better.
    if comparison.worse.wins_control is not False or not comparison.better.wins_control:
        return ""
    worse, better = _fight(view, comparison.worse), _fight(view, comparison.better)
    if worse is None or better is None or worse.opener != view.turn or better.opener == view.turn:
        return ""
    wanted = facts.wants_odd_count(view)
    # A line that closes two boxes on the way turns the rule round, and then the count is not the cause.
    follows_the_rule = better.long_chains % 2 == wanted != worse.long_chains % 2
    if follows_the_rule and worse.long_chains and better.long_chains:
        return (
            f"An {'odd' if wanted else 'even'} number of long chains favours {names.mover}. The play that "
            f"follows {names.worse} has {worse.long_chains}, and {names.mover} must open first. "
            f"After {names.better} it has {better.long_chains}, and {names.opponent} must."
        )
    return (
        f"In the play that follows {names.worse}, {names.mover} must open the first long chain or loop. "
        f"After {names.better}, {names.opponent} must."
    )


def _fight(view: DotsView, option: Option) -> _Fight | None:
    """None if nothing long is opened, or if the first is opened by choice."""
    lines = option.line, *option.sequel
    moves = zip(facts.positions(view, lines), lines, strict=False)
    openings = [(position, line) for position, line in moves if facts.opens_long(position, line)]
    if not openings:
        return None
    first = openings[0][0]
    if any(len(facts.gift(first, line)) < facts.LONG for line in first.open_lines()):
        return None
    return _Fight(first.turn, sum(not facts.opens_a_loop(*opening) for opening in openings))


def _is_declined(view: DotsView, option: Option) -> bool:
    """Whether the answer to a line is to take some of its gift and to leave the last boxes."""
    position = facts.after(view, option.line)
    for line in option.sequel:
        if not facts.takes(position, line):
            return facts.is_handout(position, line)
        position = facts.after(position, line)
    return False
