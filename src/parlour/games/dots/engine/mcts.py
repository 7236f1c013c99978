"""Monte Carlo tree search: how likely is the mover to reach a target, and by which move?

Each simulation walks down from the root by the PUCT rule, and adds one position. The network judges
it, or the exact search if it is small. The same lines can be drawn in many orders, so positions are found
by their keys and the tree is really a graph. A node's chance is therefore worked out afresh from its
children's at each visit, since they may have been reached by other ways in between.

A chance of exactly 0 or 1 is settled, and is searched no further. It is still no proof, since moves that the
network finds hopeless are left out.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from parlour.games.dots.engine.board import LONG, UNKNOWN, YES, Chain
from parlour.games.dots.engine.chains import count_boxes
from parlour.games.dots.engine.network import Network
from parlour.games.dots.engine.search import COMPILED, Search
from parlour.games.dots.engine.stack import MOST_CHAINS, Stack, floats
from parlour.games.dots.engine.transpositions import zeroed_memory

_SOLVED_UP_TO = 11  # chains; so few are solved in the time of a few simulations
_EXPLORATION = 1.5
_FIRST_PLAY_PENALTY = 0.2  # an untried move is taken to be so much worse than its position
_LEAST_PRIOR = 0.01  # as a share of the best move's; moves below it are left out
_MOST_ODDS = 10_000  # either way, so that the network's chances never pass for settled
_POLL_EVERY = 16 if COMPILED else 1  # simulations
_EDGES_A_NODE = 16  # the room that is kept for them
_BYTES_A_NODE = 28 + 20 * _EDGES_A_NODE
_TARGET_HASH = 0x9E3779B97F4A7C15  # any large odd number, to give each target keys of its own
_WORD = 2**64 - 1
_NONE, _LOST, _WON = 0, 1, 2  # the first nodes: no node, and two that stand for every solved position
_E = math.e  # compiled, a power of this is plain C, which `math.exp` is not


class MoveStats(NamedTuple):
    visits: int
    chance: float  # that the mover reaches the target by this move; 0 if it was never tried

    def rank(self) -> tuple[bool, bool, int, float]:
        """A key that is greatest for the move to play: the most visited, but for settled wins and losses."""
        return self.chance == 1, self.chance > 0, self.visits, self.chance


class TreeSearch:
    """Keeps its tree from one search to the next, while there is room."""

    def __init__(self, search: Search, network: Network, megabytes: int) -> None:
        self.tries_every_move = False  # at the root, as training needs
        self._search = search
        self._network = network
        self._stack = Stack()
        self._odds = floats(MOST_CHAINS)
        self._most_nodes = megabytes * 2**20 // _BYTES_A_NODE
        self._most_edges = self._most_nodes * _EDGES_A_NODE
        # For each node.
        self._keys = zeroed_memory(8 * self._most_nodes).cast("Q")
        self._first_chances = zeroed_memory(4 * self._most_nodes).cast("f")  # as the network gave them
        self._chances = zeroed_memory(4 * self._most_nodes).cast("f")
        self._first_edges = zeroed_memory(4 * self._most_nodes).cast("i")  # its edges end at the next node's
        # For each edge, which is a move.
        self._moves = zeroed_memory(4 * self._most_edges).cast("i")  # the top of the opened chain's key
        self._priors = zeroed_memory(4 * self._most_edges).cast("f")
        self._visits = zeroed_memory(4 * self._most_edges).cast("i")
        self._taken = zeroed_memory(4 * self._most_edges).cast("i")  # the node once the opponent takes all
        self._declined = zeroed_memory(4 * self._most_edges).cast("i")  # and once they decline, if they can
        self._chances[_WON] = 1  # also the `_declined` of a short chain, where it never counts
        self._clear()

    def run(
        self, chains: list[Chain], target: int, simulations: int, stopped: Callable[[], bool]
    ) -> tuple[float, list[MoveStats]]:
        """The mover's chance of a margin of at least the target, and what was found of opening each chain.

        It ends after so many simulations, or when it is stopped, settled or out of memory.
        """
        if not 0 < len(chains) <= MOST_CHAINS:
            raise ValueError("too many chains to search, or none")
        count = len(chains)
        boxes = count_boxes(chains)
        target += (target + boxes) & 1
        # What is kept from earlier searches must leave this one most of the room.
        if 4 * self._nodes > self._most_nodes or 4 * self._first_edges[self._nodes] > self._most_edges:
            self._clear()
        self._stack.load(chains)
        # The root is made anew, so that it has all its moves. Its children are found again by their keys.
        root = self._expand(0, count, target, 0)
        if self.tries_every_move:
            for edge in range(self._first_edges[root], self._first_edges[root + 1]):
                self._follow(edge, 0, count, boxes, target)
            self._back_up(root)
        for done in range(simulations):
            self._simulate(root, 0, count, boxes, target)  # even with no time, so that some move ranks first
            if self._is_settled(root) or self._is_full() or (done % _POLL_EVERY == 0 and stopped()):
                break
        stats = {}
        for edge in range(self._first_edges[root], self._first_edges[root + 1]):
            visits = self._visits[edge]
            stats[self._moves[edge]] = MoveStats(visits, self._move_chance(edge) if visits else 0)
        return self._chances[root], [stats[self._move(chain)] for chain in range(count)]

    # A simulation

    def _simulate(self, node: int, first: int, last: int, boxes: int, target: int) -> None:
        if not self._is_settled(node):
            self._follow(self._select(node), first, last, boxes, target)
            self._back_up(node)

    def _select(self, node: int) -> int:
        """The edge to follow: PUCT weighs the chance of a move against a prior that fades with its visits."""
        total = 1
        for edge in range(self._first_edges[node], self._first_edges[node + 1]):
            total += self._visits[edge]
        exploration = _EXPLORATION * total**0.5
        untried = self._chances[node] - _FIRST_PLAY_PENALTY
        best = self._first_edges[node]
        best_score = -1.0
        for edge in range(self._first_edges[node], self._first_edges[node + 1]):
            if self._visits[edge]:
                chance = self._move_chance(edge)
                if chance == 0:
                    continue
                score = chance + exploration * self._priors[edge] / (1 + self._visits[edge])
            else:
                score = untried + exploration * self._priors[edge]
            if score > best_score:
                best = edge
                best_score = score
        return best

    def _follow(self, edge: int, first: int, last: int, boxes: int, target: int) -> None:
        """Make a move. The first time, find the nodes that it leads to, and later search on from them."""
        stack = self._stack
        opened = first  # the chain that the edge names
        while opened < last - 1 and self._move(opened) != self._moves[edge]:
            opened += 1
        given = stack.open(first, last, opened)
        top = stack.top
        boxes -= given
        if_taken = 2 - target - given  # what the opponent then needs, to deny the target
        if_declined = target + given - 2 * stack.spare(opened)  # what the mover still needs
        if not self._visits[edge]:
            self._taken[edge] = self._node(last, top, boxes, if_taken)
            self._declined[edge] = self._node(last, top, boxes, if_declined) if given >= LONG else _WON
        elif self._chances[self._declined[edge]] < 1 - self._chances[self._taken[edge]]:
            self._simulate(self._declined[edge], last, top, boxes, if_declined)
        else:
            self._simulate(self._taken[edge], last, top, boxes, if_taken)
        self._visits[edge] += 1

    def _back_up(self, node: int) -> None:
        """Set a node's chance to the mean of its moves', weighted by their visits, unless they settle it."""
        total = self._first_chances[node]
        weights = 1.0
        has_hope = False
        for edge in range(self._first_edges[node], self._first_edges[node + 1]):
            if not self._visits[edge]:
                has_hope = True
                continue
            chance = self._move_chance(edge)
            if chance == 1:
                self._chances[node] = 1
                return
            if chance > 0:
                has_hope = True
                total += self._visits[edge] * chance
                weights += self._visits[edge]
        self._chances[node] = total / weights if has_hope else 0

    def _move_chance(self, edge: int) -> float:
        """The opponent takes or declines, whichever is worse for the mover."""
        return min(1 - self._chances[self._taken[edge]], self._chances[self._declined[edge]])

    def _is_settled(self, node: int) -> bool:
        return self._chances[node] == 0 or self._chances[node] == 1

    # The nodes

    def _node(self, first: int, last: int, boxes: int, target: int) -> int:
        """Find the node of a position, or make it."""
        if target <= -boxes:
            return _WON
        if target > boxes:
            return _LOST
        if last - first <= _SOLVED_UP_TO:
            return _WON if self._search.solve(self._stack, first, last, boxes, target) else _LOST
        key = self._stack.key(first, last)
        proved = self._search.table.answer(key, target)
        if proved != UNKNOWN:
            return _WON if proved == YES else _LOST
        key = (key + target * _TARGET_HASH) & _WORD
        slot = (key >> 6) % self._slot_count
        while self._slots[slot] != _NONE and self._keys[self._slots[slot]] != key:
            slot = (slot + 1) % self._slot_count
        if self._slots[slot] == _NONE:
            self._keys[self._nodes] = key
            self._slots[slot] = self._expand(first, last, target, _LEAST_PRIOR)
        return self._slots[slot]

    def _expand(self, first: int, last: int, target: int, least_prior: float) -> int:
        """Make a node, with the network's chance and an edge for each move that is likely enough."""
        node = self._nodes
        self._nodes += 1
        self._network.evaluate(self._stack, first, last, target)
        best = total = 0.0
        for index in range(last - first):
            self._odds[index] = _E ** self._network.rating(index)
            best = max(best, self._odds[index])
            total += self._odds[index]
        odds = total * _E ** self._network.value_offset()
        odds = max(1 / _MOST_ODDS, min(odds, _MOST_ODDS))
        self._chances[node] = self._first_chances[node] = odds / (1 + odds)
        edge = self._first_edges[node]
        for index in range(last - first):
            if self._odds[index] >= least_prior * best and not self._has_twin(first, first + index):
                self._moves[edge] = self._move(first + index)
                self._priors[edge] = self._odds[index] / total
                self._visits[edge] = 0
                edge += 1
        self._first_edges[node + 1] = edge
        return node

    def _has_twin(self, first: int, chain: int) -> bool:
        """Whether an earlier chain has the same ends and length, and so is the same move."""
        other = first
        while self._stack.keys[other] != self._stack.keys[chain]:
            other += 1
        return other < chain

    def _move(self, chain: int) -> int:
        """A name for a chain that does not depend on the order in which the position was reached."""
        return self._stack.keys[chain] >> 33

    def _is_full(self) -> bool:
        """Whether a simulation might not fit. It makes two nodes at most."""
        spare_edges = self._most_edges - self._first_edges[self._nodes]
        return self._nodes + 3 >= self._most_nodes or spare_edges < 2 * MOST_CHAINS

    def _clear(self) -> None:
        self._nodes = _WON + 1
        # A hash table from keys to nodes, with linear probing.
        self._slot_count = 2 * self._most_nodes
        self._slots = zeroed_memory(4 * self._slot_count).cast("i")
