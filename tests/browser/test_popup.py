import time

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.controls import expect_action, expect_badge, open_feed, open_popup
from tests.browser.pages import X_HOME, expect_label
from tests.browser.parent import settings
from tests.support.posts import HATE


def status(popup):
    return popup.get_by_role("region", name="This page")


def test_the_popup_counts_posts_and_changes_open_tabs(browser):
    feed = open_feed(browser)
    popup = open_popup(browser, feed)
    expect(status(popup)).to_contain_text("Filtering X")
    expect(popup.locator(".counts div")).to_have_text(["Checked4", "Hate1", "Offensive1"])
    assert_accessible(popup)

    popup.get_by_label("Offensive posts: action").select_option("Blur")
    expect_action(feed, 1, "blur")

    popup.get_by_label("Separate settings for X").check()
    browser.wait_until(lambda: settings(browser)["sites"])
    popup.get_by_label("Hate speech: action").select_option("Tag")
    expect_action(feed, 0, "tag")
    assert settings(browser)["hate"]["action"] == "blur"
    popup.get_by_label("Separate settings for X").uncheck()
    expect_action(feed, 0, "blur")
    expect(popup.locator(".counts div")).to_have_text(["Checked4", "Hate1", "Offensive1"])

    popup.get_by_role("switch", name="Filter X").click()
    expect(status(popup)).to_contain_text("Off on X")
    expect_action(feed, 0, None)


def test_a_pause_shows_on_the_icon_and_ends_on_request_or_by_itself(browser):
    feed = open_feed(browser)
    popup = open_popup(browser, feed)
    popup.get_by_role("button", name="1 hour").click()
    expect_action(feed, 0, None)
    expect(status(popup)).to_contain_text("Paused")
    expect_badge(browser, "II")
    assert 55 * 60 < settings(browser)["pausedUntil"] / 1000 - time.time() <= 60 * 60

    expect(popup.get_by_role("button", name="Resume filtering")).to_be_focused()
    popup.keyboard.press("Enter")
    expect_action(feed, 0, "blur")

    popup.get_by_role("button", name="Until I resume").click()
    expect_action(feed, 0, None)
    popup.close()
    browser.configure(pausedUntil=int(time.time() * 1000) + 1000)
    browser.stop_worker()
    expect_action(feed, 0, "blur")
    expect_badge(browser, "")


def test_the_shortcut_pauses_and_resumes(browser):
    feed = open_feed(browser)
    commands = browser.control.evaluate("chrome.commands.getAll()")
    assert {command["name"]: command["shortcut"] for command in commands}["toggle-pause"]
    # Simulated key presses reach the page, and never the browser's own shortcuts.
    for action in (None, "blur"):
        browser.context.service_workers[-1].evaluate("chrome.commands.onCommand.dispatch('toggle-pause')")
        expect_action(feed, 0, action)


def test_the_popup_and_icon_say_when_the_server_is_down_and_recover(browser, relay):
    feed = open_feed(browser)
    relay.stop()
    popup = open_popup(browser, feed)
    expect(status(popup)).to_contain_text("not answering")
    expect(status(popup)).to_contain_text("feedveil serve")
    expect_badge(browser, "!", browser.tab_id(feed))
    popup.bring_to_front()
    assert_accessible(popup)

    relay.start()
    expect(status(popup)).to_contain_text("Filtering X")
    expect_badge(browser, "", browser.tab_id(feed))


def test_a_feed_without_recognised_posts_does_not_look_protected(browser):
    page = browser.open(X_HOME, "<!doctype html><title>Home</title><main>A new layout</main>")
    expect_badge(browser, "?", browser.tab_id(page))
    expect_badge(browser, "")
    expect(status(open_popup(browser, page))).to_contain_text("No posts recognised")


def test_another_site_and_its_embedded_comments_are_switched_on_without_a_reload(browser):
    browser.serve("https://talk.example/thread", f"<!doctype html><p>{HATE[1]}</p>")
    html = f'<!doctype html><p>{HATE[0]}</p><iframe src="https://talk.example/thread"></iframe>'
    for host in ("blog.example", "talk.example"):
        browser.grant(*(f"{scheme}://{www}{host}/*" for scheme in ("https", "http") for www in ("", "www.")))
    page = browser.open("https://blog.example/", html)
    popup = open_popup(browser, page)
    expect(status(popup)).to_contain_text("Off on blog.example")
    assert page.locator("p").get_attribute("data-feedveil") is None

    popup.get_by_role("switch", name="Filter blog.example").click()
    expect_label(page.locator("p"), "hate")
    expect(status(popup)).to_contain_text("Filtering blog.example")

    popup.get_by_text("Frames from another site are not filtered").click()
    popup.get_by_role("button", name="Filter talk.example too").click()
    expect_label(page.frame_locator("iframe").locator("p"), "hate")
    expect(popup.get_by_text("are not filtered")).to_be_hidden()

    browser.send("settings.reset")
    assert browser.control.evaluate("chrome.scripting.getRegisteredContentScripts()") == []
