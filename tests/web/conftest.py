import pytest


@pytest.fixture
def hall(closed_hall):
    return closed_hall.start_with_web()
