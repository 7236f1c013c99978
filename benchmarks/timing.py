"""A stopwatch for bots."""

import time


class Timed:
    """A bot that remembers its slowest move and the time of all its moves, in seconds."""

    def __init__(self, bot, clock=time.process_time):
        self._bot = bot
        self._clock = clock
        self.slowest = 0.0
        self.total = 0.0

    def __call__(self, view, rng):
        began = self._clock()
        move = self._bot(view, rng)
        seconds = self._clock() - began
        self.slowest = max(self.slowest, seconds)
        self.total += seconds
        return move
