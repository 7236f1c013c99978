"""Who wins a 5x5 position of dots, by the engine's exact search with no limit of time."""

import json

from parlour.games.dots.engine.board import LONG, Board
from parlour.games.dots.engine.chains import after
from parlour.games.dots.engine.mcts import TreeSearch
from parlour.games.dots.engine.network import Network, load_weights
from parlour.games.dots.engine.search import Search
from parlour.games.dots.engine.transpositions import TranspositionTable

_SIMULATIONS = 50_000


class Referee:
    """Keeps its verdicts in a file, since a proof may take minutes. `positions` are those that it holds."""

    def __init__(self, path):
        self._path = path
        self.positions = [json.loads(line) for line in path.read_text().splitlines()]
        network = Network(load_weights())
        self._search = Search(TranspositionTable(512), network)
        self._tree = TreeSearch(self._search, network, 32)

    def is_won(self, drawn, lead):
        """Whether the mover, who is so many boxes ahead, wins."""
        question = {"drawn": sorted(map(list, drawn)), "lead": lead}
        for position in self.positions:
            if question.items() <= position.items():
                return position["won"]
        position = {**question, "won": self._prove(Board(5, 5, drawn), 1 - lead)}
        self.positions.append(position)
        with self._path.open("a") as file:
            print(json.dumps(position, separators=(",", ":")), file=file)
        return position["won"]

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
