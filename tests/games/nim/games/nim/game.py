"""Nim: two players take one stick or two in turn, and whoever takes the last of seven wins."""

from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.frame import Size
from parlour.core.game import GameSpec, Plan
from parlour.core.keymap import LEAVE, HelpLine, KeyMap
from parlour.core.rules import COMPUTER, Status
from parlour.core.scores import Result
from parlour.core.screen import Reply, Screen
from parlour.core.versus import Versus

KEYS = KeyMap({"one": ("1",), "two": ("2",), "quit": LEAVE}, (HelpLine(("one", "two"), "take so many"),))


class View(NamedTuple):
    sticks: int
    mover: str


class Nim:
    def __init__(self, setup):
        self.sticks = 7
        self.mover, self.other = setup.players

    def play(self, player, move):
        if move not in self.moves(player):
            raise IllegalMove("take one stick or two, in your turn")
        self.sticks -= int(move)
        self.mover, self.other = self.other, self.mover

    def moves(self, player):
        return ["1", "2"][: self.sticks] if player == self.mover else []

    def view(self, player):
        return View(self.sticks, self.mover)

    def status(self):
        is_over = self.sticks == 0
        return Status("finished" if is_over else "", {self.mover: 0, self.other: int(is_over)})


class NimScreen(Screen):
    about = "Take the last stick."

    def needs(self, view):
        return Size(12, 40)

    def draw(self, view, remarks, frame):
        frame.put(0, 0, f"{view.sticks} sticks, {view.mover} to move")
        frame.write(frame.page.rows - 1, 0, remarks.line())

    def describe(self, view, remarks):
        words = {"about": "", "status": f"{view.mover} to move", "news": ""}
        return {"game": "nim", "sticks": view.sticks, "facts": [], "actions": [], **words}

    def act(self, view, verb, rest):
        return Reply({"one": "1", "two": "2"}.get(verb, ""))

    def spare_rows(self, view, page):
        return range(2, page.rows)


def prepare(choices, requester):
    return Plan({}, tuple(choices.get("people", (requester.name, COMPUTER))))


def result(match, player):
    score = match.status().scores[player]
    return Result(score, "won" if score else "did not win", (), {}, won=bool(score))


def computer(options, effort):
    return lambda view, rng: "1"


GAME = GameSpec("nim", 1, Nim, NimScreen, KEYS, prepare, result, computer=computer)
VERSUS = Versus()
