"""Moves the clocks of any Python that has this folder on its PYTHONPATH.

A file has two numbers of seconds: how far the time of day is moved, and how long the machine has slept.
"""

import os
import time

_real_time = time.time
_real_clock = time.clock_gettime


def _offsets():
    with open(os.environ["PARLOUR_TEST_CLOCK"]) as file:
        return [float(word) for word in file.read().split()]


def _moved_time():
    moved, _ = _offsets()
    return _real_time() + moved


def _moved_clock(clock):
    _, slept = _offsets()
    return _real_clock(clock) + (slept if clock == time.CLOCK_BOOTTIME else 0)


time.time = _moved_time
time.clock_gettime = _moved_clock
