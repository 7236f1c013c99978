"""The numbered menu of dots."""

import argparse
from typing import Any

from parlour.cli import challenge, unfinished
from parlour.cli.dots import RANGES, SAVE, Plan, read_field, read_save, start
from parlour.cli.playing import Series
from parlour.cli.scores import browse
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError
from parlour.games.dots.game import GAME
from parlour.terminal.dialogs import Prompt, ask, tell
from parlour.terminal.menu import Entry, Menu

_LEVELS = ("careless", "careful", "keeps control", "the full engine")
_FIELDS = {"2": "length", "3": "width", "4": "level", "5": "initial"}


def dots_menu(sitting: Sitting, args: argparse.Namespace) -> None:
    menu = Menu(sitting.terminal, "Dots: close more boxes than your opponent", logo="DOTS")
    plan = Plan()
    while chosen := menu.choose(lambda: _entries(sitting, plan)):  # noqa: B023 (called before `plan` changes)
        try:
            if chosen.entry.key in _FIELDS:
                plan = _change(sitting, plan, _FIELDS[chosen.entry.key], chosen.change)
            else:
                _act(sitting, args, plan, chosen.entry.key)
        except ParlourError as error:
            tell(sitting.terminal, f"Sorry, {error}")


def _entries(sitting: Sitting, plan: Plan) -> list[Entry]:
    return [
        Entry("1", "Start", "a game against the computer"),
        Entry("2", "Length", "rows of boxes", str(plan.length)),
        Entry("3", "Width", "columns of boxes", str(plan.width)),
        Entry("4", "Level", _LEVELS[plan.level], str(plan.level)),
        Entry("5", "Initial", "marks your boxes", plan.initial_at(sitting.home)),
        Entry("6", "Restore", "your unfinished game" if sitting.home.hall else "a saved game"),
        Entry("7", "Play another user", "in the hall" if sitting.home.hall else "of this machine"),
        Entry("8", "Hot seat", "two people at this keyboard"),
        Entry("9", "High scores"),
    ]


def _change(sitting: Sitting, plan: Plan, field: str, change: int) -> Plan:
    value: Any = plan.initial_at(sitting.home) if field == "initial" else getattr(plan, field)
    if not change:
        wanted = "one character" if field == "initial" else "from {} to {}".format(*RANGES[field])
        typed = ask(
            sitting.terminal, f"The {field}, {wanted}", Prompt(f"{field.capitalize()}:", str(value), 8)
        )
        value = read_field(field, typed) if typed else value
    elif field == "initial":
        value = chr(ord("A") + (ord(value) - ord("A") + change) % 26)
    else:
        least, most = RANGES[field]
        value = min(max(value + change, least), most)
    return plan._replace(**{field: value})


def _act(sitting: Sitting, args: argparse.Namespace, plan: Plan, key: str) -> None:
    terminal, hosted = sitting.terminal, sitting.home.hall
    if key in "18":
        start(sitting, args, plan, hotseat=key == "8")
    elif key == "6" and hosted:
        if unfinished.offer(sitting, GAME):
            start(sitting, args, plan)
    elif key == "6":
        if name := ask(terminal, "Restore a saved game", Prompt("File:", SAVE)):
            Series(sitting, GAME).restore(read_save(name))
    elif key == "7" and hosted:
        challenge.choose(sitting, plan)
    elif key == "7":
        if words := ask(terminal, "Invite a user, or accept: LOGIN [TTY]", Prompt("Login:")).split():
            challenge.Challenge(sitting.home, *words[:2]).play(sitting, plan)
    else:
        browse(sitting, GAME.boards[plan.level])
