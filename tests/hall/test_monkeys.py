"""Two visitors at once send seeded random keys to the hall's own screens: no crash and no hang."""

import shlex

import pytest

from tests.monkey import STEPS, Monkey


@pytest.mark.parametrize(
    ("anns_keys", "bobs_keys"),
    [(b"fa1", b"fk\r\r"), (b"3", b"w\r"), (b"aa", b"fl1"), (b"ftn1", b"p"), (b"e5ncat\x04", b"fw")],
    ids=["a match", "watching", "devices and a link", "a tournament and past games", "a list and a word"],
)
def test_monkeys(closed_hall, anns_keys, bobs_keys):
    hall = closed_hall.start("--web", "0")  # or it would make no links
    monkeys = [
        Monkey(hall.home, shlex.split(hall.ssh(name, options="-t -e none")), keys, seed=name)
        for name, keys in (("ann", anns_keys), ("bob", bobs_keys))
    ]
    for _ in range(STEPS):
        for monkey in monkeys:
            monkey.step()
    for monkey in monkeys:
        monkey.stop()
    assert "Traceback" not in hall.log()
    hall.visit("cat").expect("Welcome, cat")
