import time
from contextlib import closing

import pytest

from parlour.hall.startup import prepare_folder


@pytest.fixture
def db(tmp_path):
    with closing(prepare_folder(tmp_path)) as db:
        yield db


@pytest.fixture
def clock(monkeypatch):
    """Its one item is the present moment."""
    clock = [1_800_000_000]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    return clock
