"""What the tests of parent mode share."""

import json
import shutil

import pytest

from tests.browser.harness import EXTENSION_DIR, Refused

PIN = "481962"
WRONG_PIN = "730514"
NEWER_VERSION = "99.0"
MINUTE_MS = 60_000
COVER_ALL = {"offensive": {"action": "blur"}, "unchecked": "blur"}


@pytest.fixture
def locked_browser(browser):
    """The shared browser, in parent mode for the length of the test."""
    set_up(browser)
    yield browser
    turn_off(browser)


def turn_off(browser):
    shift_clock(browser, 48 * 60)  # Past any wait that the test ran up.
    if status(browser)["hasPin"]:
        browser.send("parent.turnOff", pin=PIN)
    shift_clock(browser, 0)


def set_up(browser):
    """Turn parent mode on, and return the recovery code."""
    return browser.send("parent.setUp", pin=PIN, patch=COVER_ALL)["recoveryCode"]


def newer_extension(folder):
    """A copy of the extension that passes for a later release."""
    manifest = shutil.copytree(EXTENSION_DIR, folder) / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": NEWER_VERSION}))
    return folder


def status(browser):
    return browser.send("parent.status")


def settings(browser):
    return browser.send("settings.get")["settings"]


def refusal(browser, type, **fields):
    """The code with which the background refuses the message, or None if it does not."""
    try:
        browser.send(type, **fields)
    except Refused as error:
        return error.code
    return None


def shift_clock(browser, minutes):
    """Set the background's clock this far from the real time, until its worker stops."""
    status(browser)
    browser.context.service_workers[-1].evaluate(
        "shift => { Date.now = () => new Date().getTime() + shift }", minutes * MINUTE_MS
    )


def in_content_script(page, expression):
    """Evaluate `expression` with the powers of the extension's content script in `page`."""
    session = page.context.new_cdp_session(page)
    worlds = []
    session.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
    session.send("Runtime.enable")
    world = next(world for world in worlds if world["origin"].startswith("chrome-extension://"))
    answer = session.send(
        "Runtime.evaluate",
        {"expression": expression, "contextId": world["id"], "awaitPromise": True, "returnByValue": True},
    )
    session.detach()
    assert "exceptionDetails" not in answer, answer
    return answer["result"].get("value")


def from_page(page, type, **fields):
    """The background's answer to a message from the content script in `page`."""
    return in_content_script(page, f"chrome.runtime.sendMessage({json.dumps({**fields, 'type': type})})")
