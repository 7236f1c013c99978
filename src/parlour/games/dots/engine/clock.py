"""The time for one move."""

import math
import time

from parlour.games.dots.engine.search import COMPILED

_AN_INSTANT = 0.001  # seconds
_GROWTH = 1.6  # each chain makes the work about so many times as much
_HANDICAP = 0 if COMPILED else 7  # plain Python manages so many chains fewer


class Clock:
    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self.seconds = seconds

    def is_up(self) -> bool:
        return time.monotonic() >= self._deadline

    def share(self, part: float) -> "Clock":
        """A clock for a part of the time that is left."""
        return Clock(part * (self._deadline - time.monotonic()))

    def leave_at_most(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds)


def reach(in_a_second: int, seconds: float) -> float:
    """How many chains can be dealt with in the time, if compiled code manages `in_a_second` in a second."""
    return in_a_second - _HANDICAP + math.log(max(seconds, _AN_INSTANT), _GROWTH)


def seconds_for(chains: int, in_a_second: int) -> float:
    """How long so many chains take, if compiled code manages `in_a_second` in a second."""
    return _GROWTH ** (chains - in_a_second + _HANDICAP)
