"""Every sentence of the coach, in seeded games and in the lessons, against a brute force of its own."""

import random
import re
from collections import Counter

import pytest

from parlour.games.dots.coach import facts, reasons
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.lessons import LESSONS
from parlour.games.dots.coach.refutation import refutation
from tests.games.dots.coach.oracle import FORMS, NAMES, Claims, Oracle

JUDGE = Judge(4)
WORDS = reasons.Names(*NAMES)
EXERCISES = {(lesson.title, n): each for lesson in LESSONS for n, each in enumerate(lesson.exercises)}
BOARDS = (2, 3), (2, 4), (3, 3), (3, 3), (2, 5), (3, 4)
MOST_OPEN = 14


def check(oracle, view, worse, better=None, double_crosses=0):
    """Check all that is said of two lines, and return the kinds of claim that were made."""
    comparison, drawn = JUDGE.compare(view, worse, better), frozenset(view.drawn)
    for option in comparison.worse, comparison.better:
        oracle.check_best_play(drawn | {option.line}, option.sequel)
    if better is None:
        assert oracle.value(drawn, comparison.better.line) == oracle.margin(drawn)
    # The rule as the lesson teaches it.
    favoured_parity = (oracle.dots + view.turn + double_crosses) % 2
    lead = view.scores[view.turn] - view.scores[1 - view.turn]
    claims = Claims(oracle, drawn, lead, comparison.worse, comparison.better, favoured_parity)
    return claims.check(f"{reasons.margins(comparison, WORDS)} {reasons.reason(comparison, WORDS)}")


def endings(games):
    """Yield the last positions of careful games with slips, each with its oracle and its double-crosses."""
    rng = random.Random(31)
    for number in range(games):
        view, oracle, double_crosses = facts.position(*BOARDS[number % len(BOARDS)], frozenset()), None, 0
        while lines := view.open_lines():
            if len(lines) <= MOST_OPEN:
                oracle = oracle or Oracle(view.rows, view.cols, frozenset(view.drawn))
                yield oracle, view, double_crosses, rng
            before, view = (
                view,
                facts.after(view, rng.choice(lines if rng.random() < 0.1 else facts.obvious(view))),
            )
            double_crosses += len(view.boxes) - len(before.boxes) == 2


def test_every_kind_of_claim_is_true_and_tells_the_two_lines_apart():
    kinds, positions = Counter(), 0
    for oracle, view, double_crosses, rng in endings(184):
        values = {line: oracle.value(frozenset(view.drawn), line) for line in view.open_lines()}
        worse = [line for line in values if values[line] < max(values.values())]
        if worse:
            positions += 1
            tempting = next(line for line in facts.by_appeal(view) if line in worse)
            kinds.update(check(oracle, view, tempting, None, double_crosses))
        if worse and positions % 4 == 0:
            # Praise sets any line that will do against a worse one.
            other = rng.choice(worse)
            better = rng.choice([line for line in values if values[line] > values[other]])
            kinds.update(check(oracle, view, other, better, double_crosses))
    assert positions > 2000
    assert set(kinds) == set(FORMS)


def test_what_a_hint_says_is_true_of_no_line_that_is_worse():
    said = set()
    for oracle, view, _, _ in endings(40):
        drawn = frozenset(view.drawn)
        best = JUDGE.best(view)
        hint, left = reasons.hint(view, best), oracle.offered(drawn | {best})
        gifts = {line: oracle.gift(drawn, line) for line in view.open_lines()}
        if "only one that takes" in hint:
            assert [line for line in gifts if oracle.closes(drawn, line)] == [best]
        elif "only safe one" in hint:
            assert [line for line in gifts if not gifts[line]] == [best]
        elif "leaves the last" in hint:
            assert f"last {len(left)} boxes" in hint and len(left) in oracle.handouts(drawn)
            assert oracle.cheapest_handout(drawn | {best}) is None
        elif "from the middle" in hint:
            assert (len(left), oracle.cheapest_handout(drawn | {best})) == (2, None)
        elif "smallest chain" in hint:
            alike = [line for line in gifts if len(gifts[line]) <= len(left)]
            assert f"of {len(left)} box" in hint
            assert {oracle.value(drawn, line) for line in alike} == {oracle.margin(drawn)}
        elif hint:
            assert hint.startswith(f"It is a sacrifice of {len(left)} box") and not all(gifts.values())
        said.add(re.sub(r"\d+ box(es)?", "", hint))
    assert len(said) == 7  # six kinds, and silence


def test_a_refutation_s_slides_say_what_happens_on_them():
    for oracle, view, _, _ in endings(12):
        drawn = frozenset(view.drawn)
        worst = min(view.open_lines(), key=lambda line: oracle.value(drawn, line))
        if oracle.value(drawn, worst) == oracle.margin(drawn):
            continue
        first, *slides = refutation(JUDGE.compare(view, worst), WORDS)
        before, opened = first.view, 0
        for after, remarks in slides:
            deed, count = remarks.talk
            earlier, later = frozenset(before.drawn), frozenset(after.drawn)
            boxes = oracle.taken_between(earlier, later) or oracle.offered(later)
            assert deed.startswith(NAMES[before.turn != view.turn])
            assert f" {len(boxes)} box" in deed if boxes else "safe line" in deed
            assert ("takes" in deed) == bool(oracle.taken_between(earlier, later))
            assert ("a loop" in deed) == ("opens" in deed and oracle.is_loop(earlier, boxes))
            opened += "a long chain" in deed
            assert f"{opened} opened" in count or later == oracle.lines
            before = after
        lead = view.scores[view.turn] - view.scores[1 - view.turn]
        assert after.scores[view.turn] - after.scores[1 - view.turn] == lead + oracle.value(drawn, worst)


def answers(oracle, view):
    """Yield each position of the learner's turn, a line of it, and whether a lesson takes that line."""
    drawn, lead = frozenset(view.drawn), view.scores[view.seat] - view.scores[1 - view.seat]
    for line in view.open_lines():
        value = oracle.value(drawn, line)
        will_do = lead + value > 0 and (not oracle.offered(drawn) or value == oracle.margin(drawn))
        yield view, line, will_do
        if will_do and oracle.closes(drawn, line):
            yield from answers(oracle, facts.after(view, line))


TAUGHT = {
    "Third sides": "gives_more",
    "The smallest chain": "gives_more",
    "All but two": "control_is_worth",
    "Loops": "control_is_worth",
    "The two-box handout": "pair",
    "Counting long chains": "count",
    "A sacrifice": "sacrifice",
    "Giving up control": "control_is_not_worth",
    "Loops and the count": "count",
    "The early sacrifice": "sacrifice",
    "Nimstring": "margins",
}


@pytest.mark.parametrize("key", EXERCISES, ids=str)
def test_all_that_a_lesson_says_of_its_answers_is_true_and_its_own_reason_is_among_it(key):
    start, task = EXERCISES[key].position(), EXERCISES[key].task
    oracle = Oracle(start.rows, start.cols, frozenset(start.drawn))
    tried = {(frozenset(view.drawn), line): (view, will_do) for view, line, will_do in answers(oracle, start)}
    kinds = set()
    for (drawn, line), (view, will_do) in tried.items():
        crosses = len(view.boxes) - len(start.boxes) - len(drawn - start.drawn)
        wrong = [other for other in facts.by_appeal(view) if not tried[drawn, other][1]]
        if not will_do:
            kinds.update(check(oracle, view, line, None, crosses))
        elif wrong:
            kinds.update(check(oracle, view, wrong[0], line, crosses))
    assert any(will_do for _, will_do in tried.values())
    assert TAUGHT[key[0]] in kinds

    right = [line for line in start.open_lines() if tried[frozenset(start.drawn), line][1]]
    safe = [line for line in start.open_lines() if not oracle.gift(frozenset(start.drawn), line)]
    if stated := re.match(r"You moved (\w+), and there are (\d+) dots\. .* (odd|even)", task):
        assert (stated[1], int(stated[2])) == (("first", "second")[start.turn], oracle.dots)
        for line in safe:
            _, count = oracle.fight(frozenset(start.drawn), (line, *JUDGE.option(start, line).sequel))
            assert (line in right) == (count % 2 == (stated[3] == "odd"))
    if "sacrifice" in key[0]:
        assert safe and not set(safe) & set(right)
    if "ten safe lines" in task:
        assert len(safe) == 10


@pytest.mark.parametrize("number", [0, 1])
def test_the_lesson_on_nimstring_is_won_by_making_two_values_equal(number):
    exercise = EXERCISES["Nimstring", number]
    view = exercise.position()
    drawn = frozenset(view.drawn)
    oracle = Oracle(view.rows, view.cols, drawn)
    left, right = (frozenset().union(*(oracle.boxes[n] for n in ns)) for ns in ((4, 5, 8, 9), (6, 7, 10, 11)))
    if number:
        assert (
            f"worth {oracle.nimber(left - drawn)}, and the lower right {oracle.nimber(right - drawn)}"
            in exercise.task
        )
    for line in view.open_lines():
        if not oracle.gift(drawn, line):
            after = drawn | {line}
            assert (oracle.value(drawn, line) > 0) == (
                oracle.nimber(left - after) == oracle.nimber(right - after)
            )
