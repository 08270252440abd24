import pytest

from tests.server.audits import Client


@pytest.fixture
def client(server):
    return Client(server)
