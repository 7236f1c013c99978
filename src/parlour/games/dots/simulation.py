"""Dots in a program's hands."""

from functools import lru_cache
from typing import Any, Self

from parlour.core.game import Effort
from parlour.core.rules import Bot, Options, Setup
from parlour.core.simulation import BOT, OPPONENT, Factory, Game, bot_setup
from parlour.games.dots.bot import computer
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import LEVELS, Dots, DotsView, all_lines, beside, move_for, sides

# A move's line, and the sides of the two boxes beside it, each as a set of bits.
_Masks = tuple[int, int, int]
_NEVER_DRAWN = 1  # stands for the sides of the box that a line on the rim lacks


class DotsGame(Game):
    """A game of dots in which the caller plays both seats.

    A search copies games and plays moves by the million, so `play` keeps up only the open lines, the turn and
    the scores. The real rules fall behind, and are given the moves when a view or a record is wanted.
    Copies share `_rules` and `_played`, which are therefore replaced and never changed.
    """

    __slots__ = ("_masks", "_open", "_open_bits", "_pending", "_scores", "_turn")
    _rules: Dots

    _spec = GAME

    def __init__(self, setup: Setup, rules: Dots, imagined: bool = False) -> None:
        super().__init__(setup, rules, imagined)
        view = rules.view(None)
        self._masks = _masks(view.rows, view.cols)
        self._open = rules.moves(view.players[view.turn])
        self._open_bits = _NEVER_DRAWN + sum(self._masks[move][0] for move in self._open)
        self._pending: list[str] = []  # moves that the rules have yet to be given
        self._turn = view.turn
        self._scores = view.scores

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def over(self) -> bool:
        return not self._open

    @property
    def scores(self) -> tuple[int, ...]:
        return self._scores

    def moves(self) -> list[str]:
        return self._open.copy()

    def play(self, move: str) -> None:
        try:
            line, one_box, other_box = self._masks[move]
            self._open.remove(move)
        except (KeyError, TypeError, ValueError):
            raise self._refusal(move, "that is not an open line") from None
        self._pending.append(move)
        self._open_bits = open_bits = self._open_bits ^ line
        if open_bits & one_box and open_bits & other_box:
            self._turn = 1 - self._turn
            return
        closed = 1 if open_bits & (one_box | other_box) else 2
        first, second = self._scores
        self._scores = (first, second + closed) if self._turn else (first + closed, second)

    def view(self) -> Any:
        self._catch_up()
        return super().view()

    def record(self) -> str:
        self._catch_up()
        return super().record()

    def copy(self) -> Self:
        # A call of the base class would take as long as all the rest.
        twin = object.__new__(type(self))
        twin._setup = self._setup
        twin._rules = self._rules
        twin._imagined = self._imagined
        twin._played = self._played
        twin._masks = self._masks
        twin._open = self._open.copy()
        twin._open_bits = self._open_bits
        twin._pending = self._pending.copy()
        twin._turn = self._turn
        twin._scores = self._scores
        return twin

    def __str__(self) -> str:
        view: DotsView = self.view()
        lines = []
        for row in range(view.rows + 1):
            across = ["---" if ("h", row, col) in view.drawn else "   " for col in range(view.cols)]
            lines.append("+".join(["", *across, ""]))
            if row < view.rows:
                lines.append("".join(_side_and_box(view, row, col) for col in range(view.cols + 1)).rstrip())
        scores = ", ".join(f"{view.initials[seat]} {view.scores[seat]}" for seat in (0, 1))
        lines.append(scores if self.over else f"{scores}; {view.initials[view.turn]} to move")
        return "\n".join(lines)

    def _catch_up(self) -> None:
        if not self._pending:
            return
        self._rules, self._played = self._rules.__copy__(), self._played.copy()
        for move in self._pending:
            self._play_as(self._setup.players[self._rules.turn], move)
        self._pending.clear()


@lru_cache(maxsize=4)
def _masks(rows: int, cols: int) -> dict[str, _Masks]:
    bits = {line: _NEVER_DRAWN << number for number, line in enumerate(all_lines(rows, cols), 1)}
    masks = {}
    for line, bit in bits.items():
        boxes = [sum(bits[side] for side in sides(box)) for box in beside(line, rows, cols)]
        masks[move_for(line)] = bit, boxes[0], boxes[1] if len(boxes) == 2 else _NEVER_DRAWN
    return masks


def _side_and_box(view: DotsView, row: int, col: int) -> str:
    """Draw the upright line that runs down from a dot, and the inside of the box to its right."""
    side = "|" if ("v", row, col) in view.drawn else " "
    owner = view.boxes.get((row, col))
    return f"{side} {' ' if owner is None else view.initials[owner]} "


def _imagine(view: DotsView, seed: str, word_file: str | None) -> Game:
    return DotsGame(bot_setup(GAME, seed, {}, view.players), Dots.from_view(view), imagined=True)


def _make_bot(options: Options, effort: Effort) -> Bot:
    level = options["level"]
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"level must be a whole number from {LEVELS[0]} to {LEVELS[-1]}")
    return computer(level, effort)


FACTORY = Factory(
    DotsGame,
    DotsView,
    {"rows": 5, "cols": 5},
    _imagine,
    player_names=(BOT, OPPONENT),
    default_bot_options={"level": LEVELS[-1]},
    make_bot=_make_bot,
)
