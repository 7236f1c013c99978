"""Random 5x5 playouts of dots through the public names, beside OpenSpiel's; and the cost of a copy.

OpenSpiel is no dependency of Parlour: `pip install open_spiel` first.
"""

import random
import time
import timeit
from statistics import median

import pyspiel

from parlour.api import Rng, imagine, new_bot, new_game

ROUNDS = 15
PLAYOUTS = 500  # in a round
LINES = 60  # on a 5x5 board, and so moves in a playout
COPIES = 5000
MID_GAME = {"dots": 30, "robots": 10, "worm": 500, "hangman": 100}  # moves


def ours(start, choose):
    game = start.copy()
    while not game.over:
        game.play(choose(game.moves()))


def theirs(start, choose):
    state = start.clone()
    while not state.is_terminal():
        state.apply_action(choose(state.legal_actions()))


def moves_a_second(playout, start, choose):
    began = time.process_time()
    for _ in range(PLAYOUTS):
        playout(start, choose)
    return PLAYOUTS * LINES / (time.process_time() - began)


def microseconds(call, number):
    return median(timeit.repeat(call, timer=time.process_time, number=number, repeat=5)) / number * 1e6


def playouts():
    peer = pyspiel.load_game("dots_and_boxes", {"num_rows": 5, "num_cols": 5}).new_initial_state()
    assert len(peer.legal_actions()) == LINES
    game = new_game("dots", seed=1)
    for label, choose in (("random.choice", random.Random(1).choice), ("Rng.choice", Rng("1").choice)):
        # In turn, so that both meet the same load.
        rounds = [
            (moves_a_second(ours, game, choose), moves_a_second(theirs, peer, choose)) for _ in range(ROUNDS)
        ]
        parlour, open_spiel = (median(speeds) for speeds in zip(*rounds, strict=True))
        print(f"With {label}: Parlour {parlour:,.0f} moves a second, OpenSpiel {open_spiel:,.0f}", end="")
        print(f", ratio {parlour / open_spiel:.2f}")
    for _ in range(MID_GAME["dots"]):
        peer.apply_action(choose(peer.legal_actions()))
        game.play(choose(game.moves()))
    rounds = [(microseconds(game.copy, COPIES), microseconds(peer.clone, COPIES)) for _ in range(ROUNDS)]
    parlour, open_spiel = (median(times) for times in zip(*rounds, strict=True))
    print(f"A copy after {MID_GAME['dots']} moves: Parlour {parlour:.2f} µs", end="")
    print(f", OpenSpiel {open_spiel:.2f} µs, ratio {parlour / open_spiel:.2f}")


def copies(name, moves):
    game, rng = new_game(name, seed=1), Rng("1")
    bot = new_bot(name, level=1) if name == "dots" else new_bot(name)
    for _ in range(moves):
        game.play(bot(game.view(), rng))
    view = game.view()
    copying, imagining = microseconds(game.copy, COPIES), microseconds(lambda: imagine(view, rng), 100)
    print(f"{name} after {moves} moves: copy() {copying:.1f} µs, imagine() {imagining:.0f} µs")


if __name__ == "__main__":
    playouts()
    for name, moves in MID_GAME.items():
        copies(name, moves)
