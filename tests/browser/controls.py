"""What the tests of the extension's own pages share."""

from playwright.sync_api import expect

from tests.browser.pages import X_HOME, expect_label, row_text, timeline
from tests.support.posts import HARMLESS, HATE, OFFENSIVE


def open_feed(browser):
    """A judged timeline: hate in row 0, swearing in row 1, and two harmless posts."""
    feed = browser.open(X_HOME, timeline([HATE[0], OFFENSIVE[0], *HARMLESS[:2]]))
    for index, label in enumerate(["hate", "offensive", "neither", "neither"]):
        expect_label(row_text(feed, index), label)
    return feed


def expect_action(feed, index, action):
    """`action` is None for a post that is left as it is."""
    text = row_text(feed, index)
    if action:
        expect(text).to_have_attribute("data-feedveil-action", action)
    else:
        expect(text.and_(feed.locator(":not([data-feedveil-action], [data-feedveil=pending])"))).to_have_count(1)


def open_popup(browser, page):
    """The popup in a tab of its own, loaded while `page` is the active tab."""
    popup = browser.context.new_page()
    page.bring_to_front()
    popup.goto(f"chrome-extension://{browser.id}/ui/popup.html")
    expect(popup.get_by_role("main")).to_be_visible()
    popup.bring_to_front()
    return popup


def open_options(browser):
    options = browser.open_extension_page("ui/options.html")
    expect(options.get_by_role("main")).to_be_visible()
    return options


def expect_badge(browser, text, tab_id=None):
    details = {} if tab_id is None else {"tabId": tab_id}
    browser.wait_until(lambda: browser.control.evaluate("it => chrome.action.getBadgeText(it)", details) == text)
