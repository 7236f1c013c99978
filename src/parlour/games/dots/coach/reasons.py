"""Why a move is good or bad, in a sentence that is made of the position's own facts."""

from typing import NamedTuple

from parlour.core.text import plural
from parlour.games.dots.coach import facts
from parlour.games.dots.rules import DotsView, Line

_NUMBERS = {2: "two", 4: "four"}


class Mover(NamedTuple):
    """What a sentence calls the player whose move it explains."""

    subject: str  # at the start of a sentence
    name: str  # within a sentence


YOU = Mover("You", "you")


class Outlook(NamedTuple):
    """How the fight for the long chains comes out with best play."""

    long_chains: int
    opener: int  # the seat that must open the first long chain or loop


def why_good(view: DotsView, line: Line) -> str:
    if facts.takes(view, line):
        return "it takes a box"
    if offered := facts.on_offer(view):
        last = _NUMBERS.get(offered, offered)
        return f"it leaves the last {last} boxes, so your opponent must open what is next"
    safe = [each for each in view.open_lines() if facts.is_safe(view, each)]
    if line in safe:
        return "it is the last safe line" if len(safe) == 1 else "it gives no box a third side"
    gift = facts.given(view, line)
    if safe:
        return f"it sacrifices {_boxes(gift)}, to decide who must open the long chains"
    if gift == 2 and not _can_be_declined(view, line):
        return "it gives two boxes from the middle, so that they cannot be handed back"
    if _opens_a_loop(view, line):
        return "it opens a loop, where keeping control costs your opponent four boxes"
    if line in facts.obvious(view):
        return f"no safe line is left, and it gives away the least: {_boxes(gift)}"
    return f"no safe line is left, and giving {_boxes(gift)} here costs the least in the end"


def why_bad(view: DotsView, played: Line, better: Line, mover: Mover, outlook: Outlook | None = None) -> str:
    """Say why the line played is worse than `better`. Any `outlook` is the one after the line played."""
    who = mover.subject
    if facts.on_offer(view):
        return _about_boxes_on_offer(view, played, better, who)
    gift, better_gift = facts.given(view, played), facts.given(view, better)
    if gift and not better_gift:
        return f"{who} drew a third side and gave away {_boxes(gift)}, while there was a safe line."
    if better_gift and not gift:
        needed = f"{who} played safe, but a sacrifice of {_boxes(better_gift)} was needed."
        return f"{needed} {_fight(view, outlook, mover.name)}".strip()
    if not gift:
        return _fight(view, outlook, mover.name) or f"{who} played a safe line, but the wrong one."
    if gift == 2 and _can_be_declined(view, played) and not _can_be_declined(view, better):
        return (
            f"{who} opened a chain of two at its end, where it can be handed back. In the middle it cannot."
        )
    if _opens_a_loop(view, better) and not _opens_a_loop(view, played):
        return f"{who} opened a chain, where keeping control costs two boxes. In the loop it would cost four."
    if gift > better_gift:
        return f"{who} gave away {_boxes(gift)}, where {_boxes(better_gift)} would have done."
    wrong = f"{who} gave away the wrong {'box' if gift == 1 else 'boxes'}."
    return f"{wrong} {_fight(view, outlook, mover.name)}".strip()


def _about_boxes_on_offer(view: DotsView, played: Line, better: Line, who: str) -> str:
    offered = facts.on_offer(view)
    if facts.takes(view, played) and not facts.takes(view, better):
        last = _NUMBERS.get(offered, offered)
        return f"{who} took from the last {last} boxes, and so had to move next. Leaving them keeps control."
    if facts.takes(view, played):
        return f"{who} took the boxes in the wrong order, and lost the choice of leaving the last ones."
    if facts.takes(view, better):
        return f"{who} left {_boxes(offered)} there for the taking."
    return f"{who} left the last boxes, but drew a line that gives away more than those."


def _fight(view: DotsView, outlook: Outlook | None, mover: str) -> str:
    if outlook is None:
        return ""
    parity = "odd" if outlook.long_chains % 2 else "even"
    count = f"This made the number of long chains {parity} ({outlook.long_chains})"
    if outlook.opener != view.turn:
        return f"{count}. That gives {mover} control, but of too few boxes."
    return f"{count}, so {mover} must open the first."


def _can_be_declined(view: DotsView, line: Line) -> bool:
    """Whether an opened chain of two can be handed back. Opened in the middle, it is two single boxes."""
    opened = facts.after(view, line)
    return sum(opened.sides_drawn(box) == 3 for box in view.beside(line)) < 2


def _opens_a_loop(view: DotsView, line: Line) -> bool:
    chain = facts.chain_at(view, line)
    return chain is not None and chain.loop


def _boxes(count: int) -> str:
    return plural(count, "box", "boxes")
