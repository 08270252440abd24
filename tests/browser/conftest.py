from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import TIMEOUT_S, Browser
from tests.browser.parent import locked_browser  # noqa: F401
from tests.browser.relay import Relay

expect.set_options(timeout=TIMEOUT_S * 1000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def _session_relay(_session_server):
    relay = Relay(_session_server.url)
    yield relay
    relay.stop()


@pytest.fixture
def relay(_session_relay, server):
    """The extension's way to the server."""
    _session_relay.received.clear()
    yield _session_relay
    _session_relay.start()


@pytest.fixture(scope="session")
def _session_browser(playwright, _session_relay, tmp_path_factory):
    with closing(Browser(playwright, tmp_path_factory.mktemp("profile"), _session_relay.port)) as browser:
        yield browser


@pytest.fixture
def browser(_session_browser, relay):
    """One browser for all tests; its tabs, settings and corrections are reset after each."""
    yield _session_browser
    _session_browser.reset()


@pytest.fixture
def launch_browser(playwright, relay, tmp_path):
    """Start a browser of the test's own. Closing one and launching another restarts it on the same profile."""
    with ExitStack() as browsers:

        def launch(profile=tmp_path / "profile", server_port=relay.port, **options):
            return browsers.enter_context(closing(Browser(playwright, profile, server_port, **options)))

        yield launch


@pytest.fixture
def reported(browser):
    """A function that lists the posts which content scripts have sent to the background during the test."""
    browser.control.evaluate(
        """() => {
            window.reported = [];
            window.record = ({type, posts}) => { if (/^page.(judge|record)$/.test(type)) reported.push(...posts) };
            chrome.runtime.onMessage.addListener(record);
        }"""
    )
    yield lambda: browser.control.evaluate("reported")
    browser.control.evaluate("chrome.runtime.onMessage.removeListener(record)")
