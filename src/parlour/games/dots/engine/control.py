"""How to play before any search can see its end: win control, and make it worth having."""

from parlour.core.rng import Rng
from parlour.games.dots.engine.board import LONG, Chain, Stopped
from parlour.games.dots.engine.clock import Clock, reach
from parlour.games.dots.engine.estimate import after, estimate, expense
from parlour.games.dots.engine.nimstring import Nimstring
from parlour.games.dots.engine.playouts import Playouts, Prospect
from parlour.games.dots.engine.stack import MOST_CHAINS
from parlour.games.dots.engine.transpositions import Transpositions

# The playouts for a move end at the first of three limits. The first moves of a game should be prompt.
_PLAYOUTS = 2000
_PLAYOUTS_SECONDS = 0.2
_PLAYOUTS_SHARE = 0.2  # of the time
_FIGHT_SHARE = 0.85  # of the rest, to ask who wins. What is left goes on the best-looking moves.
_NIMSTRING_REACH = 46  # short chains in one region that are worth trying, given a second
_ALWAYS_TRIED = 20  # so many are, however short the time
# What a sure chance of control counts as, in boxes. Once the fight is lost, only a slip can give it back.
_CHANCE_IN_THE_FIGHT = 60
_CHANCE_WHEN_LOST = 200


class Control:
    def __init__(self, table: Transpositions) -> None:
        self._nimstring = Nimstring(table)
        self._playouts = Playouts()

    def rank(self, chains: list[Chain], moves: list[Chain], rng: Rng, clock: Clock) -> list[Chain]:
        """The moves with the best first."""
        prospects = self._prospects(chains, rng, clock.share(_PLAYOUTS_SHARE))
        lost = self._is_lost(chains, clock.share(_FIGHT_SHARE))
        moves = sorted(moves, key=lambda move: (expense(move), -_appeal(prospects[move], bool(lost))))
        if lost:
            return moves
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
            return -estimate(rest) > boxes
        # The estimate is a fair guess at the worth of control, but not at who gets it.
        return bool(self._is_lost(rest, clock)) and abs(estimate(rest)) > boxes

    def _prospects(self, chains: list[Chain], rng: Rng, clock: Clock) -> dict[Chain, Prospect]:
        if len(chains) > MOST_CHAINS or all(chain.boxes for chain in chains):
            return dict.fromkeys(chains, Prospect())
        clock.leave_at_most(_PLAYOUTS_SECONDS)
        prospects = self._playouts.prospects(chains, rng.below(2**64), _PLAYOUTS, clock.is_up)
        return dict(zip(chains, prospects, strict=True))

    def _is_lost(self, chains: list[Chain], clock: Clock) -> bool | None:
        """Whether the mover loses the fight, or None if that cannot be seen in the time."""
        largest = max(_ALWAYS_TRIED, int(reach(_NIMSTRING_REACH, clock.seconds)))
        try:
            return self._nimstring.is_lost(chains, clock.is_up, largest)
        except Stopped:
            return None


def _appeal(prospect: Prospect, lost: bool) -> float:
    if lost:  # the opponent gets control, so it had better be worth little
        return _CHANCE_WHEN_LOST * prospect.chance - prospect.worth
    return _CHANCE_IN_THE_FIGHT * prospect.chance + prospect.worth
