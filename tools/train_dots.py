"""Train the dots engine's network, from nothing: python -m tools.train_dots [--minutes FIRST SECOND]

It needs the compiled engine, and `pip install -e '.[train]'`. Each round gathers samples with the network as
it stands, and then fits the network to them. The first stage learns from the depth-first search alone. The
second adds games of the tree search against itself, which need a fair network to be worth anything.
"""

import argparse
import json
import random
import time
from collections import deque
from pathlib import Path

import numpy as np

from parlour.games.dots.engine import network
from parlour.games.dots.engine.board import Board
from parlour.games.dots.engine.mcts import TreeSearch
from parlour.games.dots.engine.search import Search
from parlour.games.dots.engine.transpositions import TranspositionTable
from tools.dots_training.model import Batcher, Model
from tools.dots_training.proofs import LARGEST, LARGEST_EXACT, proof_samples
from tools.dots_training.self_play import game_samples

_WEIGHTS = Path(network.__file__).with_name("network.txt")
_BOARDS = [(5, 5)] * 7 + [(5, 9)] * 2 + [(4, 4), (3, 5), (4, 6), (6, 6), (7, 7)]
# Of learning, in each stage. It falls to nothing by the stage's end.
_FIRST_RATE, _SECOND_RATE = 0.012, 0.004


class ReplayBuffer:
    """The latest batches from one source of samples."""

    def __init__(self, batch_size, batches):
        self._batcher = Batcher(batch_size)
        self._batches = deque(maxlen=batches)
        self._empties = [Board(rows, cols, set()).chains() for rows, cols in _BOARDS]

    def gather(self, seconds, samples_of):
        """Add what `samples_of` gives for one empty board after another, and count the new batches."""
        count = 0
        deadline = time.process_time() + seconds
        while time.process_time() < deadline or not self._batches:
            fresh = list(self._batcher.batches(samples_of(random.choice(self._empties))))
            self._batches.extend(fresh)
            count += len(fresh)
        return count

    def choose(self, count):
        """Several batches for one step, so that no one size of position pulls the network its way."""
        return random.choices(self._batches, k=count)


def learn_from_proofs(model, proofs, progress):
    """A round of the first stage."""
    search = _search(model)
    # Large positions wait until the network is fit to prune them.
    largest = min(LARGEST_EXACT + 50 * progress, LARGEST)
    steps = proofs.gather(6, lambda empty: proof_samples(search, empty, largest, value_weight=0))
    return [model.learn(proofs.choose(5), _FIRST_RATE * (1 - progress)) for _ in range(steps)]


def learn_from_both(model, proofs, games, progress):
    """A round of the second stage."""
    prover, solver = _search(model), _search(model)
    tree = TreeSearch(solver, network.Network(model.export()), megabytes=2)
    tree.tries_every_move = True
    proofs.gather(2, lambda empty: proof_samples(prover, empty, LARGEST, value_weight=0.3))
    steps = 3 * games.gather(5, lambda empty: game_samples(tree, solver, empty))
    rate = _SECOND_RATE * min(1 - progress, 0.1 + 20 * progress)  # gently, while there are few games
    return [model.learn(proofs.choose(3) + games.choose(6), rate) for _ in range(steps)]


def run_stage(model, minutes, one_round):
    """Run rounds for so much processor time, and save the weights after each."""
    began = time.process_time()
    while (progress := (time.process_time() - began) / 60 / minutes) < 1:
        errors = one_round(progress)
        _WEIGHTS.write_text(json.dumps(model.export(), separators=(",", ":")).replace("],", "],\n") + "\n")
        print(f"{progress:.0%}: {len(errors)} steps, mean squared error {np.mean(errors):.4f}", flush=True)


def _search(model):
    return Search(TranspositionTable(32), network.Network(model.export()))


def train(first_minutes, second_minutes):
    random.seed(1)
    model = Model()
    proofs = ReplayBuffer(batch_size=256, batches=24_000)
    games = ReplayBuffer(batch_size=48, batches=6_000)
    run_stage(model, first_minutes, lambda progress: learn_from_proofs(model, proofs, progress))
    run_stage(model, second_minutes, lambda progress: learn_from_both(model, proofs, games, progress))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--minutes", type=float, nargs=2, default=[14, 18], help="of processor time, by stage"
    )
    train(*parser.parse_args().minutes)
