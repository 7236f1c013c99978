import subprocess

import pytest
from hypothesis import settings

from tests.halls import Hall
from tests.tmux import Tmux, environment

pytest_plugins = ["tests.browsers"]
settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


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
