"""What follows a mistake, as slides: best play to the end, with the chains counted."""

from collections.abc import Iterator

from parlour.core.screen import Remarks
from parlour.core.slideshow import Slide
from parlour.games.dots.coach import facts, reasons
from parlour.games.dots.coach.judge import Comparison, Option
from parlour.games.dots.coach.reasons import YOU, Names, boxes, capitalised
from parlour.games.dots.rules import DotsView, Line, move_for


def refutation(comparison: Comparison, names: Names, shows_the_best: bool = False) -> list[Slide]:
    """The first slide has the mistake and its reason. The best line, which gives the answer away, is last."""
    view, worse, better, _ = comparison
    by_seat = (names.mover, names.opponent) if view.turn == 0 else (names.opponent, names.mover)
    why = reasons.reason(comparison, names) or reasons.margins(comparison, names)
    slides = [
        _slide(view, (why, "Step on to see the best play that follows."), {move_for(worse.line): "played"})
    ]
    slides += _played_out(view, worse, by_seat)
    if shows_the_best:
        instead = f"Now the same position again, with the best line (+), which {reasons.fate(better.margin)}."
        slides.append(_slide(view, (instead,), {move_for(better.line): "better"}))
        slides += _played_out(view, better, by_seat)
    return slides


def _played_out(view: DotsView, option: Option, by_seat: tuple[str, str]) -> Iterator[Slide]:
    """A slide for each line, but boxes that are taken in a row share one."""
    lines = option.line, *option.sequel
    positions = facts.positions(view, lines)
    opened = taken = 0
    for number, line in enumerate(lines):
        before, after = positions[number], positions[number + 1]
        taken += len(after.boxes) - len(before.boxes)
        if taken and any(facts.takes(after, following) for following in lines[number + 1 : number + 2]):
            continue
        opened += facts.opens_long(before, line) and not facts.opens_a_loop(before, line)
        name = by_seat[before.turn]
        deed = f"{_verb('take', name)} {boxes(taken)}" if taken else _deed(before, line, name)
        yield _slide(
            after, (f"{capitalised(name)} {deed}.", _result(after, by_seat) or _count(after, opened)), {}
        )
        taken = 0


def _slide(view: DotsView, talk: tuple[str, ...], marks: dict[str, str]) -> Slide:
    return Slide(view._replace(seat=None), Remarks(caption="Why", talk=talk, marks=marks, teaching=True))


def _deed(view: DotsView, line: Line, name: str) -> str:
    """Say what a line does that takes no box."""
    left = facts.on_offer(facts.after(view, line))
    if facts.is_handout(view, line):
        return f"{_verb('leave', name)} the last {boxes(left)}, to keep control"
    if facts.on_offer(view):
        return f"{_verb('leave', name)} {boxes(left)} on offer"
    if facts.opens_long(view, line):
        kind = "loop" if facts.opens_a_loop(view, line) else "long chain"
        return f"{_verb('open', name)} a {kind} of {boxes(left)}"
    return f"{_verb('give', name)} away {boxes(left)}" if left else f"{_verb('draw', name)} a safe line"


def _count(view: DotsView, opened: int) -> str:
    unopened = [
        chain for chain in facts.chains(view) if all(view.sides_drawn(box) == 2 for box in chain.boxes)
    ]
    long_chains = sum(len(chain.boxes) >= facts.LONG and not chain.loop for chain in unopened)
    count = f"Long chains: {opened} opened, {long_chains} waiting."
    loops = sum(chain.loop for chain in unopened)
    return f"{count} Loops: {loops} waiting." if loops else count


def _result(view: DotsView, by_seat: tuple[str, str]) -> str:
    if not facts.is_over(view):
        return ""
    fewest, most = sorted(view.scores)
    if fewest == most:
        return f"It is a draw, with {most} each."
    winner = by_seat[view.scores.index(most)]
    return f"{capitalised(winner)} {_verb('win', winner)}, {most} to {fewest}."


def _verb(verb: str, subject: str) -> str:
    return verb if subject == YOU else f"{verb}s"
