"""The computer's four levels."""

import math
from collections.abc import Callable

from parlour.core.game import Effort
from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.chains import after, expense, greedy_margin
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.rules import DotsView, move_for

_PONDER_SECONDS = 30  # so that a game left open does not keep a processor busy
_POLISH_SHARE = 1 / 8  # of a move's time, for a better margin once the result is certain
_MEGABYTES_A_SECOND = 64  # a table larger than the search can fill only slows it


def computer(level: int, effort: Effort) -> Bot:
    """A player for one game. Only level 3 spends any effort."""
    if level == 3:
        return Expert(effort)
    return (_careless, _careful, _controlling)[level]


def _careless(view: DotsView, rng: Rng) -> str:
    """Takes a box if it can, and otherwise draws any line."""
    capture = Board(view.rows, view.cols, view.drawn).capture()
    return move_for(capture[0] if capture else rng.choice(view.open_lines()))


def _careful(view: DotsView, rng: Rng) -> str:
    """Takes every box, and gives away as few as it can."""
    board = Board(view.rows, view.cols, view.drawn)
    if capture := board.capture():
        return move_for(capture[0])
    chains = board.chains()
    if safe := [chain for chain in chains if not chain.boxes]:
        return move_for(rng.choice(safe).line)
    return move_for(min(chains, key=lambda chain: after(chains, chain)[0]).line)


def _controlling(view: DotsView, rng: Rng) -> str:
    """Careful, but once no safe line is left it declines the last boxes if control is worth them."""
    board = Board(view.rows, view.cols, view.drawn)
    if capture := board.capture():
        line, offer = capture
        if offer:
            rest = board.take_all()[2].chains()
            if all(chain.boxes for chain in rest) and -greedy_margin(rest) > offer.boxes:
                return move_for(offer.decline)
        return move_for(line)
    chains = board.chains()
    safe = [chain for chain in chains if not chain.boxes]
    return move_for((rng.choice(safe) if safe else min(chains, key=expense)).line)


class Expert:
    """Level 3."""

    thinks_long = True

    def __init__(self, effort: Effort) -> None:
        self._seconds = effort.seconds
        for_the_table = effort.megabytes * 2 // 3  # the engine's tree takes half as much again
        self._engine = Engine(min(for_the_table, math.ceil(_MEGABYTES_A_SECOND * effort.seconds)))

    def __call__(self, view: DotsView, rng: Rng) -> str:
        board = Board(view.rows, view.cols, view.drawn)
        if capture := board.capture():
            line, offer = capture
            if offer is None:  # to take this box gives up no choice
                return move_for(line)
        polish = self._seconds * _POLISH_SHARE
        return move_for(self._engine.analyse(board, _lead(view), rng, self._seconds, polish).line)

    def ponder(self, view: DotsView, stopped: Callable[[], bool]) -> None:
        """Think while the opponent is to move, until stopped or until more would not help."""
        clock = Clock(_PONDER_SECONDS)
        board = Board(view.rows, view.cols, view.drawn)
        if board.open_boxes():
            self._engine.ponder(board, _lead(view), clock.seconds, lambda: stopped() or clock.is_up())


def _lead(view: DotsView) -> int:
    return view.scores[view.turn] - view.scores[1 - view.turn]
