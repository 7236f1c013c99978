import pytest

from tests.irc.servers import HOST, Inspircd, Ngircd


@pytest.fixture(scope="session")
def ngircd():
    with Ngircd(tls=HOST) as server:
        yield server


@pytest.fixture(scope="session")
def inspircd():
    with Inspircd() as server:
        yield server
