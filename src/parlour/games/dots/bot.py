"""The computer's four levels."""

from collections.abc import Callable

from parlour.core.rng import Rng
from parlour.core.rules import Bot
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.estimate import after, cheapest, estimate
from parlour.games.dots.rules import DotsView, move_for


def computer(level: int, seconds: float = 2.0, megabytes: int = 128) -> Bot:
    """A player for one game. The limits are those of level 3, for a move and for its table."""
    return Expert(seconds, megabytes) if level == 3 else (_careless, _careful, _controlling)[level]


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
        board.take_all()
        return move_for(offer.decline if offer and estimate(board.chains()) < -offer.boxes else line)
    chains = board.chains()
    safe = [chain for chain in chains if not chain.boxes]
    return move_for((rng.choice(safe) if safe else cheapest(chains)).line)


class Expert:
    def __init__(self, seconds: float, megabytes: int) -> None:
        self._seconds = seconds
        self._megabytes = megabytes

    def __call__(self, view: DotsView, rng: Rng) -> str:
        return _controlling(view, rng)

    def ponder(self, view: DotsView, stopped: Callable[[], bool]) -> None:
        """Think while the opponent is to move."""
