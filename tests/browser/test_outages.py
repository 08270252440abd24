"""The page while the server, the background worker or the whole extension goes away and comes back."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import expect_badge
from tests.browser.pages import X_HOME, expect_blurred, expect_label, expect_readable, row, row_text, timeline, unseen
from tests.support.posts import HARMLESS, HATE

SET_TEXT = "(element, text) => { element.textContent = text }"


@pytest.mark.parametrize("fault", ["stop", "stall"])
def test_posts_are_shown_while_the_server_is_down_and_filtered_when_it_returns(browser, relay, fault):
    getattr(relay, fault)()
    page = browser.open(X_HOME, timeline([unseen(HATE[0]), unseen(HATE[1])]))
    expect_label(row_text(page, 0), "unchecked")
    expect_readable(row_text(page, 0))
    relay.start()
    expect_label(row_text(page, 0), "hate")
    expect_label(row_text(page, 1), "hate")


def test_open_tabs_recover_when_the_server_is_killed_and_started_again(launch_browser, make_server):
    server = make_server()
    browser = launch_browser(server_port=server.port)
    tabs = [browser.open(X_HOME, timeline([HATE[0], HARMLESS[0]])) for _ in range(2)]
    for tab in tabs:
        expect_label(row_text(tab, 0), "hate")

    server.kill()
    for tab in tabs:
        row_text(tab, 1).evaluate(SET_TEXT, unseen(HATE[1]))
        expect_label(row_text(tab, 1), "unchecked")
        expect_blurred(row_text(tab, 0))
        expect_badge(browser, "!", browser.tab_id(tab))

    server.start()
    for tab in tabs:
        expect_label(row_text(tab, 1), "hate")
        expect_blurred(row_text(tab, 1))
        expect_badge(browser, "", browser.tab_id(tab))
        assert browser.tab_status(tab)["counts"] == {"hate": 2, "offensive": 0, "neither": 1, "unchecked": 0}


def test_failing_closed_keeps_posts_covered_and_says_why(browser, relay):
    browser.configure(failClosed=True)
    relay.stop()
    page = browser.open(X_HOME, timeline([unseen(HARMLESS[0])]))
    expect(row(page, 0).get_by_role("button", name="until Feedveil’s server answers")).to_be_visible()
    expect_blurred(row_text(page, 0))
    relay.start()
    expect_readable(row_text(page, 0))


def test_filtering_survives_the_worker_being_stopped(browser, relay):
    page = browser.open(X_HOME, timeline([HARMLESS[0], HARMLESS[1]]))
    expect_label(row_text(page, 0), "neither")
    browser.stop_worker()
    row_text(page, 0).evaluate(SET_TEXT, unseen(HATE[0]))
    expect_label(row_text(page, 0), "hate")

    relay.stall()
    text = unseen(HATE[1])
    row_text(page, 1).evaluate(SET_TEXT, text)
    browser.wait_until(lambda: relay.saw(text))
    browser.stop_worker()
    relay.start()
    expect_label(row_text(page, 1), "hate")


def test_an_open_tab_is_taken_over_after_an_update(launch_browser):
    browser = launch_browser()
    page = browser.open(X_HOME, timeline([HATE[0], HARMLESS[0]]))
    expect_label(row_text(page, 0), "hate")
    page.evaluate("addEventListener('feedveil-started', () => { window.restarted = true })")
    manager = browser.open("chrome://extensions")
    manager.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    manager.evaluate("id => chrome.developerPrivate.reload(id)", browser.id)
    browser.control = manager
    page.bring_to_front()
    browser.wait_until(lambda: page.evaluate("window.restarted"))

    row_text(page, 1).evaluate(SET_TEXT, HATE[1])
    expect_label(row_text(page, 1), "hate")
    row(page, 0).get_by_role("button", name="Show").click()
    expect_readable(row_text(page, 0))
