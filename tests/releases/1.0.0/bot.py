"""A bot for every game that uses all that release 1.0.0 made public. It writes a view to a file."""

import json
from itertools import count

from parlour.api import DotsView, HangmanView, Rng, RobotsView, WormView

FIELDS = {
    RobotsView: "rows cols player robots heaps level score worth charges allowance last crashes eaten",
    WormView: "rows cols classic body occupied heading growth food number score level to_eat turns tricks "
    "steps waiting paused locked auto ending",
    DotsView: "rows cols drawn boxes seat turn again scores players last_turns",
    HangmanView: "mode mask answer hits misses free energy chain streak victories score best_word maximum "
    "earned awards fresh last solved hanged",
}
move_numbers = count(1)


def plain(value):
    return sorted(value) if isinstance(value, set | frozenset) else list(value)


def show(view, rng, **answers):
    [names] = (names for kind, names in FIELDS.items() if isinstance(view, kind))
    fields = {name: getattr(view, name) for name in names.split()}
    with open("view.json", "w") as file:
        json.dump({**fields, **answers, "chance": rng.below(1000)}, file, default=plain)


def robots(view: RobotsView, rng: Rng) -> str:
    safe = view.safe_moves()
    if next(move_numbers) == 3:
        answers = [view.target("h"), view.is_safe("h"), safe, view.teleport_is_free()]
        show(view, rng, answers=answers)
    return rng.choice(safe or ["t"]) if view.robots else "next"


def worm(view: WormView, rng: Rng) -> str:
    if next(move_numbers) == 2:
        show(view, rng, answers=[view.target("l")])
    return "l"


def dots(view: DotsView, rng: Rng) -> str:
    if next(move_numbers) == 1:  # before the computer, whose choices may change, has moved
        answers = [view.open_lines(), view.beside(("h", 1, 0)), view.sides_drawn((0, 0)), len(view.initials)]
        show(view, rng, answers=answers)
    return "{} {} {}".format(*rng.choice(view.open_lines()))


def hangman(view: HangmanView, rng: Rng) -> str:
    if next(move_numbers) == 4:
        show(view, rng)
    if view.solved:
        return "next"
    return next(letter for letter in "aqlrwsu" if letter not in (*view.hits, *view.misses))
