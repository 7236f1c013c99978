import subprocess
import time
from pathlib import Path

import pytest
from hypothesis import settings

from parlour.files import write_text
from tests.halls import Hall
from tests.tmux import EXTRA_VARIABLES, Tmux, environment

pytest_plugins = ["tests.browsers"]
settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """Put the slowest folders first, so that no worker is left with them at the end."""
    items.sort(key=lambda item: not {"web", "hall"} & set(item.nodeid.split("/")))


@pytest.fixture
def tmux(tmp_path):
    server = Tmux(tmp_path)
    yield server
    server.close()


@pytest.fixture
def closed_hall(tmux, tmp_path):
    hall = Hall(tmux, tmp_path)
    yield hall
    hall.stop()


@pytest.fixture
def wind_clock(tmp_path, monkeypatch):
    """Ask for this before a hall. Its clock starts at noon, UTC, and this winds it on by so many days."""
    file, offset, slept = tmp_path / "clock", 43200 - time.time() % 86400, 0
    monkeypatch.setitem(EXTRA_VARIABLES, "PYTHONPATH", str(Path(__file__).with_name("clock")))
    monkeypatch.setitem(EXTRA_VARIABLES, "PARLOUR_TEST_CLOCK", str(file))

    def wind(days, asleep=False):
        nonlocal offset, slept
        offset += days * 86400
        slept += days * 86400 if asleep else 0
        write_text(file, f"{offset} {slept}")

    wind(0)
    return wind


@pytest.fixture
def shell(tmp_path):
    """Runs a command with no terminal, for the same user as `tmux`."""

    def run(command):
        return subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=environment(tmp_path),
            capture_output=True,
            text=True,
            input="",
        )

    return run
