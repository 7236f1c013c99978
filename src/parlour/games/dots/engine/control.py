"""The fight for control on a large board, where Nimstring sees further than the searches that count boxes."""

from parlour.games.dots.engine.board import LONG, Chain, Stopped
from parlour.games.dots.engine.chains import after, expense, greedy_margin
from parlour.games.dots.engine.clock import Clock, reach
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.transpositions import TranspositionTable

_FIGHT_SHARE = 0.85  # of the time, to ask who wins. What is left goes on the best-looking moves.
_NIMSTRING_REACH = 46  # short chains in one region that are worth trying, given a second
_ALWAYS_TRIED = 20  # so many are, however short the time


class Control:
    def __init__(self, table: TranspositionTable) -> None:
        self._nimstring = Nimstring(table)

    def rank(self, chains: list[Chain], moves: list[Chain], clock: Clock) -> list[Chain]:
        """Put first the earliest of the cheapest moves that win control. If it is lost, keep the order."""
        lost = self._is_lost(chains, clock.share(_FIGHT_SHARE))
        if lost:
            return moves
        moves = sorted(moves, key=expense)
        for move in moves:
            if move.boxes >= LONG or (lost is None and move.boxes > moves[0].boxes):
                break  # sacrifices are not made on a hope
            wins = self._is_lost(after(chains, move)[1], clock)
            # If the fight is known to be won, a winning move is in the table, so we go on to it. If not, a
            # move that we cannot see through will do: the opponent is unlikely to see through it either.
            if wins or (wins is None and lost is None):
                return [move, *(other for other in moves if other is not move)]
        return moves

    def is_worth(self, boxes: int, rest: list[Chain], clock: Clock) -> bool:
        """Whether to give up so many boxes to make the opponent start the rest."""
        if all(chain.boxes >= LONG for chain in rest):
            return -greedy_margin(rest) > boxes
        # The estimate is a fair guess at the worth of control, but not at who gets it.
        return bool(self._is_lost(rest, clock)) and abs(greedy_margin(rest)) > boxes

    def _is_lost(self, chains: list[Chain], clock: Clock) -> bool | None:
        """Whether the mover loses the fight, or None if that cannot be seen in the time."""
        largest = max(_ALWAYS_TRIED, int(reach(_NIMSTRING_REACH, clock.seconds)))
        try:
            return self._nimstring.is_lost(chains, clock.is_up, largest)
        except Stopped:
            return None
