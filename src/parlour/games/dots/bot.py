"""The computer's four levels."""

import time
from collections.abc import Callable

from parlour.core.game import Effort
from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.games.dots.engine.analysis import Engine
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.estimate import after, estimate, expense
from parlour.games.dots.rules import DotsView, move_for

_PONDER_SECONDS = 30


def computer(level: int, effort: Effort) -> Bot:
    """A player for one game. Only level 3 spends any effort."""
    return Expert(effort) if level == 3 else (_careless, _careful, _controlling)[level]


def _careless(view: DotsView, rng: Rng) -> str:
    capture = Board(view.rows, view.cols, view.drawn).capture()
    return move_for(capture[0] if capture else rng.choice(view.open_lines()))


def _careful(view: DotsView, rng: Rng) -> str:
    board = Board(view.rows, view.cols, view.drawn)
    if capture := board.capture():
        return move_for(capture[0])
    chains = board.chains()
    if safe := [chain for chain in chains if not chain.boxes]:
        return move_for(rng.choice(safe).line)
    return move_for(min(chains, key=lambda chain: after(chains, chain)[0]).line)


def _controlling(view: DotsView, rng: Rng) -> str:
    board = Board(view.rows, view.cols, view.drawn)
    if capture := board.capture():
        line, offer = capture
        if offer:
            rest = board.take_all()[2].chains()
            if all(chain.boxes for chain in rest) and -estimate(rest) > offer.boxes:
                return move_for(offer.decline)
        return move_for(line)
    chains = board.chains()
    safe = [chain for chain in chains if not chain.boxes]
    return move_for((rng.choice(safe) if safe else min(chains, key=expense)).line)


class Expert:
    """Level 3."""

    def __init__(self, effort: Effort) -> None:
        self._seconds = effort.seconds
        self._engine = Engine(effort.megabytes)

    def __call__(self, view: DotsView, rng: Rng) -> str:
        board = Board(view.rows, view.cols, view.drawn)
        if (capture := board.capture()) and not capture[1]:
            return move_for(capture[0])
        return move_for(self._engine.analyse(board, _lead(view), rng, self._seconds, self._seconds / 8).line)

    def ponder(self, view: DotsView, stopped: Callable[[], bool]) -> None:
        """Think while the opponent is to move, until stopped or until more would not help."""
        deadline = time.monotonic() + _PONDER_SECONDS
        board = Board(view.rows, view.cols, view.drawn)
        if board.open_boxes():
            self._engine.ponder(
                board, _lead(view), _PONDER_SECONDS, lambda: stopped() or time.monotonic() >= deadline
            )


def _lead(view: DotsView) -> int:
    return view.scores[view.turn] - view.scores[1 - view.turn]
