"""Moves the clock of any Python that has this folder on its PYTHONPATH, by the seconds in a file."""

import os
import time

_real_time = time.time


def _moved_time():
    with open(os.environ["PARLOUR_TEST_CLOCK"]) as offset:
        return _real_time() + float(offset.read())


time.time = _moved_time
