"""A live audit, from the popup through the real extension to the real server's files."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Refused
from tests.browser.pages import X_HOME, row_text, timeline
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
    expect(popup.get_by_text("Recording “Home feed”: 3 posts")).to_be_visible()
    audit_id = browser.send("audit.status")["audit"]["id"]
    browser.wait_until(lambda: badge(browser) == "REC")
    expect(page.locator("[data-feedveil-action]")).to_have_count(0)

    browser.stop_worker()
    page.reload()
    expect(row_text(page, 0)).to_have_attribute("data-feedveil", "hate")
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
    ]
    browser.context.clear_cookies()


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


def test_private_windows_and_messages_are_never_recorded(browser, server, client):
    audit_id = start_audit(browser, server, "Public only", keep_text=True)
    # Calls the recorder as the router does, with a sender of each kind.
    browser.open_extension_page("ui/options.html").evaluate(
        """async () => {
          const { recordAudit } = await import("/background/audit/recorder.js");
          await recordAudit({ site: "x.com", posts: [{ text: "private window" }] }, { tab: { incognito: true } });
          const posts = [{ text: "private message", private: true }, { text: "public" }];
          await recordAudit({ site: "x.com", posts }, { tab: { incognito: false } });
        }"""
    )
    wait_for_status(browser, waiting=0, recorded=1)
    assert [row["text"] for row in client.rows(audit_id)] == ["public"]


def test_deleting_the_audit_ends_the_recording(browser, server, client):
    audit_id = start_audit(browser, server, "Deleted")
    with pytest.raises(Refused, match="running already"):
        browser.send("audit.start", name="Another", keepText=False, keepAuthors=False)
    client.call("DELETE", f"/audits/{audit_id}")
    wait_for_status(browser, problem="The audit was deleted, so recording has stopped.")
    browser.wait_until(lambda: badge(browser) != "REC")
