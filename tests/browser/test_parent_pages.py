"""A parent's way through the set-up, the parent's page and the weekly summary."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import X_HOME, fixture, row_text, timeline
from tests.browser.parent import PIN, WRONG_PIN, refusal, set_up, settings, shift_clock, status
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

PARENT_PAGE = "ui/parent/parent.html"


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).filter(visible=True).fill(value)
    page.keyboard.press("Enter")


def take_recovery_code(page):
    code = page.locator(".recovery-code").inner_text()
    assert_accessible(page)
    page.get_by_role("button", name="I have written it down").click()
    assert code not in page.content()
    return code


def gaps(browser):
    return {(gap["kind"], gap.get("site")) for gap in browser.send("parent.summary", weeksAgo=0)["gaps"]}


def test_set_up_then_adjust_recover_and_turn_off(launch_browser):
    browser = launch_browser()
    browser.grant("http://*/*", "https://*/*")
    browser.configure(
        pausedUntil=2**50, sites={"x.com": {"enabled": False}}, trustedAuthors=[{"site": "x.com", "author": "pal"}]
    )
    page = browser.open_extension_page(PARENT_PAGE)
    expect(page.get_by_role("radio", name="Child")).to_be_checked()
    expect(page.get_by_role("listitem").filter(has_text="Swearing")).to_contain_text("Blurred")
    expect(page.get_by_text("The PIN does not stop removal")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("switch", name="Filter all sites and private messages").check()
    fill(page, {"New PIN": PIN, "New PIN again": WRONG_PIN})
    expect(page.get_by_text("The two PINs differ")).to_be_visible()
    assert not status(browser)["active"]
    fill(page, {"New PIN": PIN, "New PIN again": PIN})
    code = take_recovery_code(page)
    expect(page.get_by_role("heading", name="Parent mode is locked")).to_be_visible()
    assert_accessible(page)
    assert (settings(browser)["trustedAuthors"], settings(browser)["pausedUntil"]) == ([], 0)

    for url, name in [("https://x.com/i/chat/1", "x-chat"), ("https://a-private-matter.example/", "generic")]:
        with browser.open(url, fixture(name)) as site:
            expect(site.locator('[data-feedveil="hate"]').first).to_have_css("visibility", "hidden")
    today = browser.wait_until(
        lambda: (s := browser.send("parent.summary", weeksAgo=0)["days"][-1]["sites"]).get("*") and s
    )
    assert set(today) == {"x.com", "*"}

    fill(page, {"PIN": PIN})
    page.get_by_role("radio", name="Teen").check()
    browser.wait_until(lambda: not settings(browser)["kinds"]["swearing"])
    assert settings(browser)["unchecked"] == "tag"
    assert_accessible(page)
    page.get_by_role("button", name="Lock now").click()
    expect(page.get_by_role("radio", name="Teen")).to_be_disabled()

    page.get_by_text("Forgot the PIN").click()
    fill(page, {"Recovery or set-up code": code, "New PIN": WRONG_PIN, "New PIN again": WRONG_PIN})
    assert take_recovery_code(page) != code
    page.locator("summary", has_text="Turn off").click()
    fill(page, {"Your PIN": WRONG_PIN})
    expect(page.get_by_role("button", name="Turn on parent mode")).to_be_visible()
    assert not any(day["sites"] for day in browser.send("parent.summary", weeksAgo=0)["days"])


def test_forgot_the_pin_leads_straight_to_the_recovery_form(locked_browser):
    unlock = locked_browser.open_extension_page("ui/parent/unlock.html")
    with locked_browser.context.expect_page() as opened:
        unlock.get_by_role("link", name="Forgot the PIN?").click()
    code = opened.value.get_by_label("Recovery or set-up code")
    expect(code).to_be_focused()
    expect(code).to_be_in_viewport()


def test_the_summary_counts_by_site_and_class_and_keeps_no_text(locked_browser):
    browser = locked_browser
    posts = [HATE[0], HATE[1], OFFENSIVE[0], HARMLESS[0]]
    feed = browser.open(X_HOME, timeline(posts))
    expect(row_text(feed, 3)).to_have_attribute("data-feedveil", "neither")
    assert refusal(browser, "parent.unlock", pin=WRONG_PIN) == "wrong-pin"
    counts = {"x.com": {"hate": 2, "offensive": 1, "neither": 1, "unchecked": 0}}
    browser.wait_until(lambda: browser.send("parent.summary", weeksAgo=0)["days"][-1]["sites"] == counts)
    stored = browser.control.evaluate(
        """async () => JSON.stringify(
          await (await import("/background/database.js")).openStore("feedveil-parent").getAll(),
          (_, value) => (value instanceof Map ? [...value] : value))"""
    )
    assert "x.com" in stored and not re.search("filthy|train|weather|https", stored)

    popup = browser.open_extension_page("ui/popup.html")
    with browser.context.expect_page() as opened:
        popup.get_by_role("button", name="Weekly summary").click()
    page = opened.value
    expect(page.get_by_role("row", name="X").get_by_role("cell")).to_have_text(["4", "2", "1", "0"])
    expect(page.get_by_role("img", name="Hate 2, Offensive 1")).to_be_visible()
    expect(page.get_by_role("definition")).to_have_text(["4", "2", "1", "1"])
    assert_accessible(page)
    page.get_by_role("button", name="Earlier").click()
    expect(page.get_by_role("definition")).to_have_text(["0"] * 4)


def test_the_summary_lists_periods_without_protection(locked_browser, relay):
    browser = locked_browser
    assert gaps(browser) == set()
    relay.stop()
    browser.send("server.check")
    relay.start()
    browser.send("parent.unlock", pin=PIN)
    browser.configure(pausedUntil=2**50, sites={"reddit.com": {"enabled": False}, "b.example": {"enabled": True}})
    browser.send("parent.lock")
    expected = {
        ("server", None),
        ("unlocked", None),
        ("paused", None),
        ("site-off", "reddit.com"),
        ("no-access", "b.example"),
    }
    browser.wait_until(lambda: gaps(browser) == expected)

    shift_clock(browser, 2)
    browser.control.evaluate("chrome.alarms.create('parent/watch', {when: Date.now(), periodInMinutes: 1})")
    browser.wait_until(
        lambda: any(g["end"] - g["start"] > 110_000 for g in browser.send("parent.summary", weeksAgo=0)["gaps"])
    )
    page = browser.open_extension_page("ui/parent/summary.html")
    expect(page.get_by_role("listitem").filter(has_text="Filtering was paused")).to_contain_text("2 min")
    assert_accessible(page)


def test_the_summary_shows_that_the_extension_was_switched_off(launch_browser):
    browser = launch_browser()
    set_up(browser)
    manager = browser.open("chrome://extensions")
    manager.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    manager.evaluate("id => chrome.management.setEnabled(id, false)", browser.id)
    with browser.context.expect_event("serviceworker"):
        manager.evaluate("id => chrome.management.setEnabled(id, true)", browser.id)
    page = browser.open_extension_page("ui/parent/summary.html")
    expect(page.get_by_text("The extension was switched off")).to_be_visible()
