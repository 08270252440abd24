import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.controls import expect_action, expect_badge, open_feed, open_options
from tests.browser.harness import Refused
from tests.browser.pages import X_HOME, timeline, unseen
from tests.browser.parent import from_page, in_content_script, settings
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

STORE = "(await import('/background/database.js')).openStore('feedveil-settings')"


def judge(page, texts, **facts):
    return from_page(page, "page.judge", posts=[{"text": text, **facts} for text in texts])["value"]


@contextmanager
def imitation_server(answer):
    """Yields its address and the bodies posted to it. `answer(path, body)` gives a status, headers and JSON."""
    posted = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self, body=None):
            status, headers, reply = answer(self.path, body)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def do_POST(self):
            posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.do_GET(posted[-1])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as imitation:
        threading.Thread(target=imitation.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{imitation.server_port}", posted
        imitation.shutdown()


def test_texts_are_batched_sent_once_and_remembered_when_the_worker_stops(browser, relay):
    feed = open_feed(browser)
    texts = [unseen() for _ in range(40)]
    relay.received.clear()
    first = judge(feed, texts + texts)
    assert relay.received.count(b"POST /v1/classify") == 2
    assert relay.received.count(texts[0].encode()) == 1
    counts = browser.tab_status(feed)["counts"]
    assert sum(counts.values()) == 44
    session = "async () => JSON.stringify(await chrome.storage.session.get(null))"
    browser.wait_until(lambda: f'neither\\":{counts["neither"]},' in browser.control.evaluate(session))
    assert HARMLESS[0] not in browser.control.evaluate(session)

    browser.stop_worker()
    relay.received.clear()
    assert judge(feed, texts) == first[:40]
    assert b"POST" not in relay.received
    assert browser.tab_status(feed)["counts"] == counts


def test_the_cache_is_bounded_and_belongs_to_one_model(browser, classifier):
    feed = open_feed(browser)
    model = dict(classifier.info, hash="first")
    scores = {"first": {"hate": 0, "offensive": 0, "neither": 1}, "second": {"hate": 1, "offensive": 0, "neither": 0}}

    def answer(path, body):
        if body is None:
            return 200, {}, {"product": "feedveil", "model": model}
        result = {"label": "neither", "scores": scores[model["hash"]]}
        return 200, {}, {"results": [result] * len(body["texts"]), "model": model["hash"]}

    with imitation_server(answer) as (address, _):
        browser.configure(server=address)
        for _ in range(4):
            judge(feed, [unseen() for _ in range(800)])
        stored = "async () => (await chrome.storage.session.getKeys()).filter(key => key.startsWith('result/')).length"
        browser.wait_until(lambda: browser.control.evaluate(stored) == 3000)
        assert judge(feed, [HARMLESS[0]])[0]["label"] == "neither"

        model["hash"] = "second"
        judge(feed, [unseen()])
        expect_action(feed, 2, "blur")


def test_another_program_on_the_port_is_sent_no_posts(browser):
    feed = open_feed(browser)
    with imitation_server(lambda path, body: (200, {}, {"status": "ok"})) as (address, posted):
        browser.configure(server=address)
        assert judge(feed, [unseen()])[0]["cause"] == "unavailable"
        assert "Another program" in browser.send("server.check")["problem"]
    assert posted == []


def test_posts_follow_no_redirect_and_the_failure_shows(browser, relay, classifier):
    feed = open_feed(browser)

    def answer(path, body):
        if body is None:
            return 200, {}, {"product": "feedveil", "model": classifier.info}
        return 307, {"Location": f"{relay.url}{path}"}, {}

    with imitation_server(answer) as (address, posted):
        browser.configure(server=address)
        text = unseen()
        assert judge(feed, [text])[0]["cause"] == "unavailable"
        assert "could not check" in browser.send("server.check")["problem"]
        expect_badge(browser, "!")
    assert posted
    assert not relay.saw(text)


def test_one_odd_post_does_not_spoil_its_batch(browser):
    verdicts = judge(open_feed(browser), ["word " * 50_000, "\ud83d", "", HATE[1]])
    assert verdicts[0]["title"] == "Not checked: too long"
    assert "unavailable" not in [verdict["cause"] for verdict in verdicts]
    assert verdicts[3]["action"] == "blur"


def test_private_messages_reach_the_server_only_once_switched_on(browser, relay):
    feed = open_feed(browser)
    text = unseen()
    assert judge(feed, [text], private=True)[0]["cause"] == "off"
    assert not relay.saw(text)
    open_options(browser).get_by_role("switch", name="Private messages").click()
    browser.wait_until(lambda: judge(feed, [text], private=True)[0]["cause"] != "off")
    assert relay.saw(text)


def test_a_content_script_can_neither_read_nor_change_settings(browser):
    feed = open_feed(browser)
    before = settings(browser)
    for type in ("settings.get", "settings.update", "settings.reset", "corrections.list", "audit.stop", "constructor"):
        assert from_page(feed, type, patch={"allSites": True})["error"]["code"] == "forbidden"
    assert from_page(feed, "page.judge", posts=[{"text": 1}])["error"]["code"] == "invalid"
    assert in_content_script(feed, "chrome.storage.local.get(null)") == {}
    assert settings(browser) == before


def test_changes_made_at_once_are_all_kept(browser):
    browser.control.evaluate(
        "patches => Promise.all(patches.map(patch => chrome.runtime.sendMessage({type: 'settings.update', patch})))",
        [{"targets": {target: False}} for target in settings(browser)["targets"]],
    )
    assert not any(settings(browser)["targets"].values())


def test_saved_settings_from_a_newer_release_are_reported_and_left_alone(browser):
    options = open_options(browser)
    newer = settings(browser) | {"version": 2}
    options.evaluate(f"async value => {STORE}.put('settings', value)", newer)
    browser.stop_worker()
    options.reload()
    expect(options.get_by_text("Your saved settings cannot be read")).to_contain_text("newer Feedveil")
    with pytest.raises(Refused, match="reset or import"):
        browser.configure(replies="tag")
    assert options.evaluate(f"async () => {STORE}.get('settings')") == newer
    expect_action(open_feed(browser), 0, "blur")


def test_a_fresh_install_filters_at_once_and_a_restart_keeps_what_the_user_set(launch_browser):
    browser = launch_browser()
    browser.wait_until(lambda: any(page.url.endswith("ui/welcome.html") for page in browser.context.pages))
    feed = open_feed(browser)
    expect_action(feed, 0, "blur")
    expect_action(feed, 1, "tag")
    browser.configure(offensive={"action": "hide"})
    from_page(feed, "page.correct", text=HARMLESS[0], label="offensive")
    browser.close()

    feed = launch_browser().open(X_HOME, timeline([OFFENSIVE[0], HARMLESS[0]]))
    expect_action(feed, 0, "hide")
    expect_action(feed, 1, "hide")


def test_one_failed_read_of_the_corrections_does_not_stop_the_filter(launch_browser):
    browser = launch_browser()
    feed = open_feed(browser)
    browser.context.service_workers[0].evaluate(
        """() => {
            const {getAll} = IDBObjectStore.prototype;
            IDBObjectStore.prototype.getAll = () => {
                IDBObjectStore.prototype.getAll = getAll;
                throw new DOMException("The disk is full", "QuotaExceededError");
            };
        }"""
    )
    browser.send("corrections.clear")
    from_page(feed, "page.judge", posts=[{"text": HATE[0]}])
    assert judge(feed, [HATE[0]])[0]["label"] == "hate"
