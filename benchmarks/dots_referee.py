"""Who wins a 5x5 position of dots, by the engine's exact search with no limit of time."""

import json
from pathlib import Path

from parlour.games.dots.engine.board import LONG, Board
from parlour.games.dots.engine.chains import after
from parlour.games.dots.engine.mcts import TreeSearch
from parlour.games.dots.engine.network import Network, load_weights
from parlour.games.dots.engine.search import Search
from parlour.games.dots.engine.transpositions import TranspositionTable

_CACHE = Path(__file__).parents[1] / "build/dots_proofs.jsonl"  # a proof may take minutes
_SIMULATIONS = 50_000


class Referee:
    def __init__(self):
        network = Network(load_weights())
        self._search = Search(TranspositionTable(512), network)
        self._tree = TreeSearch(self._search, network, 32)
        _CACHE.parent.mkdir(exist_ok=True)
        _CACHE.touch()
        self._proved = dict(map(json.loads, _CACHE.read_text().splitlines()))

    def is_won(self, drawn, lead):
        """Whether the mover, who is so many boxes ahead, wins."""
        key = str((sorted(drawn), lead))
        if key not in self._proved:
            self._proved[key] = self._prove(Board(5, 5, drawn), 1 - lead)
            with _CACHE.open("a") as cache:
                print(json.dumps([key, self._proved[key]]), file=cache)
        return self._proved[key]

    def _prove(self, board, target):
        taken, offer, left = board.take_all()
        if self._reaches(left.chains(), target - taken):
            return True
        if offer is None:
            return False
        gain = taken - 2 * offer.boxes  # by declining, after which the opponent starts the rest
        return not self._reaches(left.chains(), 1 - (target - gain))

    def _reaches(self, chains, target):
        """The tree search's moves are tried first, which only saves time."""
        _, stats = self._tree.run(chains, target, _SIMULATIONS, _never)
        ranks = {chain: move.rank() for chain, move in zip(chains, stats, strict=True)}
        for chain in sorted(chains, key=ranks.get, reverse=True):
            given, rest = after(chains, chain)
            if given < LONG and not self._search.reaches(rest, 1 - (target + given), _never):
                return True
        return self._search.reaches(chains, target, _never)


def _never():
    return False
