"""Fixtures for every test. FEEDVEIL_TEST_ENGINE swaps the default engine for another."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from feedveil import Classifier
from tests.support.server import ENGINE, ServerProcess

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keeps fixtures that outlive a test away from the real data folder too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FEEDVEIL_HOME", str(tmp_path_factory.mktemp("session-home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's own, empty, user data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FEEDVEIL_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_dir():
    """Corpora and saved pages that cannot be distributed, in a folder beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora and saved pages in ../shared")
    return folder


@pytest.fixture(scope="session")
def engine():
    return ENGINE


@pytest.fixture(scope="session")
def classifier(engine):
    return Classifier.load(engine)


@pytest.fixture(scope="session")
def _session_server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server-home")) as process:
        yield process


@pytest.fixture
def server(_session_server):
    """The server that tests share, started again if an earlier test stopped it."""
    return _session_server.start()


@pytest.fixture
def make_server(home):
    """Starts servers for this test alone: `make_server(*serve_args, port=None, home=home, engine=engine)`."""
    with ExitStack() as stack:
        yield lambda *serve_args, home=home, **options: stack.enter_context(ServerProcess(home, *serve_args, **options))
