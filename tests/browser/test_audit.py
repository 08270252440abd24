"""A live audit, from the popup through the real extension to the real server's files."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.controls import open_feed, open_popup
from tests.browser.harness import Refused
from tests.browser.pages import FORUM, X_HOME, expect_blurred, expect_readable, fixture, row_text, timeline, unseen
from tests.browser.parent import from_page, set_up, turn_off
from tests.server.audits import Client, new_code
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

TEXTS = [HATE[0], OFFENSIVE[0], HARMLESS[0]]


def start_audit(browser, server, name, keep_text=False):
    browser.send("audit.pair", code=new_code(server))
    browser.send("audit.start", name=name, keepText=keep_text, keepAuthors=False)
    return browser.send("audit.status")["audit"]["id"]


def wait_for_status(browser, **wanted):
    browser.wait_until(lambda: wanted.items() <= browser.send("audit.status").items())


def badge(browser):
    return browser.control.evaluate("() => chrome.action.getBadgeText({})")


def feed(first_id, texts):
    """Posts that count as new, whatever earlier pages showed."""
    return timeline(texts).replace("1000 + index", f"{first_id} + index")


@pytest.fixture
def client(server, browser):
    yield Client(server)
    browser.send("audit.stop")


def test_an_audit_from_the_popup_to_the_dashboard(browser, server, client):
    page = browser.open(X_HOME, timeline(TEXTS))
    expect(row_text(page, 0)).to_have_attribute("data-feedveil-action", "blur")

    popup = browser.open_extension_page("ui/popup.html")
    popup.get_by_role("button", name="New audit").click()
    popup.get_by_label("Pairing code").fill(new_code(server))
    popup.get_by_role("button", name="Pair", exact=True).click()
    popup.get_by_label("Audit name").fill("Home feed")
    popup.get_by_label("Keep the posts' text").check()
    popup.get_by_role("button", name="Start audit").click()
    expect(popup.get_by_text("3 posts recorded")).to_be_visible()
    audit_id = browser.send("audit.status")["audit"]["id"]
    browser.wait_until(lambda: badge(browser) == "REC")
    expect(page.locator("[data-feedveil-action]")).to_have_count(0)

    # A new worker has forgotten what it sent, so the same three posts go again.
    browser.stop_worker()
    browser.open(X_HOME, timeline([*TEXTS, HARMLESS[1]]))
    wait_for_status(browser, waiting=0, recorded=4)
    with browser.context.expect_page() as opened:
        popup.get_by_role("button", name="Dashboard").click()
    expect(opened.value.locator("#rows .post")).to_have_text(TEXTS[:2])

    popup.get_by_role("button", name="Stop").click()
    expect(row_text(page, 0)).to_have_attribute("data-feedveil-action", "blur")
    browser.wait_until(lambda: badge(browser) != "REC" and not client.audits()[audit_id]["running"])
    expect(row_text(browser.open(X_HOME, feed(2000, TEXTS)), 0)).to_have_attribute("data-feedveil", "hate")
    wait_for_status(browser, waiting=0)
    rows = sorted(client.rows(audit_id), key=lambda row: row["position"])
    assert [(row["position"], row["label"], row["url"]) for row in rows] == [
        (1, "hate", "https://x.com/i/status/1000"),
        (2, "offensive", "https://x.com/i/status/1001"),
        (3, "neither", "https://x.com/i/status/1002"),
        (4, "neither", "https://x.com/i/status/1003"),
    ]
    browser.context.clear_cookies()


def test_the_audits_forms_and_a_refusal_fit_in_the_popup(launch_browser, server):
    browser = launch_browser()
    popup = open_popup(browser, open_feed(browser))
    popup.set_viewport_size({"width": 376, "height": 600})
    popup.get_by_role("button", name="New audit").click()
    code = popup.get_by_label("Pairing code")
    code.fill("wrong")
    code.press("Enter")
    refusal = popup.get_by_role("alert")
    expect(refusal).to_contain_text("That code is wrong")
    expect(refusal).to_be_in_viewport(ratio=1)
    field = code.bounding_box()
    assert field["y"] + field["height"] <= refusal.bounding_box()["y"]

    code.fill(new_code(server))
    code.press("Enter")
    expect(popup.get_by_role("button", name="Start audit")).to_be_in_viewport(ratio=1)


def test_posts_wait_out_a_dead_server_worker_and_browser(launch_browser, make_server, tmp_path):
    client = Client(server := make_server())
    browser = launch_browser(server_port=server.port)
    audit_id = start_audit(browser, server, "Interrupted")

    server.kill()
    page = browser.open(X_HOME, feed(1000, TEXTS))
    wait_for_status(browser, waiting=3)
    page.close()
    browser.stop_worker()
    server.start()
    wait_for_status(browser, waiting=0, recorded=3)
    assert sorted(row["label"] for row in client.rows(audit_id)) == ["hate", "neither", "offensive"]

    # This audit keeps no text, so a post's text goes with the browser. The post itself is still counted.
    server.kill()
    browser.open(X_HOME, feed(2000, [HARMLESS[1]]))
    browser.wait_until(lambda: browser.send("audit.status")["waiting"])
    browser.close()
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("profile/*/IndexedDB/**/*") if path.is_file())
    assert b"status/2000" in stored
    assert HARMLESS[1].encode() not in stored
    server.start()
    browser = launch_browser(server_port=server.port)
    wait_for_status(browser, waiting=0, recorded=4)
    assert [row["status"] for row in client.rows(audit_id)] == ["scored"] * 3 + ["failed"]
    assert {gap["reason"] for gap in client.table(audit_id, "gaps.csv")} == {"server_down", "browser_closed"}


def test_private_messages_are_unrecorded_even_where_they_are_read(browser, server, client):
    browser.configure(privateMessages=True)
    audit_id = start_audit(browser, server, "No messages", keep_text=True)
    chat = browser.open("https://x.com/i/chat", fixture("x-chat"))
    from_page(chat, "page.record", posts=[{"text": HATE[1], "private": True}, {"text": HARMLESS[1]}])
    wait_for_status(browser, waiting=0, recorded=2)
    assert {row["text"] for row in client.rows(audit_id)} == set(HARMLESS[:2])


def test_a_site_without_an_adapter_is_recorded_only_by_the_audit_that_adds_it(browser, server, client):
    browser.enable_site(FORUM)
    audit_id = start_audit(browser, server, "A forum", keep_text=True)
    chat = browser.open(f"https://{FORUM}/t/8813", f"<p>{HATE[1]}</p>")
    expect_blurred(chat.locator('[data-feedveil="hate"]'))
    from_page(chat, "page.record", posts=[{"text": HATE[1]}], generic=True)
    chat.close()

    thread = browser.open(f"https://{FORUM}/t/12", f"<p>{HATE[0]}</p>")
    open_popup(browser, thread).get_by_role("button", name=f"Record all text on {FORUM}").click()
    expect_readable(thread.locator("p"))
    wait_for_status(browser, waiting=0, recorded=1)
    assert [row["text"] for row in client.rows(audit_id)] == [HATE[0]]

    browser.send("audit.stop")
    audit_id = start_audit(browser, server, "Mastodon has an adapter", keep_text=True)
    browser.open(f"https://{FORUM}/home", fixture("mastodon-4"))
    wait_for_status(browser, waiting=0, recorded=3)
    expect_blurred(thread.locator("p"))
    assert {row["id"] for row in client.rows(audit_id)} == {"41", "42", "43"}


def test_a_post_goes_to_the_server_once(browser, server, client, relay):
    start_audit(browser, server, "Once")
    text = unseen()
    browser.open(X_HOME, timeline([text]))
    wait_for_status(browser, waiting=0, recorded=1)
    assert relay.received.count(text.encode()) == 1


def test_under_a_lock_posts_are_both_covered_and_recorded(browser, server, client):
    audit_id = start_audit(browser, server, "Locked")
    set_up(browser)
    try:
        page = browser.open(X_HOME, timeline(TEXTS))
        expect(row_text(page, 0)).to_have_attribute("data-feedveil-action", "blur")
        wait_for_status(browser, waiting=0, recorded=3)
        assert sorted(row["position"] for row in client.rows(audit_id)) == [1, 2, 3]
    finally:
        turn_off(browser)


@pytest.fixture
def forum_port(tmp_path):
    """A real site, since Playwright cannot answer the requests of a private window."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text(f"<!doctype html><p>{HATE[0]}</p>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


def test_a_private_window_is_filtered_and_unrecorded(browser, launch_browser, server, forum_port, tmp_path):
    preferences = tmp_path / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"extensions": {"settings": {browser.id: {"incognito": True}}}}))
    hosts = f"MAP forum.example 127.0.0.1:{forum_port}, MAP 127.0.0.1 127.0.0.1:{server.port}, MAP * ~NOTFOUND"
    allowed = launch_browser(args=[f"--host-resolver-rules={hosts}"])
    allowed.enable_site("forum.example")
    audit_id = start_audit(allowed, server, "No private windows", keep_text=True)
    allowed.send("audit.addSite", site="forum.example")

    opening = "async () => (await chrome.windows.create({incognito: true, url: 'http://forum.example/'})).tabs[0].id"
    tab_id = allowed.control.evaluate(opening)
    blurred = """async (tabId) => {
      const func = () => Boolean(document.querySelector('[data-feedveil-action="blur"]'));
      return (await chrome.scripting.executeScript({target: {tabId}, func}).catch(() => [{}]))[0].result;
    }"""
    allowed.wait_until(lambda: allowed.control.evaluate(blurred, tab_id))
    allowed.open(X_HOME, timeline([HARMLESS[0]]))
    wait_for_status(allowed, waiting=0, recorded=1)
    assert [row["text"] for row in Client(server).rows(audit_id)] == [HARMLESS[0]]


def test_a_feed_that_is_not_recognised_leaves_a_gap(browser, server, client):
    audit_id = start_audit(browser, server, "Changed site")
    from_page(browser.open(X_HOME, timeline([])), "page.noPosts", noPosts=True)
    gaps = browser.wait_until(lambda: client.table(audit_id, "gaps.csv"))
    assert [(gap["reason"], gap["site"]) for gap in gaps] == [("no_posts", "x.com")]


def test_deleting_the_audit_ends_the_recording(browser, server, client):
    audit_id = start_audit(browser, server, "Deleted")
    with pytest.raises(Refused, match="running already"):
        browser.send("audit.start", name="Another", keepText=False, keepAuthors=False)
    client.call("DELETE", f"/audits/{audit_id}")
    wait_for_status(browser, problem="The audit was deleted, so recording has stopped.")
    browser.wait_until(lambda: badge(browser) != "REC")
