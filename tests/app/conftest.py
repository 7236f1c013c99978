from contextlib import suppress

import pytest

from parlour.app.visit import Visit
from parlour.core.errors import Interrupted
from parlour.core.game import Effort
from parlour.store.profile import Profile
from tests.script import ScriptedFront


@pytest.fixture
def profile(tmp_path):
    return Profile("ann", tmp_path / "games", tmp_path, effort=Effort(0.05, 4, ponders=False))


@pytest.fixture
def run(profile):
    """Runs a flow of `app` through a script, and gives the visit."""

    def run(flow, *steps, profile=profile, size=(24, 80), hall=None):
        visit = Visit(profile, ScriptedFront(*steps, size=size), hall)
        with suppress(Interrupted):
            flow(visit)
        assert visit.front.steps == [], "the flow ended before its script"
        return visit

    return run
